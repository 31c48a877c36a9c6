"""Discord's error codes, by what delivery does about them."""

CHANNEL_GONE = frozenset({10003, 10004})
MESSAGE_GONE = 10008
CANNOT_EDIT = frozenset({MESSAGE_GONE, 30046, 50083})
"""Deleted, too old, or in an archived thread, which a new message reopens."""
DMS_CLOSED = frozenset({50007, 50278})
MEMBER_GONE = 10007
MISSING_PERMISSION = 50013
BAD_PAYLOAD = 50035
