import logging
import sys
from datetime import UTC, datetime

import pytest

from bot.process import backing_up
from data import backups, rotation, schema


async def test_the_backup_is_taken_and_audited_in_another_process_whose_news_is_logged(
    tmp_path, monkeypatch, caplog, error_log
):
    caplog.set_level(logging.INFO, "bot")
    monkeypatch.delattr(rotation, "keep_up")
    schema.prepare(database := tmp_path / "cmo.db")
    backups.folder_of(database).write_text("in the way")
    await backing_up.keep_up(database, 7, datetime.now(UTC))
    assert "The daily backup failed" in error_log.take()[0]
    backups.folder_of(database).unlink()
    await backing_up.keep_up(database, 7, datetime.now(UTC))
    (daily,) = backups.stored(database)
    assert caplog.messages[-1] == f"Backed up to {daily.path}"


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.parametrize(("how", "failures"), [("TERM", 0), ("KILL", 1)])
async def test_one_that_the_bots_own_stop_cuts_short_is_no_failure(
    tmp_path, monkeypatch, error_log, how, failures
):
    signalling = f"import signal; signal.raise_signal(signal.SIG{how})"
    (tmp_path / "sitecustomize.py").write_text(signalling, "utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    await backing_up.keep_up(tmp_path / "cmo.db", 7, datetime.now(UTC))
    assert len(error_log.take()) == failures
