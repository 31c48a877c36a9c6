import pytest

from benchmarks import strategy
from benchmarks.baselines import BASELINES, always_raise
from benchmarks.duplicate import Deal, rotated, stay_in
from benchmarks.report import PLAYERS
from engine.rules import Rules


def test_a_seat_gets_the_same_cards_whatever_the_others_swap():
    deal = Deal.shuffled("same cards", 3, Rules(modifiers=frozenset()))
    hands = [deal.play([others, others, stay_in]).seat(3).hand for others in (stay_in, always_raise)]
    assert set(hands[0]) == set(hands[1]) == {*deal.piles[2].opening, *deal.piles[2].second}


@pytest.mark.parametrize("policy", BASELINES.values(), ids=BASELINES)
def test_rotating_seats_cancels_all_luck_between_equals(policy):
    for number in range(5):
        deal = Deal.shuffled(f"equals {number}", 3, Rules())
        assert rotated(deal, policy, [policy] * 2) == pytest.approx(0)


def test_a_steady_player_beats_one_who_matches_everything():
    deals = (Deal.shuffled(f"margin {number}", 2, Rules()) for number in range(40))
    assert sum(rotated(deal, PLAYERS["cobble"], [stay_in]) for deal in deals) > 40


def test_one_command_writes_the_strategy_page(tmp_path, monkeypatch):
    monkeypatch.setattr(strategy, "DEALER_DEALS", {"cobble": {2: 2, 5: 2}, "thimble": {2: 2}})
    strategy.main(0.002, tmp_path / "strategy.md")
    page = (tmp_path / "strategy.md").read_text(encoding="utf-8")
    assert page.count("| Double Onion |") == 3
    assert "## The Dealer's seat" in page
