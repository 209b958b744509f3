# SPDX-License-Identifier: GPL-3.0-or-later
"""The timeline, the histograms and the matrix, and the ways from one to another."""

from harness import App, main, sample, wait

TIMELINE = "Timeline Chart"


def test_search_and_tooltip():
    with App(sample("first-steps.paje")) as app:
        app.describe("Chart", "3 producers")
        app.keys("t")
        app.describe(TIMELINE, r"Timeline\. 3 producers")
        app.tooltip(TIMELINE, 0.2, 0.08, r"computing.*rank-0.*End\s+978\.885\sms")

        app.keys("ctrl+f")
        app.type("recv")
        app.describe("Find", "^4 matches")
        for key, text in ("Return", "1 of 4"), ("ctrl+g", "2 of 4"), ("ctrl+shift+g", "1 of 4"):
            app.keys(key)
            app.describe("Find", text)
        app.keys("ctrl+l")
        app.describe("Find", r"PMPI_Recv on rank-2, 1\.38")
        app.describe(TIMELINE, "highlighted: recv")
        app.keys("Escape", "Home", "Right")
        app.describe("Find", "^$")


def test_from_a_part_and_back():
    with App(sample("heat.paje")) as app:
        app.describe("Chart", "32 producers")
        app.click("Chart", 0.6, 0.6)
        app.keys("t")
        app.describe(TIMELINE, r"5\.0\d+ to 6\.[78]\d+")
        app.keys("t")
        app.describe("Chart", r"5\.0\d+ to 6\.[78]\d+")


def test_tree_by_keyboard():
    with App(sample("heat.paje"), "--view", "timeline") as app:
        app.describe(TIMELINE, "32 producers")
        app.keys("alt+2", "Home")
        app.describe(TIMELINE, r"^node-0.*Expanded")
        app.keys("space")
        app.describe(TIMELINE, r"^node-0.*Collapsed")
        app.keys("Right")
        app.describe(TIMELINE, r"^node-0.*4 producers.*%")


def test_ruler():
    with App(sample("first-steps.paje"), "--view", "timeline") as app:
        app.describe(TIMELINE, "3 producers")
        app.keys("alt+2", "r", "Home", "Right", "space", "space")
        app.describe("Ruler", r"^978\.885\sms$")
        app.drag(TIMELINE, (0.5, 0.08), (0.7, 0.08))
        app.describe("Ruler", r"^[78]\d\d\sms$")
        assert (app.text("Start"), app.text("End")[:4]) == ("0", "4.03")


def test_bins_lead_to_instances():
    with App(sample("heat.paje"), "--view", "histogram") as app:
        app.describe("Histograms", "32 producers")
        app.keys("alt+3", "Home", "Down", "Right")
        count = app.describe("Histograms", r"^PMPI_Allreduce\. (\d+) state").group(1)
        app.keys("Return")
        app.describe("Find", rf"^1 of {count}: PMPI_Allreduce")
        app.describe(TIMELINE, "highlighted: PMPI_Allreduce.*at least.*at most")


def test_matrix_folds():
    with App(sample("heat.paje"), "--view", "matrix") as app:
        app.describe("Communication Matrix", "5440 messages")
        app.press("Fold")
        app.keys("alt+4")

        def first_cell():
            app.keys("Home")
            return app.control("Communication Matrix").description.startswith("510 messages")

        wait(first_cell, "the messages within node-0")
        app.keys("Return")
        app.describe("Communication Matrix", "only rank-0 to rank-3")


main(globals())
