"""What import-linter cannot say: it looks for circles between packages, and this between modules."""

from graphlib import TopologicalSorter

import grimp


def test_no_module_imports_itself_in_a_circle_even_for_type_checking():
    graph = grimp.build_graph("bot", "cogs", "data", "engine", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    order = list(TopologicalSorter(imports).static_order())
    assert order.index("bot.tables.service") < order.index("bot.client")


def test_no_test_imports_a_benchmark():
    graph = grimp.build_graph("tests", "benchmarks", cache_dir=None)
    assert not graph.chain_exists("tests", "benchmarks", as_packages=True)
    assert graph.chain_exists("benchmarks", "tests", as_packages=True)
