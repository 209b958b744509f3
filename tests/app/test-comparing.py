# SPDX-License-Identifier: GPL-3.0-or-later
"""The comparison window."""

import os
import subprocess

from harness import App, has_focus, main, sample, scratch, wait

BEFORE = sample("master-before.paje")
AFTER = sample("master-after.paje")
SHEET = "Differences"


def swap(app):
    app.keys("F10")
    app.find(".*", "menu item")
    wait(lambda: has_focus(app.control("Main Menu")), "the focus in the menu")
    app.keys("Return")


def test_linked_zoom():
    with App("--compare", BEFORE, AFTER) as app:
        app.find(".*60% shorter.", within=SHEET)
        app.describe("First run", "7.61")
        app.keys("ctrl+plus")
        app.describe("First run", r"1\.90 to 5\.71")
        app.describe("Second run", r"1\.90 to")

        # Current GTK names a drop-down after its choice.
        scale = app.find(".*", "combo box")
        app.click(scale)
        wait(lambda: has_focus(app.find(".*", "list", scale)), "the open list")
        app.keys("Down", "Return")
        app.describe("Second run", r"0\.77 to 2\.31")
        app.keys("ctrl+0")
        app.describe("Second run", r"0\.00 to 3\.08")

        app.choose("View of both runs", "Space-time map")
        app.describe("First run", "Space-time map")
        app.describe("Second run", "Space-time map")

        picture = scratch("both.svg")
        app.keys("ctrl+e")
        app.choose_file("Export To", picture)
        wait(lambda: os.path.exists(picture), "the picture")

        swap(app)
        app.find(".*147% longer.", within=SHEET)
        app.find("First run: master-after.paje")


def test_open_traces_and_unmatched():
    with App(sample("first-steps.paje"), AFTER) as app:
        app.describe("Chart", "13 producers")
        app.keys("ctrl+k")
        app.focus_window("^Compare With$")
        app.tab_to(app.find("first-steps.paje.*", "list item", app.root[1]))
        app.keys("Return")
        app.focus_window("^Comparison$")
        app.find("Producers Only in the First Run", within=SHEET)
        app.find("rank-3, rank-4, .*rank-12", within=SHEET)
        app.find("Values Only in the Second Run", within=SHEET)
        app.keys("ctrl+w")
        wait(lambda: app.root.childCount == 1, "the comparison close")


def test_itself():
    with App("--compare", AFTER, AFTER) as app:
        app.find("They show no difference.", within=SHEET)


def test_saved_analysis():
    saved = scratch("after.margay")
    options = ["--operator", "event-count", "--start", "1", "-o", saved]
    subprocess.run([os.environ["MARGAY_CLI"], "save", AFTER, *options], check=True)
    with App(BEFORE) as app:
        app.describe("Chart", "13 producers")
        app.keys("ctrl+k")
        app.choose_file("Compare With", saved)
        app.find(".*60% shorter.", within=SHEET)
        app.describe("Second run", "State Sum Type")


def test_missing_run():
    with App("--compare", AFTER, scratch("gone.paje")) as app:
        app.find("Could Not Open the Trace")
        app.press("Locate Trace…")
        app.choose_file("Locate Trace", BEFORE)
        app.find(".*147% longer.", within=SHEET)


main(globals())
