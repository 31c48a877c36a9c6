"""Tables with chosen cards, and moves written as text.

    game = Game({ANN: "Ac Jw Aw Kc", BOB: "", CAT: "Qs"}, wallets={CAT: 12})
    game.until(Ask.BET).play("Ann bet 10; Bob raise 5; Cat fold; Ann match").finish()
    assert game.net == {ANN: 25, BOB: -20, CAT: -5}

Players sit in the order given and the first deals. A hand's first five cards are its first deal and the rest
its second. What is not written is filled with dull cards: no ace, eight or special card while others last.
"""

from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from engine.cards import DECKS, STANDARD, cards, without
from engine.checks import check_table
from engine.refusal import Refusal
from engine.round import play
from engine.round.actions import Action, Move
from engine.round.magic import Declaration
from engine.round.view import view
from engine.rules import Rules
from engine.table import rounds, seating, turns
from engine.table.accounts import PaymentKind, payments
from engine.values import PlayerId

NAMES = ("Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus")
ANN, BOB, CAT, DAN, EVE, FAY, GUS = (PlayerId(number) for number in range(1, 8))
BOT = PlayerId(-1)
_PLAYERS = {name: PlayerId(number) for number, name in enumerate(NAMES, 1)} | {"Bot": BOT}

WINNER = "Ac Jw Aw Kc"
"""A Double Onion in the first deal, which no hand of dull cards can beat."""

WALLET = 1_000


def stock_for(hands, deck=STANDARD, *, drawn="", then=""):
    """The stock that deals `hands`, given from the Dealer round to the Younger.

    `drawn` is every card taken between the deals, and `then` follows the second deal. Second deals come out
    as written only if all the drawn cards are taken and everyone is still in.
    """
    written = [cards(hand) for hand in hands]
    rest = without(deck.cards, cards(" ".join((*hands, drawn, then))))
    lively = {*deck.eights, *deck.specials.values()}
    dull = iter(sorted(rest, key=lambda card: card in lively or card[0] == "A"))
    dealer, *others = full = [(*hand, *islice(dull, deck.hand_size - len(hand))) for hand in written]
    packets = [dealer[:2], *(hand[:3] for hand in others), dealer[2:5], *(hand[3:5] for hand in others)]
    packets += [cards(drawn), *(hand[5:] for hand in full), cards(then), dull]
    return tuple(card for packet in packets for card in packet)


class Stacked(Random):
    """Pass this as a table's randomness: it shuffles to `stock`, and the lot falls on the first seat."""

    def __init__(self, stock):
        super().__init__(0)
        self.stock = stock

    def sample(self, population, k, *, counts=None):
        return list(self.stock)

    def choice(self, seq):
        return seq[0]


def action(text):
    """`match`, `bet 10`, `buy 2`, `swap 2c 3c`, `declare curse`…"""
    word, _, rest = text.partition(" ")
    move = Move(word)
    if move is Move.DECLARE:
        return Action(move, declaration=Declaration(rest))
    if move is Move.BUY:
        return Action(move, count=int(rest))
    return Action(move, int(rest)) if rest.lstrip("-").isdigit() else Action(move, cards=cards(rest))


class Game:
    """A table with wallets behind it. Cards and money are checked after every change."""

    def __init__(self, hands, *, wallets=None, wild=False, drawn="", then="", **rules):
        self.opening = dict.fromkeys(_PLAYERS.values(), WALLET) | (wallets or {})
        self.wallets = dict(self.opening)
        self.account = 0
        host, *guests = hands
        self.table = replace(seating.open_table(Rules(**rules), host), next_wild=wild)
        for guest in guests:
            self.do(seating.join, guest)
        self.deal(hands, drawn=drawn, then=then)

    def deal(self, hands=None, *, drawn="", then=""):
        deck = DECKS[self.table.rules.deck]
        trial = rounds.deal(self.table, self.wallets, Stacked(deck.cards)).round
        *others, dealer = (seat.player for seat in trial.left_of(trial.dealer))
        in_turn = [(hands or {}).get(player, "") for player in (dealer, *others)]
        return self.do(rounds.deal, self.wallets, Stacked(stock_for(in_turn, deck, drawn=drawn, then=then)))

    def do(self, change, *arguments):
        """Make any change to the table, such as `game.do(seating.join, DAN)`."""
        after = change(self.table, *arguments)
        for payment in payments(self.table, after):
            paid_in = payment.amount if payment.kind is PaymentKind.PURSE else -payment.amount
            self.wallets[payment.player] -= paid_in
            self.account += paid_in
        check_table(after, self.account)
        self.table = after
        return self

    def play(self, script):
        """Moves parted by semicolons, each of which must be on its turn. `Bob leave` needs no turn."""
        return self._run(script, on_turn=True)

    def ahead(self, script):
        return self._run(script, on_turn=False)

    def _run(self, script, on_turn):
        for line in script.split(";"):
            name, _, text = line.strip().partition(" ")
            player = _PLAYERS[name]
            if text == "leave":
                self.do(seating.leave, player)
                continue
            decision = self.decision(player)
            assert decision is not None, f"{name} is not asked: {self.asked}"
            assert decision.on_turn is on_turn, f"{line}: {self.asked}"
            self.do(turns.act, player, self.decision_id(player), action(text))
        return self

    def until(self, ask, player=None):
        """Everyone takes the free move until this is asked."""
        while self.asked[0] is not ask or player not in (None, self.asked[1]):
            self._free_move()
        return self

    def finish(self):
        """Everyone takes the free move to the end of the round."""
        while self.table.live_round:
            self._free_move()
        return self

    def _free_move(self):
        player = self.asked[1]
        free = self.decision(player).free_action
        assert free is not None, f"no free move: {self.asked}"
        self.do(turns.act, player, self.decision_id(player), free)

    def time_out(self):
        return self.do(turns.time_out, turns.wait_of(self.table))

    @property
    def round(self):
        return self.table.round

    @property
    def asked(self):
        """What is being asked, then everyone who has yet to answer it."""
        assert self.round.current is not None, "the round is over"
        return (self.round.current.ask, *self.round.current.players)

    @property
    def purses(self):
        return {seat.player: seat.purse for seat in self.round.seats}

    @property
    def net(self):
        """How each wallet has changed since the table opened."""
        return {
            tally.player: self.wallets[tally.player] - self.opening[tally.player]
            for tally in self.table.tallies
        }

    @property
    def winner(self):
        return self.round.result.winner

    def decision(self, player):
        return play.decision_for(self.round, player)

    def decision_id(self, player):
        return turns.DecisionId(self.round.number, self.decision(player).id)

    def moves(self, player):
        return [option.move for option in self.decision(player).options]

    def declarable(self, player):
        return [option.declaration for option in self.decision(player).options if option.declaration]

    def seat(self, player):
        return self.round.seat(player)

    def view(self, viewer=None):
        return view(self.round, viewer)

    def told(self, what):
        """The players of whom everyone has been told this, in order."""
        return [event.player for event in self.view().log if event.what is what]

    def groups(self, player):
        """The kinds of group that a hand laid at Showdown, highest first."""
        return [group.kind for group in self.round.showdown.hand(player).arrangement.groups]

    def effects(self, player):
        return self.round.magic.effects_for(player)


def refusal(attempt, *arguments):
    """The refusal that calling `attempt` meets."""
    with pytest.raises(Refusal) as raised:
        attempt(*arguments)
    return raised.value
