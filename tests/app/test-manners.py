# SPDX-License-Identifier: GPL-3.0-or-later
"""The keyboard alone, screen readers, styles, a narrow window and the windows around the main one."""

import re
import subprocess

import pyatspi
from harness import App, has_focus, main, sample, scratch, wait, walk, xdotool

CONTROLS = {"push button", "button", "toggle button", "check box", "slider", "spin button", "entry", "text"}


def test_main_job_by_keyboard():
    with App() as app:
        app.keys("ctrl+o")
        app.choose_file("Open Trace", sample("heat.paje"))
        app.describe("Chart", "32 producers")

        for chooser, choice in (
            ("Time Aggregation Operator", "State Sum Type"),
            ("Space Aggregation Operator", "Dominant state"),
        ):
            app.tab_to(chooser)
            app.keys("space")
            app.pick(chooser, choice)

        app.tab_to("Event Producers")
        app.keys("Home", "Right")
        app.find("rank-0", "check box", "Event Producers")
        app.keys("Down")
        wait(lambda: has_focus(app.find("rank-0", "list item", "Event Producers")), "the focus move")
        app.keys("space")
        app.tab_to("End")
        app.keys("ctrl+a", "9", "Return")
        app.tab_to("Time Slices")
        app.keys("ctrl+a", "9", "0", "Return")
        app.describe("Chart", r"^Dominant state\. 31 producers\. 0\.00 to 9\.00\ss\. 90 slices\. State Sum Type\.")

        app.tab_to("Chart")
        app.keys("Right")
        app.describe("Chart", r"Part 1 of .*PMPI_Bcast")
        app.keys("Right")
        app.describe("Chart", r"Part 2 of ")
        app.keys("Return")
        app.describe("Chart", r"^Dominant state\. 31 producers\. 1\.0+ to 2\.")


def test_every_control_has_a_name():
    with App(sample("heat.paje")) as app:
        app.describe("Chart", "32 producers")
        for node in walk(app.root):
            if node.getRoleName() in CONTROLS and not re.match(r"(?!Gtk|Adw|Mg)\S", node.name):
                names = [node.parent.name, node.parent.parent.name]
                assert any(re.match(r"(?!Gtk|Adw|Mg)\S", n) for n in names), names


def width(app, name):
    return app.control(name).queryComponent().getExtents(pyatspi.WINDOW_COORDS).width


def test_narrow_window_and_presentation():
    with App(sample("heat.paje")) as app:
        app.describe("Chart", "32 producers")
        app.resize(1024, 600)
        app.gone("Findings and Statistics")
        app.find("Time Aggregation")
        app.resize(420, 600)
        app.gone("Time Aggregation")
        wait(lambda: 340 < width(app, "Chart") <= 420, "the chart take the whole width")

        app.resize(1360, 840)
        app.find("Findings and Statistics")
        app.keys("F11")
        app.gone("Time Aggregation")
        wait(lambda: width(app, "Chart") > 1300, "the chart fill the window")
        app.keys("Escape")
        app.find("Time Aggregation")


def brightness_beside_chart(app):
    path = scratch("window.png")
    app.screenshot(path)
    box = app.control("Chart").queryComponent().getExtents(pyatspi.WINDOW_COORDS)
    command = ["convert", path, "-crop", f"36x200+{box.x + 16}+{box.y + 100}", "-colorspace", "Gray"]
    return [float(x) for x in subprocess.check_output([*command, "-format", "%[fx:mean] %[fx:maxima]", "info:"]).split()]


def test_dark_high_contrast():
    style = {"ADW_DEBUG_COLOR_SCHEME": "prefer-dark", "ADW_DEBUG_HIGH_CONTRAST": "1"}
    with App(sample("heat.paje"), env=style) as app:
        app.describe("Chart", "32 producers")

        def has_light_labels_on_dark():
            mean, brightest = brightness_beside_chart(app)
            return mean < 0.3 and brightest > 0.7

        wait(has_light_labels_on_dark, "a dark chart")


def top_window():
    return xdotool("search", "--onlyvisible", "--name", ".").split()[-1]


def test_other_windows():
    with App() as app:
        for action, expected in (
            ("preferences", "Memory Budget"),
            ("shortcuts", "Presentation mode"),
            ("about", "Legal"),
            ("help", "Find the culprit"),
        ):
            app.activate(action)
            app.find(f".*{expected}.*", within=app.frame("^(?!Margay$)"))
            wait(lambda: top_window() != app.window, action)
            app.focus_window(".")
            app.keys("Escape")
            wait(lambda: app.root.childCount == 1, f"the window of {action} close")
            wait(lambda: top_window() == app.window, "the main window alone")


main(globals())
