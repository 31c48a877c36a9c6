"""The stand-in refuses what Discord refuses, or the tests that rely on it would prove nothing."""

import asyncio
import io
import time

import aiohttp
import pytest

from tests.process.standin.interactions import DEFERRED, MODAL, REPLY, THINKING
from tests.process.standin.network import TOKEN
from tests.process.standin.payloads import COMPONENTS_V2, EPHEMERAL
from tests.process.standin.server import until

CHANNEL, THREAD = 2, 3
MESSAGES = f"/channels/{CHANNEL}/messages"
HELLO = {"content": "Hello"}
PICTURE = {"type": 12, "items": [{"media": {"url": "attachment://cards.png"}}]}


def laid_out(*components, **more):
    return {"flags": COMPONENTS_V2, "components": list(components), **more}


def words(count):
    return {"type": 10, "content": "x" * count}


def row(*controls):
    return {"type": 1, "components": list(controls)}


def button(custom_id, label="Go"):
    return {"type": 2, "custom_id": custom_id, "label": label}


def menu(count):
    return {
        "type": 3,
        "custom_id": "menu",
        "options": [{"label": "x", "value": str(n)} for n in range(count)],
    }


@pytest.fixture
async def ask(discord):
    """Makes a request, and returns its error code or else what came back."""
    discord.add_channel(1, CHANNEL)

    async def request(method, path, body=None, file=None):
        sent = {"json": body}
        if file is not None:
            sent = {"data": aiohttp.FormData({"payload_json": aiohttp.JsonPayload(body)})}
            sent["data"].add_field("files[0]", io.BytesIO(file), filename="cards.png")
        async with session.request(method, f"{discord.url}/api/v10{path}", **sent) as response:
            answer = await response.json() if response.status != 204 else None
            return answer if response.ok else answer["code"] or response.status

    async with aiohttp.ClientSession(headers={"Authorization": f"Bot {TOKEN}"}) as session:
        yield request


@pytest.fixture
def command(discord, monkeypatch):
    """Types a command, and returns it with the paths of its first answer and of its webhook."""

    async def typed():
        events = []

        async def dispatch(_, data):
            events.append(data)

        monkeypatch.setattr(discord.gateway, "dispatch", dispatch)
        press = await discord.slash(7, CHANNEL, "start")
        token = events[0]["token"]
        return press, f"/interactions/1/{token}/callback", f"/webhooks/1/{token}"

    return typed


@pytest.mark.parametrize(
    ("allowed", "too_much"),
    [
        (laid_out(*[words(1)] * 40), laid_out(*[words(1)] * 41)),
        (laid_out(words(2000), words(2000)), laid_out(words(2000), words(2001))),
        (laid_out(words(1)), laid_out(words(1), content="x")),
        (laid_out(row(button("a", "x" * 80))), laid_out(row(button("a", "x" * 81)))),
        (laid_out(row(button("a" * 100))), laid_out(row(button("a" * 101)))),
        (laid_out(row(button("a"), button("b"))), laid_out(row(button("a")), row(button("a")))),
        (laid_out(row(*map(button, "abcde"))), laid_out(row(*map(button, "abcdef")))),
        (laid_out(row(menu(25))), laid_out(row(menu(26)))),
        ({"content": "x" * 2000}, {"content": "x" * 2001}),
        (HELLO, laid_out(PICTURE)),
    ],
)
async def test_a_payload_past_a_limit_is_refused_and_counted_as_a_mistake(discord, ask, allowed, too_much):
    assert "id" in await ask("POST", MESSAGES, allowed)
    assert await ask("POST", MESSAGES, too_much) == 50035
    assert len(discord.messages[CHANNEL]) == 1
    assert discord.network.mistakes.pop()


async def test_a_file_is_limited_and_an_edit_keeps_it_or_is_refused(discord, ask):
    assert await ask("POST", MESSAGES, laid_out(PICTURE), bytes(10 * 2**20 + 1)) == 40005
    discord.network.mistakes.clear()
    sent = await ask("POST", MESSAGES, laid_out(PICTURE), b"png")
    path = f"{MESSAGES}/{sent['id']}"
    assert (await ask("PATCH", path, laid_out(PICTURE)))["components"] == sent["components"]
    discord.store.kept_picture = "refused"
    assert await ask("PATCH", path, laid_out(PICTURE)) == 50035
    assert "id" in await ask("PATCH", path, laid_out(PICTURE), b"png")


async def test_a_nonce_finds_its_message_until_that_is_deleted(ask):
    body = HELLO | {"nonce": "once", "enforce_nonce": True}
    sent = await ask("POST", MESSAGES, body)
    assert await ask("POST", MESSAGES, body) == sent
    await ask("DELETE", f"{MESSAGES}/{sent['id']}")
    assert await ask("POST", MESSAGES, body) == 10008


async def test_posting_needs_permission_and_a_place_in_a_private_thread(discord, ask):
    discord.add_thread(CHANNEL, THREAD, private=True, joined=False)
    assert await ask("POST", f"/channels/{THREAD}/messages", HELLO) == 50001
    await discord.permit(CHANNEL, attach_files=False)
    assert await ask("POST", MESSAGES, HELLO, b"png") == 50013
    await discord.permit(CHANNEL, send_messages=False)
    assert await ask("POST", MESSAGES, HELLO) == 50013
    await discord.permit(CHANNEL, view_channel=False)
    assert await ask("POST", MESSAGES, HELLO) == 50001


async def test_only_so_many_dms_are_opened_in_a_minute(discord, ask):
    def open_dm(user):
        return ask("POST", "/users/@me/channels", {"recipient_id": user})

    discord.places.dms_a_minute = 2
    assert [await open_dm(user) == 40003 for user in (7, 8, 9, 7)] == [False, False, True, False]
    await discord.pass_time(60)
    assert "id" in await open_dm(9)


async def test_a_server_whose_uploads_are_limited_takes_only_words(discord, ask):
    discord.places.uploads_limited.add(1)
    assert await ask("POST", MESSAGES, laid_out(PICTURE), b"png") == 400001
    assert "id" in await ask("POST", MESSAGES, HELLO)


async def test_without_read_message_history_a_channel_seems_empty(discord, ask):
    sent = await ask("POST", MESSAGES, HELLO)
    assert await ask("GET", MESSAGES) == [sent]
    await discord.permit(CHANNEL, read_message_history=False)
    assert await ask("GET", MESSAGES) == []


async def test_a_new_message_keeps_a_thread_from_archiving_and_an_edit_does_not(discord, ask):
    thread = discord.add_thread(CHANNEL, THREAD)
    await discord.pass_time(20 * 3600)
    sent = await ask("POST", f"/channels/{THREAD}/messages", HELLO)
    edit = "PATCH", f"/channels/{THREAD}/messages/{sent['id']}", HELLO
    await discord.pass_time(20 * 3600)
    assert "id" in await ask(*edit)
    await discord.pass_time(5 * 3600)
    assert (thread.archived, await ask(*edit)) == (True, 50083)


async def test_an_interaction_takes_one_prompt_answer_and_its_token_expires(discord, ask, command):
    late, callback, _ = await command()
    late.made_at -= 3
    assert await ask("POST", callback, {"type": REPLY, "data": HELLO}) == 10062

    press, callback, webhook = await command()
    assert await ask("POST", webhook, HELLO) == 10015
    assert await ask("POST", callback, {"type": DEFERRED}) == 50035
    discord.network.mistakes.clear()
    await ask("POST", callback, {"type": THINKING})
    assert await ask("POST", callback, {"type": MODAL}) == 40060
    discord.network.webhook_limit = (1, 60)
    assert "id" in await ask("PATCH", f"{webhook}/messages/@original", HELLO)
    assert await ask("PATCH", f"{webhook}/messages/@original", HELLO) == 429
    discord.network.webhook_limit = None
    press.made_at -= 15 * 60
    assert await ask("PATCH", f"{webhook}/messages/@original", HELLO) == 50027


async def test_a_follow_up_in_a_deferrals_place_keeps_its_privacy(discord, ask, command):
    _, callback, webhook = await command()
    await ask("POST", callback, {"type": THINKING, "data": {"flags": EPHEMERAL}})
    assert (await ask("POST", webhook, HELLO))["flags"] == EPHEMERAL
    assert "deprecated" in discord.network.mistakes.pop()
    assert (await ask("POST", webhook, HELLO))["flags"] == 0


async def test_ids_carry_discords_time(discord, ask):
    discord.clock.ahead = -3600
    sent = await ask("POST", MESSAGES, HELLO)
    assert (int(sent["id"]) >> 22) / 1000 + 1_420_070_400 == pytest.approx(time.time() - 3600, abs=60)


async def test_a_silent_gateway_answers_nothing_until_it_speaks_again(discord):
    gateway = discord.gateway
    gateway.heartbeat_seconds = 0.5
    async with aiohttp.ClientSession() as session, session.ws_connect(gateway.url) as socket:
        assert (await socket.receive_json())["d"] == {"heartbeat_interval": 500}
        await socket.send_json({"op": 2, "d": {}})
        assert (await socket.receive_json())["t"] == "READY"
        gateway.go_silent()
        await socket.send_json({"op": 1, "d": None})
        await gateway.dispatch("TYPING_START", {})
        next_frame = asyncio.create_task(socket.receive_json())
        await asyncio.sleep(0.1)
        assert not next_frame.done()
        assert gateway.heartbeats == 0
        await gateway.speak_again()
        assert (await next_frame)["t"] == "TYPING_START"
        await until(lambda: gateway.heartbeats)
