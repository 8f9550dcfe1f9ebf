"""The sections that only count, run briefly. Nothing here is timed."""

from itertools import islice

import pytest

from bench import built, cold, report, standings, trips, web
from parlor_tools.project import ROOT


def test_a_move_makes_three_calls_to_dynamodb_and_the_item_stays_its_size(harness):
    calls, *others = trips.storage(harness, games=2)
    assert calls.shown == "3"
    assert all(figure.is_met for figure in others)
    assert others[-1].shown.startswith("2,")


def test_a_win_costs_dynamodb_the_same_after_more_games(harness, monkeypatch):
    monkeypatch.setattr(trips, "_DELAY", 0)
    *_, few, _, many = standings.measure(harness, many=40)
    assert few.shown == many.shown == "7 on 16"


def test_without_chromium_the_calls_are_still_counted_and_the_pages_are_skipped(harness, monkeypatch):
    monkeypatch.setenv("CHROMIUM", "/no/such/browser")
    monkeypatch.setattr(web, "MANY", 20)
    _, *figures, last = web.measure(harness)
    assert {figure.name: figure.shown for figure in figures}["A move"] == "2 (2), 2 (2)"
    assert last.startswith("Skipped the pages. Chromium was not found")


def test_a_report_reads_the_same_after_other_worlds_have_played(harness):
    _, alone, crowded = islice(report.measure(harness, many=300), 3)
    assert alone.shown == crowded.shown
    assert alone.shown.startswith("3, 4, ")


@pytest.mark.built
@pytest.mark.skipif(not built.CAN_RUN, reason=built.SKIPPED)
def test_every_function_has_a_cold_start_to_measure(harness):
    assert set(cold._start_all(harness)) == {app.parent.name for app in ROOT.glob("functions/*/app.py")}
