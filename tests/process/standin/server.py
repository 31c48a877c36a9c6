"""The HTTP routes that the bot uses, the messages that they keep, and members' presses."""

import asyncio
import json
import time
from collections import defaultdict
from dataclasses import dataclass, field

from aiohttp import web

from tests.process.standin import payloads
from tests.process.standin.gateway import Gateway
from tests.process.standin.network import Network, as_json, refusal

COMMAND, COMPONENT = 2, 3
REPLY, THINKING, DEFERRED, UPDATE = 4, 5, 6, 7
MESSAGES_KEPT = 12
"""In each channel, so that a long benchmark does not swell the stand-in."""
TOKENS_KEPT = 50_000


def dm_channel_of(user_id):
    return user_id + 10**12


@dataclass
class Press:
    """An interaction and its first answer. Times are `time.monotonic()`'s."""

    user: int
    channel: int
    message: dict | None
    made_at: float = field(default_factory=time.monotonic)
    answered_at: float | None = None
    answer: int | None = None
    answered: asyncio.Event = field(default_factory=asyncio.Event)


class StandIn:
    def __init__(self):
        self.url = None
        self.network = Network()
        self.servers = {}
        """Channel ids by server id. Add them before the bot logs in."""
        self.gateway = Gateway(self.servers)
        self.messages = defaultdict(dict)
        """By channel id and then message id, oldest first. Private answers are left out."""
        self.application = payloads.application()
        self.logins = {"total": 1000, "remaining": 1000, "reset_after": 86_400_000, "max_concurrency": 1}
        self.commands = []
        self.uploads = 0
        self.on_write = lambda message: None
        self._new_id = payloads.Snowflakes()
        self._server_of = {}
        self.nonces = {}
        self._presses = {}

    async def __aenter__(self):
        app = web.Application(middlewares=[self.network.middleware], client_max_size=10 * 2**20)
        app.router.add_get("/gateway", self.gateway.serve)
        for method, path, handler in [
            ("GET", "/users/@me", self.who_am_i),
            ("GET", "/oauth2/applications/@me", self.describe_application),
            ("GET", "/gateway/bot", self.find_gateway),
            ("PUT", "/applications/{application}/commands", self.register),
            ("GET", "/guilds/{server}/members/{user}", self.find_member),
            ("POST", "/users/@me/channels", self.open_dm),
            ("POST", "/channels/{channel}/messages", self.send),
            ("PATCH", "/channels/{channel}/messages/{message}", self.edit),
            ("DELETE", "/channels/{channel}/messages/{message}", self.delete),
            ("POST", "/interactions/{id}/{token}/callback", self.answer),
            ("POST", "/webhooks/{application}/{token}", self.follow_up),
            ("PATCH", "/webhooks/{application}/{token}/messages/@original", self.edit_original),
        ]:
            app.router.add_route(method, f"/api/v10{path}", handler)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=4096).start()
        port = self._runner.addresses[0][1]
        self.url, self.gateway.url = f"http://127.0.0.1:{port}", f"ws://127.0.0.1:{port}/gateway"
        return self

    async def __aexit__(self, *_):
        await self.gateway.close()
        await self._runner.cleanup()

    def add_channel(self, server_id, channel_id):
        self.servers.setdefault(server_id, []).append(channel_id)
        self._server_of[channel_id] = server_id

    async def press(self, user, message, custom_id, values=()):
        data = {"custom_id": custom_id, "component_type": 3 if values else 2, "values": list(values)}
        return await self._interact(Press(user, int(message["channel_id"]), message), COMPONENT, data)

    async def slash(self, user, channel, subcommand):
        data = {"id": "1", "name": "cmo", "type": 1, "options": [{"name": subcommand, "type": 1}]}
        return await self._interact(Press(user, channel, None), COMMAND, data)

    async def _interact(self, press, kind, data):
        interaction_id, server = self._new_id(), self._server_of.get(press.channel)
        token = f"interaction-secret-{interaction_id}"
        _keep(self._presses, token, press, TOKENS_KEPT)
        event = payloads.interaction(interaction_id, token, kind, data, press.user, press.channel, server)
        await self.gateway.dispatch(
            "INTERACTION_CREATE", event | ({"message": press.message} if press.message else {})
        )
        return press

    async def who_am_i(self, _):
        return as_json(payloads.user(payloads.BOT_ID))

    async def describe_application(self, _):
        return as_json(self.application)

    async def find_gateway(self, _):
        return as_json({"url": self.gateway.url, "shards": 1, "session_start_limit": self.logins})

    async def register(self, request):
        self.commands = await request.json()
        ids = {"id": "1", "application_id": str(payloads.APPLICATION_ID)}
        return as_json([command | ids for command in self.commands])

    async def find_member(self, request):
        return as_json(payloads.member(int(request.match_info["user"])))

    async def open_dm(self, request):
        user = int((await request.json())["recipient_id"])
        return as_json(payloads.dm_channel(dm_channel_of(user), user))

    async def send(self, request):
        channel, body = int(request.match_info["channel"]), await self._body(request)
        nonce = body["nonce"] if body.get("enforce_nonce") else None
        if nonce in self.nonces:
            return as_json(self.nonces[nonce])
        message = await self._create(channel, body)
        if nonce:
            _keep(self.nonces, nonce, message, TOKENS_KEPT)
        return as_json(message)

    async def edit(self, request):
        body = await self._body(request)
        message = self.messages[int(request.match_info["channel"])].get(request.match_info["message"])
        return as_json(await self._write(message, body)) if message else _unknown_message()

    async def delete(self, request):
        found = self.messages[int(request.match_info["channel"])].pop(request.match_info["message"], None)
        if found is None:
            return _unknown_message()
        await self._announce("MESSAGE_DELETE", found)
        return web.Response(status=204)

    async def answer(self, request):
        press, body = self._presses[request.match_info["token"]], await self._body(request)
        if press.answer is not None:
            return refusal(400, 40060)
        press.answer, press.answered_at = body["type"], time.monotonic()
        press.answered.set()
        resource = {"type": press.answer}
        if press.answer in (REPLY, THINKING):
            press.message = resource["message"] = await self._create(press.channel, body.get("data") or {})
        elif press.answer == UPDATE:
            resource["message"] = await self._write(press.message, body["data"])
        about = {"id": request.match_info["id"], "response_message_id": press.message and press.message["id"]}
        return as_json({"interaction": about, "resource": resource})

    async def follow_up(self, request):
        return as_json(
            await self._create(self._presses[request.match_info["token"]].channel, await self._body(request))
        )

    async def edit_original(self, request):
        return as_json(
            await self._write(self._presses[request.match_info["token"]].message, await self._body(request))
        )

    async def _body(self, request):
        if request.content_type != "multipart/form-data":
            return await request.json()
        parts = {part.name: await part.read(decode=False) async for part in await request.multipart()}
        self.uploads += len(parts) - 1
        return json.loads(parts["payload_json"])

    async def _create(self, channel, body):
        message = payloads.message(self._new_id(), channel)
        if not body.get("flags", 0) & payloads.EPHEMERAL:
            _keep(self.messages[channel], message["id"], message, MESSAGES_KEPT)
        return await self._write(message, body, "MESSAGE_CREATE")

    async def _write(self, message, body, event="MESSAGE_UPDATE"):
        message.update({name: body[name] for name in ("content", "components") if body.get(name) is not None})
        message["flags"] |= body.get("flags", 0)
        if "attachments" in body:
            message["attachments"] = [
                payloads.attachment(self._new_id(), one["filename"]) for one in body["attachments"]
            ]
        self.on_write(message)
        await self._announce(event, message)
        return message

    async def _announce(self, event, message):
        """A bot hears of its own messages in a server, and discord.py parses each one."""
        server = self._server_of.get(int(message["channel_id"]))
        if server and not message["flags"] & payloads.EPHEMERAL:
            await self.gateway.dispatch(event, message | {"guild_id": str(server)})


async def until(condition, seconds=60, every=0.01):
    """The condition's value, once it is true."""
    async with asyncio.timeout(seconds):
        while not (value := condition()):  # noqa: ASYNC110
            await asyncio.sleep(every)
    return value


def _unknown_message():
    return refusal(404, 10008)


def _keep(store, key, value, most):
    store[key] = value
    if len(store) > most:
        del store[next(iter(store))]
