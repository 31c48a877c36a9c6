"""Starts `cmo` by forking a Python that has imported the bot already, which is most of a start's cost.

From there on it is the real command in a process of its own, with its signals, workers and way out.
Run as a program, this is the Python that is forked.
"""

import asyncio
import gc
import json
import os
import pkgutil
import runpy
import socket
import sys
from contextlib import contextmanager
from importlib import import_module
from subprocess import DEVNULL, PIPE, Popen
from types import ModuleType

_LONGEST_REQUEST = 2**17


class Child:
    """As much of asyncio's process as the tests use."""

    def __init__(self, forker, pid, stdout):
        self._forker = forker
        self.pid = pid
        self.stdout = stdout
        self.returncode = None

    async def wait(self):
        while self.returncode is None:
            self.returncode = self._forker.ask({"status of": self.pid})
            await asyncio.sleep(0.005)
        return self.returncode


class Forker:
    def __init__(self, line):
        self._line = line

    def ask(self, request, files=()):
        socket.send_fds(self._line, [json.dumps(request).encode()], files)
        return json.loads(self._line.recv(100))

    async def start(self, command, folder, environment):
        """The command is what would follow `python`: a script, or `-c` and code, and then the arguments."""
        reading, writing = os.pipe()
        request = {"command": list(map(str, command)), "folder": str(folder), "environment": environment}
        pid = self.ask(request, [writing])
        os.close(writing)
        stdout = asyncio.StreamReader()
        await asyncio.get_running_loop().connect_read_pipe(
            lambda: asyncio.StreamReaderProtocol(stdout), os.fdopen(reading, "rb")
        )
        return Child(self, pid, stdout)


@contextmanager
def forker():
    ours, theirs = socket.socketpair()
    command = sys.executable, "-P", __file__, str(theirs.fileno())
    # Python looks at its output only once, and each child's will be a pipe.
    # In the tests' own session, a bot that a test has paused would die if their shell ended.
    with Popen(command, stdin=DEVNULL, stdout=PIPE, pass_fds=[theirs.fileno()], start_new_session=True), ours:
        theirs.close()
        yield Forker(ours)


def _import_the_bot():
    gc.disable()
    cogs = (one.name for one in pkgutil.iter_modules(import_module("cogs").__path__, "cogs."))
    for name in ("bot.cli.app", "bot.process.lifecycle", "bot.process.tuning", *cogs):
        import_module(name)
    for name in ("bot.ui.wordings", "bot.learning.index"):
        import_module(name).load()
    gc.freeze()
    gc.enable()


def _serve(line):
    """Returns when the tests hang up, and in each child when its command ends."""
    while (received := socket.recv_fds(line, _LONGEST_REQUEST, 1))[0]:
        request, files = json.loads(received[0]), received[1]
        if "status of" in request:
            ended, status = os.waitpid(request["status of"], os.WNOHANG)
            answer = os.waitstatus_to_exitcode(status) if ended else None
        elif answer := os.fork():
            os.close(*files)
        else:
            line.close()
            _run(*files, **request)
            return
        line.sendall(json.dumps(answer).encode())


def _run(output, command, folder, environment):
    for stream in (sys.stdout, sys.stderr):
        os.dup2(output, stream.fileno())
    os.close(output)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv = command
    if command[0] == "-c":
        main = sys.modules["__main__"] = ModuleType("__main__")
        exec(sys.argv.pop(1), vars(main))
    else:
        runpy.run_path(command[0], run_name="__main__")


if __name__ == "__main__":
    _import_the_bot()
    _serve(socket.socket(fileno=int(sys.argv[1])))
