"""Which keys of the catalogue the source can ask for.

A key that is spelled out needs nothing here. One with blanks, such as f"hand.ask.{ask}", needs a row in
`BLANKS` that says what each blank can be.
"""

import ast
import re
from collections import defaultdict
from enum import StrEnum
from functools import cache
from importlib import import_module
from itertools import product
from pathlib import Path

from bot.boards.rules_pages import PAGES as BOARD_PAGES
from bot.community.screens.history import Scope
from bot.learning.index import FEATURES
from bot.learning.pages import TOPICS
from bot.learning.puzzle.laying import LADDER
from bot.learning.score import EIGHTS
from bot.onion.choices import HOUSE_RULES
from bot.onion.pictures.portraits import RungMark
from bot.onion.screens.opponents import Moment
from bot.onion.screens.steps import RoundPart
from bot.onion.screens.working import Explanation
from bot.onion.typed import MOVES
from bot.tournaments.screens.common import Act
from bot.ui.menu import WayOn
from bot.ui.text import catalogue
from data.economy.allowances import ClaimOutcome
from data.ledger import TransferKind
from data.moderation.actions import Reset
from data.onion.rounds import PotFate
from data.puzzles.records import PuzzleRanking
from data.records.calendar import Period
from data.records.leaderboards import Leaderboard
from data.servers import ServerSettings
from data.tournaments.model import TournamentEnding
from engine.boards import model as boards
from engine.boards.games import BOARD_GAMES
from engine.boards.games import LESSONS as BOARD_LESSONS
from engine.cards import DECKS, DeckName, Special
from engine.computer.characters import CHARACTERS, Strength
from engine.computer.choice import Motive
from engine.game import Closing
from engine.ladder import RUNGS
from engine.lessons import LESSONS, LessonNote
from engine.puzzle.marking import Mark
from engine.round.actions import Ask, Move, Sequel
from engine.round.events import What
from engine.round.magic import Declaration
from engine.round.results import Ending, Margin
from engine.round.state import Phase
from engine.rules import MODIFIER_SETS, PRESETS, Modifier, Ties
from engine.scoring.model import Effect, Kind, Role
from engine.swap_reason import Aim
from engine.table.accounts import RefundCause
from engine.table.state import Dropped

ROOT = next(folder for folder in Path(__file__).parents if (folder / "pyproject.toml").exists())

NEARBY = object()
"""Among a blank's values, it stands for every word that is a string in the same source file."""


def each(pattern, *blanks):
    return [pattern.format(*values) for values in product(*blanks)]


RANKS = {card[0] for deck in DECKS.values() for card in deck.cards}
SUITS = {name for deck in DECKS.values() for names in deck.suits.values() for name in names}
COMPUTERS = [character.key for character in CHARACTERS.values()]
ASKED = [*Ask, "answer_nothing", "bid_first"]
SWITCHES = [*HOUSE_RULES, "no_money", "caroc", "hints"]
BOARD_SIDES = {side for game in BOARD_GAMES.values() for side in game.sides}
BOARD_HOUSE_RULES = {rule for game in BOARD_GAMES.values() for rule in game.house_rules}
BOARD_STEPS = {name: step for steps in BOARD_LESSONS.values() for name, step in steps.items()}
BOARD_TOPICS = {name for pages in BOARD_PAGES.values() for name in pages}
ENDINGS = ("end", "draw")

EVENTS = [*What, *each("{}_{}", What, ("nothing", "pictured")), *each("declared.{}", Declaration)]
OWN_MOVE_KEYS = each("{}{}{}", What, ("", "_nothing"), ("", "_in_part", "_in_first_betting"))

BLANKS = {
    "cards.number.{}": [{count for deck in DECKS.values() for count in (deck.second_deal, deck.hand_size)}],
    "ladder.lesson.{}": [RUNGS],
    "ladder.score.{}": [[NEARBY]],
    "ladder.where.{}": [[NEARBY]],
    "opponents.haunt.{}": [COMPUTERS],
    "opponents.introduction.{}": [COMPUTERS],
    "opponents.looks.{}": [COMPUTERS],
    "opponents.title.{}": [COMPUTERS],
    "opponents.ladder.{}": [RungMark],
    "opponents.says.{}.{}": [COMPUTERS, Moment],
    "board_pages.about.{}": [BOARD_GAMES],
    "board_pages.strength.{}": [Strength],
    "settings.preset.{}.does": [PRESETS],
    "menu.{}": [WayOn],
    "cards.kind_title.{}": [Kind],
    "cards.special_title.{}": [Special],
    "cards.run.{}": [(9, 10)],
    "cards.wild_run.{}": [(9, 10)],
    "events.{}": [EVENTS],
    "events.you.{}": [EVENTS],
    "hand.did.{}": [OWN_MOVE_KEYS],
    "hand.did_by_clock.{}": [OWN_MOVE_KEYS],
    "hand.not_now.{}": [[NEARBY]],
    "result.after_level.{}": [Margin],
    "typed.same.{}": [[NEARBY]],
    "admin.reset.what.{}": [Reset],
    "admin.setting.{}": [ServerSettings.__annotations__],
    "admin.void.{}.done": [[NEARBY]],
    "admin.void.{}.sure": [[NEARBY]],
    "admin.void.{}.yes": [[NEARBY]],
    "boards.button.offer.{}": [ENDINGS],
    "boards.chosen.{}": [[NEARBY]],
    "boards.closing.{}": [Closing],
    "board_cli.key.{}": [BOARD_GAMES],
    "board_cli.points.{}": [BOARD_GAMES],
    "boards.command.option.{}": [[NEARBY]],
    "boards.command.{}.about": [BOARD_GAMES],
    "boards.command.{}.{}": [BOARD_GAMES, [NEARBY, *(rule.replace("-", "_") for rule in BOARD_HOUSE_RULES)]],
    "boards.match.{}.{}": [[NEARBY], [NEARBY]],
    "boards.verdict.{}.{}": [[NEARBY], [NEARBY]],
    "boards.forfeit.{}": [boards.BattleEnding],
    "boards.limit.{}": [ENDINGS],
    "boards.menu.{}.{}": [[NEARBY], ("all", "file", "files")],
    "boards.offer.{}.{}": [ENDINGS, ("yours", "theirs")],
    "boards.own.{}": [[NEARBY]],
    "boards.repeated.{}": [ENDINGS],
    "boards.turn.{}": [[NEARBY]],
    "board_lessons.finished.{}": [BOARD_GAMES],
    "board_lessons.{}.{}.ask": [BOARD_GAMES, BOARD_STEPS],
    "board_lessons.{}.{}.title": [BOARD_GAMES, BOARD_STEPS],
    "board_lessons.{}.{}.{}": [
        BOARD_GAMES,
        BOARD_STEPS,
        {name for step in BOARD_STEPS.values() for name in step.tries},
    ],
    "board_rules.{}.{}.also": [BOARD_GAMES, BOARD_TOPICS],
    "board_rules.{}.{}.example": [BOARD_GAMES, BOARD_TOPICS],
    "board_rules.{}.{}.text": [BOARD_GAMES, BOARD_TOPICS],
    "board_rules.{}.{}.title": [BOARD_GAMES, BOARD_TOPICS],
    "board_words.alt.{}": [[*boards.PieceKind, NEARBY]],
    "board_words.board.{}": [[*boards.PieceKind, NEARBY]],
    "board_words.capture_label.{}": [[*boards.Way, NEARBY]],
    "board_words.label.{}": [[*boards.Way, NEARBY]],
    "board_words.moved.{}": [[*boards.Way, NEARBY]],
    "board_words.noun.{}": [[*boards.PieceKind, *BOARD_SIDES]],
    "board_words.piece.{}.counted": [boards.PieceKind],
    "board_words.piece.{}.name": [boards.PieceKind],
    "board_words.side.{}.subject": [BOARD_SIDES],
    "board_words.took.{}": [[*boards.Way, NEARBY]],
    "board_words.why.{}": [[*boards.BattleEnding, NEARBY]],
    "board_words.game.{}": [BOARD_GAMES],
    "board_words.house.{}.does": [BOARD_HOUSE_RULES],
    "board_words.house.{}.name": [BOARD_HOUSE_RULES],
    "board_words.limit.{}": [BOARD_GAMES],
    "board_words.side.{}.name": [BOARD_SIDES],
    "board_words.side.{}.within": [BOARD_SIDES],
    "leaderboards.by.{}.name": [Leaderboard],
    "leaderboards.by.{}.note": [Leaderboard],
    "leaderboards.period.{}": [Period],
    "cards.arcana.{}": [RANKS],
    "cards.effect.{}": [Effect],
    "cards.key.{}": [Role],
    "cards.kind.{}": [Kind],
    "cards.note.{}": [Role],
    "cards.note.{}_as": [Role],
    "cards.rank.name.{}": [RANKS],
    "cards.rank.short.{}": [RANKS],
    "cards.special.{}": [Special],
    "cards.suit.{}.name": [SUITS],
    "cards.suit.{}.symbol": [SUITS],
    "commands.score.decks.{}": [DeckName],
    "commands.score.eights_are.{}": [EIGHTS],
    "common.permission.{}": [[NEARBY]],
    "computers.name.{}": [COMPUTERS],
    "computers.strength.{}": [Strength],
    "computers.style.{}": [COMPUTERS],
    "computers.why.{}": [Motive],
    "hand.ahead.{}.label": [[NEARBY]],
    "hand.ahead.{}.{}": [[NEARBY], ("label", "note")],
    "hand.ask.{}": [[*ASKED, "buy_sealed", "extra_sealed"]],
    "hand.button.{}": [[NEARBY]],
    "hand.catch.{}": [[NEARBY]],
    "hand.effect.{}": [Effect],
    "hand.key.{}": [Role],
    "hand.no_bid.{}": [Sequel],
    "hand.other.{}": [[NEARBY]],
    "hand.pass.{}": [Sequel],
    "hand.dropped.{}": [Dropped],
    "hand.order.{}.{}": [[NEARBY], [NEARBY]],
    "hand.plan.{}.{}": [[NEARBY], [NEARBY]],
    "hand.private.over.{}": [[*Closing, "too_few"]],
    "hand.refund.{}": [RefundCause],
    "hand.seat.{}": [[NEARBY]],
    "hand.special.{}": [[NEARBY]],
    "hand.swap.{}": [Aim],
    "hand.wrong.{}": [[NEARBY]],
    "history.button.{}": [[NEARBY]],
    "history.fate.{}": [PotFate],
    "history.outcome.{}": [Ending],
    "history.part.{}": [RoundPart],
    "history.scope.{}": [Scope],
    "lobby.button.{}": [[NEARBY]],
    "lobby.closing.{}": [Closing],
    "lobby.confirm.{}": [("fold", "leave")],
    "lobby.confirm.{}_yes": [("fold", "leave")],
    "moves.declare.{}.does": [Declaration],
    "moves.declare.{}.label": [Declaration],
    "moves.declare.{}.line": [Declaration],
    "moves.form.{}": [Move],
    "moves.label.{}": [[*Move, *each("{}_free", Move), "bet_nothing", "extra_nothing", NEARBY]],
    "moves.menu.{}": [Move],
    "moves.other.{}": [Move],
    "moves.range.{}": [Move],
    "notices.wanted.{}": [[*Ask, NEARBY]],
    "pictures.arcana.{}": [RANKS],
    "pictures.special.{}": [Special],
    "prefs.field.{}.hint": [[NEARBY]],
    "prefs.field.{}.label": [[NEARBY]],
    "prefs.{}.{}": [[NEARBY], each("{}.{}", ("on", "off"), ("state", "change"))],
    "result.button.{}": [Explanation],
    "result.refunded.{}": [RefundCause],
    "result.working.{}": [[NEARBY]],
    "result.effect.{}": [Effect],
    "result.headline.{}": [Ending],
    "result.margin.{}": [Margin],
    "rules.group.{}": [Kind],
    "rules.caroc_group.{}": [Kind],
    "rules.{}.also": [[*TOPICS, *FEATURES]],
    "rules.{}.text": [[*TOPICS, *FEATURES]],
    "rules.{}.title": [[*TOPICS, *FEATURES]],
    "score.acts.{}.changed": [[*Special, NEARBY]],
    "score.acts.{}.same": [[*Special, NEARBY]],
    "settings.field.{}.hint": [[NEARBY]],
    "settings.field.{}.name": [[NEARBY]],
    "settings.menu.{}": [[NEARBY]],
    "settings.modifier.{}.does": [Modifier],
    "settings.modifier.{}.name": [Modifier],
    "settings.preset.{}.name": [[*PRESETS, NEARBY]],
    "settings.set.{}": [MODIFIER_SETS],
    "settings.switch.{}.name": [SWITCHES],
    "settings.ties.{}": [Ties],
    "settings.time.{}": [[NEARBY]],
    "settings.{}.{}.does": [("preset", "switch"), [*PRESETS, *SWITCHES]],
    "settings.{}.{}.name": [("preset", "switch"), [*PRESETS, *SWITCHES]],
    "table.force.{}": [[*Declaration, NEARBY]],
    "table.force_briefly.{}": [[*Declaration, NEARBY]],
    "table.sealed.{}": [Ask],
    "table.{}.counted": [[NEARBY]],
    "table.{}.named": [[NEARBY]],
    "table.phase.betting_{}": [(1, 2)],
    "table.phase.{}": [Phase],
    "table.turn.{}": [ASKED],
    "puzzle.ask.{}": [[NEARBY]],
    "puzzle.leaderboard.{}.name": [PuzzleRanking],
    "puzzle.leaderboard.{}.note": [PuzzleRanking],
    "puzzle.command.views.{}": [[NEARBY]],
    "puzzle.ladder.{}": [LADDER],
    "puzzle.mark.{}": [[mark.name.lower() for mark in Mark]],
    "puzzle.place.{}": [range(5)],
    "puzzle.rule.{}": [Effect],
    "puzzle.weekday.{}": [range(7)],
    "tournaments.button.{}": [Act],
    "tournaments.ending.{}": [TournamentEnding],
    "tutorial.{}.title": [LESSONS],
    "tutorial.{}.{}": [LESSONS, [*LessonNote, "won", "lost"]],
    "typed.button.{}": [("ready", "back", "withdraw")],
    "typed.move.{}": [MOVES],
    "wallet.claim.{}": [ClaimOutcome],
    "wallet.kind.{}": [TransferKind],
}


def _files(*packages):
    return sorted(path for package in packages for path in (ROOT / package).rglob("*.py"))


@cache
def sources():
    """For each file that could say something, all its nodes."""
    return [list(ast.walk(ast.parse(path.read_text("utf-8")))) for path in _files("bot", "cogs")]


def calls(function):
    """The arguments of each call to it."""
    for nodes in sources():
        for node in nodes:
            if isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2] == function:
                yield node.args


def _strings(nodes):
    """With `{}` for each blank of an f-string."""
    for node in nodes:
        if isinstance(node, ast.JoinedStr):
            yield "".join(part.value if isinstance(part, ast.Constant) else "{}" for part in node.values)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value


@cache
def patterns():
    """Each key with blanks in the source, and the words of the files that it is in."""
    catalogues = {key.partition(".")[0] for key in catalogue()}
    found = defaultdict(set)
    for nodes in sources():
        strings = set(_strings(nodes))
        for string in strings:
            if "{}" in string and re.fullmatch(r"[\w.{}-]+", string) and string.split(".")[0] in catalogues:
                found[string] |= {word for word in strings if re.fullmatch(r"[\w-]+", word)}
    return dict(found)


@cache
def reasons():
    """Every reason for refusing, in whichever module it is."""
    for path in _files("bot", "cogs", "data", "engine"):
        if "Reason(StrEnum)" in path.read_text("utf-8"):
            import_module(".".join(path.relative_to(ROOT).with_suffix("").parts))
    return [one for kind in StrEnum.__subclasses__() if kind.__name__.endswith("Reason") for one in kind]


@cache
def _reachable():
    keys = {string for nodes in sources() for string in _strings(nodes)}
    keys.update(key for key in catalogue() if key.startswith(("time_words.", "typed_words.")))
    for command, *options in map(list, map(_strings, calls("described"))):
        keys.update(f"{command}.{option}" for option in options)
    for pattern in patterns().keys() & BLANKS.keys():
        blanks = [{*values} for values in BLANKS[pattern]]
        filled = [
            values - {NEARBY} | patterns()[pattern] if NEARBY in values else values for values in blanks
        ]
        keys.update(each(pattern, *filled))
    files = {key.partition(".")[0] for key in catalogue()}
    return keys | set(each("{}.{}.{}", files, ("refusal", "unchanged"), reasons()))


def unused(keys):
    """Those of a catalogue's keys that nothing asks for."""
    plurals = {key.removesuffix(".other") for key in keys if key.endswith(".other")}
    asked = (plurals & _reachable()) - set(keys)
    return set(keys) - _reachable() - set(each("{}.{}", asked, ("one", "other")))
