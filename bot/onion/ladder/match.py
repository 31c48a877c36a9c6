"""What a ladder match adds to the card screens: the score, the opponent's remarks, and what a win brings."""

from bot.onion.ladder import screens
from bot.onion.screens import hand_cards, opponents
from bot.onion.screens.modes import ModeScreens, under_result
from bot.onion.screens.opponents import Moment
from bot.onion.screens.scene import Scene
from bot.onion.screens.terms import modifier_name
from bot.ui.controls import Control, control
from bot.ui.menu import WayOn, apart, menu_button
from bot.ui.screens import Accent, Button, Divider, Screen, Tone, lines, rows, screen
from bot.ui.text import listed, money, say
from data.ladder import Climb, LadderMatch
from engine import ladder
from engine.cards import Card
from engine.game import Status
from engine.ladder import ROUNDS, RUNGS, STREAK, TOP
from engine.round.results import Ending
from engine.round.state import Phase
from engine.round.view import OwnView


class MatchScreens(ModeScreens[LadderMatch]):
    def name(self) -> str:
        return say("ladder.game")

    def where(self, scene: Scene) -> str:
        rung, number = self.mode.rung, scene.round.number
        key = "ladder.where.extra" if number > ROUNDS else "ladder.where.round"
        score = say(f"ladder.where.{_side(scene)}", lead=_amount(scene))
        was_set = self.teaching(scene) and scene.round.phase is Phase.DRAW
        for_star = rung != STREAK and not (scene.view.hinted or _climb(scene).at(rung).won_without_hint)
        return lines(
            say(key, name=self._opponent, number=number, last=ROUNDS, score=score),
            say("ladder.brought", card=screens.card_of(rung, scene.words)) if was_set else None,
            say("ladder.where.star") if for_star else None,
        )

    def as_played(self) -> str:
        return say("ladder.as_played")

    def in_force(self, scene: Scene, me: OwnView, *, brief: bool = False) -> str:
        """In the lessons' names. Copied into `/cmo score`, "In force" would mean that every rule is on."""
        rung = self.mode.rung
        if rung >= TOP:
            return super().in_force(scene, me, brief=brief)
        effects = hand_cards.effect_names(scene, me, brief=brief)
        learnt = [] if brief else [modifier_name(RUNGS[below].adds[0]) for below in range(2, rung + 1)]
        return lines(
            say("ladder.this_round", effects=listed(effects, "unit")) if effects else None,
            say("ladder.learnt", names=" · ".join(learnt)) if learnt else None,
        )

    def teaching(self, scene: Scene) -> Card | None:
        return RUNGS[self.mode.rung].card if self.mode.first and scene.round.number == 1 else None

    def last_in_menu(self, scene: Scene) -> list[Button]:
        return [
            apart(menu_button(WayOn.LADDER)),
            Button(say("ladder.button.give_up"), scene.control("leave")),
        ]

    def between(self, scene: Scene) -> Screen:
        match = scene.view
        if match.status is Status.BETWEEN:
            deciding = say("ladder.score.deciding") if match.number >= ROUNDS else None
            told, gained = lines(self._score(scene), deciding), ""
            buttons = [Button(say("hand.button.next_round"), scene.control("ready", match.number), Tone.MAIN)]
        elif ladder.is_finished(match):
            told, gained, buttons = self._verdict(scene), self._gained(scene), self._ways_on(scene)
        else:
            return self.gone(scene)
        who = RUNGS[self.mode.rung].opponent
        remark = opponents.remark(who, _moment(scene), match.number + _climb(scene).at(self.mode.rung).begun)
        # While the match goes on this message is its only screen, so the way out opens another.
        way_out = menu_button(WayOn.LADDER) if match.closing else apart(menu_button(WayOn.LADDER))
        controls = rows([*buttons, way_out])
        # A screen has one picture, and a Showdown's comes first.
        face = None if scene.words or scene.round.showdown else opponents.portrait(who, self._rung)
        return under_result(
            scene,
            [face or Divider(), remark, lines(told, gained), *controls],
            [Divider(), remark, lines(told, gained), *controls],
            [lines(told, gained), *controls],
        )

    def before_leaving(self, scene: Scene, go_ahead: Control) -> Screen:
        question = say("ladder.give_up.question", name=self._opponent)
        no = Button(say("ladder.button.play_on"), scene.control("refresh"), Tone.MAIN)
        yes = Button(say("ladder.button.yes_give_up"), go_ahead, Tone.DANGER)
        price = screens.price_of_giving_up(self.mode.rung, _climb(scene))
        return screen(lines(question, price), *rows([no, yes]), accent=Accent.ALARM)

    def gone(self, scene: Scene) -> Screen:
        if ladder.is_finished(scene.view):
            told = self._verdict(scene)
        else:
            key = "ladder.over.given_up" if ladder.is_given_up(scene.view) else "ladder.over.broken_off"
            told = say(key, name=self._opponent)
        ways_on = menu_button(WayOn.PLAY_NOW, Tone.MAIN), menu_button(WayOn.LADDER), menu_button(WayOn.HOME)
        return screen(told, *rows(ways_on))

    @property
    def _opponent(self) -> str:
        return screens.opponent_name(self.mode.rung)

    @property
    def _rung(self) -> str:
        return screens.rung_name(self.mode.rung)

    def _score(self, scene: Scene) -> str:
        return say(f"ladder.score.{_side(scene)}", name=self._opponent, lead=_amount(scene))

    def _verdict(self, scene: Scene) -> str:
        key = "ladder.over.won" if ladder.is_won(scene.view) else "ladder.over.lost"
        return say(key, name=self._opponent, lead=_amount(scene))

    def _gained(self, scene: Scene) -> str:
        rung, climb = self.mode.rung, _climb(scene)
        record = climb.at(rung)
        if rung == STREAK:
            return screens.streak(climb)
        if not ladder.is_won(scene.view):
            return say("ladder.over.costs_nothing")
        title = opponents.title(RUNGS[rung].opponent)
        return lines(
            say("ladder.over.top" if rung == TOP else "ladder.over.title", title=title)
            if record.won == 1
            else None,
            say("ladder.over.star") if record.won_without_hint == 1 and not scene.view.hinted else None,
            None if record.won_without_hint else say("ladder.over.no_star"),
        )

    def _ways_on(self, scene: Scene) -> list[Button]:
        rung = self.mode.rung
        if ladder.is_won(scene.view) and rung != STREAK:
            return [screens.meet_button(_climb(scene).next_rung)]
        return [Button(say("ladder.button.again"), control("climb", rung), Tone.MAIN)]


def _climb(scene: Scene) -> Climb:
    assert isinstance(scene.personal, Climb)
    return scene.personal


def _amount(scene: Scene) -> str:
    lead = abs(ladder.lead(scene.view))
    return money(lead) if scene.view.rules.gambling else say("ladder.rounds", count=lead)


def _side(scene: Scene) -> str:
    lead = ladder.lead(scene.view)
    return "ahead" if lead > 0 else "behind" if lead else "level"


def _moment(scene: Scene) -> Moment:
    """From the opponent's side, and only from what the result has made public."""
    match, ended = scene.view, scene.round.result
    assert ended is not None
    if match.closing:
        return Moment.LOST_MATCH if ladder.is_won(match) else Moment.WON_MATCH
    if ended.winner is None:
        return Moment.LEVEL
    if ended.ending is Ending.UNCONTESTED:
        return Moment.FOLDED if ended.winner == match.host else Moment.SAW_FOLD
    return Moment.LOST_ROUND if ended.winner == match.host else Moment.WON_ROUND
