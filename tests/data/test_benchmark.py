from benchmarks import standings
from data.audit import audit


async def test_the_benchmark_times_a_sound_database_of_the_size_it_says(tmp_path):
    report = await standings.run(tmp_path, members=8, sizes=[10, 40], repeats=1)
    assert "40 player-rounds" in report
    assert "leaderboard: rating" in report
    assert audit(tmp_path / "cmo.db").faults == []
