from graphlib import TopologicalSorter

import grimp


def test_no_modules_below_the_window_import_each_other_in_a_circle():
    """Imports inside functions count too. A circle raises CycleError, which names its modules."""
    graph = grimp.build_graph("searchgrove", cache_dir=None)
    modules = graph.modules - graph.find_descendants("searchgrove.ui")
    imports = {module: graph.find_modules_directly_imported_by(module) for module in modules}
    assert len(list(TopologicalSorter(imports).static_order())) > 100
