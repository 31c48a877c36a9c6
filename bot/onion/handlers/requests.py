"""A request at a card table."""

from bot.onion.screens.scene import Scene, scene_for
from bot.tables.requests import TableRequest
from engine.table.state import Table

AtTable = TableRequest[Table]


def scene_of(at_table: AtTable) -> Scene:
    """The table as the caller sees it now."""
    return scene_for(at_table.facts, at_table.player.id)
