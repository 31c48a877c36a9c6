"""Every leaderboard and statistic, against totals worked out separately from the same random rounds."""

from collections import Counter
from random import Random

import pytest
from openskill.models import PlackettLuce

from data import ledger, servers
from data.audit import audit
from data.economy import allowances, gifts, in_play
from data.onion import careers
from data.onion.rounds import decode
from data.records import history, leaderboards, ratings
from data.records.calendar import DAY, RUNNING, Period
from data.records.leaderboards import Leaderboard
from data.servers import ServerSettings
from engine.cards import DeckName
from engine.money import MAX_AMOUNT
from engine.round.results import Ending
from engine.round.view import view
from engine.rules import Rules
from engine.scoring import Kind
from engine.table.game import ONION
from tests.data.playing import NOON, SERVER, Reckoning, Stored, members, rows
from tests.engine.rigging import Stacked, stock_for
from tests.engine.round.test_crippling import GREAT_ONION, RUN_OF_NINE

RULES = [Rules(), Rules(quick=True), Rules(gambling=False), Rules(deck=DeckName.CAROC, purse=40)]
# NOON is a Friday, the 15th.
DAYS_AGO = {
    46: {Period.ALL},
    15: {Period.ALL, Period.LAST_MONTH},
    14: {Period.ALL, Period.MONTH},
    5: {Period.ALL, Period.MONTH, Period.LAST_WEEK},
    4: {Period.ALL, Period.MONTH, Period.WEEK},
    1: {Period.ALL, Period.MONTH, Period.WEEK},
    0: set(RUNNING),
}
COUNTS = ("rounds", "wins", "net", "cripplings", "crippled", "dealer_rounds", "dealer_wins", "showdowns")


def merit(arrangement):
    return sorted(((list(Kind).index(g.kind), -g.nulls) for g in arrangement.groups), reverse=True)


async def whole_leaderboard(db, leaderboard, period, server=SERVER):
    async with db.read() as session:
        first = await leaderboards.page(session, server, leaderboard, period, 0, None, NOON)
        pages = [
            await leaderboards.page(session, server, leaderboard, period, n, None, NOON)
            for n in range(first.pages)
        ]
    return [place for page in pages for place in page.places]


async def assert_winnings_agree_with_the_ledger(db):
    paid = await rows(
        db,
        """SELECT owner, sum(iif(target = accounts.id, amount, -amount))
           FROM accounts JOIN transfers ON accounts.id IN (source, target)
           WHERE accounts.kind = 'wallet' AND owner > 0
               AND transfers.kind IN ('purse', 'payout', 'refund', 'void') GROUP BY owner""",
    )
    won = dict(await rows(db, "SELECT player, net FROM standings WHERE period = 'all'"))
    async with db.read() as session:
        for player, net in paid:
            assert won.get(player, 0) - await in_play.total(session, SERVER, player) == net


async def play_sitting(db, rng, people, now, reckonings, seen):
    seated = rng.sample(people, rng.randint(2, 4)) + [-1] * rng.randint(0, 1)
    table = await Stored.open(db, seated, rng.choice(RULES), now=now)
    giving_up = rng.choice([0.3, 8])
    for _ in range(rng.randint(1, 5)):
        carried = table.table.carry is not None
        if not await table.deal(rng):
            break
        if carried and rng.random() < 0.3:
            seen["carried Pot voided"] += 1
            break
        round_ = await table.finish(rng, giving_up, leaving=0.01)
        seen[round_.result.ending] += 1
        seen["carried Pot won"] += carried and round_.result.winner is not None
        for reckoning in reckonings:
            reckoning.add_round(round_)
        if round_.result.ending is Ending.DEAD:
            await assert_winnings_agree_with_the_ledger(db)
    seen["carried Pot refunded"] += table.table.carry is not None and not table.table.live_round
    await table.close()
    for reckoning in reckonings:
        reckoning.add_sitting(table.table)


async def play_crippling(db, victim, crippler, now, reckonings):
    table = await Stored.open(db, [victim, crippler], Rules(gambling=False), now=now)
    await table.deal(Stacked(stock_for([GREAT_ONION, RUN_OF_NINE])))
    round_ = await table.finish(KeepingEverything())
    assert round_.result.ending is Ending.CRIPPLED
    await table.close()
    for reckoning in reckonings:
        reckoning.add_round(round_)


class KeepingEverything(Random):
    def choices(self, options, weights):
        return options[:1]

    def randint(self, low, high):
        return low


async def test_every_board_and_statistic_agrees_with_a_separate_reckoning(db):
    rng, seen, expected = Random(5), Counter(), {period: Reckoning() for period in Period}
    people = await members(db, 13)
    wealth = Counter(dict.fromkeys(people, 5000))
    for days, periods in DAYS_AGO.items():
        now, reckonings = NOON - days * DAY, [expected[period] for period in periods]
        for _ in range(12 if days else 3):
            await play_sitting(db, rng, people, now, reckonings, seen)
        await play_crippling(db, *rng.sample(people[:4], 2), now, reckonings)
        giver, taker = rng.sample(people, 2)
        async with db.write() as session:
            await allowances.claim(session, SERVER, giver, now)
            await gifts.give(session, str(days), SERVER, giver, taker, 70, now)
        wealth.update({giver: 500 - 70, taker: 70})
    wealth.update({player: expected[Period.ALL].counts["net"][player] for player in people})
    assert min(seen[f"carried Pot {fate}"] for fate in ("won", "refunded", "voided")) > 0, seen
    assert min(seen[Ending.SHOWDOWN], seen[Ending.UNCONTESTED]) > 30, seen

    for period, reckoning in expected.items():
        counts = reckoning.counts
        played = [player for player in people if counts["rounds"][player]]
        best = {p: max(map(merit, reckoning.hands[p]), default=[]) for p in played}
        for leaderboard, scores in {
            Leaderboard.WEALTH: {p: wealth[p] for p in (people if period is Period.ALL else played)},
            Leaderboard.WINNINGS: {p: counts["net"][p] for p in played},
            Leaderboard.WINS: {p: counts["wins"][p] for p in played},
            Leaderboard.CRIPPLINGS: {p: counts["cripplings"][p] for p in played if counts["cripplings"][p]},
            Leaderboard.BEST_HAND: {p: hand for p, hand in best.items() if hand},
        }.items():
            places = await whole_leaderboard(db, leaderboard, period)
            ranks = {p: 1 + sum(other > score for other in scores.values()) for p, score in scores.items()}
            assert places
            assert [(one.rank, one.player) for one in places] == sorted((r, p) for p, r in ranks.items())
            for one in places:
                if leaderboard is Leaderboard.BEST_HAND:
                    assert careers.groups_in(one.score) == tuple(list(Kind)[k] for k, _ in scores[one.player])
                else:
                    assert one.score == scores[one.player]
        assert {one.player for one in await whole_leaderboard(db, Leaderboard.RATING, period)} <= set(played)

    ever = expected[Period.ALL]
    async with db.read() as session:
        for player in people:
            career = await careers.of(session, SERVER, player)
            assert {n: getattr(career, n) for n in COUNTS} == {n: ever.counts[n][player] for n in COUNTS}
            assert career.groups == ever.groups[player]
            assert career.best_hand.arrangement == max(ever.hands[player], key=merit)
    await assert_winnings_agree_with_the_ledger(db)
    assert audit(db.path).faults == []


async def test_ratings_are_openskills_between_people_and_provisional_ones_come_last(db):
    rng, model = Random(2), PlackettLuce(beta=12.5)
    people = await members(db, 4)
    skill, rated = {player: model.rating() for player in people}, Counter()
    for seated, count in [([*people[:3], -1], 14), (people[2:], 3), ([people[3], -1, -2], 4)]:
        table = await Stored.open(db, seated, Rules(gambling=False))
        for _ in range(count):
            await table.deal(rng)
            order = [hand.player for hand in (await table.finish(rng, 0)).showdown.hands if hand.player > 0]
            if len(order) > 1:
                skill.update(
                    zip(order, (new for (new,) in model.rate([[skill[p]] for p in order])), strict=True)
                )
                rated.update(order)
        await table.close()

    places = await whole_leaderboard(db, Leaderboard.RATING, Period.ALL)
    points = {player: 1000 + round(40 * (one.mu - 3 * one.sigma)) for player, one in skill.items()}
    assert {one.player: one.score for one in places} == points
    assert [one.player for one in places] == [*sorted(people[:3], key=lambda p: -points[p]), people[3]]
    assert [bool(one.detail) for one in places] == [False, False, False, True]
    async with db.read() as session:
        assert {p: (await ratings.of(session, SERVER, ONION, p)).rounds for p in people} == rated


async def test_history_holds_exactly_what_each_viewer_saw(db):
    rng, people = Random(3), await members(db, 5)
    table, played = await Stored.open(db, [*people[:4], -1]), []
    while len(played) < 12 and await table.deal(rng):
        played.append(await table.finish(rng, 2))
    assert len(played) == 12
    async with db.read() as session:
        for viewer in [*people, -1, None]:
            kept = await history.in_channel(session, SERVER, 1, viewer, history.NEWEST, 99)
            as_seen = [view(round_, None if viewer == -1 else viewer).log for round_ in reversed(played)]
            assert [decode(past).events for past in kept] == as_seen
        assert await history.find(session, SERVER + 1, kept[0].id, people[0]) is None


async def test_practice_leaves_no_trace(db):
    table = await Stored.open(db, await members(db, 2), practice=True)
    await table.deal(Random(1))
    await table.finish(Random(1))
    for kept in ("standings", "careers", "ratings", "rounds", "stakes"):
        assert await rows(db, f"SELECT * FROM {kept}") == []


@pytest.mark.parametrize(("asked", "given"), [(-1, 0), (0, 0), (2, 2), (3, 2), (10**18 - 1, 2)])
async def test_a_page_beyond_the_ends_is_the_nearest_and_the_readers_place_is_always_given(db, asked, given):
    people = await members(db, 21)
    async with db.write() as session:
        await gifts.give(session, "gift", SERVER, people[0], people[1], 1, NOON)
        page = await leaderboards.page(
            session, SERVER, Leaderboard.WEALTH, Period.ALL, asked, people[0], NOON
        )
    assert (page.number, page.pages, len(page.places)) == (given, 3, 1 if given == 2 else 10)
    assert (page.own.rank, page.own.score) == (21, 4999)


async def test_winnings_are_not_cut_at_the_maximum(db):
    async with db.write() as session:
        await servers.save_settings(session, SERVER, ServerSettings(opening_grant=MAX_AMOUNT))
    table = await Stored.open(db, await members(db, 2), Rules(stake=10**6, limit=10**8, purse=10**8))
    await table.deal(Random(1))
    round_ = await table.finish(Random(1), 0)
    won = round_.seat(round_.result.winner).purse - 10**8
    async with db.read() as session:
        assert await ledger.balance(session, ledger.wallet(SERVER, round_.result.winner)) == MAX_AMOUNT + won
    assert won >= 10**6
    assert (await whole_leaderboard(db, Leaderboard.WEALTH, Period.ALL))[0].score == MAX_AMOUNT + won
