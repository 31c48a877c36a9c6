import pytest

PAY = "INSERT INTO transfers (key, kind, source, target, amount, at) SELECT 'odd', 'payout', {}, {}, 1, 0"
WALLET = "(SELECT max(id) FROM accounts WHERE kind = 'wallet' AND server_id = {})"
TABLE = "(SELECT id FROM accounts WHERE kind = 'table' AND owner = 1)"
FAULTS = {
    "but its transfers make": f"UPDATE accounts SET balance = balance + 1 WHERE id = {WALLET.format(1000)}",
    "its accounts add up to 1c": "UPDATE accounts SET balance = balance + 1 WHERE kind = 'mint'",
    "from one server to another": PAY.format(WALLET.format(1000), WALLET.format(1001)),
    "in play, but its account holds": PAY.format(TABLE, WALLET.format(1000)),
    "Table 1 is not open, but its account holds": "UPDATE tables SET closed_at = 1 WHERE id = 1",
    "Table 1 cannot be read": "UPDATE tables SET state = '{}' WHERE id = 1",
    "every card is in exactly one place": (
        "UPDATE tables SET state = json_remove(state, '$.table.round.stock[0]') WHERE id = 1"
    ),
    "its players' stakes make": "DELETE FROM stakes WHERE table_id = 1",
    "refers to a row of servers": "DELETE FROM servers WHERE id = 1000",
    "The trigger transfers_never_change is missing": "DROP TRIGGER transfers_never_change",
    "CHECK constraint failed in accounts": (
        f"PRAGMA ignore_check_constraints = ON; UPDATE accounts SET balance = -1 WHERE id = {TABLE}"
    ),
}


def test_a_sound_database_passes_and_is_left_as_it_was(cmo, database):
    before = database.read_bytes()
    status, (line,) = cmo("audit")
    assert status == 0
    assert line.startswith("No faults")
    assert database.read_bytes() == before


@pytest.mark.parametrize("fault", FAULTS)
def test_each_kind_of_fault_is_caught(cmo, sql, fault):
    sql(FAULTS[fault])
    status, lines = cmo("audit")
    assert status == 1
    assert any(fault in line for line in lines), lines


def test_a_damaged_page_is_caught(cmo, database):
    with database.open("r+b") as file:
        file.seek(-4096 * 8, 2)
        file.write(b"\xff" * 4096)
    status, lines = cmo("audit")
    assert status == 1
    assert "damaged" in lines[0] or "malformed" in lines[0]


@pytest.mark.parametrize(("content", "cause"), [(b"", "is empty"), (b"words " * 50, "not a database")])
def test_a_file_that_is_no_database_is_named(cmo, tmp_path, content, cause):
    (tmp_path / "odd.db").write_bytes(content)
    status, (line,) = cmo("audit", "odd.db")
    assert status == 1
    assert cause in line


def test_a_missing_database_is_not_created(cmo, tmp_path):
    assert cmo("audit", "none.db") == (1, ["There is no database at none.db."])
    assert not list(tmp_path.iterdir())
