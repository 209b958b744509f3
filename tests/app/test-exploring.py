# SPDX-License-Identifier: GPL-3.0-or-later
"""Zoom and its history, the legend, statistics, findings and the space-time map."""

from harness import App, clipboard, main, sample, wait, xdotool

WHOLE = r"0\.00 to 9\.85\ss\."


def shown_bounds(app):
    return float(app.text("Start")), float(app.text("End"))


def test_zoom_and_history():
    with App(sample("heat.paje")) as app:
        app.describe("Chart", WHOLE)
        whole = shown_bounds(app)
        app.drag("Chart", (0.4, 0.5), (0.7, 0.5))
        app.keys("Return")
        app.describe("Chart", r"3\.\d+ to [67]\.\d+\ss\. 100 slices")
        first = shown_bounds(app)
        for bound in first:
            slices = bound / whole[1] * 100
            assert abs(slices - round(slices)) < 1e-6, f"{bound} is no edge of a slice"

        app.point("Chart")
        xdotool("click", 4)
        wait(lambda: shown_bounds(app)[0] > first[0], "the wheel zoom in")
        second = shown_bounds(app)
        assert second[1] < first[1]

        for key, bounds in ("alt+Left", first), ("alt+Left", whole), ("alt+Right", first):
            app.keys(key)
            wait(lambda: shown_bounds(app) == bounds, f"the bounds {bounds}")
        app.keys("ctrl+0")
        app.describe("Chart", WHOLE)

        app.click("Chart", 0.6, 0.6, count=2)
        app.describe("Chart", r"5\.0\d+ to 6\.[78]\d+\ss\.")
        app.describe("Overview", WHOLE)


def test_burst_ends_on_the_last_change():
    with App(sample("heat.paje"), "--slices", 600, "--view", "map") as app:
        app.describe("Chart", WHOLE)
        app.click("Time Slices", x=0.2)
        for slices in 900, 50, 800, 700, 30:
            app.keys("ctrl+a", *str(slices), "Return")
        app.keys("alt+1", "ctrl+plus", "ctrl+plus", "ctrl+minus", "ctrl+0", "ctrl+plus")
        app.describe("Chart", r"2\.46 to 7\.39\ss\. 30 slices")
        app.describe("Quality Curves", r"2\.46 to 7\.39\ss\. 30 slices")


def test_curves_and_values():
    with App(sample("heat.paje"), "--parts", 1) as app:
        app.describe("Chart", r"\b1 part\b")
        app.tooltip("Chart", 0.5, 0.7, "computing")
        app.tick("Values", "computing")
        app.tooltip("Chart", 0.5, 0.86, r"^\W*PMPI")

        app.describe("Quality Curves", "32 producers")
        app.click("Quality Curves", 0.6, 0.3)
        parts = int(app.describe("Chart", r"(\d\d+) parts")[1])
        app.keys("Left")
        wait(lambda: int(app.describe("Chart", r"(\d+) parts")[1]) < parts, "fewer parts")


def first_name(app):
    return app.find(r"computing|PMPI_\w+", within="Table of Statistics").name


def test_finding_and_its_statistics():
    with App(sample("heat.paje")) as app:
        panel = "Findings and Statistics"
        finding = app.find(".*rank.?.?20.*23.*", "list item", panel)
        app.click(finding, y=0.6)
        app.describe("Chart", "^Space-time map")
        app.find("Selected: 5.*, 4 producers")

        app.click(app.find("Statistics", "page tab", panel))
        app.find("5.*, 4 producers", within=panel)
        app.press("Copy as CSV", panel)
        assert "computing" in wait(clipboard, "the copied table")
        app.choose("Table", "computing by producer")
        app.find("rank-23", within="Table of Statistics")
        assert app.lookup("rank-24", within="Table of Statistics") is None

        app.choose("Table", "States")
        app.find("PMPI_Send", within="Table of Statistics")
        for first in "PMPI_Allreduce", "computing":
            app.click(app.find("Share", "label", "Table of Statistics"))
            xdotool("sleep", 0.6)  # or else the next click would make a double one
            wait(lambda: first_name(app) == first, f"{first} on top")

        app.click(app.find("Findings", "page tab", panel))
        app.press("Add Result", panel)
        app.describe("Chart", " 4 producers")


def test_map_zooms_in_both_dimensions():
    with App(sample("heat.paje"), "--view", "deviation") as app:
        app.describe("Chart", "^Deviation")
        app.drag("Chart", (0.5, 0.55), (0.8, 0.75))
        app.find(r"Selected: .*, \d producers")
        app.keys("Return")
        app.describe("Chart", r"4\.\d+ to 7\.\d+\ss\.")
        app.keys("ctrl+shift+c")
        wait(lambda: "row" in clipboard(), lambda: f"rows in {clipboard()!r}")
        app.keys("alt+Left")
        app.describe("Chart", WHOLE)
        app.keys("ctrl+shift+c")
        wait(lambda: "row" not in clipboard(), "no rows in the command")


def test_memory_refusal_offers_to_fold():
    with App(sample("heat.paje"), "--view", "map", "--slices", 400, "--memory", 16) as app:
        app.find("Beyond the Memory Budget")
        app.press("Fold the Tree")
        app.describe("Chart", "^Space-time map")
        app.find("The producers below depth 1 .*")


main(globals())
