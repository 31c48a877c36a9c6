"""A seeded run through everything that the bot does, for checks that must hold on every screen."""

from collections import deque
from functools import partial
from random import Random
from types import SimpleNamespace
from unittest.mock import patch

from bot.boards.menus import SO_FAR
from bot.community.handlers.moderating import LOG_PAGE
from bot.demo.world import answer_to
from bot.home.servers import PAGE as SERVERS_IN_A_MENU
from bot.learning.index import BOARD_TOPICS, FEATURES
from bot.learning.pages import TOPICS
from bot.ui.controls import control, read_control
from bot.ui.menu import WayOn
from bot.ui.text import say
from data.records.ranking import PAGE_SIZE
from engine.lessons import LESSONS
from engine.rules import PRESETS
from engine.table.game import ONION
from tests.bot.community.doing import dead_round
from tests.bot.community.seasons import jump, left_of_month
from tests.bot.community.weeks_tour import past_weeks
from tests.bot.deals.tour import weekly_deals
from tests.bot.driving import finish_round, rigged, stop_now
from tests.bot.home.doing import dm_home, in_new_server
from tests.bot.ladder.tour import climb
from tests.bot.learning.puzzle import doing as daily_hand
from tests.bot.tournaments.night import Night
from tests.faults.lockstep import kill_and_restart
from tests.faults.shown import Shown, send_fields, send_press
from tests.faults.test_errors import SITUATIONS, _fields, commands_of

HOUR = 3600
MOVES = ("play", "choose", "done", "declare")


class Tour:
    def __init__(self, watch, trials):
        self.watch, self.world, self.trials = watch, watch.world, trials
        self.env, self.backend, self.rng = watch.world.env, watch.world.env.backend, Random(1)
        self.ada = self.world.member("Ada", moderator=True)
        self.bert, self.cleo, self.dov = map(self.world.member, ("Bert", "Cleo", "Dov"))
        self._pressed = set()
        self._held_back = {*WayOn, "apart"}
        """Most screens lead to Home, and so to everything, which would upset the part that is under way."""

    async def take(self):
        await self.env.settle()
        for part in (
            self.calls,
            self.challenges_and_weekly_nights,
            self.cards,
            self.card_challenge,
            self.second_table,
            self.practice,
            partial(climb, self),
            partial(weekly_deals, self),
            self.slow_turns,
            self.board_games,
            self.tournament,
            self.daily_hand,
            self.learning,
            self.community,
            partial(past_weeks, self),
            self.home,
            self.every_situation,
        ):
            await part()

    async def press(self, member, shown, one, typed="5c"):
        """The answers to it, and to the form that it opens."""
        values = self.rng.sample(one.values, max(one.counts[0], 1)) if one.values else None
        custom_id, values = (one.menu, [one.id]) if one.menu else (one.id, values)
        result = send_press(self.env, member.id, shown.message, custom_id, values)
        await self.env.settle()
        if form := result.modal:
            fields = {field["custom_id"]: typed for field in _fields(form)}
            result = send_fields(self.env, member.id, shown.message, form["custom_id"], **fields)
            await self.env.settle()
        return self._answers(result)

    def _answers(self, result):
        return [Shown(self.backend, one._message) for one in (result.response, *result.followups) if one]

    async def wander(self, member, *seen, but=(), typed="5c"):
        """Press each kind of control that is new to the member, here and wherever it leads."""
        ahead = deque(Shown(self.backend, one.message._message) for one in seen)
        while ahead:
            shown = ahead.popleft()
            for one in shown.controls:
                kind = member.name, one.verb, *(word for word in one.args if word.replace("-", "").isalpha())
                if kind not in self._pressed and one.verb not in (*but, *self._held_back, "more"):
                    self._pressed.add(kind)
                    ahead += await self.press(member, shown, one, typed)

    async def explore(self, command, /, *, but=(), typed="5c", **options):
        await self.wander(self.ada, await self.ada.slash(command, **options), but=but, typed=typed)

    async def suggest(self, member):
        for name, command in commands_of(self.world).items():
            for option in (one for one in command.parameters if one.autocomplete and "admin" not in name):
                await member.actor.autocomplete(member.channel, name, option.name, "")

    async def move(self, member, hand):
        """Any move but a fold, and a yes if it is asked about."""
        shown = Shown(self.backend, hand.message._message)
        for _ in range(2):
            if open_ := [one for one in shown.controls if one.verb in MOVES and not one.id.endswith(":fold")]:
                new = [one for one in open_ if (member.name, one.verb) not in self._pressed]
                chosen = self.rng.choice(new or open_)
                self._pressed.add((member.name, chosen.verb))
                shown, *_ = [*await self.press(member, shown, chosen), shown]
                if shown.message.id == hand.id:
                    break

    async def play_round(self, people):
        live = self.world.bot.tables.in_channel(self.world.channel.id, ONION)
        while live.table.live_round:
            for member in people:
                await self.wander(member, member.dm, but=(*MOVES, "fold", "leave", "stop", "ready", "pref"))
            member = next(one for one in people if live.player_of(one.id).id in live.wait.players)
            await member.actor.autocomplete(member.channel, "cmo play", "move", "")
            await self.move(member, member.dm)
        await people[0].slash("score", cards="Ah Kh 8c")
        for member in people:
            await self.wander(member, *self.world.messages()[-2:], but=("leave", "stop", "ready", "rematch"))
        await stop_now(people[0])

    async def calls(self):
        hall = self.world.guild.create_text_channel("hall")
        finn, gus = (self.world.member(name, channel=hall) for name in ("Finn", "Gus"))

        async def take(member, seen, *verbs):
            for verb in verbs:
                seen = answer_to(await member.press(seen, seen.labels(verb)[0]))
            return seen

        await take(finn, await finn.slash("home"), "find", "calls", "call-me")
        page = await take(gus, await gus.slash("home"), "find", "find-pick")
        send_press(self.env, gus.id, page.message._message, "cmo:1:find-challenge:thud:300", [str(finn.id)])
        await take(gus, await gus.slash("home"), "find", "find-open")
        await take(gus, self.world.table(hall), "call-players")
        call = next(one for one in self.world.messages(hall) if one.labels("stop-calls"))
        await take(finn, call, "see-table", "find", "see-table")
        await take(finn, call, "stop-calls")
        send_press(self.env, finn.id, call.message._message, "cmo:1:renew-calls")
        await stop_now(gus)

    async def challenges_and_weekly_nights(self):
        hal = self.world.member("Hal")
        await self.ada.slash("thud start", opponent=hal.actor)
        await self.env.advance_time(HOUR)
        await self.ada.press(self._showing("Reopen as a slow game"), "Reopen as a slow game")
        await self.wander(hal, self._showing("Refuse all challenges"))
        await self.ada.slash("tournament create", name="Cup", start="in 2 hours", weekly=True)
        asked = await hal.press(self._showing("Remind me weekly"), "Remind me weekly")
        await self.env.advance_time(HOUR + 1)
        await self.wander(hal, answer_to(asked))
        await self.env.advance_time(8 * 24 * HOUR)
        await self.ada.press(await self.ada.slash("home"), "Resume")
        await self.ada.press(await self.ada.slash("tournament cancel"), "Cancel every week")

    async def cards(self):
        for preset in PRESETS:
            await self.ada.slash("start", preset=preset)
            await self.bert.slash("join")
            await self.cleo.slash("join")
            await self.ada.press(self.world.table(), "Deal")
            await self.play_round([self.ada, self.bert, self.cleo])
        await self.replay()
        special = ["Qs Kw Jc 8c 8d", "Qo Jv Ku Jd 8h"]
        await self.play_round(await rigged(self.world, special, wild=True))
        await self.play_round(await rigged(self.world, special[::-1], by_hand=True))
        onion_and_run = ["Kc Ac Qh Ah Js As Kh Aw Qu Au", "2d 3d 4d 5d 6d 7d 8d 9d Td Jd"]
        await finish_round(crippled := await rigged(self.world, onion_and_run))
        await self.wander(self.dov, *self.world.messages()[-2:], but=("join", "leave", "ready", "manage"))
        await stop_now(crippled[0])
        await self.replay()
        await stop_now((await dead_round(self.world))[0])

    async def card_challenge(self):
        for answer in ("Decline or withdraw", "Accept"):
            await self.bert.slash("start", opponent=self.ada.actor)
            await self.ada.slash("join")
            await self.ada.press(self._showing("Decline or withdraw"), answer)
        await self.cleo.slash("join")
        await self.bert.slash("leave")
        await self.ada.slash("start")
        await self.ada.press(self.world.table(), "Stay open as a slow game")

    async def replay(self):
        """The latest round, from its deal to its result."""
        await self.explore("history", rounds="channel")
        past = await self.ada.slash("history", rounds="channel")
        ((placeholder, menu),) = past.menus.items()
        step = answer_to(await self.ada.choose(past, placeholder, menu["options"][0]["value"]))
        while any(part.get("label") == "Next" and not part.get("disabled") for part in step.parts):
            step = answer_to(await self.ada.press(step, "Next"))

    async def second_table(self):
        await self.bert.slash("start")
        await self.explore("start", but=("join", "deal"))
        await stop_now(self.bert)
        for member in (self.bert, self.ada, self.cleo):
            await member.slash("stealth-chess start", turn="5m")

    async def practice(self):
        for member in (self.bert, self.ada):
            hand = await member.slash("practice", preset="caroc", opponents=3)
            for _ in range(12):
                await self.wander(member, hand, but=(*MOVES, "fold", "stop", "pref"))
                await self.move(member, hand)
                hand = await member.slash("practice")
        await self.cleo.slash("practice")
        await self.wander(self.cleo, await self.cleo.slash("practice", preset="brisk"))

    async def slow_turns(self):
        """Reminders, missed turns and a restart, at cards and at a board."""
        self.watch.wire.close_dms(self.dov)
        await self.ada.slash("start")
        for member in (self.dov, self.bert, self.cleo):
            await member.slash("join")
        choices = answer_to(await self.ada.press(self.world.table(), "Settings"))
        await self.ada.fill(choices, "Money and time", turn="1h")
        await self.ada.press(self.world.table(), "Deal")
        for label in ("Leave after this round", say("hand.button.stay_after")):
            await self.ada.press(await self.ada.slash("hand"), label)
        with patch("bot.tables.placing.would_take_channel", return_value=False):
            await self.ada.slash("thud start", opponent=self.cleo.actor, turn="1h")
        await self.cleo.press(self._showing("Accept"), "Accept")
        await self.env.advance_time(HOUR - 60)
        await self.cleo.press(await self.cleo.slash("prefs"), "Use the channel only")
        await self.cleo.slash("hand")
        await kill_and_restart(self.world, HOUR)
        await self.env.advance_time(3 * HOUR)
        await self.wander(self.ada, self.world.table(), self.ada.dm, but=("leave",))
        await self.explore("cmo-admin void")
        self.watch.wire.mend()
        for member in (self.cleo, self.dov):
            await member.press(await member.slash("prefs"), "Send my hand by DM")

    def _showing(self, label):
        return next(one for one in reversed(self.world.messages()) if label in one.buttons)

    async def board_games(self):
        for key, game in (("thud", "thud"), ("thud", "koom-valley"), ("stealth-chess", None)):
            side = "dwarfs" if game else "white"
            which = {"game": game} if game else {}
            await self.explore(f"{key} learn", **which)
            await self.explore(f"{key} rules", **which)
            await self._press_unshown(
                key, await self.ada.slash(f"{key} start", computer="easy", side=side, **which)
            )
            await self.explore(f"{key} start", computer="easy", **which)
            await self.suggest(self.ada)
        await self.ada.slash("stealth-chess start", opponent=self.bert.actor, side="white")
        await self.bert.press(self._showing("Accept"), "Accept")
        moves = ("f2f3", "e7e5", "g2g4", "a7a6")
        for member, move in zip((self.ada, self.bert) * 2, moves, strict=True):
            await member.slash("stealth-chess move", move="a1a8")
            await member.slash("stealth-chess move", move=move)
        await self.explore("stealth-chess resign")
        await self.explore("history")

    async def _press_unshown(self, key, board):
        """Next battle is offered only at Thud, and a second page only for a piece with very many moves."""
        for menu in list(board.menus.values())[:1]:
            for verb in ("next", "page"):
                moment, piece = read_control(menu["custom_id"]).args[:3], menu["options"][0]["value"]
                target = control(f"{key}-{verb}", *moment, piece.removeprefix(SO_FAR), "", 0)
                send_press(self.env, self.ada.id, board.message._message, str(target))
                await self.env.settle()

    async def tournament(self):
        night = Night(self.world, 0)
        night.members = [self.ada, self.bert, self.cleo, self.dov]
        await self.explore("tournament create", name="Cup", start="25:61")
        created = await self.ada.slash(
            "tournament create", name="Cup", rounds=1, start="in 2 hours", weekly=True
        )
        await self.wander(self.ada, created, night.card, but=("tournament",), typed="in 2 hours")
        for member in night.members:
            await member.slash("tournament join")
        while not night.tables:
            await self.env.advance_time(HOUR + 1)
        for live in night.tables:
            table = self.world.table(SimpleNamespace(id=live.record.channel_id))
            await self.wander(self.dov, table, but=("leave", "tournament"))
        await night.play()
        await self.wander(self.cleo, night.card, await self.cleo.slash("tournament standings"))
        await self.explore("tournament standings")
        for member in (self.ada, self.bert):
            await member.slash("tournament join")
        await self.wander(self.ada, await self.ada.slash("tournament begin", computers=6), but=("cancel",))
        await night.play()
        await self.explore("tournament cancel")

    async def daily_hand(self):
        await daily_hand.rigged(self.world)
        await self.ada.slash("cmo-admin puzzle", channel=self.world.channel)
        await daily_hand.play(self.bert, daily_hand.OBVIOUS)
        await self.wander(self.ada, await daily_hand.play(self.ada))
        await daily_hand.next_day(self.world)
        await self.wander(self.ada, self.world.latest())
        await self.wander(self.cleo, await self.cleo.slash("puzzle"))

    async def learning(self):
        for topic in (*TOPICS, *FEATURES, *BOARD_TOPICS, "?"):
            await self.explore("rules", topic=topic)
        for lesson in LESSONS:
            seen = await self.ada.slash("tutorial", lesson=lesson)
            await self.wander(self.cleo, await self.cleo.slash("tutorial", lesson=lesson))
            while say("tutorial.again") not in seen.buttons:
                seen = answer_to(await self.ada.press(seen, next(iter(seen.buttons))))
        # Only messages from earlier releases have this button.
        send_press(self.env, self.ada.id, seen.message._message, str(control("tutorial")))
        await self.env.settle()
        for public in (False, True):
            await self.explore("score", cards="Qs Qh Ks Kc Js 8c 8d 5c Jc Ad", public=public)
        await self.explore("score", cards="Ah Ah 77x")
        await self.explore("score", cards="Ah Kh 8c", effects="In force: Cleo's curse")

    async def community(self):
        for number in range(PAGE_SIZE):
            await self.world.member(str(number)).slash("wallet")
        for public in (False, True):
            for command in ("leaderboard", "season", "stats"):
                await self.explore(command, public=public)
        for choice in commands_of(self.world)["cmo leaderboard"].get_parameter("by").choices:
            await self.ada.slash("leaderboard", by=choice.value)
        prefs = answer_to(await self.ada.press(await self.ada.slash("prefs"), "Set quiet hours"))
        await self.wander(
            self.ada, answer_to(await self.ada.fill(prefs, "Type them", start="9", end="6", zone="UTC"))
        )
        await self.explore("prefs")
        await self.explore("cmo-admin adjust", member=self.bert.actor, amount="$1")
        for number in range(LOG_PAGE):
            await self.ada.slash("cmo-admin settings", daily=f"${number}")
        await self.ada.slash("cmo-admin rules", preset="brisk")
        await self.ada.slash("cmo-admin channels", allow=self.world.channel)
        await self.explore("wallet")
        await self.wander(self.dov, await self.dov.slash("privacy"))
        await self.ada.slash("history", rounds="channel")
        await jump(self.world, left_of_month() + HOUR)
        await self.wander(self.cleo, *self.world.messages()[-2:], await self.cleo.slash("season"))
        await self.explore("cmo-admin reset")
        await self.explore("cmo-admin log")

    async def home(self):
        self._held_back, edie = {"erase"}, self.world.member("Edie")
        await self.bert.slash("start")
        await self.cleo.slash("thud start", opponent=edie.actor)
        await self.ada.slash("tournament create", name="Cup", start="in 2 hours")
        await self.wander(edie, await edie.slash("home"))
        for number in range(SERVERS_IN_A_MENU + 1):
            await in_new_server(self.cleo, str(number)).slash("wallet")
        question = await dm_home(self.cleo, say("menu.me"))
        await self.wander(self.cleo, question, but=WayOn)

    async def every_situation(self):
        """Each command, and each control that it leads to, at each stage of each game."""
        for game in SITUATIONS:
            await self.trials.writers(game)
