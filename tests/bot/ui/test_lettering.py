import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.ui.drawing.lettering import ELLIPSIS, drawable, fit


@pytest.mark.parametrize(
    ("typed", "drawn"),
    [
        ("Zoë Дмитрий Ωμέγα Việt", "Zoë Дмитрий Ωμέγα Việt"),
        ("Zoe\u0308", "Zoë"),
        ("two\nlines\t here ", "two lines here"),
        ("\u202eNobby\u200f\x00", "Nobby"),
        ("Q" + "\u0335\u0321\u035c" * 200 + "x", "Qx"),
        ("🧅 Esme 👩\u200d👩\u200d👧", "Esme"),
        ("𝓕𝓪𝓷𝓬𝔂 Ｗｉｄｅ", "Fancy Wide"),
        ("洋葱先生", ""),
        ("بصل", ""),
        ("\ud800", ""),
        ("@everyone **{x}**", "@everyone **{x}**"),
    ],
    ids=lambda text: ascii(text)[:24],
)
def test_only_what_the_font_has_is_kept(typed, drawn):
    assert drawable(typed) == drawn


def test_text_shrinks_before_it_is_cut():
    whole = fit("Mustrum Ridcully", 500, 30, 20)
    shrunk = fit("Mustrum Ridcully", whole.width - 20, 30, 20)
    cut = fit("Mustrum Ridcully", whole.width // 2, 30, 20)
    assert (whole.text, whole.size) == ("Mustrum Ridcully", 30)
    assert shrunk.text == whole.text
    assert 20 < shrunk.size < 30
    assert cut.size == 20
    assert cut.text.startswith("Mustrum")
    assert cut.text.endswith(ELLIPSIS)


@settings(max_examples=100, deadline=None)
@given(st.text(max_size=40), st.integers(30, 300))
def test_any_text_fits_its_width(text, width):
    assert fit(text, width, 24, 20).width <= width
