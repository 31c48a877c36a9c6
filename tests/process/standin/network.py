"""What lies between a request and its handler: the token, rate limits, latency and planned faults."""

import asyncio
import json
import time
from collections import Counter
from dataclasses import dataclass

from aiohttp import web

TOKEN = "MTIzNDU2Nzg5MDEyMzQ1Njc4.Stand1.not-a-real-token_0123456789"
WHOLE_BOT_LIMIT = (50, 1)
CHANNEL_LIMIT = (5, 5)
"""Requests and seconds. Discord publishes the first; the second is a cautious guess, for each method."""


@dataclass
class Fault:
    handler: str
    status: int | None
    """None drops the connection with no answer."""
    after_acting: bool = False


def as_json(value, **options):
    # discord.py compares the content type exactly, so it may not name a charset.
    return web.Response(body=json.dumps(value).encode(), content_type="application/json", **options)


def refusal(status, code=0, headers=None, **details):
    body = {"message": "Refused by the stand-in", "code": code, **details}
    return as_json(body, status=status, headers=headers)


class Window:
    def __init__(self, limit, seconds):
        self.limit, self._seconds = limit, seconds
        self.remaining, self._ends = limit, 0

    @property
    def reset_after(self):
        return max(self._ends - time.monotonic(), 0)

    def take(self):
        if not self.reset_after:
            self.remaining, self._ends = self.limit, time.monotonic() + self._seconds
        allowed = self.remaining > 0
        self.remaining -= allowed
        return allowed


class Network:
    def __init__(self):
        self.latency = 0
        """Seconds by which each answer is held back."""
        self.limits = False
        self.faults = []
        """Each happens once, to the next request for its handler."""
        self.requests = Counter()
        """By handler."""
        self.limited_requests = 0
        """Those that count towards the whole bot's limit, which an interaction's do not."""
        self.too_many = 0
        self._whole_bot = Window(*WHOLE_BOT_LIMIT)
        self._windows = {}

    @web.middleware
    async def middleware(self, request, handler):
        name = request.match_info.handler.__name__
        if name == "serve":
            return await handler(request)
        self.requests[name] += 1
        try:
            response = await self._answer(request, handler, name)
        except ConnectionError:
            return refusal(400)  # The bot was killed while it was sending.
        await asyncio.sleep(self.latency)
        return response

    async def _answer(self, request, handler, name):
        headers = {}
        if "token" not in request.match_info:
            if request.headers.get("Authorization") != f"Bot {TOKEN}":
                return refusal(401)
            self.limited_requests += 1
            if self.limits and not self._whole_bot.take():
                return self._slow_down(self._whole_bot.reset_after, whole_bot=True)
            if channel := request.match_info.get("channel"):
                window = self._window(name, channel)
                if not window.take():
                    return self._slow_down(window.reset_after)
                headers = {
                    "X-RateLimit-Bucket": name,
                    "X-RateLimit-Limit": str(window.limit),
                    "X-RateLimit-Remaining": str(window.remaining),
                    "X-RateLimit-Reset-After": f"{window.reset_after + 0.001:.3f}",
                }
        if fault := next((fault for fault in self.faults if fault.handler == name), None):
            return await self._go_wrong(request, handler, fault)
        response = await handler(request)
        response.headers.update(headers)
        return response

    def _window(self, name, channel):
        if not self.limits:
            return Window(1000, 1)
        return self._windows.setdefault((name, channel), Window(*CHANNEL_LIMIT))

    async def _go_wrong(self, request, handler, fault):
        self.faults.remove(fault)
        if fault.after_acting:
            await handler(request)
        if fault.status is None:
            request.transport.abort()
        return self._slow_down(0.05) if fault.status == 429 else refusal(fault.status or 500)

    def _slow_down(self, seconds, whole_bot=False):
        self.too_many += 1
        # Without Via, discord.py takes a 429 for a ban by Cloudflare.
        return refusal(429, headers={"Via": "1.1 stand-in"}, retry_after=seconds, **{"global": whole_bot})
