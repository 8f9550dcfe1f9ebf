"""A page's modules, joined into one script."""

from graphlib import CycleError

import pytest

from parlor.pages.bundle import bundle

pytest_plugins = ["tests.browser"]

MODULES = {
    "main.js": """import { next, name as other } from "./count.js";
import {
  twice,
} from "./sum-up.js";
const name = "main";
export const result = [name, other, await twice(), next()];""",
    "sum-up.js": """import { next } from "./count.js";
const name = "sum-up";
export async function twice() { return [name, next(), next()]; } // The last line has no end.""",
    "count.js": """let count = 0;
export const name = "count";
export function next() { return ++count; }""",
}


@pytest.mark.browser
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_each_module_runs_once_and_keeps_its_own_names(new_page, line_end):
    script = bundle("main.js", {name: text.replace("\n", line_end) for name, text in MODULES.items()})
    run = "async (text) => (await import(`data:text/javascript,${encodeURIComponent(text)}`)).result"
    assert new_page().evaluate(run, script) == ["main", "count", ["sum-up", 1, 2], 3]


@pytest.mark.parametrize(
    "line",
    ["export let count = 0;", "export default 1;", "export { next };", 'import * as all from "./main.js";'],
)
def test_a_form_that_would_change_its_meaning_is_refused_by_name(line):
    with pytest.raises(ValueError, match=r"count\.js cannot be bundled") as refused:
        bundle("main.js", MODULES | {"count.js": line})
    assert line in str(refused.value)


def test_modules_that_import_each_other_are_refused():
    with pytest.raises(CycleError):
        bundle("main.js", MODULES | {"count.js": 'import { twice } from "./sum-up.js";'})
