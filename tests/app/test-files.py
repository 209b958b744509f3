# SPDX-License-Identifier: GPL-3.0-or-later
"""Opening, saving and exporting, and what happens when a file is not as it should be."""

import os
import shlex
import shutil
import subprocess
import sys

from harness import App, clipboard, main, sample, scratch, wait, xdotool


def copy_sample(name):
    return shutil.copy(sample("heat.paje"), scratch(name))


def test_save_and_reopen():
    trace = copy_sample("run <1> & co.paje")
    saved = os.path.join(os.path.dirname(trace), "run.margay")
    with App(trace, "--view", "map", "--idle", "PMPI_Bcast", "--producers", "node-[45]") as app:
        app.describe("Chart", "8 producers")
        app.keys("ctrl+plus")
        app.describe("Chart", r"2\.46 to")
        app.keys("alt+1", "plus")
        app.keys("ctrl+s")
        app.choose_file("Save Analysis", saved)
        wait(lambda: os.path.exists(saved), "the saved analysis")
        picture = app.describe("Chart", ".+")[0]

    with App(saved) as app:
        assert app.describe("Chart", ".+")[0] == picture

    moved = shutil.move(trace, scratch("moved.paje"))
    with App(saved) as app:
        app.find("The Trace Has Moved or Changed")
        app.press("Locate Trace…")
        app.choose_file("Locate Trace", moved)
        assert app.describe("Chart", ".+")[0] == picture


def test_export_and_command():
    trace = copy_sample("run.paje")
    with App(trace, "--parts", 4) as app:
        app.describe("Chart", "4 parts")
        picture = scratch("picture.svg")
        app.keys("ctrl+e")
        app.focus_window("^Export$")
        app.press("Export…", app.frame("^Export$"))
        app.choose_file("Export To", picture)
        wait(lambda: os.path.exists(picture), "the picture")
        with open(picture, encoding="utf-8") as file:
            assert "<svg" in file.read()

        app.keys("ctrl+shift+c")
        words = shlex.split(wait(lambda: "margay-cli" in clipboard() and clipboard(), "a command"))
        subprocess.run([os.environ["MARGAY_CLI"], *words[1:]], cwd=os.path.dirname(trace), check=True)
        assert "--parts" in words and os.path.exists(trace.replace(".paje", ".png"))


def test_producer_set():
    saved = scratch("set.json")
    with App(sample("heat.paje"), "--producers", "node-5") as app:
        app.describe("Chart", " 4 producers")
        app.menu("Producer Sets", "s")
        app.choose_file("Save Producer Set", saved)
        wait(lambda: os.path.exists(saved), "the saved set")

        app.press("Add All", "Time Aggregation")
        app.describe("Chart", "32 producers")
        for path, count in (saved, 4), (scratch("names.txt", "rank-1\r\nrank-2\r\n"), 6):
            app.menu("Producer Sets", "a")
            app.choose_file("Add Result", path)
            app.describe("Chart", f" {count} producers")


def test_missing_sibling_asks_for_folder():
    prv = "#Paraver (01/01/2020 at 10:00):100_ns:1(1):1:1(1:1)\n1:1:1:1:1:0:100:1\n"
    whole = scratch("run.prv", prv)
    for suffix, text in (".pcf", "STATES\n1 Knitting\n"), (".row", "LEVEL THREAD SIZE 1\nmain\n"):
        with open(whole.replace(".prv", suffix), "w", encoding="utf-8") as file:
            file.write(text)
    with App(scratch("run.prv", prv)) as app:
        app.press("Choose Folder…")
        app.choose_file("Choose the Trace", os.path.dirname(whole))
        app.tooltip("Chart", 0.5, 0.5, "Knitting")


def test_state_outlives_the_program():
    env = {"GSETTINGS_BACKEND": "keyfile"}
    with App(copy_sample("earlier.paje"), "--parts", 1, env=env) as app:
        app.describe("Chart", "32 producers")
        app.click("Chart", 0.5, 0.7, button=3)
        app.find(".*", "menu item")
        app.keys("c")
        app.focus_window("^computing$")
        app.press("Select", app.frame("^computing$"))
        wait(lambda: app.root.childCount == 1, "the dialog close")
        app.focus_window()
        app.keys("ctrl+F9")
        app.gone("Findings and Statistics")

    with App(env=env) as app:
        app.click(app.find(r"earlier\.paje.*", "list item"))
        app.describe("Chart", "32 producers")
        assert app.lookup("Findings and Statistics") is None
        app.keys("ctrl+shift+c")
        wait(lambda: "computing=#" in clipboard(), "the remembered colour")


def test_saved_model():
    model = scratch("run.margay-model")
    subprocess.run([os.environ["MARGAY_CLI"], "model", sample("heat.paje"), "-o", model], check=True)
    with App(model) as app:
        app.describe("Chart", "32 producers")
        app.find("32 producers, saved model")
        app.click(app.find("node-1", "check box", "Event Producers"))
        app.describe("Chart", "28 producers")


def test_start_page_and_running_instance():
    with App() as app:
        app.find("Heat Solver.*", "list item")
        subprocess.run([*app.command, copy_sample("first.paje"), "--slices", "20"], check=True)
        app.describe("Chart", "20 slices")
        app.keys("ctrl+w")
        app.click(app.find(r"first\.paje.*", "list item"))
        app.describe("Chart", "100 slices")


def test_drop():
    script = os.path.join(os.path.dirname(__file__), "drag-source.py")
    command = [sys.executable, script, copy_sample("dropped here.paje")]
    with App() as app, subprocess.Popen(command) as source:

        def drop():
            xdotool("mousemove", 1450, 50, "mousedown", 1)
            for x in 1430, 1400, 1200, 1000, 990:
                xdotool("sleep", 0.2, "mousemove", x, 300 if x < 1400 else 50)
            xdotool("sleep", 0.2, "mouseup", 1, "sleep", 0.5)
            return "dropped here.paje" in app.title()

        try:
            window = wait(lambda: xdotool("search", "--onlyvisible", "--name", "Drag source"), "the source")
            xdotool("windowmove", window, 1400, 0)
            app.gtk_leaks = True
            wait(drop, "the dropped trace")
            app.describe("Chart", "32 producers")
        finally:
            source.terminate()


def test_failures_and_repairs():
    with open(sample("first-steps.paje"), encoding="utf-8") as file:
        cut_short = file.read()[:-70]
    with App(scratch("cut.paje", cut_short), scratch("<b>notes.txt", "no trace\n")) as app:
        app.find("Could Not Open the Trace")
        app.find(".*<b>notes.txt: .*")
        app.press("Close Trace")
        app.describe("Chart", "3 producers")
        app.click(app.find(r"\d+ repairs?"))
        app.find(r".* at line \d+")
        app.keys("Escape")


def test_cancel_and_close_while_reading():
    with open(sample("heat.paje"), "rb") as file:
        start = file.read(20000)
    for cancel in True, False:
        reader, writer = os.pipe()
        os.write(writer, start)
        with App("-", stdin=reader) as app:
            app.find("Progress")
            if cancel:
                app.press("Cancel")
                app.find("Canceled")
            app.keys("ctrl+q")
            app.process.wait(60)
        os.close(reader)
        os.close(writer)


main(globals())
