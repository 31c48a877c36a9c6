from tests.faults.conftest import _running, watch, wire  # noqa: F401
