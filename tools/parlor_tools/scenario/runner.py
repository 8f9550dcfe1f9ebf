"""Plays a scenario's steps, up to the first that does not go as it expects."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from parlor.games import Part
from parlor_tools.admin.grid import grid_of
from parlor_tools.admin.terminal import clipped
from parlor_tools.local import LocalStack
from parlor_tools.local.console import shown
from parlor_tools.scenario.models import Standing, Step
from parlor_tools.scenario.reader import ScenarioFile
from parlor_tools.scenario.simulation import Difference, Simulation
from parlor_tools.scenario.values import is_part, side_by_side, typed
from parlor_tools.serving import Response

_REPLY_CHARACTERS = 400


@dataclass(frozen=True)
class Miss:
    line: int
    summary: str
    details: list[str]


def play(stack: LocalStack, file: ScenarioFile) -> Miss | None:
    simulation = Simulation(stack, file.scenario)
    with simulation.running():
        return simulation.scheduler.run(lambda: _first_miss(simulation, file))


def _first_miss(simulation: Simulation, file: ScenarioFile) -> Miss | None:
    for index, step in enumerate(file.scenario.steps):
        replies = []
        try:
            replies = simulation.take(step)
            checks = [*_of_replies(step, replies), *_of_world(step, simulation)]
            differences = [each for each in checks if not is_part(each.expected, each.got)]
        except Difference as impossible:
            differences = [impossible]
        if differences:
            return Miss(
                file.line_of("steps", index, "expect", differences[0].key),
                f"Step {index + 1} missed its {' and '.join(dict.fromkeys(d.key for d in differences))}.",
                list(_details(differences, replies, simulation)),
            )
    return None


def _of_replies(step: Step, replies: list[Response]) -> Iterator[Difference]:
    """What the step expects, each beside what came. The two may be alike."""
    expect = step.expect
    if step.together:
        expected = sorted(expect.codes or ["200"] * len(replies))
        yield Difference("codes", typed(expected), typed(sorted(_codes(replies, expected))))
    elif replies:
        status, body = replies[0].status, replies[0].json()
        if expect.status or expect.code is None:
            yield Difference("status", expect.status or 200, status)
        if expect.code is not None:
            yield Difference("code", expect.code, body.get("code"))
        if expect.reply is not None:
            yield Difference("reply", expect.reply, body)


def _codes(replies: list[Response], expected: list[str]) -> Iterator[str]:
    """Each reply by its code, or by its status where that is all that is left to expect of it."""
    left = Counter(expected)
    for reply in replies:
        code, status = reply.json().get("code") if reply.status != 200 else None, str(reply.status)
        word = code if code and (left[code] > 0 or left[status] <= 0) else status
        left[word] -= 1
        yield word


def _of_world(step: Step, simulation: Simulation) -> Iterator[Difference]:
    wanted = step.expect.model_dump(exclude_unset=True, exclude={"status", "code", "codes", "reply"})
    for toast in wanted.pop("toast", ()):
        yield _toast(toast, simulation)
    for key, expected in wanted.items():
        got: object
        match key:
            case "text":
                got = simulation.label(Part.STATUS)
            case "labels":
                got = {name: simulation.label(name) for name in expected}
            case "grid":
                expected, got = _unspaced(expected), _unspaced(_grid(simulation))
            case "assets":
                got = {name: len(simulation.named(name)) for name in expected}
            case "analytics":
                expected, got = sorted(expected), sorted(each.name for each in simulation.world.analytics)
            case "result":
                got = simulation.result(of_this_step=bool(step.requests))
            case "standings":
                got = {name: dict.fromkeys(Standing.keys(), 0) for name in expected} | simulation.standings()
            case _:
                expected = {name: sorted(badges) for name, badges in expected.items()}
                got = {name: [] for name in expected} | simulation.badges()
        yield Difference(key, expected, got)


def _toast(expected: dict[str, str], simulation: Simulation) -> Difference:
    """Beside the toast that fits, or else all that its visitor was shown. A blank text expects none."""
    toasts = [each for each in simulation.toasts() if expected.get("to", each["to"]) == each["to"]]
    if not toasts and expected.get("text") == "":
        toasts = [{"to": expected.get("to", ""), "title": "", "text": ""}]
    toasts = [each for each in toasts if is_part(expected, each)][:1] or toasts
    if expected.keys() == {"text"}:
        return Difference("toast", expected["text"], toasts[0]["text"] if toasts else "")
    return Difference("toast", expected, toasts[0] if len(toasts) == 1 else toasts)


def _details(differences: list[Difference], replies: list[Response], simulation: Simulation) -> Iterator[str]:
    for each in differences:
        expected, got = side_by_side(each.expected, each.got)
        yield f"Expected: {each.key} {shown(expected)}"
        yield f"Got:      {each.key} {shown(got)}"
    for reply in replies:
        yield f"Reply:    {reply.status} {clipped(shown(reply.json()), _REPLY_CHARACTERS)}"
    rows = _grid(simulation)
    yield f"Board:    {shown(simulation.label(Part.STATUS)) if simulation.board() else 'not built'}"
    yield from (f"          {' '.join(row)}".rstrip() for row in rows)


def _grid(simulation: Simulation) -> list[str]:
    board = simulation.board()
    return grid_of(board.match).rows if board else []


def _unspaced(rows: list[str]) -> list[str]:
    return ["".join(row.split()) for row in rows if row.strip()]
