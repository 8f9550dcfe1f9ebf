import pytest

from parlor_tools.scenario.reader import Invalid

CLEAN = """board: game=reversi&bot=off
visitors: {Ada: {}, Dev: {admin: true}}
steps:
  - who: Ada
    click: click/3
    expect: {status: 409}
  - {who: Ada, click: click/3}
"""
LAUGHS = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(9))


@pytest.mark.parametrize(
    "typed",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-be"),
        CLEAN.encode("utf-32"),
        (CLEAN + "# é").encode("cp1252"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("  ", "\t").replace(": ", ":\t").replace("\n", "\t\n"),
        CLEAN.replace(" ", "\N{NO-BREAK SPACE}"),
        f"---\n{CLEAN}...\n",
        CLEAN.replace("game=reversi&bot=off", "{game: reversi, bot: off}"),
        CLEAN.replace("game=", "https://parlor.test/api/reset?game="),
        CLEAN.replace("Ada: {}", "Ada: ").replace("true", "Yes").replace("409", '"409"'),
        CLEAN.replace("click/3", "/api/Click/3"),
        CLEAN.replace("- who: Ada", "- who: &ada Ada").replace("{who: Ada, ", "{<<: {who: *ada}, "),
    ],
    ids=range(14),
)
def test_a_file_reads_the_same_however_it_was_typed_or_saved(read, typed):
    assert read(typed).scenario == read(CLEAN).scenario


@pytest.mark.parametrize("name", ["No", "123", "010", "null", "off", "2026-01-01", "ゆき"])
def test_a_name_stays_as_it_was_typed(read, name):
    scenario = read(f"visitors: [{name}]\nsteps: [{{who: {name}, click: reset}}]").scenario
    assert list(scenario.visitors) == [scenario.steps[0].who] == [name]


@pytest.mark.parametrize(
    ("content", "line", "message"),
    [
        ("", 1, "The file is empty. A scenario has these keys: board, visitors,"),
        ("- {wait: 1}", 1, "A scenario must have keys and values. Choose from: board,"),
        ("board: x", 1, "needs at least one step"),
        (
            "\nstep: []",
            2,
            'There is no key "step". Choose from: board, visitors, profile, seed, deal, steps.',
        ),
        (CLEAN.replace("click: click/3\n", "clik: click/3\n"), 5, 'no key "clik". Choose from: who, click,'),
        (CLEAN.replace("status", "staus"), 6, 'no key "staus". Choose from: status, code, toast,'),
        (CLEAN.replace("admin", "Admin"), 2, "Choose from: admin, guest, name."),
        (CLEAN.replace("status: 409", "toast: Sit, then play"), 6, "a comma needs quotes"),
        (CLEAN.replace("409", "conflict"), 6, '"status" must be a whole number.'),
        (CLEAN.replace("409", "4090"), 6, '"status" must be less than or equal to 599.'),
        (CLEAN.replace("status: 409", "assets: {disc: 1}"), 6, 'cannot be "disc". Choose from: reset, board'),
        (CLEAN.replace("{who: Ada", "{who: Eve"), 7, '"who" cannot be "Eve". Choose from: Ada, Dev.'),
        (CLEAN.replace("click/3}", "3}"), 7, '"click" cannot be "3". Choose from: reset,'),
        (CLEAN + "    click: reset", 8, "not valid YAML"),
        (CLEAN.replace("    expect", "    click: reset\n    expect"), 6, '"click" is given twice'),
        (CLEAN + "profile: slow", 8, "Choose from: standard, sparse,"),
        (CLEAN + "  - {click: reset}", 8, 'needs "who"'),
        (CLEAN + "  - {wait: 1, leave: Ada}", 8, "does one thing, and this has wait and leave"),
        (CLEAN + "  - {wait: 1, times: 2}", 8, '"times", which goes with "fail"'),
        (CLEAN + "  - {wait: 1, expect: {status: 200}}", 8, 'only of a "click"'),
        (CLEAN + "  - {wait: nan}", 8, '"wait" must be'),
        (CLEAN + "  - {}", 8, "needs one of: click, drawer, wait,"),
        (CLEAN + "  - {drawer: resign}", 8, 'with "drawer" needs "who"'),
        (CLEAN + "  - {who: Ada, drawer: move}", 8, '"drawer: move" and "move" together'),
        (CLEAN + "  - {who: Ada, drawer: move, move: {row: 1}}", 8, "a JSON object in single quotes"),
        (CLEAN + "  - {who: Ada, click: reset, bot: [x]}", 8, '"bot" must be a whole number.'),
        (CLEAN + "  - reset", 8, "A step must have keys and values. Choose from: who,"),
        (CLEAN + "  - {fail: paint}", 8, "Choose from: any, visitor,"),
        (CLEAN + "  - {fail: drop, with: 200}", 8, '"with" cannot be "200"'),
        (CLEAN + "  - {delete: disc}", 8, "claimedSpace"),
        (CLEAN + "  - {wait: 1\n  - {wait: 2}", 9, "from line 8"),
        (CLEAN + "  - *nothing", 8, "undefined alias"),
        (CLEAN + "---\nsteps: []", 8, "another document"),
        (CLEAN + "# \x1b", 8, "control character"),
        ("steps: &loop [*loop]", 1, "nested too deeply: the limit is 16"),
        ("- " * 5000, None, "nested too deeply: the limit is 16"),
        (LAUGHS, 1, "the limit is 100,000 values"),
        ("#" * 300_000, None, "the limit is 256 KB"),
    ],
    ids=lambda value: "",
)
def test_a_mistake_is_named_with_its_line(read, content, line, message):
    with pytest.raises(Invalid) as raised:
        read(content)
    assert message in str(raised.value)
    assert raised.value.line == line
