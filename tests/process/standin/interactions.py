"""Members' presses and commands, and the routes that an interaction's token opens."""

import asyncio
import time
from dataclasses import dataclass, field

from aiohttp import web

from tests.process.standin import limits, payloads
from tests.process.standin.messages import Body, read_body
from tests.process.standin.network import KEPT, BadPayload, Refused, as_json, keep

COMMAND, COMPONENT, AUTOCOMPLETE, FORM = 2, 3, 4, 5
REPLY, THINKING, DEFERRED, UPDATE, SUGGESTIONS, MODAL = 4, 5, 6, 7, 8, 9
_ANSWERS = {
    COMMAND: (REPLY, THINKING, MODAL),
    COMPONENT: (REPLY, THINKING, DEFERRED, UPDATE, MODAL),
    AUTOCOMPLETE: (SUGGESTIONS,),
    FORM: (REPLY, THINKING, DEFERRED, UPDATE),
}


@dataclass
class Press:
    """An interaction and its answers. Times are `time.monotonic()`'s."""

    user: int
    channel: int
    message: dict | None
    """What was pressed, until the first answer is a message of its own."""
    kind: int = COMPONENT
    moderator: bool = False
    made_at: float = field(default_factory=time.monotonic)
    answered_at: float | None = None
    answer: int | None = None
    missed: bool = False
    """A first answer came too late."""
    answered: asyncio.Event = field(default_factory=asyncio.Event)
    """Set by a late answer too."""
    replies: list = field(default_factory=list)
    """The messages made in answer, private or not."""
    offered: dict | None = None
    """The form or the suggestions that it was answered with."""


class Interactions:
    def __init__(self, places, messages, gateway, clock, mistakes):
        self.answer_seconds = 3
        self.token_seconds = 15 * 60
        self._presses = {}
        self._places, self._messages, self._gateway, self._clock = places, messages, gateway, clock
        self._mistakes = mistakes

    async def begin(self, press, data):
        interaction_id = self._clock.new_id()
        token = f"interaction-secret-{interaction_id}"
        keep(self._presses, token, press, KEPT)
        event = payloads.interaction(
            interaction_id, token, press, data, self._places.channels.get(press.channel)
        )
        await self._gateway.dispatch("INTERACTION_CREATE", event)
        return press

    async def answer(self, request):
        press, body = self._presses[request.match_info["token"]], await read_body(request)
        arrived, kind = time.monotonic(), body.fields["type"]
        if press.answer is not None:
            raise Refused(400, 40060)
        if arrived - press.made_at > self.answer_seconds:
            press.missed = True
            press.answered.set()
            raise Refused(404, 10062)
        if kind not in _ANSWERS[press.kind]:
            raise BadPayload(f"an answer of type {kind} to an interaction of type {press.kind}")
        press.answer, press.answered_at = kind, arrived
        try:
            message = await self._act_on(press, Body(body.fields.get("data") or {}, body.files))
        except Refused:
            press.answer = press.answered_at = None
            raise
        press.answered.set()
        about = {"id": request.match_info["id"], "response_message_id": press.message and press.message["id"]}
        resource = {"type": kind} | ({"message": message} if message else {})
        return as_json({"interaction": about, "resource": resource})

    async def follow_up(self, request):
        press, body = self._answered(request), await read_body(request)
        if press.message and press.message["flags"] & payloads.LOADING:
            # It takes the deferral's place, and so has the deferral's privacy whatever it asks for.
            self._mistakes.append("follow_up: in place of a deferred answer, which is deprecated")
            return as_json(await self._messages.edit(press.message, body))
        press.replies.append(await self._messages.create(press.channel, body))
        return as_json(press.replies[-1])

    async def edit_original(self, request):
        return as_json(await self._messages.edit(self._meant(request), await read_body(request)))

    async def edit_follow_up(self, request):
        return await self.edit_original(request)

    async def delete_answer(self, request):
        await self._messages.delete(self._meant(request))
        return web.Response(status=204)

    async def _act_on(self, press, body):
        if press.answer in (MODAL, SUGGESTIONS):
            press.offered = body.fields
        if press.answer == UPDATE:
            return await self._messages.edit(press.message, body)
        if press.answer == MODAL:
            BadPayload.if_any(limits.of_modal(body.fields))
        if press.answer not in (REPLY, THINKING):
            return None
        press.message = await (
            self._messages.create(press.channel, body)
            if press.answer == REPLY
            else self._messages.think(press.channel, body.fields.get("flags", 0))
        )
        press.replies.append(press.message)
        return press.message

    def _answered(self, request):
        press = self._presses[request.match_info["token"]]
        if press.answer is None:
            raise Refused(404, 10015)
        if time.monotonic() - press.made_at > self.token_seconds:
            raise Refused(401, 50027)
        return press

    def _meant(self, request):
        press, wanted = self._answered(request), request.match_info.get("message", "@original")
        by_id = {"@original": press.message} | {reply["id"]: reply for reply in press.replies}
        if by_id.get(wanted) is None:
            raise Refused(404, 10008)
        return by_id[wanted]
