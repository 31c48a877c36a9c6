"""The gateway: one shard's session, which can be dropped, resumed and invalidated."""

import json
from collections import deque
from contextlib import suppress

from aiohttp import WSMsgType, web

from tests.process.standin import payloads

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11


class Gateway:
    def __init__(self, servers):
        self.url = None
        self.logins = 0
        self.resumes = 0
        self._servers = servers
        self._socket = self._transport = None
        self._sequence = 0
        self._recent = deque(maxlen=1000)

    async def serve(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        with suppress(ConnectionError):
            await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41_250}})
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    await self._received(request, socket, **json.loads(frame.data))
        if self._socket is socket:
            self._socket = None
        return socket

    async def dispatch(self, event, data):
        """While the bot is away it is kept for a resume, as Discord does."""
        self._sequence += 1
        frame = json.dumps({"op": DISPATCH, "t": event, "s": self._sequence, "d": data})
        self._recent.append((self._sequence, frame))
        if self._socket is not None:
            with suppress(ConnectionError):
                await self._socket.send_str(frame)

    def drop(self):
        self._socket = None
        self._transport.abort()

    async def invalidate(self):
        await self._socket.send_json({"op": INVALID_SESSION, "d": False})

    async def close(self, code=1001):
        if self._socket is not None:
            await self._socket.close(code=code)

    async def _received(self, request, socket, op, d):
        if op == HEARTBEAT:
            await socket.send_json({"op": HEARTBEAT_ACK})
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
        ready = {
            "user": payloads.user(payloads.BOT_ID),
            "guilds": [{"id": str(server_id), "unavailable": True} for server_id in self._servers],
            "session_id": f"session-{self.logins}",
            "resume_gateway_url": self.url,
            "shard": [0, 1],
        }
        await self.dispatch("READY", ready)
        for server_id, channel_ids in self._servers.items():
            await self.dispatch("GUILD_CREATE", payloads.server(server_id, channel_ids))
