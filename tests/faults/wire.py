"""The network between the bot and simulated Discord: errors, delays, lost answers, and nonces."""

import asyncio
import json
import math
from contextlib import contextmanager
from dataclasses import dataclass
from fnmatch import fnmatch
from unittest.mock import patch

from simcord.backend.errors import BackendError
from simcord.http.client import FakeHTTPClient, FakeWebhookAdapter, _path_of, _raise_for

NONCE_SECONDS = 180


@dataclass(frozen=True)
class Trouble:
    status: int = 0
    code: int = 0
    delay: float = 0
    """Before Discord gets the request."""
    lag: float = 0
    """Before the bot gets the answer."""
    lost: bool = False
    """The request takes effect, but its answer never comes."""


CALM = Trouble()
DMS_CLOSED = Trouble(403, 50007)
DMS_TOO_FAST = Trouble(400, 40003)
UNAVAILABLE = Trouble(503)
LOST = Trouble(lost=True)


@dataclass
class Rule:
    method: str
    path: str
    trouble: Trouble
    times: float


@dataclass(frozen=True)
class Request:
    at: float
    method: str
    path: str

    @property
    def limited(self):
        """Whether it counts against Discord's global limit."""
        return not self.path.startswith(("/interactions/", "/webhooks/"))


class Wire:
    def __init__(self):
        self.requests = []
        self.rules = []
        self.weather = lambda: CALM
        self.in_flight = 0
        self.upload_seconds = 0
        self.keeps_pictures = True
        """Otherwise an edit that names a picture must upload it, as Discord may require."""
        self.uploads_limited = False
        """In every server. A DM still takes files."""
        self._sent = {}

    def spoil(self, method, path, trouble, times=math.inf):
        """`method` and `path` are patterns."""
        self.rules.append(rule := Rule(method, path, trouble, times))
        return rule

    def close_dms(self, member):
        return self.spoil("*", f"/channels/{member.actor.user.dm_channel.id}/*", DMS_CLOSED)

    def mend(self):
        self.rules, self.weather = [], lambda: CALM

    def sent_to(self, channel, method="*"):
        under = f"/channels/{channel.id}/"
        return [one for one in self.requests if one.path.startswith(under) and fnmatch(one.method, method)]

    @contextmanager
    def laid(self):
        def through(send):
            return lambda client, route, *args, **parts: self._carry(send, client, route, args, parts)

        with (
            patch.object(FakeHTTPClient, "request", through(FakeHTTPClient.request)),
            patch.object(FakeWebhookAdapter, "request", through(FakeWebhookAdapter.request)),
        ):
            yield self

    def _trouble(self, method, path):
        for rule in self.rules:
            if rule.times and fnmatch(method, rule.method) and fnmatch(path, rule.path):
                rule.times -= 1
                return rule.trouble
        return self.weather()

    async def _carry(self, send, client, route, args, parts):
        path, clock = _path_of(route.url), client.backend.clock
        self.requests.append(Request(clock.elapsed, route.method, path))
        trouble = self._trouble(route.method, path)
        await self._wait(trouble.delay + (self.upload_seconds if parts.get("files") else 0))
        if trouble.status:
            _raise_for(BackendError(trouble.status, trouble.code, "injected"))
        if self.uploads_limited and parts.get("files") and not _is_dm(client.backend, route):
            _raise_for(BackendError(403, 400001, "Access to file uploads has been limited for this guild"))
        if not (self.keeps_pictures or parts.get("files")) and "attachment://" in repr(parts):
            _raise_for(BackendError(400, 50035, "The referenced attachment was not found"))
        nonce = _nonce(parts) if route.method == "POST" else None
        sent_at, answer = self._sent.get(nonce, (-math.inf, None))
        if clock.elapsed - sent_at <= NONCE_SECONDS:
            if int(answer["id"]) not in client.backend.messages.get(int(answer["channel_id"]), {}):
                _raise_for(BackendError(404, 10008, "Unknown Message"))
        else:
            with _announced_with(client.backend, nonce):
                answer = await send(client, route, *args, **parts)
            if nonce:
                self._sent[nonce] = clock.elapsed, answer
        await self._wait(trouble.lag)
        if trouble.lost:
            raise ConnectionResetError
        return answer

    async def _wait(self, seconds):
        self.in_flight += 1
        try:
            await asyncio.sleep(seconds)
        finally:
            self.in_flight -= 1


@contextmanager
def _announced_with(backend, nonce):
    """Discord's gateway gives a new message's nonce back."""
    emit = backend.emit
    if nonce:
        backend.emit = lambda event, payload: emit(event, {**payload, "nonce": nonce})
    try:
        yield
    finally:
        backend.emit = emit


def _is_dm(backend, route):
    channel_id = route.channel_id or backend.interaction_by_token(route.webhook_token).channel_id
    return backend.channels[int(channel_id)].guild_id is None


def _nonce(parts):
    body = parts.get("json")
    for part in parts.get("form") or ():
        if part["name"] == "payload_json":
            body = json.loads(part["value"])
    return body.get("nonce") if isinstance(body, dict) and body.get("enforce_nonce") else None
