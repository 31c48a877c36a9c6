from tests.bot import timed_rounds
from tests.bot.counted_rounds import measure
from tests.faults.lockstep import lockstep


async def test_a_six_player_round_has_few_waits_taps_and_limited_requests():
    with lockstep(drawing=True):
        pace = await measure(1, seed=2, quick=False)
    assert 12 < pace.waits[0] <= 25
    # The swap, four for an order with an amount, the second cards, and Ready.
    assert pace.taps[0] <= 7
    assert 0 < pace.limited_requests / pace.moves <= 2


async def test_people_who_answer_within_fifteen_seconds_are_never_mentioned():
    timings = await timed_rounds.measure(timed_rounds.Habits("brisk"), 1, seed=1)
    assert (timings.mentions, 50 < timings.seconds[0] < 150) == (0, True)
