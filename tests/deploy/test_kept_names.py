"""A deploy gives a function its new layer before its new code, so each runs with the other release's."""

import ast
import pkgutil

import pytest

from parlor_tools.project import ROOT

# Deployed functions import these. Add to the list, but never rename or remove a name.
KEPT = [
    "parlor.canvas.webhook:click",
    "parlor.canvas.webhook:reset",
    "parlor.canvas.webhook:select_player",
    "parlor.drawer.admin_routes:handler",
    "parlor.drawer.routes:handler",
    "parlor.games.gallery:pictures",
    "parlor.health:handler",
    "parlor.sheets.delivery:handler",
    "parlor.web.booth.routes:handler",
    "parlor.web.site:handler",
    "parlor.web.rooms:handler",
    "parlor.web.websocket:handler",
]


@pytest.mark.parametrize("name", KEPT)
def test_the_layer_has_every_name_that_it_keeps(name):
    assert callable(pkgutil.resolve_name(name))


@pytest.mark.parametrize("code", sorted(ROOT.glob("functions/*/*.py")), ids=lambda path: path.parent.name)
def test_a_function_imports_nothing_else_of_parlor(code):
    imported = {
        f"{node.module}:{alias.name}" if isinstance(node, ast.ImportFrom) else alias.name
        for node in ast.walk(ast.parse(code.read_text(encoding="utf-8")))
        if isinstance(node, ast.Import | ast.ImportFrom)
        for alias in node.names
    }
    assert [name for name in imported if name.startswith("parlor") and name not in KEPT] == []
