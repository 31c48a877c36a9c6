"""Me: a line for each thing that a member has in a server, and the way to the rest."""

from collections.abc import Mapping

from msgspec import Struct

from bot.community.screens.history import Scope
from bot.community.screens.season import next_points
from bot.community.screens.stats import board_rating
from bot.community.screens.wallet import collect_button
from bot.onion.ladder.screens import standing
from bot.ui.controls import control
from bot.ui.menu import WayOn, menu_button
from bot.ui.screens import Accent, Button, Screen, lines, rows, screen
from bot.ui.text import money, say, signed_money
from data.deals.mode import DealsProgress
from data.economy.statements import Statement
from data.ladder import Climb
from data.onion.careers import Career
from data.puzzles.records import Record
from data.records.history import NEWEST
from data.records.ranking import Place
from data.records.ratings import Rating
from engine.weekly import DEALS


class Profile(Struct, frozen=True):
    """The defaults are a newcomer's."""

    wallet: Statement | None = None
    daily_due: bool = False
    career: Career | None = None
    boards: Mapping[str, Rating] = {}
    daily_hands: Record | None = None
    deals: DealsProgress | None = None
    deals_barred: bool = False
    season: Place | None = None
    day_due: bool = True
    ladder: Climb = Climb()


def profile(name: str, me: Profile) -> Screen:
    return screen(
        say("stats.heading", name=name),
        lines(*_wallet(me.wallet)),
        *rows([collect_button() if me.daily_due or me.wallet is None else None]),
        lines(
            *_cards(me.career),
            *(board_rating(game, rating) for game, rating in me.boards.items()),
            _streak(me.daily_hands),
            say("profile.deals_barred") if me.deals_barred else _deals(me.deals),
            standing(me.ladder),
            _season(me.season),
            next_points(me.day_due),
        ),
        *rows(
            [
                Button(say("profile.button.wallet"), control("wallet")),
                Button(say("profile.button.records"), control("records")),
                Button(say("profile.button.history"), control("history", Scope.MINE, NEWEST)),
                menu_button(WayOn.LADDER),
            ]
        ),
        *rows(map(menu_button, (WayOn.PREFERENCES, WayOn.PRIVACY, WayOn.HOME))),
        accent=Accent.RESULT,
    )


def _wallet(wallet: Statement | None) -> list[str | None]:
    if wallet is None:
        return [say("profile.no_wallet")]
    in_play = say("stats.in_play", amount=money(wallet.in_play)) if wallet.in_play else None
    return [say("stats.wallet", balance=money(wallet.balance)), in_play]


def _cards(career: Career | None) -> list[str]:
    if career is None:
        return [say("profile.no_rounds")]
    record = say("profile.rounds", wins=career.wins, count=career.rounds, net=signed_money(career.net))
    if (rating := career.rating) is None:
        return [record]
    return [
        record,
        say("profile.provisional" if rating.provisional else "profile.rating", points=rating.points),
    ]


def _streak(record: Record | None) -> str:
    if record is None:
        return say("profile.no_hands")
    return say("profile.streak", count=record.streak, best=record.best_streak)


def _deals(progress: DealsProgress | None) -> str:
    if progress is None:
        return say("profile.no_deals")
    if progress.place:
        return say("profile.deals_place", place=progress.place[0], count=progress.place[1])
    return say("profile.deals_played", played=len(progress.entry.scores), deals=DEALS)


def _season(place: Place | None) -> str:
    return say("profile.season", place=place.rank, count=place.score) if place else say("profile.no_points")
