"""One member's record."""

from collections.abc import Mapping
from datetime import UTC, datetime

from bot.boards.words import game_name
from bot.community.screens.chart import WalletChart
from bot.onion.screens.cards import CardStyle, group_text, kind_name
from bot.ui.controls import control
from bot.ui.height import PHONE, first_within
from bot.ui.menu import WayOn, menu_button
from bot.ui.screens import Accent, Block, Button, Image, Screen, lines, rows, screen
from bot.ui.text import money, say, signed_money
from data.economy.wealth import Course
from data.onion.careers import Career
from data.records.calendar import DAY
from data.records.ratings import PROVISIONAL_ROUNDS, Rating
from engine.boards.games import BOARD_GAMES
from engine.cards import DECKS
from engine.money import Cents
from engine.values import PlayerId

RECORDS = "records"


def stats(
    player: PlayerId,
    name: str,
    career: Career | None,
    boards: Mapping[str, Rating],
    course: Course,
    in_play: Cents,
    words: bool,
    *,
    public: bool = False,
    rest: bool = False,
) -> Screen:
    """Where it is too tall for a phone, the groups and the chart are a second page: the `rest`."""
    record = _career(career, words) if career else [say("stats.no_rounds")]
    ratings = lines(*(board_rating(game, rating) for game, rating in boards.items()))
    wallet = _wallet(course, in_play) if course else []

    def page(*blocks: Block, turn: Button | None = None) -> Screen:
        ways_on = [] if public else [menu_button(WayOn.ME), menu_button(WayOn.HOME)]
        return screen(say("stats.heading", name=name), *blocks, *rows([turn, *ways_on]), accent=Accent.RESULT)

    if rest:
        return page(*record[2:], *wallet, turn=Button(say("stats.first_page"), control(RECORDS, player, 0)))
    more = Button(say("stats.second_page"), control(RECORDS, player, 1))
    return first_within(
        PHONE, (page(*record, ratings, *wallet), page(*record[:2], ratings, *wallet[:1], turn=more))
    )


def _career(career: Career, words: bool) -> list[str]:
    record = lines(
        say("stats.won", wins=career.wins, count=career.rounds, share=career.wins / career.rounds),
        say("stats.net", net=signed_money(career.net)),
        say("stats.dealer", wins=career.dealer_wins, rounds=career.dealer_rounds),
        say("stats.showdowns", count=career.showdowns),
        say("stats.cripplings", made=career.cripplings, suffered=career.crippled),
        _rating(career.rating),
        say("stats.solo", count=career.solo_rounds, net=signed_money(career.solo_net))
        if career.solo_rounds
        else None,
    )
    if (best := career.best_hand) is None:
        return [record]
    style = CardStyle(DECKS[best.deck])
    made = (say("stats.group", kind=kind_name(kind), times=times) for kind, times in career.groups.items())
    return [
        record,
        lines(
            say("stats.best_hand"), *(group_text(group, style, words) for group in best.arrangement.groups)
        ),
        lines(say("stats.groups"), " · ".join(made)),
    ]


def _rating(rating: Rating | None) -> str:
    if rating is None:
        return say("stats.unrated")
    key = "stats.provisional" if rating.provisional else "stats.rating"
    return say(key, points=rating.points, rounds=rating.rounds, needed=PROVISIONAL_ROUNDS)


def board_rating(game: str, rating: Rating) -> str:
    key = "stats.board_provisional" if rating.provisional else "stats.board_rating"
    name = game_name(BOARD_GAMES[game])
    return say(key, game=name, points=rating.points, played=rating.rounds, needed=PROVISIONAL_ROUNDS)


def _wallet(course: Course, in_play: Cents) -> list[str | Image]:
    (first, _), (last, worth) = course[0], course[-1]
    balances = [balance for _, balance in course]
    high, low = money(max(balances)), money(min(balances))
    wallet = lines(
        say("stats.wallet", balance=money(worth - in_play)),
        say("stats.in_play", amount=money(in_play)) if in_play else None,
    )
    if high == low:
        return [wallet]
    key = "stats.chart.hour" if last - first < 2 * DAY else "stats.chart.day"
    first_label, last_label = (say(key, at=datetime.fromtimestamp(at, UTC)) for at in (first, last))
    return [
        lines(wallet, say("stats.range", low=low, high=high, since=first)),
        Image(
            WalletChart(tuple(course), high, low, first_label, last_label),
            say("stats.chart.alt", low=low, high=high),
        ),
    ]
