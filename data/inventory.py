"""Every SQL table, and whose data it holds. Export, erasure, retention and reset all work from this list."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Holding:
    """In the conditions, ?1 is a server and ?2 a player."""

    table: str
    of_server: str
    """The rows that go when the bot has left the server."""
    of_player: str | None = None
    """The rows about one member."""
    exported_as: str | None = None
    """Their key in the member's export."""
    erased: bool = True
    """Off where others' records need the rows, which then name no one once the player is blank."""
    on_boards: bool = False
    """Whether resetting the boards clears it."""


MEMBERS = "SELECT id FROM players WHERE server_id = ?1"
_HERE = "server_id = ?1"
_THEIRS_HERE = "server_id = ?1 AND player = ?2"
_A_MEMBERS = f"player IN ({MEMBERS})"
_THEIRS = "player = ?2"

# Deleted in this order, so `players` comes after whatever is found through it.
HOLDINGS = (
    Holding("erasures", _A_MEMBERS, _THEIRS, "erasure_pending"),
    Holding("stakes", _HERE, _THEIRS_HERE, "wallet", erased=False),
    Holding("allowances", _A_MEMBERS, _THEIRS, "allowance"),
    Holding("careers", _A_MEMBERS, _THEIRS, "career", on_boards=True),
    Holding("groups_made", _A_MEMBERS, _THEIRS, "career", on_boards=True),
    Holding("ratings", _HERE, _THEIRS_HERE, "skill", on_boards=True),
    Holding("standings", _HERE, _THEIRS_HERE, "standings", on_boards=True),
    Holding("round_seats", _A_MEMBERS, _THEIRS, "rounds"),
    Holding("rounds", _HERE),
    Holding("deliveries", f"table_id IN (SELECT id FROM tables WHERE {_HERE})"),
    Holding("tables", _HERE, "player = ?2", "private_games"),
    Holding("personal_records", _A_MEMBERS, _THEIRS, "personal_records"),
    Holding("moderation_log", _HERE, f"{_HERE} AND ?2 IN (moderator, subject)", "moderation", erased=False),
    Holding("fingerprints", _HERE),
    Holding("players", _HERE),
)

HANDLED_APART = {
    "accounts": "the ledger is append-only: erasure empties a wallet, and retention deletes a step at a time",
    "transfers": "as accounts",
    "preferences": "one row for a Discord user, whatever the server",
    "servers": "the parent of all the rest",
    "meta": "about no one",
}
