"""My hand: a private message in the table's channel, kept current for as long as its last press allows."""

from collections.abc import Awaitable
from functools import partial
from typing import TYPE_CHECKING

from bot.call import Call
from bot.delivery.board import Board
from bot.delivery.draft import Draft
from bot.delivery.post import Post
from bot.screens.model import Screen
from bot.screens.tables import hand
from engine.values import PlayerId

if TYPE_CHECKING:
    from bot.tables.live import LiveTable


class Panels:
    def __init__(self, live: "LiveTable", board: Board) -> None:
        self._live = live
        self._board = board
        self._posts: dict[PlayerId, Post] = {}

    async def open(self, call: Call, player: PlayerId) -> None:
        draft, late = Draft(self._screen(player)), call.answered
        message_id = await call.send({**await draft.to_send(), "ephemeral": True})
        # An interaction that was acknowledged first edits the message pressed, which may be the public table.
        if not late and call.answered_with_message:
            post = self._posts[player] = Post("panel", self._board.lane, None, message_id, self._board.source)
            post.shown = draft.likeness
            post.adopt(call)

    async def answer(self, call: Call, player: PlayerId) -> bool:
        """False unless the press was on a private message in the channel, which then becomes My hand."""
        if not call.on_private_message or call.channel_id != self._live.record.channel_id:
            return False
        post = self._posts.get(player)
        if post is None or post.message_id != call.message_id:
            post = self._posts[player] = Post(
                "panel", self._board.lane, None, call.message_id, self._board.source
            )
        await post.answer(call, partial(self._screen, player))
        return True

    def refreshes(self) -> list[Awaitable[object]]:
        self._posts = {player: post for player, post in self._posts.items() if post.editable_for_free}
        return [post.write(partial(self._screen, player)) for player, post in self._posts.items()]

    def _screen(self, player: PlayerId) -> Screen:
        shown = hand.hand(self._live.scene(player), in_channel=True)
        return shown if self._board.may_attach else shown.without_image()
