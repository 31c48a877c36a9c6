"""Rounds of seven with long names and special cards, and their screens, without a bot."""

from dataclasses import replace
from random import Random

from bot.now import now
from bot.tables.game import Snapshot
from data.modes import ForWallets
from data.players import Player
from data.table_record import InChannel, TableOptions, TableRecord
from engine.cards import DeckName
from engine.round.actions import Action, Ask, Move
from engine.round.phases.declaring import open_to
from engine.table import ahead, seating, turns
from engine.table.state import STAY_IN, Dropped, Intent, Reply, StandingOrder
from engine.values import PlayerId
from tests.engine.rigging import ANN, BOB, CAT, DAN, EVE, FAY, GUS, Game

DEADLINE = now() + 59
SEVEN = (ANN, BOB, CAT, DAN, EVE, FAY, GUS)
LONG_NAMES = (
    "Mustrum Ridcully the Brown",
    "Mustrum Ridcully the Second",
    "WOLFGANG VON UBERWALD",
    "Esmerelda Weatherwax",
    "Moist von Lipwig, Postmaster",
    "Cheery Littlebottom 🧅",
    "Wee Mad Arthur Nac Mac Feegle",
)
QUEUING = tuple(map(PlayerId, range(8, 15)))
PLAYERS = {
    player: Player(player, 1000 + player, name)
    for player, name in zip((*SEVEN, *QUEUING), (*LONG_NAMES, *(n[::-1] for n in LONG_NAMES)), strict=True)
}


def snapshot(table, place=None, mode=None, **options):
    record = TableRecord(
        1,
        place or InChannel(1, 1),
        "onion",
        mode or ForWallets(),
        TableOptions(hints=True, **options),
        table,
        deadline=DEADLINE,
    )
    return Snapshot(record, PLAYERS, "")


def _seven(*hands, **rules):
    return Game(dict(zip(SEVEN, hands, strict=True)), **rules)


def every_special(**rules):
    """Three are short of money, so the Pot is cut into layers."""
    return _seven(
        "Qs 8c Ah 2d 3s",
        "Ac Jw Aw Kc Ku",
        "Qo 9h 3c As Kh Jc 8h",
        "Jv 8d Th Td Av",
        "Jd 8s Ad 7c 7h",
        "Kw Qh Ao Js 8o",
        "8u 8w 6d Au Qd",
        wallets={BOB: 12, CAT: 35, DAN: 60},
        **rules,
    )


def caroc(**rules):
    hands = ("La 8o Ao", "Aa 3a 5a Ta", "Qa Qe 9t", "Ko 8e Ae", "Ka Kt At 2a", "8a 8t 7a", "Ja Xa Xa 6a")
    return _seven(*hands, deck=DeckName.CAROC, **rules)


def crippling(**rules):
    return _seven(
        "Ac Jw Aw Kc Ah Qh Ad Kd As Ks",
        "2s 3s 4v 5s 6v 7s 8s 9v Ts 2h",
        "2d 3o 4d 5o 6d 7o 8d 9o Td Jo",
        "Qo 9h 3c",
        "8h 8c",
        "Kw Qu",
        "Jc Tc",
        wallets={CAT: 12},
        **rules,
    )


def crowd(game):
    """A full queue, and the last round of the sitting."""
    for player in QUEUING:
        game.do(seating.join_or_queue, player)
    game.table = replace(game.table, last_round=game.table.number)
    return game


def choosing_ahead(table):
    """The table with all chosen ahead that each player can hold at once, and a choice that was dropped."""
    round_ = table.round
    for seat in round_.still_in():
        offers = ahead.offers(round_, seat.player)
        order = StandingOrder(123456) if seat.player % 2 else STAY_IN
        intent = Intent(
            seat.player,
            declarations=open_to(round_, seat)[:1],
            reply=None if order.budget or Ask.ANSWER not in offers else Reply(offers[Ask.ANSWER], False),
            opening=offers.get(Ask.BET),
            buy=offers.get(Ask.BUY),
            dropped=list(Dropped)[seat.player % len(Dropped)],
        )
        # Whoever is asked has chosen nothing that answers it.
        if seat.player in round_.current.players:
            intent = Intent(seat.player, dropped=intent.dropped)
            order = STAY_IN
        table = table.with_kept(seat.player, order).with_intent(intent.with_standing(order))
    return table


def lively_move(game, random):
    """The next player declares whatever they can, and otherwise bets, raises or buys but never folds."""
    player = game.asked[1]
    options = [one for one in game.decision(player).options if one.move not in (Move.FOLD, Move.CLEAR)]
    declaring = [one for one in options if one.declaration]
    option = declaring[0] if declaring and random.random() < 0.6 else random.choice(options)
    if option.move in (Move.SWAP, Move.LAY):
        action = game.decision(player).free_action
    elif option.cards:
        action = Action(option.move, cards=option.cards[:1])
    else:
        low, high = option.amounts
        action = Action(option.move, min(low + 5, high), option.counts[0], declaration=option.declaration)
    return game.do(turns.act, player, game.decision_id(player), action)


def states(game, seed=0):
    """The table after each move to the end of its round."""
    random = Random(seed)
    yield game.table
    while game.table.live_round:
        yield lively_move(game, random).table
