import contextlib
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.cards import CAROC, DECKS, STANDARD, cards
from engine.in_force import read_in_force
from engine.reading import (
    MAX_TEXT,
    CardError,
    NoCards,
    PluralRank,
    RepeatedCard,
    TextTooLong,
    TooManyCards,
    UnreadableCard,
    read_cards,
    read_hand,
)
from engine.scoring import Effect

quick = settings(derandomize=True, database=None, deadline=None, max_examples=200)
decks = st.sampled_from(list(DECKS.values()))


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("10h", "Th"),
        ("TH, qS; 2C", "Th Qs 2c"),
        ("K♠ Q♥\ufe0f 10 ♦\ufe0e A♧", "Ks Qh Td Ac"),
        ("3c3s10hK♠Q♥", "3c 3s Th Ks Qh"),
        ("King of Cups and the 2 of staves", "Ku 2v"),
        ("ten hearts, J of d, ace-of-coins", "Th Jd Ao"),
        ("the Lady, FATE, Great A’Tuin, death", "Qs Ku Qo Kw"),
        ("the Sender of Eight the Archchancellor fool", "Jd Jv Jc"),
        ("2 elephants 2 crowns 2 daggers 2 octograms 2 turtles", "2c 2w 2s 2h 2d"),
        ("queen of spades (the Lady)", "Qs"),
        ("Kh (the Lady)", "Kh Qs"),
        ("[Ks]\n(Ah)\u00a0ＱＣ", "Ks Ah Qc"),
        ("K:spades: A:hearts:", "Ks Ah"),
    ],
)
def test_cards_are_read_as_people_type_them(text, meant):
    assert read_cards(text, STANDARD) == cards(meant)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Ao 10t", "Ao Tt"),
        ("queen of elephants, king of crowns", "Qe Kc"),
        ("the Ruler, Temperance, the Pool of the Night, the Dome of the Sky", "Aa 2a 3a 5a"),
        ("desert witch watch man wizard star mountain world", "4a 6a 7a 8a 9a Ta Qa"),
        ("the Lady, Fate, A'Tuin, the Sender, Death, the Fool", "La Aa Qa Ko Ka Ja"),
        ("the Disc, The Importance of Washing the Hands, Xa", "Xa Xa Xa"),
    ],
)
def test_the_caroc_deck_has_its_own_suits_and_names(text, meant):
    assert read_cards(text, CAROC) == cards(meant)


def test_an_ordinary_card_typed_twice_means_its_twin():
    assert read_cards("Kc Kc K♠ K♠ 2h 2 of hearts 3d 3D", STANDARD) == cards("Kc Kw Ks Kv 2h 2u 3d 3o")


def test_a_card_given_by_name_is_never_the_twin():
    assert read_cards("Qs, the Lady", STANDARD) == cards("Qv Qs")


@pytest.mark.parametrize(
    ("text", "deck", "card"),
    [
        ("Kh Kh Kh", STANDARD, "Kh"),
        ("Kh Kh Ku", STANDARD, "Kh"),
        ("Ku fate", STANDARD, "Ku"),
        ("Kc Kc", CAROC, "Kc"),
        ("Xa " * 8, CAROC, "Xa"),
    ],
)
def test_a_card_typed_too_often_is_named(text, deck, card):
    with pytest.raises(RepeatedCard) as caught:
        read_cards(text, deck)
    assert caught.value.card == card


@pytest.mark.parametrize("bad", ["1h", "11h", "Kx", "Khh", "K", "king of cusp", "joker", "La", "witch", "🂿"])
def test_what_cannot_be_read_is_named(bad):
    with pytest.raises(UnreadableCard) as caught:
        read_cards(f"2c, {bad}, 3c", STANDARD)
    assert caught.value.text == bad


@pytest.mark.parametrize("deck", [STANDARD, CAROC])
@pytest.mark.parametrize(
    ("plural", "rank"),
    [
        ("aces", "A"),
        ("Kings", "K"),
        ("nines", "9"),
        ("sixes", "6"),
        ("deuces", "2"),
        ("9's", "9"),
        ("10'S", "T"),
    ],
)
def test_a_plural_is_never_taken_for_a_spade(plural, rank, deck):
    with pytest.raises(PluralRank) as caught:
        read_hand(f"7c {plural} 3c", deck)
    assert (caught.value.text, caught.value.rank) == (plural, rank)


def test_a_ranks_name_joined_to_each_suits_letter_is_that_card():
    names = "ace two three four five seven eight nine ten jack queen king"
    for name, rank in zip(names.split(), "A2345789TJQK", strict=True):
        assert read_cards(f"{name}s 7h", STANDARD) == cards(f"{rank}s 7h")
        assert read_hand(f"{name}s {name}h", STANDARD) == cards(f"{rank}s {rank}h")


def test_a_spade_can_still_be_typed_in_every_short_way():
    assert read_cards("9s 10s, king s, acespades, 'Qs' twoswords", STANDARD) == cards("9s Ts Ks As Qs 2w")


def test_a_caroc_hand_is_nine_cards_though_ten_can_be_read():
    ten = "Ac 2c 3c 4c 5c 6c 7c 8c 9c Tc"
    assert read_cards(ten, CAROC) == read_hand(ten, STANDARD) == cards(ten)
    for text in (ten, f"{ten} Jc"):
        with pytest.raises(TooManyCards) as caught:
            read_hand(text, CAROC)
        assert caught.value.limit == 9


def test_a_suit_of_the_other_deck_is_not_read():
    with pytest.raises(UnreadableCard):
        read_cards("Kh", CAROC)


@pytest.mark.parametrize("text", ["", "  ", ", ,"])
def test_no_cards_are_refused(text):
    with pytest.raises(NoCards):
        read_cards(text, STANDARD)


def test_eleven_cards_are_refused():
    with pytest.raises(TooManyCards) as caught:
        read_cards("Ac 2c 3c 4c 5c 6c 7c 8c 9c Tc Jc", STANDARD)
    assert caught.value.count == 11


def test_text_past_the_limit_is_refused():
    assert read_cards("Kc".ljust(MAX_TEXT), STANDARD) == cards("Kc")
    with pytest.raises(TextTooLong):
        read_cards("Kc".ljust(MAX_TEXT + 1), STANDARD)
    with pytest.raises(TextTooLong):
        read_in_force("wild".ljust(MAX_TEXT + 1))


FRAGMENTS = [*"AKQT1089cshduoaLX♠🔮 ,()-'\ufe0fİıſ\x00", " of ", "the ", "lady", "king", "cups", "death"]


@quick
@given(st.text(max_size=30) | st.lists(st.sampled_from(FRAGMENTS), max_size=12).map("".join), decks)
def test_any_text_gives_real_cards_or_a_card_error(text, deck):
    with contextlib.suppress(CardError):
        hand = read_cards(text, deck)
        assert 1 <= len(hand) <= 10
        assert Counter(hand) <= Counter(deck.cards)
    with contextlib.suppress(CardError):
        assert read_in_force(text).effects <= set(Effect)


@quick
@given(decks, st.randoms(), st.sampled_from(["", " ", ", "]), st.sampled_from([str.upper, str.lower]))
def test_any_hands_codes_read_back(deck, rng, separator, case):
    hand = tuple(rng.sample(deck.cards, rng.randint(1, 10)))
    assert read_cards(case(separator.join(hand)), deck) == hand
