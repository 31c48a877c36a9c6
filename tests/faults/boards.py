"""Board games in the fault simulation: among the card tables, in threads, and against the computer."""

from collections import deque

from simcord import ChannelHandle

from bot.boards.menus import SO_FAR
from bot.boards.pictures.board import board_picture
from bot.boards.words import board_in_words
from bot.demo.board_text import options_for
from engine.boards.games import BOARD_GAMES
from engine.boards.match_rules import TABLE_KEYS
from engine.computer.characters import Strength
from engine.game import Status
from engine.values import is_computer
from tests.faults.board_model import BoardModel
from tests.faults.shown import Shown

AT_ONCE = 4
"""With more, no game would get far."""
KEYS = tuple(dict.fromkeys(TABLE_KEYS.values()))
_AT_A_TABLE = tuple(f"{key}-" for key in KEYS)


def _weights(at_a_table, others=()):
    return {f"{key}-{verb}": weight for key in KEYS for verb, weight in at_a_table.items()} | dict(others)


MOVES = _weights({"pick": 1, "go": 1})
ANSWERS = _weights({"accept": 20, "call_off": 1, "alone": 1})
MY_BOARD = _weights({"board": 1, "next": 1})
ONWARD = _weights(
    {"pick": 20, "go": 40, "page": 2, "hint": 8, "board": 1, "panel": 2, "next": 40}
    | {"offer": 4, "agree": 60, "play_on": 20, "resign": 8},
    {"b-file": 0.5, "b-words": 0.5},
)
AFTERWARDS = {"b-rematch": 3, "b-replay": 2, "b-file": 2, "b-words": 0.5, "b-anew": 3}
ANYTHING = dict.fromkeys((*ONWARD, *ANSWERS, *AFTERWARDS, "b-rules"), 1)
MISTYPED = ("", "e9e44", "A1-Q2", "@everyone")


def moment_on(control):
    return int(control.args[1]), int(control.args[2])


def table_of(control):
    """A message that asks which game a move is for has two tables' controls."""
    return int(control.args[0])


def moments_on(shown):
    at_tables = (one for one in shown.controls if one.verb.startswith(_AT_A_TABLE))
    return {moment_on(one) for one in at_tables if table_of(one) == shown.table_id}


class Boards:
    def __init__(self, watch, crowd, counts):
        self.watch, self.world, self.env = watch, watch.world, watch.world.env
        self.crowd, self.rng, self.counts = crowd, crowd.rng, counts
        self.model = BoardModel(lambda: self.env.now().timestamp(), counts)
        self.screens = {}
        """By table, viewer and whether it is a DM: the last message that had the table's controls."""
        self.past, self.endings = deque(maxlen=100), deque(maxlen=6)
        self._notice_cards, watch.on_shown = watch.on_shown, self._notice
        watch.on_match = self._follow
        self._steps = {
            self.play: 100,
            self.look_back: 6,
            self.press_stale: 5,
            self.press_twice: 6,
            self.press_together: 4,
            self.press_anything: 5,
            self.compare_messages: 25,
        }

    def _follow(self, live):
        channel = self.env.backend.channels.get(live.record.channel_id)
        if channel and channel.is_thread and live.id not in self.model.games:
            self.counts["challenges in threads"] += 1
        self.model.follow(live)

    def _notice(self, shown):
        if not any(one.verb.startswith(("b-", *_AT_A_TABLE)) for one in shown.controls):
            self._notice_cards(shown)
            return
        self.past.append(shown)
        if moments_on(shown):
            self.screens[shown.table_id, shown.viewer, shown.in_dm] = shown
        if shown.has("b-rematch", "b-replay", "b-anew"):
            self.endings.append(shown)

    async def step(self):
        before = self.crowd.sent.total()
        (step,) = self.rng.choices(list(self._steps), list(self._steps.values()))
        await step()
        self.counts["moves at board games"] += self.crowd.sent.total() - before

    def check(self):
        self.model.check(self.watch.connection)

    def check_kept(self):
        self.model.check_kept(self.watch.connection)

    def a_game(self):
        return self.rng.choice(list(self.model.open.values())) if self.model.open else None

    def a_table(self):
        game = self.a_game()
        return game and not game.record.private and self.world.bot.tables.find(game.record.id)

    def a_press(self):
        game = self.a_game()
        return game and self.next_press(game)

    def next_press(self, game):
        """What someone who wants the game to go on would press. None if they have nothing to press."""
        match, public = game.record.table, self.screens.get((game.record.id, None, False))
        if match.status is Status.LOBBY:
            return self._pick(public, ANSWERS, game.users.get(match.guest))
        user_id = self._someone_at(game)
        own = (self.screens.get((game.record.id, user_id, in_dm)) for in_dm in (True, False))
        if current := [one for one in own if one and game.moment in moments_on(one)]:
            return self._pick(self.rng.choice(current), ONWARD)
        return self._pick(public, MY_BOARD, user_id)

    def _someone_at(self, game):
        """Usually whoever has a move to make or an offer to answer."""
        match = game.record.table
        player = match.opponent(match.offer) if match.offer else match.to_move
        if player is None or is_computer(player) or self.rng.random() < 0.05:
            player = self.rng.choice([one for one in match.players if not is_computer(one)])
        return game.users[player]

    def _pick(self, shown, weights, user_id=None):
        """Every press comes from here, so that the model knows which moves were asked for."""
        press = self.crowd.pick(shown, weights, user_id)
        if press and (text := _move_in(press)):
            self.model.tapped.add((table_of(press.control), moment_on(press.control), press.user_id, text))
        return press

    async def _press(self, press, kind="valid"):
        game = press and _move_in(press) and self.model.open.get(table_of(press.control))
        due = game and moment_on(press.control) == game.moment
        await self.crowd.press(press, kind)
        self.check()
        if due and self.crowd.is_there(press.shown.message.channel_id):
            assert game.moment != moment_on(press.control), f"{press.control.id} made no move"
        self.counts["board moves in DMs"] += bool(due and press.shown.in_dm)
        if press and (verb := press.control.verb.rpartition("-")[2]) in ("hint", "rematch", "replay", "file"):
            self.counts[f"presses of {verb}"] += 1

    async def _command(self, game, user_id, name, **options):
        record = game.record
        if record.private:
            channel = self.rng.choice(self.crowd.channels)
        elif stored := self.env.backend.channels.get(record.channel_id):
            guild = next(one for one in self.crowd.guilds if one.id == record.server_id)
            channel = ChannelHandle(self.env, guild, stored)
        else:
            return
        await self.crowd.slash(self.crowd.member(channel, user_id), f"{record.game} {name}", **options)

    async def play(self):
        rng, game = self.rng, self.a_game()
        if rng.random() < (0.3 if len(self.model.open) < AT_ONCE else 0.005) or game is None:
            await self._start()
            return
        match, chance = game.record.table, rng.random()
        if match.live and chance < 0.07:
            await self._command(game, self._someone_at(game), rng.choice(("draw", "draw", "resign", "hint")))
        elif match.live and (chance < 0.25 or _shuffles(game)) and not match.offer:
            await self._type_a_move(game)
        elif press := self.next_press(game):
            await self._press(press)
        else:
            await self._command(game, self._someone_at(game), "board")

    async def _start(self):
        rng, key = self.rng, self.rng.choice(list(BOARD_GAMES))
        rules, options = BOARD_GAMES[key], options_for(key)
        # The first two channels are favourites, so that games overflow into threads.
        channel = rng.choice(self.crowd.channels[: rng.choice((2, None))])
        options |= {rule.replace("-", "_"): True for rule in rules.house_rules if rng.random() < 0.3}
        options |= rng.choice(({}, {"side": rng.choice(rules.sides)}))
        options |= {"battles": 1} if key == "thud" and rng.random() < 0.3 else {}
        if rng.random() < 0.25:
            options["computer"] = rng.choice(list(Strength)).value
        else:
            options["turn"] = rng.choice(("1m", "1m", "5m", "1h", "1h"))
            options |= rng.choice(({}, {"opponent": self.crowd.member(channel).actor}))
        await self.crowd.slash(self.crowd.member(channel), f"{TABLE_KEYS[key]} start", **options)

    async def _type_a_move(self, game):
        battle, user_id = game.battles[-1], self._someone_at(game)
        moves = battle.legal
        if _shuffles(game) and len(battle.moves) >= 2:
            last = battle.moves[-2]
            moves = [one for one in moves if (one.start, one.end) == (last.end, last.start)] or moves
        text = self.rng.choice(moves).text
        self.model.typed = user_id, text
        typed = self.rng.choice(MISTYPED) if self.rng.random() < 0.05 else text
        await self._command(game, user_id, "move", move=typed)
        self.model.typed = None

    async def look_back(self):
        if self.endings:
            shown = self.rng.choice(self.endings)
            user_id = self.rng.choice([*filter(None, self.model.games[shown.table_id].users.values())])
            await self._press(self._pick(shown, AFTERWARDS, user_id))

    async def press_stale(self):
        shown = self.past and self.rng.choice(self.past)
        if shown and (press := self._pick(shown, MOVES)):
            before = self.watch.changes_by_presses
            if moment_on(press.control) != self.model.games[table_of(press.control)].moment:
                await self.crowd.press(press, "stale")
                assert self.watch.changes_by_presses == before, (
                    f"the stale {press.control.id} changed a table"
                )

    async def press_twice(self):
        if press := self.a_press():
            self.crowd.send(press, "valid")
            await self._press(press, "doubled")

    async def press_together(self):
        if game := self.a_game():
            for _ in range(self.rng.randint(2, 3)):
                self.crowd.send(self.next_press(game), "racing")
            left = (game.record.deadline or 0) - self.env.now().timestamp()
            if 0 < left <= 60 and self.rng.random() < 0.2:
                # The presses and the clock arrive together.
                self.env.backend.advance_clock(min(left, 2))
            await self.env.settle()

    async def press_anything(self):
        if self.past:
            await self._press(self._pick(self.rng.choice(self.past), ANYTHING), "any")

    async def compare_messages(self):
        """When the bot believes that a game's messages are current, each must show the model's position."""
        game = self.a_game()
        live = game and game.record.table.live and self.world.bot.tables.find(game.record.id)
        updates = live and self.world.bot.running.of(live).updates
        if not live or not updates.current or updates.busy or self.watch.wire.in_flight:
            return
        backend, battle = self.env.backend, game.battles[-1]
        for channel_id, message_id in _kept_current(live, updates.messages):
            stored = backend.messages[channel_id].get(message_id)
            assert stored, f"table {live.id} has lost a message"
            shown = Shown(backend, stored)
            assert moments_on(shown) == {game.moment}, f"a board is out of date: {shown.words}"
            in_panel = shown.has(*(f"{key}-resign" for key in KEYS)) or (
                shown.viewer and shown.has("b-rules")
            )
            drawn = repr(board_picture(battle).pieces) in shown.picture
            assert in_panel or drawn or board_in_words(battle) in shown.words, f"wrong pieces: {shown.words}"
            self.counts["boards compared"] += 1


def _kept_current(live, messages):
    """The channel and id of the table's message, each DM, and each My board."""
    if messages.channel.table.message_id:
        yield live.record.channel_id, messages.channel.table.message_id
    for player, writer in messages.dms.writers.items():
        if player in messages.dms.reached(live.wait.players):
            yield live.players[player].preferences.dm_channel_id, writer.message_id
    for own in messages.ephemeral._hands.values():
        if own.writer.editable_for_free:
            yield own.request.channel_id, own.writer.message_id


def _move_in(press):
    """Its text, if the press makes one."""
    if press.control.verb not in MOVES:
        return None
    text = press.values[0] if press.values else press.control.args[3]
    return None if text.startswith(SO_FAR) else text


def _shuffles(game):
    """Some games go to and fro, which is the quickest way for a move to end a battle."""
    return game.record.id % 5 == 0 and not game.record.private
