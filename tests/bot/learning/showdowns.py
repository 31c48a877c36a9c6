"""Random Showdowns that are rich in special cards, between players with awkward names."""

import re
from dataclasses import replace
from functools import cache
from random import Random

from bot.onion.screens.scene import Scene
from bot.ui.names import Names
from data.players import Player
from data.table_record import TableOptions
from engine.cards import DECKS
from engine.game import Status
from engine.round import play
from engine.round.actions import Action, Move
from engine.rules import PRESETS, Modifier, Rules
from engine.simulation import random_action
from engine.table import rounds, seating
from engine.table.view import view

GAMES = PRESETS | {"some modifiers": Rules(modifiers=frozenset(map(Modifier, (4, 5, 6, 9, 10, 11))))}
AWKWARD = [
    *("Una", "una", "O'Hara", "James'", "Death", "the Lady", "Wild Lady", "Fate zeroes Bob", "Bob's curse"),
    *("Fool · Death", "· x ·", "Sender, wild", "a/b & c+d;", "**bold** _x_", "@everyone", "no modifiers"),
    *(
        "In force Fool",
        "only modifier 1",
        "שלום עולם",
        "玉葱 🧅",
        "Bartholomew Fitzgerald I",
        "Ŀ used the Lady",
    ),
]


def showdowns(game, count):
    """Each finished table, and its players' names."""
    for seed in range(count):
        table, people = _played(game, seed)
        yield table, Names(people)


@cache
def _played(game, seed):
    rules, rng = GAMES[game], Random(f"{game} {seed}")
    deck = DECKS[rules.deck]
    lively = {*deck.specials.values(), *deck.eights}
    players = [-5, *range(1, rng.randint(2, 4))]
    weight = {card: 12 if card in lively else 2 if card[0] in "A9T" else 1 for card in deck.cards}
    dealt = len(players) * deck.hand_size
    stock = sorted(deck.cards, key=lambda card: rng.random() / weight[card])
    stock[:dealt] = rng.sample(stock[:dealt], dealt)
    number = 1 + seed % 12
    wild = Modifier.NULL_EIGHTS in rules.modifiers_in(number) and seed % 3 == 2
    purses = dict.fromkeys(players, rules.purse if rules.gambling else 0)
    round_ = play.begin(rules, purses, players[0], tuple(stock), number=number, wild=wild)
    while not round_.result:
        player = round_.current.players[0]
        round_ = play.apply(round_, player, _stay_in(play.decision_for(round_, player), rng))
    table = seating.open_table(rules, players[-1])
    for player in players[:-1]:
        table = seating.join(table, player)
    people = zip(players[1:], rng.sample(AWKWARD, 3), strict=False)
    finished = rounds.with_round(replace(table, status=Status.PLAYING), round_)
    return finished, {player: Player(player, None, name) for player, name in people}


def _stay_in(decision, rng):
    declaring = [option.declaration for option in decision.options if option.declaration]
    if declaring and rng.random() < 0.5:
        return Action(Move.DECLARE, declaration=rng.choice(declaring))
    return decision.free_action or random_action(decision, rng, giving_up=0)


def scene(table, names, viewer=None, *, words=False):
    return Scene(1, TableOptions(), None, view(table, viewer), names, words)


def as_shown(markdown):
    """What selecting a message's text copies, where its menu's Copy Text gives the markdown."""
    return re.sub(r"\\(.)|\*\*|^-# |^#+ ", lambda found: found[1] or "", markdown, flags=re.MULTILINE)
