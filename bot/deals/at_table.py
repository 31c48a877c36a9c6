"""What the weekly deals put on the card screens."""

from bot.deals.wording import DealsVerb, for_week, one_deal, total
from bot.onion.screens.modes import ModeScreens, under_result
from bot.onion.screens.scene import Scene
from bot.ui.controls import Control, control, in_server
from bot.ui.menu import WayOn, apart, menu_button
from bot.ui.screens import Button, Screen, Tone, lines, rows, screen
from bot.ui.text import say
from data.deals.mode import DealsProgress, WeeklyDeals
from engine.game import Closing, Status
from engine.weekly import DEALS


class DealsScreens(ModeScreens[WeeklyDeals]):
    def name(self) -> str:
        return say("menu.weekly-deals")

    def where(self, scene: Scene) -> str:
        key = "deals.table.where" if scene.personal else "deals.table.too_late"
        return say(key, number=scene.round.number, deals=DEALS)

    def round_name(self, scene: Scene) -> str:
        return say("deals.table.where", number=scene.round.number, deals=DEALS)

    def as_played(self) -> str:
        return say("deals.as_played")

    def last_in_menu(self, scene: Scene) -> list[Button]:
        if scene.personal is None:
            return [_deals_button(scene)]
        later = Button(say("deals.button.later"), control(WayOn.HOME), note=say("deals.table.kept"))
        return [apart(later)]

    def between(self, scene: Scene) -> Screen:
        progress: object = scene.personal
        home = apart(menu_button(WayOn.HOME))
        if not isinstance(progress, DealsProgress):
            return under_result(scene, [say("deals.table.week_over"), *rows([_deals_button(scene), home])])
        if progress.place:
            result = Button(
                say("deals.button.result"), for_week(DealsVerb.RESULT, self.mode.monday), Tone.MAIN
            )
            next_step = _in_its_server(scene, result)
        elif scene.view.status is Status.BETWEEN:
            next_step = Button(say("deals.button.next"), scene.control("ready", scene.view.number), Tone.MAIN)
        else:
            next_step = _deals_button(scene)
        beside, buttons = _beside_quill(progress), rows([next_step, home])
        return under_result(scene, [lines(beside, _so_far(progress)), *buttons], [beside, *buttons])

    def before_leaving(self, scene: Scene, go_ahead: Control) -> Screen:
        """There is nothing to gain by leaving, and a deal to lose."""
        carry_on = Button(say("deals.button.carry_on"), scene.control("refresh"), Tone.MAIN)
        return screen(say("deals.refusal.deals_go_on"), *rows([carry_on, menu_button(WayOn.HOME)]))

    def gone(self, scene: Scene) -> Screen:
        # Its player cannot stop it, so only the end of its week has.
        if scene.view.closing is Closing.STOPPED:
            why = say("deals.table.week_over")
        else:
            why = say(
                "deals.table.all_played" if scene.view.closing is Closing.FINISHED else "deals.table.gone"
            )
        return screen(why, *rows([_deals_button(scene), menu_button(WayOn.HOME)]))


def _deals_button(scene: Scene) -> Button:
    return apart(_in_its_server(scene, menu_button(WayOn.DEALS, Tone.MAIN)))


def _in_its_server(scene: Scene, button: Button) -> Button:
    """The table may be played in a DM, where they should not be asked again which server they mean."""
    assert scene.place is not None
    server_id = scene.place.server_id
    return button.with_control(lambda target: in_server(target, server_id))


def _beside_quill(progress: DealsProgress) -> str:
    scores = progress.entry.scores
    if not scores:
        return ""
    yours = one_deal(scores[-1], progress.for_chips)
    if len(progress.quill) < len(scores):
        return say("deals.table.before_quill", yours=yours)
    return say(
        "deals.table.beside_quill", yours=yours, quills=one_deal(progress.quill[-1], progress.for_chips)
    )


def _so_far(progress: DealsProgress) -> str:
    played, yours = len(progress.entry.scores), total(progress.entry.total, progress.for_chips)
    if len(progress.quill) < played:
        return say("deals.table.so_far_alone", played=played, deals=DEALS, yours=yours)
    quills = total(sum(progress.quill), progress.for_chips)
    return say("deals.table.so_far", played=played, deals=DEALS, yours=yours, quills=quills)
