import logging
from datetime import UTC, datetime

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
