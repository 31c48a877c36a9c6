"""In seeded random play, the words on a hand predict every move that is made for its player, and its cost."""

import re
from collections import Counter
from copy import deepcopy
from dataclasses import replace
from random import Random
from types import SimpleNamespace

import pytest
from msgspec import structs

from bot.onion.handlers.ahead import CONTROLS
from bot.onion.screens import ahead, hand
from bot.onion.screens.scene import scene_for
from bot.ui.names import Names
from bot.ui.text import in_language, say
from engine.round import play
from engine.round.actions import Ask, Move
from engine.round.events import What
from engine.round.state import SHOWDOWN_PHASES, Phase
from engine.rules import Rules
from engine.simulation import random_action
from engine.table import ahead as choices
from engine.table import rounds, seating, turns
from tests.bot.onion import crowded
from tests.bot.onion.told import WORDS, Told
from tests.bot.speaking import language_for

PLAYERS = crowded.SEVEN[:4]
PAYING = (What.BET, What.MATCHED, What.RAISED, What.MATCHED_RAISES, What.MATCHED_EXTRAS)
PAYING += (What.BOUGHT, What.EXTRA, What.BID, What.ACCEPTED)


class Sitting:
    """Random players who press what their hands offer. It stands in for the request that handlers take."""

    def __init__(self, rules, seed, monkeypatch):
        self.rng, self.seen, self.table = Random(seed), Counter(), seating.open_table(rules, PLAYERS[0])
        self.live = self.request = self
        self._names, self._shown = Names(crowded.PLAYERS), {}
        apply, play_on = play.apply, turns.play_on

        def applying(round_, player, action, *, by_clock=False):
            if self.playing_on:
                self.check_move(play.decision_for(round_, player), player, None if by_clock else action)
            return apply(round_, player, action, by_clock=by_clock)

        def playing_on(table):
            # What the mover has just chosen may be played before any hand is sent.
            if self.mover and table.live_round:
                self.read(table, self.mover)
                self.check_choice(self.told[self.mover])
            elif self.mover:
                self.read_at[self.mover] = len(table.round.log)
            self.playing_on = True
            return play_on(table)

        monkeypatch.setattr(play, "apply", applying)
        monkeypatch.setattr(turns, "play_on", playing_on)

    @property
    def snapshot(self):
        return self.snapshot_of(self.table)

    def snapshot_of(self, table):
        return structs.replace(crowded.snapshot(table), shared_names=self._names)

    async def change(self, step):
        self.table = step(self.table)

    async def answer(self):
        pass

    async def reply(self, shown):
        await self.press(shown.controls)

    async def ask(self, form):
        self.fields = {"amount": self.rng.choice(("3c", "20c", "50c"))}
        await CONTROLS[form.control.verb](self, form.control)

    async def press(self, buttons):
        if offered := [one for one in buttons if one.target.verb in CONTROLS]:
            self.pressed = self.rng.choice(offered)
            await CONTROLS[self.pressed.target.verb](self, self.pressed.target)

    def hand(self, table, player):
        """Much that happens changes nothing of what the others see."""
        scene = scene_for(self.snapshot_of(table), player)
        if player not in self._shown or self._shown[player][0] != scene:
            self._shown[player] = scene, hand.hand(structs.replace(scene, words=True), in_channel=False)
        return self._shown[player][1]

    def read(self, table, player):
        round_ = table.round
        words = "\n".join(block for block in self.hand(table, player).blocks if isinstance(block, str))
        question = play.decision_for(round_, player, round_.question.id) if round_.question else None
        intent = table.intent(player)
        limit = (intent.reply and intent.reply.up_to) or intent.budget or 0
        self.told[player] = Told.by(words, question, round_.deck, round_.seat(player).purse, limit)
        self.read_at[player] = len(round_.log)
        assert not self.told[player].contradicts_itself(), words

    def check_choice(self, told):
        """The newest choice is always among those that the hand tells of."""
        label = self.pressed.label.lower() if self.pressed else ""
        for words, holds in {
            "withdraw|zurücknehmen": told == Told() and told.extra is None,
            "all round: fold|ganze runde: bei einsatz raus": told.folds,
            "^fold to any bet|^bei einsatz raus": told.fold_next,
            "stay in|bleiben": told.budget == 0 and not told.folds,
            "bet nothing|runde.* nichts setzen": told.bets_nothing,
            "next bet|^dann": told.next_bet is not None,
            "match any|immer mit": told.match_next or told.warned,
            "match up to|mitgehen bis": told.budget,
        }.items():
            chosen = re.search(words, label) and self.betting(self.mover)
            assert holds or not chosen, f"{label} is not in {told}"

    def betting(self, player):
        return self.table.holds_cards(player) and self.table.round.phase not in SHOWDOWN_PHASES

    def check_move(self, decision, player, action):
        assert self.told[player].play(decision) == action, f"a move that the hand did not say, to {decision}"
        self.seen[decision.ask] += action is not None

    def check_money(self, player):
        told, round_ = self.told[player], self.table.round
        made = [one for one in round_.log[self.read_at[player] :] if one.player == player]
        assert sum(one.amount for one in made if one.what in PAYING) <= told.most, "paid more than it said"
        if any(one.what in (What.FACE_UP, What.BOUGHT) for one in made) and round_.rules.all_at_once:
            assert sum(one.count for one in made if one.what is What.BOUGHT) == (told.buy or 0)

    def check_hand(self, player):
        """What has not been used is still there, or the hand says that it is not."""
        unused, dealt = self.told[player], len(self.table.round.seat(player).hand) > 5
        self.read(self.table, player)
        told = self.told[player]
        # A sealed purchase is told of until it is made, and `check_money` holds it to its word.
        if (dealt and not unused.buy) or self.table.rules.all_at_once:
            unused.buy = told.buy
        assert told == unused or told.warned or not self.betting(player), "a choice was lost without a word"
        if decision := play.decision_for(self.table.round, player):
            foreseen = deepcopy(told)
            foreseen.declarations = []
            waited_for = player in turns.waiting_on(self.table)
            asked = player in self.table.round.current.players and not self.table.intent(player).lapsed
            if asked and player in self.table.present:
                assert waited_for == (foreseen.play(decision) is None), (
                    "asked what the hand said it would answer"
                )
                under_order = told.budget is not None and decision.ask in choices.PRICED
                assert told.above_order == (waited_for and under_order), "asked with no word of the order"
        self.seen[f"dropped: {self.table.intent(player).dropped}"] += 1

    async def something_happens(self):
        table, rng, chance = self.table, self.rng, self.rng.random()
        still_in = [seat.player for seat in table.round.still_in() if table.member(seat.player)]
        self.mover, self.pressed, self.playing_on = None, None, False
        if chance < 0.012 and len(table.members) > 2 and table.member(table.round.dealer):
            self.table = seating.leave(table, table.round.dealer)
        elif chance < 0.02:
            self.table = turns.time_out(table, turns.wait_of(table))
        elif chance < 0.4:
            self.mover = rng.choice(still_in)
            self.player = SimpleNamespace(id=self.mover)
            typed = ahead.typeable(scene_for(self.snapshot, self.mover))
            # An order to fold seldom lasts until the Dealership is passed, unless it is given about then.
            if table.round.phase in (Phase.SECOND_DEAL, Phase.EXTRAS) and rng.random() < 0.25:
                await self.press([one for one in typed if one.label == say("hand.ahead.fold.label")])
            else:
                await self.press(typed if rng.random() < 0.4 else self.hand(table, self.mover).controls)
        else:
            open_to = {
                one: play.decision_for(table.round, one) or play.sealed_decision(table.round, one)
                for one in still_in
            }
            self.mover, decision = rng.choice([one for one in open_to.items() if one[1]])
            giving_up = 12 if self.mover == table.round.dealer and decision.option(Move.MATCH) else 0.5
            answering = turns.DecisionId(table.number, decision.id)
            action = random_action(decision, rng, giving_up)
            # A random bet is seldom nothing, and every order to fold would end its round early.
            action = decision.free_action if decision.ask is Ask.BET and rng.random() < 0.6 else action
            self.table = turns.act(table, self.mover, answering, action)
        if self.mover and not self.playing_on:
            self.read(self.table, self.mover)

    async def play_round(self):
        for player in PLAYERS:
            if player not in self.table.present:
                self.table = seating.join(self.table, player)
        wallets = {player: self.rng.choice((30, 60, 300, 300)) for player in PLAYERS}
        self.table, self.told, self.read_at = rounds.deal(self.table, wallets, self.rng), {}, {}
        for player in PLAYERS:
            self.read(self.table, player)
        while self.table.live_round:
            await self.something_happens()
            for player in PLAYERS:
                self.check_money(player)
                if self.table.live_round:
                    self.check_hand(player)
        self.seen.update(event.what for event in self.table.round.log)


async def played(rules, seed, count, monkeypatch):
    sitting = Sitting(rules, seed, monkeypatch)
    for _ in range(count):
        await sitting.play_round()
    return sitting.seen


@pytest.mark.parametrize(
    ("case", "rules"),
    list(enumerate([Rules(), Rules(quick=True, all_at_once=True)])),
    ids=["classic", "brisk"],
)
async def test_a_hands_words_predict_every_move_made_for_its_player_and_its_cost(case, rules, monkeypatch):
    with in_language(language_for(case, WORDS)):
        await play_until_all_is_seen(rules, monkeypatch)


async def play_until_all_is_seen(rules, monkeypatch):
    sitting = Sitting(rules, 1, monkeypatch)
    expected = (
        What.DECLINED,
        What.ACCEPTED,
        What.LEFT,
        "answer",
        "raises",
        "extras",
        "offer",
        "dropped: too-dear",
    )
    for number in range(300):
        await sitting.play_round()
        if not (unmet := [one for one in expected if not sitting.seen[one]]) and number >= 25:
            break
    assert unmet == []


async def test_the_check_notices_a_choice_that_is_dropped_when_the_dealer_changes(monkeypatch):
    up_to_date = choices.brought_up_to_date

    def forgetful(intent, round_):
        new_dealer = round_.log[-1].what is What.DEALER
        return up_to_date(replace(intent, reply=None) if new_dealer else intent, round_)

    monkeypatch.setattr(choices, "brought_up_to_date", forgetful)
    with pytest.raises(AssertionError, match=r"lost without a word|(match|fold to) any.* is not in"):
        await played(Rules(), 1, 60, monkeypatch)


async def test_the_check_notices_two_choices_that_contradict_each_other(monkeypatch):
    monkeypatch.setattr(choices, "overrules_order", lambda intent, round_: False)
    with pytest.raises(AssertionError, match=r"You will|lost without a word"):
        await played(Rules(), 1, 60, monkeypatch)


async def test_the_check_notices_a_budget_that_is_never_spent(monkeypatch):
    by_order = choices._by_order

    def generous(intent, decision):
        prepared = by_order(intent, decision)
        return prepared and (prepared[0], intent)

    monkeypatch.setattr(choices, "_by_order", generous)
    with pytest.raises(AssertionError, match=r"lost without a word|did not say|paid more"):
        await played(Rules(), 1, 60, monkeypatch)
