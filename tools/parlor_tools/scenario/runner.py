"""Plays a scenario's steps, up to the first that does not go as it expects."""

from collections.abc import Iterator
from dataclasses import dataclass

from parlor_tools.admin.grid import grid_of
from parlor_tools.local import LocalStack
from parlor_tools.local.console import shown
from parlor_tools.scenario.models import Expect
from parlor_tools.scenario.reader import ScenarioFile
from parlor_tools.scenario.simulation import Difference, Simulation
from parlor_tools.serving import Response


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
        try:
            reply = simulation.take(step)
            differences = list(_differences(step.expect, reply, simulation))
        except Difference as impossible:
            reply, differences = None, [impossible]
        if differences:
            return Miss(
                file.line_of("steps", index, "expect", differences[0].key),
                f"Step {index + 1} missed its {' and '.join(each.key for each in differences)}.",
                list(_details(differences, reply, simulation)),
            )
    return None


def _differences(expect: Expect, reply: Response | None, simulation: Simulation) -> Iterator[Difference]:
    world, pairs = simulation.world, list[tuple[str, object, object]]()
    if reply:
        toasts = [toast.text for toast in world.toasts] or [""]
        pairs += [
            ("status", expect.status or (200 if expect.code is None else None), reply.status),
            ("code", expect.code, reply.json().get("code")),
            ("toast", expect.toast, expect.toast if expect.toast in toasts else toasts[0]),
        ]
    pairs.append(("text", expect.text, simulation.status_line()))
    if expect.grid is not None:
        pairs.append(("grid", _unspaced(expect.grid), _unspaced(_grid(simulation))))
    if expect.assets is not None:
        pairs.append(("assets", expect.assets, {name: len(world.named(name)) for name in expect.assets}))
    if expect.analytics is not None:
        pairs.append(("analytics", sorted(expect.analytics), sorted(each.name for each in world.analytics)))
    return (Difference(key, wanted, got) for key, wanted, got in pairs if wanted not in (None, got))


def _details(differences: list[Difference], reply: Response | None, simulation: Simulation) -> Iterator[str]:
    for each in differences:
        yield f"Expected: {each.key} {shown(each.expected)}"
        yield f"Got:      {each.key} {shown(each.got)}"
    if reply:
        yield f"Reply:    {reply.status} {shown(reply.json())}"
    rows = _grid(simulation)
    yield f"Board:    {shown(simulation.status_line()) if simulation.board() else 'not built'}"
    yield from (f"          {' '.join(row)}".rstrip() for row in rows)


def _grid(simulation: Simulation) -> list[str]:
    board = simulation.board()
    return grid_of(board.match).rows if board else []


def _unspaced(rows: list[str]) -> list[str]:
    return ["".join(row.split()) for row in rows if row.strip()]
