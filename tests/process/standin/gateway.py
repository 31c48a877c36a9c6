"""The gateway: one shard's session, which can be dropped, silenced, resumed and invalidated."""

import asyncio
from collections import deque
from contextlib import suppress

import orjson
from aiohttp import WSMsgType, web

from tests.process.standin import payloads

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11
BAD_TOKEN = 4004


class Gateway:
    def __init__(self, servers):
        self.url = None
        self.logins = 0
        self.resumes = 0
        self.heartbeat_seconds = 41.25
        """Asked of each new connection."""
        self.heartbeats = 0
        """Those that have been answered."""
        self._servers = servers
        self._speaking = asyncio.Event()
        self._speaking.set()
        self._unsent = []
        self._token_reset = False
        self._socket = self._transport = None
        self._sequence = 0
        self._recent = deque(maxlen=1000)

    async def serve(self, request):
        socket = web.WebSocketResponse()
        await self._speaking.wait()
        with suppress(ConnectionError):
            await socket.prepare(request)
            await socket.send_json(
                {"op": HELLO, "d": {"heartbeat_interval": round(1000 * self.heartbeat_seconds)}}
            )
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    await self._received(request, socket, **orjson.loads(frame.data))
        if self._socket is socket:
            self._socket = None
        return socket

    async def dispatch(self, event, data):
        """While the bot is away it is kept for a resume, as Discord does."""
        self._sequence += 1
        frame = orjson.dumps({"op": DISPATCH, "t": event, "s": self._sequence, "d": data}).decode()
        self._recent.append((self._sequence, frame))
        await self._send(frame)

    def go_silent(self):
        """A dead line: nothing is read, sent or closed, and a new connection hangs."""
        self._speaking.clear()
        self._transport.pause_reading()

    async def speak_again(self):
        """What was held up in either direction arrives late, if the bot has not hung up."""
        self._speaking.set()
        self._transport.resume_reading()
        while self._unsent:
            await self._send(self._unsent.pop(0))

    def drop(self):
        self._socket = None
        self._transport.abort()

    async def invalidate(self):
        await self._socket.send_json({"op": INVALID_SESSION, "d": False})

    async def reset_token(self):
        """A bot that is writing just then can miss the close code, and is told when it comes back."""
        self._token_reset = True
        await self.close(BAD_TOKEN)

    async def close(self, code=1001):
        if not self._speaking.is_set():
            self.drop()
            self._speaking.set()
        if self._socket is not None:
            await self._socket.close(code=code)

    async def _send(self, frame):
        if not self._speaking.is_set():
            self._unsent.append(frame)
        elif self._socket is not None:
            with suppress(ConnectionError):
                await self._socket.send_str(frame)

    async def _received(self, request, socket, op, d):
        if op == HEARTBEAT:
            await socket.send_json({"op": HEARTBEAT_ACK})
            self.heartbeats += 1
        elif self._token_reset:
            await socket.close(code=BAD_TOKEN)
        elif op == IDENTIFY:
            self._socket, self._transport = socket, request.transport
            await self._introduce()
            self.logins += 1
        elif op == RESUME:
            for sequence, frame in list(self._recent):
                if sequence > d["seq"]:
                    await socket.send_str(frame)
            self._socket, self._transport = socket, request.transport
            await self.dispatch("RESUMED", {})
            self.resumes += 1

    async def _introduce(self):
        self._sequence = 0
        self._recent.clear()
        servers = self._servers()
        ready = {
            "user": payloads.user(payloads.BOT_ID),
            "guilds": [{"id": server["id"], "unavailable": True} for server in servers],
            "session_id": f"session-{self.logins}",
            "resume_gateway_url": self.url,
            "shard": [0, 1],
        }
        await self.dispatch("READY", ready)
        for server in servers:
            await self.dispatch("GUILD_CREATE", server)
