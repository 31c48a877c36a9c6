import logging
import shutil

import pytest
import simcord

from bot.demo.patience import PatientEnv
from bot.demo.world import instant_settings, simulated
from bot.ui.controls import stamp
from data import schema
from tests import speed
from tests.faults.lockstep import lockstep

FIRST = "tests/process/", "tests/bot/", "benchmarks/"
"""One worker starts on the tests that mostly wait. No long one is left for the end."""


def pytest_configure():
    speed.keep_bytecode()
    speed.keep_files_in_memory()
    speed.copy_payloads_quickly()


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    with speed.kept_for_good():
        return (yield)


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: [not item.nodeid.startswith(folder) for folder in FIRST])


@pytest.hookimpl(wrapper=True)
def pytest_xdist_auto_num_workers():
    """One for each core, and the one that waits."""
    return (yield) + 1


class ErrorLog(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.records = []

    def emit(self, record):
        self.records.append(record)

    def take(self):
        """The errors logged so far, which the test thereby expects."""
        taken, self.records = self.records, []
        return [logging.Formatter().format(record) for record in taken]


@pytest.fixture(autouse=True)
def error_log():
    """The bot turns bugs into polite answers and log lines, so a logged error fails the test."""
    handler = ErrorLog()
    logging.getLogger().addHandler(handler)
    yield handler
    logging.getLogger().removeHandler(handler)
    unexpected = handler.take()
    assert not unexpected, "\n\n".join(unexpected)


@pytest.fixture(autouse=True)
def _no_restore_is_remembered():
    yield
    stamp.restore = ""


@pytest.fixture(autouse=True)
def _commands_are_described_once():
    with speed.commands_described_once():
        yield


@pytest.fixture(scope="session")
def _empty_database(tmp_path_factory):
    schema.prepare(path := tmp_path_factory.mktemp("empty") / "cmo.db")
    return path


@pytest.fixture
def settings(request, tmp_path, _empty_database):
    """Instant unless the test is marked, as in `@pytest.mark.settings(clocks=True)`."""
    changes = {}
    for mark in reversed(list(request.node.iter_markers("settings"))):
        changes.update(mark.kwargs)
    return instant_settings(shutil.copy2(_empty_database, tmp_path / "cmo.db"), **changes)


def schedule_if_near(env, timer, *rest):
    """simcord also fires timers by the real clock, so a turn could time out in a test that ran slowly."""
    if timer.when - env._virtual_time <= env.settle_timeout:
        simcord.Env._schedule_timer(env, timer, *rest)


@pytest.fixture
def _quiet_days():
    with speed.quiet_days():
        yield


@pytest.fixture
def _timekeeping(request, monkeypatch):
    """Lockstep never waits for a thread or a timer. A test marked `threads` has SQLite's real ones."""
    if request.node.get_closest_marker("threads"):
        monkeypatch.setattr(PatientEnv, "_schedule_timer", schedule_if_near)
        yield
    else:
        with lockstep(drawing=True):
            yield


@pytest.fixture
async def _running(settings, _timekeeping):
    async with simulated(settings, seed=1) as running:
        yield running


@pytest.fixture
def env(_running):
    """With this among a test's fixtures, simcord gives the test's own code the simulated clock."""
    return _running.env


@pytest.fixture
def world(_running, env):
    return _running
