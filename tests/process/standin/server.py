"""The stand-in as a test sees it, and the routes that the bot's own token opens."""

import asyncio

from aiohttp import web

from tests.process.standin import limits, payloads
from tests.process.standin.gateway import Gateway
from tests.process.standin.interactions import COMMAND, Interactions, Press
from tests.process.standin.messages import Messages, read_body
from tests.process.standin.network import BadPayload, Network, Refused, as_json
from tests.process.standin.places import Channel, Places

_OPTION_TYPES = {str: 3, int: 4, bool: 5}


class StandIn:
    def __init__(self):
        self.url = None
        self.clock = payloads.Clock()
        self.network = Network(self.clock)
        self.places = Places(self.clock)
        self.gateway = Gateway(self.places.servers)
        self.store = Messages(self.places, self.gateway, self.clock)
        self.messages = self.store.public
        self.interactions = Interactions(
            self.places, self.store, self.gateway, self.clock, self.network.mistakes
        )
        self.application = payloads.application()
        self.logins = {"total": 1000, "remaining": 1000, "reset_after": 86_400_000, "max_concurrency": 1}
        self.commands = []

    async def __aenter__(self):
        app = web.Application(middlewares=[self.network.middleware], client_max_size=2 * limits.FILE_BYTES)
        app.on_response_prepare.append(self.network.date)
        app.router.add_get("/gateway", self.gateway.serve)
        answers = self.interactions
        for method, path, handler in [
            ("GET", "/users/@me", self.who_am_i),
            ("GET", "/users/@me/guilds", self.list_servers),
            ("GET", "/oauth2/applications/@me", self.describe_application),
            ("GET", "/gateway/bot", self.find_gateway),
            ("PUT", "/applications/{application}/commands", self.register),
            ("GET", "/guilds/{server}", self.find_server),
            ("GET", "/guilds/{server}/members/{user}", self.find_member),
            ("POST", "/users/@me/channels", self.open_dm),
            ("GET", "/channels/{channel}", self.find_channel),
            ("PATCH", "/channels/{channel}", self.archive),
            ("DELETE", "/channels/{channel}", self.delete_thread),
            ("POST", "/channels/{channel}/threads", self.open_thread),
            ("PUT", "/channels/{channel}/thread-members/{user}", self.add_to_thread),
            ("GET", "/channels/{channel}/thread-members/{user}", self.find_in_thread),
            ("GET", "/channels/{channel}/messages", self.read_history),
            ("POST", "/channels/{channel}/messages", self.send),
            ("PATCH", "/channels/{channel}/messages/{message}", self.edit),
            ("DELETE", "/channels/{channel}/messages/{message}", self.delete),
            ("POST", "/interactions/{id}/{token}/callback", answers.answer),
            ("POST", "/webhooks/{application}/{token}", answers.follow_up),
            ("PATCH", "/webhooks/{application}/{token}/messages/@original", answers.edit_original),
            ("PATCH", "/webhooks/{application}/{token}/messages/{message}", answers.edit_follow_up),
            ("DELETE", "/webhooks/{application}/{token}/messages/{message}", answers.delete_answer),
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
        """Before the bot logs in."""
        self.places.channels[channel_id] = Channel(channel_id, server_id)

    def add_thread(self, parent_id, thread_id, *, private=False, joined=True):
        parent = self.places.channels[parent_id]
        thread = self.places.channels[thread_id] = Channel(thread_id, parent.server, parent, private, joined)
        thread.active_at = self.clock.now()
        return thread

    async def pass_time(self, seconds):
        """By Discord's clock, which the bot takes up from the next press or message."""
        self.clock.ahead += seconds
        for thread in self.places.idle_threads():
            thread.archived = True
            await self.gateway.dispatch("THREAD_UPDATE", thread.payload)

    async def permit(self, channel_id, **permissions):
        """Allow or deny the bot something there, as in `attach_files=False`."""
        channel = self.places.channels[channel_id]
        channel.overwrite.update(**permissions)
        await self.gateway.dispatch("CHANNEL_UPDATE", channel.payload)

    async def press(self, user, message, custom_id, values=()):
        data = {"custom_id": custom_id, "component_type": 3 if values else 2, "values": list(values)}
        return await self.interactions.begin(Press(user, int(message["channel_id"]), message), data)

    async def slash(self, user, channel, subcommand, command="cmo", /, *, moderator=False, **options):
        """A subcommand in a group is named as it is typed, as in "tournament join"."""
        here = self.places.channels.get(channel)
        assert not (here and here.archived), "no command can be used in an archived thread"
        given = [
            {"name": name, "type": _OPTION_TYPES[type(one)], "value": one} for name, one in options.items()
        ]
        for kind, name in enumerate(reversed(subcommand.split()), 1):
            given = [{"name": name, "type": kind, "options": given}]
        data = {"id": "1", "name": command, "type": 1, "options": given}
        return await self.interactions.begin(Press(user, channel, None, COMMAND, moderator), data)

    async def who_am_i(self, _):
        return as_json(payloads.user(payloads.BOT_ID))

    async def list_servers(self, request):
        after, limit = int(request.query.get("after", 0)), int(request.query.get("limit", 200))
        ids = sorted({one.server for one in self.places.channels.values() if one.server > after})
        return as_json([{"id": str(one), "name": "Server", "features": []} for one in ids[:limit]])

    async def describe_application(self, _):
        return as_json(self.application)

    async def find_gateway(self, _):
        return as_json({"url": self.gateway.url, "shards": 1, "session_start_limit": self.logins})

    async def register(self, request):
        commands = await request.json()
        BadPayload.if_any(breach for command in commands for breach in limits.of_command(command))
        self.commands = commands
        ids = {"id": "1", "application_id": str(payloads.APPLICATION_ID)}
        return as_json([command | ids for command in commands])

    async def find_server(self, request):
        """Unlike the gateway's account of it, this has no channels or members."""
        return as_json(payloads.server(request.match_info["server"], [], []) | {"members": []})

    async def find_member(self, request):
        if (user := int(request.match_info["user"])) in self.places.departed:
            raise Refused(404, 10007)
        return as_json(payloads.member(user))

    async def open_dm(self, request):
        user = int((await request.json())["recipient_id"])
        return as_json(payloads.dm_channel(self.places.open_dm(user), user))

    async def find_channel(self, request):
        channel = self.places.reach(_channel(request))
        return as_json(channel.payload if channel else payloads.dm_channel(_channel(request), 1))

    async def open_thread(self, request):
        if self.places.reach(_channel(request), "create_public_threads").parent:
            raise BadPayload("a thread in a thread", 50024)
        thread = self.add_thread(_channel(request), self.clock.new_id())
        asked = await request.json()
        thread.name, thread.idle_minutes = asked["name"], asked["auto_archive_duration"]
        await self.gateway.dispatch("THREAD_CREATE", thread.payload | {"newly_created": True})
        return as_json(thread.payload)

    async def add_to_thread(self, request):
        self.places.reach(_channel(request))
        return web.Response(status=204)

    async def find_in_thread(self, request):
        thread, user = self.places.reach(_channel(request)), request.match_info["user"]
        return as_json(payloads.thread_member(thread.id, user))

    async def read_history(self, request):
        """Without the permission there are no messages, and no error."""
        channel = self.places.reach(_channel(request))
        if channel and not channel.permissions.read_message_history:
            return as_json([])
        after = int(request.query.get("after", 0))
        return as_json(
            [one for one in reversed(self.messages[_channel(request)].values()) if int(one["id"]) > after]
        )

    async def archive(self, request):
        thread = self.places.reach(_channel(request))
        thread.archived, thread.active_at = (await request.json())["archived"], self.clock.now()
        await self.gateway.dispatch("THREAD_UPDATE", thread.payload)
        return as_json(thread.payload)

    async def delete_thread(self, request):
        thread = self.places.channels.pop(self.places.reach(_channel(request), "manage_threads").id)
        await self.gateway.dispatch("THREAD_DELETE", thread.payload)
        return as_json(thread.payload)

    async def send(self, request):
        body = await read_body(request)
        self.places.post_in(_channel(request), *_needed_for(body))
        return as_json(await self.store.send(_channel(request), body))

    async def edit(self, request):
        body = await read_body(request)
        return as_json(await self.store.edit(self._message(request, *_needed_for(body)), body))

    async def delete(self, request):
        await self.store.delete(self._message(request))
        return web.Response(status=204)

    def _message(self, request, *needed):
        channel = self.places.reach(_channel(request), *needed)
        if channel and channel.archived and request.method == "PATCH":
            raise Refused(400, 50083)
        return self.store.find(_channel(request), request.match_info["message"])


async def until(condition, seconds=60, every=0.01):
    """The condition's value, once it is true."""
    async with asyncio.timeout(seconds):
        while not (value := condition()):  # noqa: ASYNC110
            await asyncio.sleep(every)
    return value


def _channel(request):
    return int(request.match_info["channel"])


def _needed_for(body):
    return ["attach_files"] if body.files else []
