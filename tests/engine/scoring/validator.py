"""Checks that an arrangement is legal, from nothing but what it says about itself."""

from tests.engine.scoring.plain_rules import (
    DOWN,
    FOOLS_ORDER,
    UP,
    USUAL_ORDER,
    Counted,
    is_wild,
    kinds_made,
    printed_values,
    wilds_counted,
)

ELEPHANTS = "elephants-double-onion"


def validate(arrangement, hand, deck, effects):
    groups = arrangement.groups
    laid = [one for group in groups for one in group.played]
    assert sorted(one.card for one in (*laid, *arrangement.spare)) == sorted(hand)
    assert all(one.value is None for one in arrangement.spare)
    order = FOOLS_ORDER if "fool" in effects else USUAL_ORDER
    heights = [(order.index(group.kind), -group.nulls) for group in groups]
    assert heights == sorted(heights, reverse=True)

    ordinary = [one for group in groups if group.kind != ELEPHANTS for one in group.played]
    for group in groups:
        _check_group(group, deck, effects)
    for one in ordinary:
        _check_card(one, deck, effects)
    _check_shifts(arrangement, ordinary, hand, deck, effects)
    _check_aces_and_eights(arrangement, ordinary, deck, effects)
    _check_curse(arrangement, laid, deck, effects)
    _check_death(arrangement, hand, effects)


def _check_group(group, deck, effects):
    cards = [Counted(p.card, p.value, p.picture, is_wild(p.card, deck, effects)) for p in group.played]
    if group.kind == ELEPHANTS:
        assert sorted(one.value for one in cards) == [10, 10, 11, 11]
        assert all(one.card[0] in "9T" or (one.wild and one.card in deck.eights) for one in cards)
    else:
        assert group.kind in kinds_made(cards, deck, effects)
    assert group.nulls == sum(one.value == 0 for one in cards)
    assert group.wilds == wilds_counted(group.kind, cards, deck)


def _check_card(one, deck, effects):
    wild = is_wild(one.card, deck, effects)
    assert one.value == 10 or not one.picture
    assert (one.role == "null") == (one.value == 0)
    match one.role:
        case "plain" | "killed":
            assert not wild
            assert one.value in (None, *printed_values(one.card))
            assert one.value is None or one.picture == (one.card[0] in "JQK")
        case "null":
            assert one.card in deck.eights
            assert "null" in effects
            assert not wild
        case "wild":
            assert wild
            assert one.value is None or 1 <= one.value <= 11
        case "cursed":
            assert one.value == 1 or (one.value is None and one.card not in deck.eights)
        case role:
            assert role == "shifted"
            assert not wild


def _check_shifts(arrangement, ordinary, hand, deck, effects):
    shifted = [one for one in (*ordinary, *arrangement.spare) if one.role == "shifted"]
    elephants = [group for group in arrangement.groups if group.kind == ELEPHANTS]
    if elephants:
        (group,) = elephants
        queen = deck.specials["elephants"]
        worth = sum(printed_values(card)[0] for card in group.cards) - 32
        assert "elephants" in effects
        assert queen in [one.card for one in shifted]
        for one in shifted:
            allowed = (worth or None) if one.card == queen else {"9": 1, "T": 2}[one.card[0]]
            assert one.value in (None, allowed)
    elif shifted:
        assert "atuin" in effects
        assert deck.specials["atuin"] in hand
        first, second = shifted

        def fits(one, shifts):
            return one.card[0] in shifts and one.value in (None, shifts[one.card[0]])

        assert (fits(first, DOWN) and fits(second, UP)) or (fits(first, UP) and fits(second, DOWN))


def _check_aces_and_eights(arrangement, ordinary, deck, effects):
    eights = [one for one in ordinary if one.card in deck.eights]
    zeroed = "zeroed" in effects or ("sender" in effects and ("wild" in effects or bool(eights)))
    for one in (*ordinary, *arrangement.spare):
        assert (one.role == "zeroed") == (zeroed and one.card[0] == "A")
    if {"sender", "wild"} <= effects:
        assert not any(one.value in (1, 11) for one in eights)
    him_laid = deck.specials["archchancellor"] in [one.card for one in ordinary]
    if him_laid and effects & {"archchancellor", "archchancellor-wild"}:
        assert not any(one.value == 8 for one in eights)


def _check_curse(arrangement, laid, deck, effects):
    given_up = [one.card for one in (*laid, *arrangement.spare) if one.role == "cursed"]
    great = any(group.kind == "great-onion" for group in arrangement.groups)
    if "cursed" not in effects:
        assert not given_up
    elif any(one.value == 11 for one in laid) and not great:
        (card,) = given_up
        assert card[0] == "A" or is_wild(card, deck, effects)
        assert not (card in deck.eights and "sender" in effects)


def _check_death(arrangement, hand, effects):
    pictures = {card for card in hand if card[0] in "JQK"}
    barred = {"double-onion", "triple-onion"} if "wild" in effects else {"double-onion"}
    in_barred = {card for group in arrangement.groups if group.kind in barred for card in group.cards}
    everything = (*arrangement.spare, *(one for group in arrangement.groups for one in group.played))
    killed = [one.card for one in everything if one.role == "killed"]
    if "death" in effects and len(pictures) >= 2:
        assert pictures - in_barred
        assert len(killed) <= 1
        assert set(killed) <= pictures - in_barred
    else:
        assert not killed
