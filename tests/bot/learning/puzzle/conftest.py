from tests.bot.community.conftest import _days_are_skipped, mod  # noqa: F401
from tests.faults.conftest import _running, wire  # noqa: F401
from tests.faults.instant import watch  # noqa: F401
