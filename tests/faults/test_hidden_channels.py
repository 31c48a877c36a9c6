"""No command or control shows a member, or admits them to, anything in a place that they cannot see.

Nothing here lists what to try. The outsider uses every command and whatever controls it leads to, and
presses every control that was shown inside, and one of every verb made up to name what is there.
"""

from collections import deque
from itertools import groupby, product

import discord
import pytest
from discord import AppCommandOptionType, app_commands
from simcord import ChannelHandle
from simcord.backend.models import Overwrite

from bot.demo.world import SimulatedMember, answer_to
from bot.ui.controls import control
from engine.table.game import ONION
from tests.bot.driving import query
from tests.bot.tournaments.night import Night
from tests.faults.instant import watch  # noqa: F401
from tests.faults.shown import Pressable, Shown, send_press

SERVER_WIDE = {
    *("cmo leaderboard", "board", "board-by", "board-for", "records"),
    *("cmo season", "rankings", "season", "season-now", "season-of", "champions"),
    *("cmo-admin log", "admin-log"),
}
"""These are about the server's members and their totals, so they may name someone who plays inside."""
TYPED = {"amount": "5c", "move": "fold", "cards": "Ah Kh"}
VIEW = discord.Permissions(view_channel=True).value


class Hideout:
    """A channel or private thread with something of everything in it, and a moderator who cannot see it."""

    def __init__(self, watching, kind):
        self.world, self.backend, self.kind = watching.world, watching.world.env.backend, kind
        world, bot = self.world, self.backend.bot_user
        if kind == "channel":
            self.place = world.guild.create_text_channel("staff")
        else:
            thread = self.backend.create_thread(world.channel.id, "staff", bot.id, type=12)
            self.place = ChannelHandle(world.env, world.guild, thread)
        self.insiders = [world.member(f"Insider{n}", moderator=True, channel=self.place) for n in range(4)]
        self.outsider = world.member("Eve", moderator=True)
        for member in (*self.insiders, self.outsider) if kind != "channel" else ():
            self.backend.add_thread_member(self.place.id, member.id)
        self.controls = {}
        """Every one that was shown inside, by its id."""
        watching.on_shown = lambda shown: self.controls.update({one.id: one for one in shown.controls})
        self._watch = watching

    async def fill(self):
        world, (ada, bert, cleo, dan) = self.world, self.insiders
        await world.env.settle()
        await self._play_a_tournament()
        await ada.slash("thud start", opponent=bert.actor, side="dwarfs", battles=1)
        await bert.press(self._showing("Accept"), "Accept")
        await ada.slash("thud move", move="F1-F2")
        await bert.slash("thud move", move="G7-F6")
        await ada.press(await ada.slash("cmo-admin void"), "Void")
        await ada.slash("stealth-chess start", opponent=bert.actor, side="white")
        await bert.press(self._showing("Accept"), "Accept")
        for member, move in zip((ada, bert) * 2, ("f2f3", "e7e5", "g2g4", "a7a6"), strict=True):
            await member.slash("stealth-chess move", move=move)
        resigning = await ada.slash("stealth-chess resign")
        await ada.press(resigning, resigning.labels("stealth-chess-resign")[0])
        await cleo.slash("thud start", opponent=self.outsider.actor)
        await ada.slash("start")
        for member in (bert, cleo, dan):
            await member.slash("join")
        await ada.press(world.table(self.place), "Deal")
        await ada.slash("tournament create", name="Secret cup")
        await ada.slash("tournament join")
        history = await ada.slash("history")
        await ada.choose(history, next(iter(history.menus)), *_values(history))
        for command in ("tournament standings", "tournament cancel", "cmo-admin void", "hand"):
            await ada.slash(command)
        if self.kind == "channel":
            await ada.slash("cmo-admin puzzle", channel=self.place)
            await ada.slash("cmo-admin channels", allow=self.place)
        self._watch.on_shown = lambda shown: None
        await self.shut_out(self.outsider)

    async def _play_a_tournament(self):
        night = Night(self.world, 0)
        night.members = self.insiders
        await self.insiders[0].slash("tournament create", name="Secret shield", rounds=1)
        for member in self.insiders:
            await member.slash("tournament join")
        await self.insiders[0].slash("tournament begin")
        await night.play()

    def _showing(self, label):
        return next(one for one in reversed(self.world.messages(self.place)) if label in one.buttons)

    async def shut_out(self, member):
        if self.kind == "channel":
            self.backend.set_overwrite(self.place.id, Overwrite(member.id, 1, 0, VIEW))
        else:
            self.backend.remove_thread_member(self.place.id, member.id)
        await self.world.env.settle()

    def state(self, but=0):
        """Whatever an outsider might have changed there, leaving out the table with the id `but`."""
        tables = "SELECT id, version FROM tables WHERE channel_id = ? AND id <> ?"
        entries = "SELECT * FROM tournaments JOIN tournament_entries ON id = tournament WHERE channel_id = ?"
        return query(self.world, tables, self.place.id, but), query(self.world, entries, self.place.id)

    def check(self, step, words):
        secrets = [
            "Secret",
            str(self.place.id),
            *([] if step in SERVER_WIDE else ["Insider"]),
        ]
        assert not [one for one in secrets if one in words], f"{step} showed:\n{words}"

    def check_answers(self, step, result):
        answers = [Shown(self.backend, one._message) for one in (result.response, *result.followups) if one]
        for shown in answers:
            self.check(step, f"{shown.words} {shown.picture} {shown.message.components}")
        self.check(step, str(result.modal))
        return answers

    def options(self, command):
        given = {AppCommandOptionType.user: self.world.member("Zed").actor}
        if self.kind == "channel" or command.name == "void":
            given[AppCommandOptionType.channel] = self.place
        return {
            one.name: given.get(one.type) or TYPED.get(one.name, "1")
            for one in command.parameters
            if one.required or (one.type in given and one.name in ("channel", "member"))
        }

    async def press(self, message, one):
        custom_id, values = (one.menu, [one.id]) if one.menu else (one.id, one.values[-1:] or None)
        result = send_press(self.world.env, self.outsider.id, message, custom_id, values)
        await self.world.env.settle()
        return self.check_answers(one.verb, result)


def _values(seen):
    return [next(iter(seen.menus.values()))["options"][0]["value"]]


@pytest.fixture(params=["channel", "private thread"])
async def hideout(watch, world, request):  # noqa: F811
    return Hideout(watch, request.param)


async def test_no_command_or_anything_that_it_leads_to_reaches_inside(world, hideout, monkeypatch):
    await hideout.fill()
    # The simulator lets no one name a hidden channel in an option, but Discord's docs do not promise that.
    monkeypatch.setattr("simcord.interactions.channel_accessible", lambda *_, **__: True)
    eve, pressed = hideout.outsider, set()
    # Refusing all challenges, or being erased, rightly ends the one that waits for her inside.
    ((hers,),) = query(world, "SELECT table_id FROM challenges")
    before = hideout.state(but=hers)
    commands = [one for one in world.bot.tree.walk_commands() if isinstance(one, app_commands.Command)]
    # Looking comes first, since what she opens for herself would be found in place of what is hidden.
    commands.sort(
        key=lambda one: (one.name in ("start", "create", "practice", "channels", "privacy"), one.name)
    )
    for command in commands:
        name = command.qualified_name
        for option in (one for one in command.parameters if one.autocomplete):
            hideout.check(name, str(await eve.actor.autocomplete(world.channel, name, option.name, "")))
        result = await eve.actor.slash(world.channel, name, **hideout.options(command))
        answers = deque(hideout.check_answers(name, result))
        while answers:
            shown = answers.popleft()
            for one in shown.controls:
                kind = one.verb, *(word for word in one.args[:1] if word.isalpha())
                # A reset is the whole server's, and takes back the money on every table.
                if kind not in pressed and one.verb != "reset":
                    pressed.add(kind)
                    answers += await hideout.press(shown.message, one)
        assert hideout.state(but=hers) == before, name
    assert {("history", "channel"), ("season-about",)} <= pressed
    for seen in eve.dms():
        hideout.check("a DM", seen.text)


async def test_no_control_from_inside_works_from_outside(world, hideout):
    await hideout.fill()
    eve, before = hideout.outsider.actor, hideout.state()
    # One of each verb for each table, and each of a tournament's acts.
    kinds = {
        (one.verb, *one.args[: 1 + (one.verb == "tournament")]): one for one in hideout.controls.values()
    }
    shown = {one.verb for one in kinds.values()}
    # Refusing all challenges is about no place, and rightly ends the one that waits for her inside.
    del kinds["challenges", "off"]
    assert {"play", "working", "b-replay", "replay", "tournament", "void"} <= shown
    made_up = [
        Pressable(str(control(verb, number, 1, 1, 1)), verb, ())
        for verb in sorted(world.bot.handlers.keys() - shown)
        for (number,) in query(world, "SELECT id FROM tables UNION SELECT id FROM tournaments")
    ]
    by_verb = [list(alike) for _, alike in groupby([*kinds.values(), *made_up], key=lambda one: one.verb)]
    for alike, in_dm in product(by_verb, (False, True)):
        # A new message, since the last may have been turned into a leaderboard.
        asked = await (eve.user.slash("cmo help") if in_dm else eve.slash(world.channel, "cmo help"))
        for one in alike:
            await hideout.press(asked.response._message, one)
            if one.verb == "play" and not in_dm:
                hideout.check_answers("play", await eve.slash(world.channel, "cmo play", move=one.id))
    assert hideout.state() == before


async def test_whoever_can_see_it_reaches_its_tournament_from_elsewhere(world, hideout):
    ada, bert, *_ = hideout.insiders
    await world.env.settle()
    await ada.slash("tournament create", name="Secret cup")
    outside = SimulatedMember(world, bert.actor, world.channel)
    assert "Secret cup" in (await outside.slash("tournament join")).text
    await hideout.shut_out(bert)
    assert "no tournament" in (await outside.slash("tournament standings")).text


async def test_no_one_is_challenged_to_a_game_where_they_cannot_see_it(world, hideout):
    await hideout.shut_out(hideout.outsider)
    refused = await hideout.insiders[0].slash("thud start", opponent=hideout.outsider.actor)
    assert ("can't see" in refused.text, world.bot.tables.all()) == (True, [])


@pytest.mark.parametrize("hideout", ["private thread"], indirect=True)
async def test_nothing_begun_in_a_private_thread_spills_into_a_public_one(world, hideout):
    ada, bert, cleo, _ = hideout.insiders
    await world.env.settle()
    await ada.slash("start")
    assert not (await bert.slash("start")).labels("thread")
    await ada.slash("thud start")
    await cleo.slash("thud start")
    assert "one table" in (await ada.slash("tournament create", name="Secret cup")).text
    assert [one.id for one in hideout.backend.channels.values() if one.is_thread] == [hideout.place.id]


async def test_whoever_has_been_shut_out_cannot_come_back_by_an_old_dm(world, hideout):
    ada, bert, cleo, _ = hideout.insiders
    await world.env.settle()
    await ada.slash("start")
    for member in (bert, cleo):
        await member.slash("join")
    await ada.press(world.table(hideout.place), "Deal")
    live, dm = world.bot.tables.in_channel(hideout.place.id, ONION), cleo.dm
    await cleo.slash("leave")
    assert not live.seats(cleo.id)
    await hideout.shut_out(cleo)
    for verb in ("join", "table-words"):
        result = send_press(world.env, cleo.id, dm.message._message, str(control(verb, live.id)))
        await world.env.settle()
        hideout.check(verb, answer_to(result).text)
    assert not live.seats(cleo.id)


@pytest.mark.parametrize("hideout", ["private thread"], indirect=True)
async def test_a_mention_lets_no_one_back_into_a_private_thread(world, watch, hideout):  # noqa: F811
    ada, bert, *_ = hideout.insiders
    await world.env.settle()
    await ada.slash("tournament create", name="Secret cup", start="in 1 hour")
    for member in (ada, bert):
        await member.slash("tournament join")
    await hideout.shut_out(bert)
    await world.env.advance_time(3100)
    assert watch.pinged == [[ada.id]]
