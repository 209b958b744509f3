# SPDX-License-Identifier: GPL-3.0-or-later
"""Lessons, and "How Was This Computed?"."""

from harness import App, main, sample, scratch

LESSON = "Lesson Steps"


def lesson(name):
    return sample(f"../lessons/{name}.lesson")


def test_play_from_the_start_page():
    with App() as app:
        app.press("Lesson", app.find("A Slow Host", "list item"))
        app.find(r"When\?", within=LESSON)
        app.describe("Chart", "3 parts")
        app.press("Check", LESSON)
        app.find("First click or drag in the chart.", within=LESSON)

        app.click("Chart", 0.2)
        app.press("Check", LESSON)
        app.find("Click the part whose mix.*", within=LESSON)
        app.click("Chart", 0.5)
        app.press("Check", LESSON)
        app.find("From 2.0 to 3.2 s.*", within=LESSON)

        app.press("Next", LESSON)
        app.describe("Chart", "Space-time map")
        app.click("Chart", 0.53, 0.1)
        app.press("Check", LESSON)
        app.find("The right time, but not the right producers.", within=LESSON)
        app.press("Show Answer", LESSON)
        app.find(r"Selected: 2\.00 to 3\.20\ss, 4 producers")

        for answer in ("Each stretch stays the same", "About 0.7 s"):
            app.press("Next", LESSON)
            app.click(app.find(answer, within=LESSON))
            assert app.lookup(".*rank-8 to rank-11.*", within="List of Findings") is None
            app.press("Check", LESSON)
            app.find("That is right.", within=LESSON)
        app.find(".*rank-8 to rank-11.*", within="List of Findings")

        app.press("Back", LESSON)
        app.find("The other ranks are as fast as ever.*", within=LESSON)
        app.press("Leave the Lesson", LESSON)
        app.gone(LESSON)


def test_click_a_state():
    with App(lesson("first-steps")) as app:
        app.describe("Timeline Chart", "3 producers")
        app.click("Timeline Chart", 0.6, 0.34)
        app.press("Check", LESSON)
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
        app.keys("h")
        app.describe("Chart", "Space-time map")


main(globals())
