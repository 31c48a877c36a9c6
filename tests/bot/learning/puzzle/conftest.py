from tests.bot.community.conftest import _slow_heart, mod  # noqa: F401
from tests.faults.conftest import _running, wire  # noqa: F401
from tests.faults.instant import watch  # noqa: F401
