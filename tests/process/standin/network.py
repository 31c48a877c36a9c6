"""What lies between a request and its handler: the token, rate limits, latency and planned faults."""

import asyncio
import time
from collections import Counter
from dataclasses import dataclass
from email.utils import formatdate

import orjson
from aiohttp import web

TOKEN = "MTIzNDU2Nzg5MDEyMzQ1Njc4.Stand1.not-a-real-token_0123456789"
WHOLE_BOT_LIMIT = (50, 1)
CHANNEL_LIMIT = (5, 5)
WEBHOOK_LIMIT = (5, 2)
"""Requests and seconds. Discord publishes the first. The others are cautious guesses, for each method in a
channel and for each interaction's token."""
KEPT = 50_000
"""Of tokens, nonces and the like, so that a long benchmark does not swell the stand-in."""


@dataclass
class Fault:
    handler: str
    status: int | None
    """None drops the connection with no answer."""
    after_acting: bool = False
    code: int = 0
    retry_after: float = 0.05
    """For a 429."""


class Refused(Exception):
    def __init__(self, status, code):
        self.status, self.code = status, code


class BadPayload(Refused):
    """A refusal that no state of Discord's excuses."""

    def __init__(self, breach, code=50035, status=400):
        super().__init__(status, code)
        self.breach = breach

    @classmethod
    def if_any(cls, breaches):
        if found := "; ".join(breaches):
            raise cls(found)


def keep(store, key, value, most):
    store[key] = value
    if len(store) > most:
        del store[next(iter(store))]


def as_json(value, **options):
    # discord.py compares the content type exactly, so it may not name a charset.
    return web.Response(body=orjson.dumps(value), content_type="application/json", **options)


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

    def headers(self, bucket):
        return {
            "X-RateLimit-Bucket": bucket,
            "X-RateLimit-Limit": str(self.limit),
            "X-RateLimit-Remaining": str(self.remaining),
            "X-RateLimit-Reset-After": f"{self.reset_after + 0.001:.3f}",
        }


class Network:
    def __init__(self, clock):
        self.latency = 0
        """Seconds by which each answer is held back."""
        self.upload_seconds = 0
        """How long a request with a file takes to arrive."""
        self.limits = False
        self.webhook_limit = None
        """For each token, whatever `limits` is."""
        self.failing = False
        """Every request gets a 503, while the gateway goes on answering heartbeats."""
        self.faults = []
        """Each happens once, to the next request for its handler."""
        self.requests = Counter()
        """By handler."""
        self.limited_requests = 0
        """Those that count towards the whole bot's limit, which an interaction's do not."""
        self.too_many = 0
        self.refusals = Counter()
        """By handler and Discord's error code."""
        self.mistakes = []
        """Whatever the bot has sent that Discord's documentation rules out."""
        self._clock = clock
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

    async def date(self, _, response):
        """On the gateway's handshake too."""
        response.headers["Date"] = formatdate(self._clock.now(), usegmt=True)

    async def _answer(self, request, handler, name):
        if self.failing:
            return refusal(503)
        if self.upload_seconds and request.content_type == "multipart/form-data":
            await asyncio.sleep(self.upload_seconds)
        if "token" not in request.match_info:
            if request.headers.get("Authorization") != f"Bot {TOKEN}":
                return refusal(401)
            self.limited_requests += 1
            if self.limits and not self._whole_bot.take():
                return self._slow_down(self._whole_bot.reset_after, whole_bot=True)
        window = self._window(name, request.match_info)
        if window and not window.take():
            return self._slow_down(window.reset_after)
        headers = window.headers(name) if window else {}
        if fault := next((fault for fault in self.faults if fault.handler == name), None):
            return await self._go_wrong(request, handler, name, fault)
        response = await self._handled(request, handler, name)
        response.headers.update(headers)
        return response

    async def _handled(self, request, handler, name):
        try:
            return await handler(request)
        except Refused as refused:
            self.refusals[name, refused.code] += 1
            if isinstance(refused, BadPayload):
                self.mistakes.append(f"{name}: {refused.breach}")
            return refusal(refused.status, refused.code)

    def _window(self, name, route):
        if "channel" in route:
            key, limit = (name, route["channel"]), self.limits and CHANNEL_LIMIT
        elif "token" in route and "application" in route:
            key, limit = route["token"], self.webhook_limit or (self.limits and WEBHOOK_LIMIT)
        else:
            return None
        if not limit:
            return Window(1000, 1)
        if key not in self._windows:
            keep(self._windows, key, Window(*limit), KEPT)
        return self._windows[key]

    async def _go_wrong(self, request, handler, name, fault):
        self.faults.remove(fault)
        if fault.after_acting:
            await self._handled(request, handler, name)
        if fault.status is None:
            request.transport.abort()
        if fault.status == 429:
            return self._slow_down(fault.retry_after)
        return refusal(fault.status or 500, fault.code)

    def _slow_down(self, seconds, whole_bot=False):
        self.too_many += 1
        # Without Via, discord.py takes a 429 for a ban by Cloudflare.
        return refusal(429, headers={"Via": "1.1 stand-in"}, retry_after=seconds, **{"global": whole_bot})
