"""The daily hand and practice hands: what was dealt, each member's go, their records and the daily post."""
