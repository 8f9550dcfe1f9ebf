"""A page's modules joined into one script, because each file that a page fetches is a call to Lambda.

A module may `import { a, b as c } from "./name.js"`, and put `export` before a function, a class or a `const`
of one name. Any other form is refused, as is a cycle.
"""

import re
from collections.abc import Mapping
from graphlib import TopologicalSorter

# Games' boards import it too, so it stays a file of its own.
SHARED = "board-kit.js"

_IMPORT = re.compile(r'^import (\{[^}]*\}) from "\./([\w-]+\.js)";', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async function|function|class|const) (\w+))", re.MULTILINE)
_OTHER_FORM = re.compile(r"^(?:import|export)\b.*", re.MULTILINE)


def bundle(entry: str, sources: Mapping[str, str]) -> str:
    """The entry, after each module that it needs. Those run inside functions, so their names stay apart."""
    parts = []
    for name in TopologicalSorter(_imports(entry, sources)).static_order():
        text = _IMPORT.sub(_as_constants, sources[name])
        if name == entry:
            parts.append(text)
        elif name == SHARED:
            parts.append(f'import * as {_variable(name)} from "./{name}";\n')
        else:
            parts.append(_as_function(name, text))
    return "".join(parts)


def _imports(entry: str, sources: Mapping[str, str]) -> dict[str, list[str]]:
    """What the entry imports, and what each of those does in turn."""
    imports: dict[str, list[str]] = {}
    wanted = [entry]
    for name in wanted:
        if other := _OTHER_FORM.search(_EXPORT.sub("", _IMPORT.sub("", sources[name]))):
            raise ValueError(f"{name} cannot be bundled, because of: {other[0]}")
        imports[name] = [imported for _, imported in _IMPORT.findall(sources[name])]
        wanted += [each for each in imports[name] if each not in wanted]
    return imports


def _as_constants(statement: re.Match[str]) -> str:
    return f"const {statement[1].replace(' as ', ': ')} = {_variable(statement[2])};"


def _as_function(name: str, text: str) -> str:
    exported = ", ".join(each for _, each in _EXPORT.findall(text))
    body = _EXPORT.sub(r"\1", text)
    return f"const {_variable(name)} = (() => {{\n{body}\nreturn {{ {exported} }};\n}})();\n"


def _variable(name: str) -> str:
    return "$" + re.sub(r"\W", "_", name)
