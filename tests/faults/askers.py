"""Whose work is being done. A change to a table is saved by a task that every table shares."""

import asyncio
from unittest.mock import patch
from weakref import WeakKeyDictionary

from data.group_commit import GroupCommit

_working_for = WeakKeyDictionary()


def asker():
    task = asyncio.current_task()
    return _working_for.get(task, task)


def followed():
    """While it lasts, `asker` sees through to the task that asked for the change."""
    write = GroupCommit.write

    def noted(group, save, committed):
        task = asyncio.current_task()

        def on_its_behalf(step):
            def taken(given):
                _working_for[asyncio.current_task()] = task
                return step(given)

            return taken

        return write(group, on_its_behalf(save), on_its_behalf(committed))

    return patch.object(GroupCommit, "write", noted)
