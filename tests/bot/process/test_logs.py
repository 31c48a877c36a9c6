import logging
import sqlite3

from bot.process.logs import Discreet

TOKEN = "the.bots.token"
HAND = "Ah Kd"


def logged(message, error=None, name="bot.tables"):
    record = logging.LogRecord(name, logging.ERROR, "", 0, message, (), error and (type(error), error, None))
    return Discreet(TOKEN).format(record)


def raised(error, cause=None):
    try:
        raise error from cause
    except Exception:
        return error


def test_a_bug_is_logged_with_its_place_and_cause_but_not_the_values_it_quotes():
    line = logged("Table 7: it failed", raised(ValueError(HAND), raised(KeyError(HAND))))
    assert all(part in line for part in ("Table 7", "KeyError", "ValueError", "in raised"))
    assert HAND not in line


def test_errors_that_hold_no_values_keep_their_text():
    assert "no such column" in logged("Failed", raised(sqlite3.OperationalError("no such column: x")))


def test_both_kinds_of_token_are_blanked():
    line = logged(f"Bot {TOKEN} at /webhooks/12/secret/messages", raised(OSError("/interactions/34/secret")))
    assert TOKEN not in line
    assert "secret" not in line


def test_a_lost_connection_is_one_line():
    assert logged("Retrying", raised(OSError("no route")), "discord.shard").endswith(
        "Retrying (OSError: no route)"
    )
