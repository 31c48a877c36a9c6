"""What makes every test quicker, and changes nothing that it checks."""

import gc
import marshal
import os
import shutil
import sys
from contextlib import contextmanager
from copy import deepcopy
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import orjson
from simcord import components, gateway, results
from simcord.http import router

from bot import scheduler
from bot.community.maintenance import retention
from bot.discord_io import slash
from bot.discord_io.internals import describe_commands
from bot.discord_io.languages import CommandTree
from bot.tables import outages
from bot.ui.text import LANGUAGES

_SHARED_MEMORY = Path("/dev/shm")
IN_MEMORY = str(_SHARED_MEMORY) if _SHARED_MEMORY.is_dir() else None
_ROOM_NEEDED = 2**31
_described = {}


def keep_bytecode():
    """Many images turn it off. Each bot would then compile its cogs again, and each process everything."""
    sys.dont_write_bytecode = False
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def keep_files_in_memory():
    """Every commit syncs its file. No test cuts the power, so none can tell that from a disk."""
    if IN_MEMORY and shutil.disk_usage(IN_MEMORY).free > _ROOM_NEEDED:
        os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", IN_MEMORY)


@contextmanager
def kept_for_good():
    """The garbage collector would visit every module and collected test several times a minute."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.set_threshold(20_000, 10, 10)
        gc.enable()


@contextmanager
def commands_described_once():
    """A start goes through every text for each of Discord's locales twice, which is half of its cost."""

    async def describe(tree, translator):
        key = *LANGUAGES, orjson.dumps([command.to_dict(tree) for command in tree.get_commands()])
        if key not in _described:
            _described[key] = await describe_commands(tree, translator)
        tree.described = _described[key]
        return tree.described

    async def sync(tree):
        await tree.client.http.bulk_upsert_global_commands(tree.client.application_id, tree.described)

    with patch.object(slash, "describe_commands", describe), patch.object(CommandTree, "sync", sync):
        yield


@contextmanager
def quiet_days():
    """For skipping days with no restart: a day has hundreds of heartbeats, and every job looks hourly."""
    with patch.object(outages, "HEARTBEAT_SECONDS", 10**8), patch.object(scheduler, "LONGEST_SLEEP", 10**8):
        yield


def daily_sweeps():
    """For waiting out abandoned tables, which takes weeks."""
    return patch.object(retention, "SWEEP_SECONDS", 24 * 3600)


def copy_payloads_quickly():
    components.deepcopy = results.deepcopy = _copy
    router.copy = gateway.copy = SimpleNamespace(deepcopy=_copy)


def _copy(value):
    try:
        return marshal.loads(marshal.dumps(value))
    except ValueError:
        return deepcopy(value)
