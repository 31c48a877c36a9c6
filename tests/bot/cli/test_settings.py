"""Every way of getting a setting wrong."""

import re
from itertools import product
from pathlib import Path

import pytest

from bot.envfile import BadSetting
from bot.settings import Settings, read_settings, variable_for

ROOT = Path(__file__).parents[3]
TOKEN = "abc.DEF-123.x_y"
PLAIN = f"DISCORD_TOKEN={TOKEN}\n# Café\nCMO_WORKERS=3\n"


def settings_from(content):
    Path(".env").write_bytes(content.encode() if isinstance(content, str) else content)
    return read_settings()


@pytest.mark.parametrize(
    "content",
    [
        *(PLAIN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-32", "cp1252")),
        f"\ufeff{PLAIN}".encode("utf-16-be"),
        PLAIN.replace("\n", "\r\n"),
        PLAIN.replace("\n", "\r"),
        PLAIN.replace("DISCORD_TOKEN=", "export discord_token = "),
        PLAIN + "DISCORD_TOKEN=\nSOMETHING_ELSE=1\n",
        *(PLAIN.replace(TOKEN, way.format(TOKEN)) for way in ('"{}"', "'{}'", "“{}”", "<{}>", "{} # mine")),
        *(PLAIN.replace(TOKEN, way.format(TOKEN)) for way in ("Bot {}", '"bot  {} "', "{}\u200b")),
    ],
)
def test_the_file_is_read_however_it_was_saved(content):
    settings = settings_from(content)
    assert (settings.token.get_secret_value(), settings.workers) == (TOKEN, 3)


UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-32")


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *product(("é", "ÀÉÎÕÜ", "Größe €"), (*UNICODE, "cp1252")),
        *product(("игра", "洋葱", "🧅"), UNICODE),
    ],
)
def test_a_path_keeps_its_letters_in_the_shortest_file(name, encoding, mark):
    content = f"{mark}CMO_DATABASE={name}".encode(encoding, "ignore")
    assert settings_from(content).database.name == name


@pytest.mark.parametrize("ending", ["", "\r\n"])
@pytest.mark.parametrize(
    ("first", "then", "cause"),
    [
        *product(
            ("utf-8", "utf-8-sig", "cp1252", "utf-16-le"),
            ["utf-16-le"],
            ["has UTF-16 with no byte order"],
        ),
        *product(["utf-16"], ("utf-8", "cp1252"), ["mixes UTF-16 with another encoding"]),
        *product(("utf-8", "utf-8-sig"), ["cp1252"], ["mixes UTF-8 with another encoding"]),
        ("cp1252", "utf-8", "mixes UTF-8 with another encoding"),
    ],
)
def test_a_file_that_mixes_encodings_is_refused_with_the_cause(first, then, cause, ending):
    with pytest.raises(BadSetting, match=f"^.env {cause}"):
        settings_from("CMO_DATABASE=Zoë\n".encode(first) + f"# Café\nCMO_WORKERS=3{ending}".encode(then))


@pytest.mark.parametrize("encoding", ["cp1251", "shift_jis"])
def test_a_comment_in_another_code_page_does_no_harm(encoding):
    assert settings_from("# Привет… мир\nCMO_WORKERS=3".encode(encoding)).workers == 3


@pytest.mark.parametrize("encoding", UNICODE)
def test_an_empty_file_sets_nothing(encoding):
    assert settings_from("".encode(encoding)).model_fields_set == set()


@pytest.mark.parametrize("quote", ['"', "'", ""])
def test_a_windows_path_keeps_its_backslashes(quote):
    assert str(settings_from(rf"CMO_DATABASE={quote}C:\new\tables.db{quote}").database).endswith(
        r"\new\tables.db"
    )


def test_the_home_folder_may_be_written_short():
    assert settings_from("CMO_DATABASE=~/cmo.db").database == Path.home() / "cmo.db"


def test_the_environment_outranks_the_file_and_may_keep_its_quotes(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", '"Bot other"')
    monkeypatch.setenv("CMO_WORKERS", "'2'")
    monkeypatch.setenv("CMO_LOG_LEVEL", "DEBUG")
    settings = settings_from(PLAIN)
    assert (settings.token.get_secret_value(), settings.workers, settings.log_level) == ("other", 2, "debug")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("CMO_WORKERS=many", "CMO_WORKERS in .env is wrong: it should be a valid integer"),
        ("CMO_WORKERS=-1", "greater than or equal to 0"),
        ("CMO_PAUSE_SECONDS=nan", "CMO_PAUSE_SECONDS"),
        ("CMO_LOG_LEVEL=loud", "'debug', 'info', 'warning' or 'error'"),
        ("CMO_WORKER=2", "Did you mean CMO_WORKERS?"),
        (f"DISCORD_TOKEN={TOKEN} more", "DISCORD_TOKEN in .env is wrong"),
        (f"# one\n\n{TOKEN}", "Line 3 of .env"),
        (f'DISCORD_TOKEN="{TOKEN}', "Line 1 of .env"),
        (f"DISCORD_TOKEN: {TOKEN}", "Line 1 of .env"),
        pytest.param("#" * 2_000_000, "too large", id="huge"),
    ],
)
def test_a_mistake_is_one_line_that_never_quotes_the_token(cmo, content, cause):
    Path(".env").write_text(content)
    status, (line,) = cmo("audit")
    assert status == 78
    assert cause in line
    assert TOKEN not in line


@pytest.mark.parametrize(
    "address",
    [
        "http://example.invalid:80",
        "http://192.0.2.1:80",
        "http://127.0.0.1:1@example.invalid",
        "127.0.0.1:80",
    ],
)
def test_a_stand_in_must_be_on_loopback(address):
    with pytest.raises(BadSetting, match="loopback"):
        settings_from(f"CMO_DISCORD_API={address}")


def test_the_example_shows_the_real_defaults():
    example = (ROOT / ".env.example").read_text()
    shown = settings_from(re.sub("(?m)^#(?=CMO_(?!DATABASE))", "", example))
    assert shown.model_dump() == Settings().model_dump()
    assert set(Settings.model_fields) - shown.model_fields_set == {"token", "database", "discord_api"}


@pytest.mark.parametrize("field", Settings.model_fields)
def test_every_setting_is_documented(field):
    assert f"| `{variable_for(field)}` |" in (ROOT / "docs" / "hosting.md").read_text()
