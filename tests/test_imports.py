"""Checks for import circles module by module. Import-linter would take a whole folder as one module."""

import grimp
import networkx as nx


def test_no_module_imports_itself_through_others():
    """Imports inside functions and under TYPE_CHECKING count too."""
    found = grimp.build_graph("nolipan", cache_dir=None)
    graph = nx.DiGraph({module: found.find_modules_directly_imported_by(module) for module in found.modules})
    assert graph.has_edge("nolipan.runtime.hub", "nolipan.runtime.live")
    assert [circle for circle in nx.strongly_connected_components(graph) if len(circle) > 1] == []
