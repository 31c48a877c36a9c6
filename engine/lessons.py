"""The tutorial's set deals. A lesson's whole state is the learner's moves so far, played again each time."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto

from engine.advice import helpful_answer
from engine.cards import STANDARD, Cards, cards, without
from engine.game import Status
from engine.round import play
from engine.round.actions import Action, Ask, Move
from engine.round.magic import Declaration
from engine.round.state import Round
from engine.round.view import RoundView, decision_of, own
from engine.rules import Modifier, Rules
from engine.scoring import arrange, joined
from engine.table import rounds, seating
from engine.table.state import Table
from engine.values import PlayerId

LEARNER = PlayerId(1)
TEACHER = PlayerId(-4)
"""Always the Dealer, and so the winner of a tie."""


@dataclass(frozen=True)
class Lesson:
    rules: Rules
    learner: str
    """The first five cards and then the second five, like the teacher's."""
    teacher: str
    taught: tuple[Ask, ...]
    """What the learner is asked. Anything else is answered for them with the free move."""
    swap: str = ""
    groups: tuple[str, ...] = ()
    """The cards that the lesson says to swap, and the groups that it says to lay."""
    drawn: str = ""
    after_the_deal: str = ""
    wild: bool = False
    from_stage: int = 0


_NONE: frozenset[Modifier] = frozenset()
_EIGHTS = frozenset({Modifier.NULL_EIGHTS})

LESSONS: Mapping[str, Lesson] = {
    "groups": Lesson(
        Rules(gambling=False, by_hand=True, modifiers=_NONE),
        learner="3c 3s 4s Js Ah 7h Qh Ad 4d 6d",
        teacher="Kc Ac Kh Aw 9c 9s 3d 9h 9u 9w",
        taught=(Ask.LAY,),
        groups=("Js Ah Qh Ad", "3c 3s 4s 4d 7h"),
    ),
    "betting": Lesson(
        Rules(quick=True, modifiers=_NONE),
        learner="Ah Kd 9c 9s Tv 5c 7d 9h 6s Jh",
        teacher="7c 7s 7h 2d 9d Tc Ts Qd Kc 6h",
        swap="9c 9s Tv",
        drawn="As Qc 4d 5h",
        taught=(Ask.DRAW, Ask.ANSWER, Ask.BUY),
    ),
    "null": Lesson(
        Rules(gambling=False, by_hand=True, modifiers=_EIGHTS),
        learner="2c 3h 4s 5d 7c 8h Kd Kc Qh Ts",
        teacher="7d 7s 7h 9c 9s 9d Tc Td Qd 9h",
        taught=(Ask.LAY,),
        groups=("2c 3h 4s 5d 7c 8h",),
    ),
    "wild": Lesson(
        Rules(gambling=False, modifiers=_EIGHTS),
        learner="8c 8h Ks 9d 9c Qd 9s 6h Th 9h",
        teacher="7d 7s 7h 9w 9v 9o Tc Td Qh 9u",
        swap="9c 9d",
        drawn="5c 4s 6d 2h",
        taught=(Ask.DRAW,),
        wild=True,
    ),
    "lady": Lesson(
        Rules(quick=True, modifiers=frozenset({Modifier.LADY})),
        learner="Qs Ah Kd Jh 9c 9s Tv 9h 6s Td",
        teacher="7d 7s 7h 9w 9v 9o Tc Th Qh 9u",
        after_the_deal="9d As",
        taught=(Ask.ANSWER, Ask.PICK, Ask.LAST_WORD),
        from_stage=4,
    ),
    "crippling": Lesson(
        Rules(gambling=False, modifiers=_NONE),
        learner="2h 3u 4h 5h Kc 7h 8u 9h Tu Qd",
        teacher="Ac Kd As Qc Ad Js Aw Ks Av Qw",
        swap="Kc",
        drawn="6h 9c 4s 2d",
        taught=(Ask.DRAW,),
    ),
}


class LessonNote(StrEnum):
    """What a lesson has to say at one of its questions."""

    DRAW = auto()
    RAISE = auto()
    BUY = auto()
    MATCH = auto()
    DECLARE = auto()
    PICK = auto()
    LAST_WORD = auto()
    LAY = auto()
    OTHER_ONION = auto()
    LAY_MORE = auto()
    DONE = auto()
    ASTRAY = auto()
    """A card that the lesson needs has been laid in another group."""


def taught(lesson: Lesson, view: RoundView) -> tuple[LessonNote, Action]:
    """Where the learner has got to, and the move that the lesson asks for there."""
    decision = decision_of(view)
    if decision.ask is Ask.LAY:
        me = own(view)
        return _laying(lesson, joined(me.laid, me.hand, STANDARD, view.magic.effects_for(me.player)))
    if decision.option(Move.DECLARE, Declaration.REPLACE_LADY):
        step = LessonNote.LAST_WORD if decision.ask is Ask.LAST_WORD else LessonNote.DECLARE
        return step, Action(Move.DECLARE, declaration=Declaration.REPLACE_LADY)
    match decision.ask:
        case Ask.DRAW:
            return LessonNote.DRAW, Action(Move.SWAP, cards=cards(lesson.swap))
        case Ask.BUY:
            return LessonNote.BUY, Action(Move.TAKE)
        case Ask.PICK:
            return LessonNote.PICK, helpful_answer(view)
    if view.stage.betting == 1:
        return LessonNote.RAISE, Action(Move.RAISE, lesson.rules.stake)
    return LessonNote.MATCH, Action(Move.MATCH)


def _laying(lesson: Lesson, laid: Sequence[Cards]) -> tuple[LessonNote, Action]:
    wanted = [group for group in map(cards, lesson.groups) if set(group) not in map(set, laid)]
    if not wanted:
        return LessonNote.DONE, Action(Move.DONE)
    begun = [other for other in laid if any(set(group) & set(other) for group in wanted)]
    if len(begun) == 1 and set(begun[0]) < set(wanted[0]) and _is_an_onion(begun[0]):
        return LessonNote.OTHER_ONION, Action(Move.LAY, cards=without(wanted[0], begun[0]))
    if begun:
        return LessonNote.ASTRAY, Action(Move.CLEAR)
    note = LessonNote.LAY if wanted[0] == cards(lesson.groups[0]) else LessonNote.LAY_MORE
    return note, Action(Move.LAY, cards=wanted[0])


def _is_an_onion(group: Cards) -> bool:
    return len(group) == 2 and any(card[0] == "A" for card in group)


def replay(lesson: Lesson, moves: Sequence[Action]) -> Table:
    """The table after the learner's moves. Raises a refusal if one of them is not legal."""
    swapped = next((len(move.cards) for move in moves if move.move is Move.SWAP), 0)
    purses = dict.fromkeys((TEACHER, LEARNER), lesson.rules.purse if lesson.rules.gambling else 0)
    round_ = _to_learner(
        lesson, play.begin(lesson.rules, purses, TEACHER, _stock(lesson, swapped), wild=lesson.wild)
    )
    for move in moves:
        round_ = _to_learner(lesson, play.apply(round_, LEARNER, move))
    table = seating.join(seating.open_table(lesson.rules, LEARNER), TEACHER)
    return rounds.with_round(replace(table, status=Status.PLAYING), round_)


def _stock(lesson: Lesson, swapped: int) -> Cards:
    """Stacked so that the second deal is the same however many cards are swapped."""
    learner, teacher = cards(lesson.learner), cards(lesson.teacher)
    first_deal = teacher[:2] + learner[:3] + teacher[2:5] + learner[3:5]
    top = (
        first_deal + cards(lesson.drawn)[:swapped] + teacher[5:] + learner[5:] + cards(lesson.after_the_deal)
    )
    return top + without(STANDARD.cards, top)


def _to_learner(lesson: Lesson, round_: Round) -> Round:
    while question := round_.current:
        player = TEACHER if question.ask is Ask.LAY and TEACHER in question.players else question.players[0]
        if player == LEARNER and question.ask in lesson.taught and round_.stage >= lesson.from_stage:
            break
        round_ = play.apply(round_, player, _scripted(lesson, round_, player))
    return round_


def _scripted(lesson: Lesson, round_: Round, player: PlayerId) -> Action:
    decision, seat = play.decision_for(round_, player), round_.seat(player)
    assert decision is not None
    if decision.ask is Ask.BET and round_.stage >= lesson.from_stage:
        return Action(Move.BET, lesson.rules.stake)
    if decision.ask is Ask.LAY:
        best = arrange(seat.hand, STANDARD, round_.magic.effects_for(player)).groups
        if len(seat.laid) < len(best):
            return Action(Move.LAY, cards=best[len(seat.laid)].cards)
    return Action(Move.MATCH) if decision.option(Move.MATCH) else decision.free_action or Action(Move.FOLD)
