# SPDX-License-Identifier: GPL-3.0-or-later
"""The six steps of the sidebar, the Detail slider and tooltips."""

import shutil

from harness import App, main, sample, scratch, wait


def test_tooltip():
    with App(sample("heat.paje")) as app:
        app.describe("Chart", r"State distribution\. 32 producers")
        tip = app.tooltip("Chart", 0.35, 0.7, "computing")
        assert "Share" in tip and "Loss" in tip, tip
        app.tooltip("Chart", 0.1, 0.2, "PMPI_Bcast")


def test_operators():
    with App(sample("heat.paje")) as app:
        app.describe("Chart", "PushPop")
        app.describe("Types", "MPI_STATE")
        for view in "No aggregation", "Dominant state", "Space-time map", "State distribution":
            app.choose("Space Aggregation Operator", view)
            app.describe("Chart", f"^{view}")

        # State Sum has no distribution, and offers the idle states that it needs.
        app.choose("Time Aggregation Operator", "State Sum")
        app.describe("Chart", r"^No aggregation.*State Sum\.")
        app.press("Mark as Idle")
        app.describe("Idle States", "PMPI_Barrier")
        app.describe("Chart", "idle")

        app.choose("Time Aggregation Operator", "State Sum Type")
        app.describe("Chart", r"^State distribution.*State Sum Type\.")
        app.tick("Idle States", "PMPI_Recv")
        app.describe("Chart", "idle: (?!.*PMPI_Recv)")


def test_producers():
    with App(sample("heat.paje")) as app:
        app.describe("Chart", "32 producers")
        app.click(app.find("node-1", "check box", "Event Producers"))
        app.describe("Chart", "28 producers")
        app.press("Remove Producers", "Time Aggregation")
        app.find("Nothing to Show")

        app.click("Search Producers")
        app.type("rank-2?")
        app.find("rank-25", "check box", "Event Producers")
        app.gone("rank-2", "Event Producers")
        app.press("Add Producers", "Time Aggregation")
        app.describe("Chart", "10 producers")
        app.press("Add All", "Time Aggregation")
        app.describe("Chart", "32 producers")


def test_bounds_slices_and_detail():
    with App(sample("heat.paje")) as app:
        app.describe("Chart", "100 slices")
        app.enter("Start", "2,5")
        app.enter("End", "8")
        app.enter("Time Slices", "40")
        app.describe("Chart", r"2\.50* to 8(\.0+)?\ss\. 40 slices")

        app.enter("End", "1")
        app.describe("End", "after the start")
        app.enter("End", "soon")
        app.describe("End", "as a number")

        app.click("Detail", x=0.5)
        app.keys("Home")
        app.describe("Chart", r"\b1 part\b")
        app.keys("End")
        app.describe("Chart", "100% of the information")


def test_trace_and_refresh():
    first = scratch("first.paje")
    shutil.copy(sample("first-steps.paje"), first)
    with App(first) as app:
        app.describe("Chart", " 3 producers")
        shutil.copy(sample("heat.paje"), first.replace("first.paje", "second.paje"))
        shutil.copy(sample("master-before.paje"), first)
        app.click("Refresh")
        app.describe("Chart", "13 producers")

        app.choose("Trace", "second.paje")
        app.describe("Chart", "32 producers")
        wait(lambda: "second.paje" in app.title(), "the name in the title")
        app.choose("Trace", "first.paje")
        app.describe("Chart", "13 producers")
        app.keys("ctrl+w")
        app.describe("Chart", "32 producers")


main(globals())
