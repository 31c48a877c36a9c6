import pytest

from bot.ui.times import TimeReason, read_time_of_day, read_zone, time_of_day, zone_name
from engine.refusal import Refusal


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *(
            (typed, "22:30")
            for typed in ("22:30", "22.30", "2230", "22h30", " 10:30 PM ", "10.30p.m.", "２２：３０")
        ),
        *((typed, "00:00") for typed in ("0", "24:00", "12am", "Midnight")),
        *((typed, "07:00") for typed in ("7", "07:00", "7am", "7h", "700")),
        ("12pm", "12:00"),
    ],
)
def test_a_time_of_day_is_read_as_people_write_it(typed, meant):
    assert time_of_day(read_time_of_day(typed, "From")) == meant


@pytest.mark.parametrize("typed", ["", "25", "24:01", "13pm", "7:75", "-1", "soon"])
def test_anything_else_is_refused_by_its_fields_name(typed):
    with pytest.raises(Refusal) as refused:
        read_time_of_day(typed, "Until")
    assert refused.value.name == "Until"


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("europe/london", "Europe/London"),
        ("New York", "America/New_York"),
        ("São Paulo", "America/Sao_Paulo"),
        ("UTC+2", "Etc/GMT-2"),
        ("gmt −05:00", "Etc/GMT+5"),
        ("utc", "UTC"),
    ],
)
def test_a_zone_is_a_city_or_an_offset_and_can_be_typed_as_it_is_shown(typed, zone):
    assert read_zone(typed) == read_zone(zone_name(zone)) == zone


@pytest.mark.parametrize("typed", ["EST", "Eastern", "", "../../etc/passwd", "UTC+5:30", "UTC+99"])
def test_a_doubtful_zone_is_not_guessed(typed):
    with pytest.raises(Refusal):
        read_zone(typed)


def test_a_misspelt_zone_is_offered_back():
    with pytest.raises(Refusal) as refused:
        read_zone("Londn")
    assert (refused.value.reason, refused.value.name) == (TimeReason.NEARLY_A_ZONE, "Europe/London")
