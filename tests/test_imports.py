"""What import-linter cannot say about the packages."""

import re
from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

import grimp

SOURCE = "bot", "cogs", "data", "engine"


def test_no_module_imports_itself_in_a_circle_even_for_type_checking():
    graph = grimp.build_graph(*SOURCE, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    order = list(TopologicalSorter(imports).static_order())
    assert order.index("bot.tables.service") < order.index("bot.client")


def test_no_two_classes_share_a_name():
    files = (file for package in SOURCE for file in (Path(__file__).parents[1] / package).rglob("*.py"))
    names = Counter(
        name for file in files for name in re.findall(r"\nclass ([A-Z]\w*)", file.read_text("utf-8"))
    )
    assert names["Screen"] == 1
    assert [name for name, count in names.items() if count > 1] == []


def test_no_test_imports_a_benchmark():
    graph = grimp.build_graph("tests", "benchmarks", cache_dir=None)
    assert not graph.chain_exists("tests", "benchmarks", as_packages=True)
    assert graph.chain_exists("benchmarks", "tests", as_packages=True)
