import json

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
SIT = "{who: Ada, click: select-player/1}"
RACE = f"{CLEAN}  - together:\n    - {SIT}\n    - {SIT}\n"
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


def test_under_with_only_what_json_would_call_a_number_or_a_boolean_is_one(read):
    typed = "[3, -1.5, true, False, null, on, no, 007, 1:30, 1e999, 2027-01-15, '3', \"true\"]"
    step = read(f"steps: [{{who: Ada, drawer: move, with: {{move: {{a: {typed}}}}}}}]").scenario.steps[0]
    assert json.dumps(step.given["move"]["a"]) == (
        '[3, -1.5, true, false, null, "on", "no", "007", "1:30", "1e999", "2027-01-15", "3", "true"]'
    )


@pytest.mark.parametrize(
    ("content", "line", "message"),
    [
        ("", 1, "The file is empty. A scenario has these keys: board, boards,"),
        ("- {wait: 1}", 1, "A scenario must have keys and values. Choose from: board,"),
        ("board: x", 1, "needs at least one step"),
        (
            "\nstep: []",
            2,
            'There is no key "step". Choose from: board, boards, visitors, profile, seed, deal, steps.',
        ),
        (CLEAN.replace("click: click/3\n", "clik: click/3\n"), 5, 'no key "clik". Choose from: who, click,'),
        (CLEAN.replace("status", "staus"), 6, 'no key "staus". Choose from: status, code, codes,'),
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
        (CLEAN + "  - {wait: 1, expect: {status: 200}}", 8, 'has "status", which goes with "click" or'),
        (CLEAN + "  - {wait: nan}", 8, '"wait" must be'),
        (CLEAN + "  - {}", 8, "needs one of: click, drawer, admin,"),
        (CLEAN + "  - {drawer: resign}", 8, 'with "drawer" needs "who"'),
        (CLEAN + "  - {who: Ada, drawer: jump}", 8, "Choose from: open, view,"),
        (CLEAN + "  - {who: Ada, admin: clear, with: all}", 8, '"with" must be the request\'s fields'),
        (CLEAN + "  - {who: Ada, click: reset, with: {a: 1}}", 8, '"with", which goes with "drawer"'),
        (CLEAN + "  - {who: Ada, drawer: view, with: {a: 1}}", 8, "takes no fields"),
        (CLEAN + "  - {who: Ada, admin: clear, as: east}", 8, 'goes with "admin: add"'),
        (CLEAN + "  - {who: Ada, admin: add, as: board}", 8, 'a board called "board" already'),
        (CLEAN + "  - {wait: 1, at: east}\n  - {who: Ada, admin: add, as: east}", 8, '"at" cannot be "east"'),
        (CLEAN + "boards: [east]", 8, 'takes the place of "board"'),
        ("boards: {}\nsteps: [{wait: 1}]", 1, "at least one name"),
        (f"boards: {[*range(17)]}\nsteps: [{{wait: 1}}]", 1, "at most 16"),
        (CLEAN + f"  - together: [{SIT}]", 8, "from 2 to 40 steps"),
        (RACE + "    - {wait: 1}", 11, '"wait", but only requests can race'),
        (RACE + "    - {who: Ada, click: reset, expect: {status: 200}}", 11, "expect: {codes:"),
        (RACE + "    - {who: Eve, click: reset}", 11, '"who" cannot be "Eve"'),
        (RACE + "    - {who: Ada, clik: reset}", 11, 'no key "clik". Choose from: who,'),
        (RACE + "    expect: {codes: [200]}", 11, 'one of "codes" for each of its 2 steps'),
        (RACE + "    expect: {code: seat_taken}", 11, 'has "code", which goes with "click"'),
        (CLEAN.replace("status: 409", "codes: [200]"), 6, 'goes with "together"'),
        (CLEAN.replace("status: 409", "result: {winner: Eve}"), 6, "Choose from: Ada, Dev, bot, none."),
        (CLEAN.replace("status: 409", "result: {ending: forfeit}"), 6, "rules, resigned, abandoned"),
        (CLEAN.replace("status: 409", "result: {loser: Ada}"), 6, "Choose from: winner, ending."),
        (CLEAN.replace("status: 409", "result: {}"), 6, "needs one of: winner, ending"),
        (CLEAN.replace("status: 409", "standings: {Ada: {won: 1}}"), 6, "Choose from: wins, losses"),
        (CLEAN.replace("status: 409", "standings: {Eve: {wins: 0}}"), 6, '"standings" cannot be "Eve"'),
        (CLEAN.replace("status: 409", "badges: {Eve: []}"), 6, '"badges" cannot be "Eve"'),
        (CLEAN.replace("status: 409", "badges: {Ada: [Hero]}"), 6, "Choose from: First Win,"),
        (CLEAN.replace("status: 409", "labels: {help: ''}"), 6, "helpText"),
        (CLEAN.replace("status: 409", "labels: {}"), 6, "at least one name"),
        (CLEAN.replace("status: 409", "toast: {to: Eve, text: ''}"), 6, '"to" cannot be "Eve"'),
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
