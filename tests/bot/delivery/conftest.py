from tests.bot.faults.conftest import _running, watch, wire  # noqa: F401
