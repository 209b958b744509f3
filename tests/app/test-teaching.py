# SPDX-License-Identifier: GPL-3.0-or-later
"""Lessons, and "How Was This Computed?"."""

import pyatspi

from harness import App, has_state, main, sample, scratch, wait

LESSON = "Lesson Steps"


def lesson(name):
    return sample(f"../lessons/{name}.lesson")


def check_click(app, chart, x, y, selected):
    """The click comes through X and the press through the bus, so wait for the first."""
    app.click(chart, x, y)
    app.find(f"Selected: {selected}")
    app.press("Check", LESSON)


def check_choice(app, text):
    choice = app.find(text, within=LESSON)

    def ticked():
        app.click(choice)
        return has_state(choice, pyatspi.STATE_CHECKED)

    wait(ticked, f"a tick on {text!r}")
    app.press("Check", LESSON)


def test_play_from_the_start_page():
    with App() as app:
        app.press("Lesson", app.find("A Slow Host", "list item"))
        app.find(r"When\?", within=LESSON)
        app.describe("Chart", "3 parts")
        app.press("Check", LESSON)
        app.find("First click or drag in the chart.", within=LESSON)

        check_click(app, "Chart", 0.2, 0.5, "0.00 to .*")
        app.find("Click the part whose mix.*", within=LESSON)
        check_click(app, "Chart", 0.5, 0.5, "2.01 to .*")
        app.find("From 2.0 to 3.2 s.*", within=LESSON)

        app.press("Next", LESSON)
        app.describe("Chart", "Space-time map")
        check_click(app, "Chart", 0.53, 0.1, ".*4 producers")
        app.find("The right time, but not the right producers.", within=LESSON)
        app.press("Show Answer", LESSON)
        app.find(r"Selected: 2\.00 to 3\.20\ss, 4 producers")

        for answer in ("Each stretch stays the same", "About 0.7 s"):
            app.press("Next", LESSON)
            assert app.lookup(".*rank-8 to rank-11.*", "list item") is None
            check_choice(app, answer)
            app.find("That is right.", within=LESSON)
        app.find(".*rank-8 to rank-11.*", "list item")

        app.press("Back", LESSON)
        app.find("The other ranks are as fast as ever.*", within=LESSON)
        app.press("Leave the Lesson", LESSON)
        app.gone(LESSON)


def test_click_a_state():
    with App(lesson("first-steps")) as app:
        app.describe("Timeline Chart", "3 producers")
        check_click(app, "Timeline Chart", 0.6, 0.34, "1.38 to .*")
        app.find("That is right.", within=LESSON)


def test_own_lesson():
    head = "[Margay Lesson]\nVersion=1\nName=<b>Mine\nSample=phases.paje\n[Step]\nTitle=A & B\n"
    with App(scratch("mine.lesson", head + "Parts=2\n")) as app:
        app.find("<b>Mine", within=LESSON)
        app.describe("Chart", "2 parts")
    with App(scratch("mine.lesson", head + "View=mop\n")) as app:
        app.find(".*mine.lesson:5: There is no view “mop”.*")


def test_arithmetic():
    sheet = "Arithmetic of the Part"
    with App(sample("slow-host.paje"), "--view", "map") as app:
        app.describe("Chart", "8 parts")
        app.keys("h")
        app.describe("Microscopic model", "8 parts")
        app.find(".*24 × 2 × 100.*", within=sheet)
        app.click("Microscopic model", 0.56, 0.36)
        app.find(r"node-2, 2\.01 to 3\.23\ss", within=sheet)
        app.find("n − 1 = 92 − 1 = 91", within=sheet)
        app.find("6 parts would become one.*", within=sheet)
        app.press("Back to the Aggregates")
        app.describe("Chart", "Space-time map")


main(globals())
