# SPDX-License-Identifier: GPL-3.0-or-later
"""Uses the installed Flatpak. flatpak/check runs it, in a session that has the portals."""

import json
import os
import shutil
import subprocess
import time
from pathlib import Path

from harness import App, list_applications, main, wait, xdotool

APP_ID = os.environ["MARGAY_APP_ID"]
HOME = Path.home()
SOURCE = Path(__file__).resolve().parents[2]
CORPUS = Path(os.environ["MARGAY_CORPUS"] or SOURCE.parent / "shared")
OTF2 = CORPUS / "traces/otf2/pipit-ping-pong"


class Sandboxed(App):
    """Process ids mean nothing across the sandbox, so it goes by names."""

    def __init__(self, *arguments):
        super().__init__("run", "--file-forwarding", APP_ID, *arguments, program="flatpak")

    def __exit__(self, kind, *rest):
        if kind is not None:
            subprocess.run(["import", "-window", "root", HOME / "failure.png"], check=False)
            subprocess.run(["flatpak", "kill", APP_ID], check=False)
        super().__exit__(kind, *rest)

    def type_path(self, title, path):
        # The portal's dialog drops keys while its entry slides in, and gives no sign when it is done.
        time.sleep(2)
        self.keys("ctrl+a")
        self.type(path)
        self.keys("shift+End", "Delete")

    def choose_folder(self, title, path):
        # The portal's dialog opens on Recent, from which it accepts no typed folder.
        self.focus_window(title)
        time.sleep(2)
        self.keys("alt+Home")
        time.sleep(2)
        self.choose_file(title, path)

    def _find_root(self):
        assert self.process.poll() is None, self.read_log()
        return next((a for a in list_applications() if a.name == "margay" and a.childCount), None)

    def _find_window(self, title="Margay$"):
        found = xdotool("search", "--onlyvisible", "--name", title)
        return found.split()[-1] if found else None


def put_sample(name):
    return Path(shutil.copy(SOURCE / "data/samples" / name, HOME))


def run_cli(*arguments, permissions=(), **options):
    command = ["flatpak", "run", "--file-forwarding", *permissions, "--command=margay-cli", APP_ID]
    return subprocess.run([*command, *arguments], capture_output=True, check=False, **options)


def count_states(result):
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)["states"]


def test_sandbox_has_no_files_and_no_network():
    assert run_cli("info", put_sample("first-steps.paje")).returncode == 1
    granted = subprocess.check_output(["flatpak", "info", "--show-permissions", APP_ID], text=True)
    assert "network" not in granted and "filesystems" not in granted, granted


def test_command_line():
    trace = put_sample("first-steps.paje")
    info = ["info", "--format", "json"]
    assert count_states(run_cli(*info, "@@", trace, "@@")) == 21
    assert count_states(run_cli(*info, "-", input=trace.read_bytes())) == 21
    result = run_cli("render", trace.name, "-o", "a.png", permissions=[f"--filesystem={HOME}"], cwd=HOME)
    assert result.returncode == 0, result.stderr
    assert (HOME / "a.png").read_bytes().startswith(b"\x89PNG")


def test_sample_from_the_start_page():
    with Sandboxed() as app:
        app.click(app.find("Heat Solver.*", "list item"))
        app.describe("Chart", "32 producers")
        app.tooltip("Chart", 0.35, 0.6, "computing")


def test_double_click():
    with Sandboxed() as app:
        subprocess.run(["gio", "open", put_sample("slow-host.paje")], check=True)
        app.describe("Chart", "24 producers")


def test_recent_file_and_saved_analysis_after_a_restart():
    saved = HOME / "kept.margay"
    with Sandboxed() as app:
        app.keys("ctrl+o")
        app.choose_file("Open Trace", put_sample("imbalance.paje"))
        app.describe("Chart", "16 producers")
        app.enter("Time Slices", "37")
        app.describe("Chart", "37 slices")
        app.keys("ctrl+s")
        app.choose_file("Save Analysis", saved)
        wait(lambda: saved.exists() and saved.stat().st_size > 0, "the saved analysis")

    # As after logging out: the portal remembers only what it has stored.
    subprocess.run(["fusermount3", "-uz", Path(os.environ["XDG_RUNTIME_DIR"]) / "doc"], check=True)
    owner = ["gdbus", "call", "--session", "-d", "org.freedesktop.DBus", "-o", "/", "-m"]
    owner += ["org.freedesktop.DBus.NameHasOwner", "org.freedesktop.portal.Documents"]
    wait(lambda: b"false" in subprocess.check_output(owner), "the document portal end")

    with Sandboxed() as app:
        app.click(app.find(r"imbalance\.paje.*", "list item"))
        app.describe("Chart", "16 producers.*100 slices")
    with Sandboxed("@@", saved, "@@") as app:
        app.describe("Chart", "16 producers.*37 slices")


if OTF2.is_dir():

    def test_anchor_asks_for_its_folder():
        folder = shutil.copytree(OTF2, HOME / "archive", copy_function=shutil.copyfile)
        with Sandboxed("@@", folder / "traces.otf2", "@@") as app:
            app.press("Choose Folder…")
            app.choose_folder("Choose the Trace", folder)
            app.describe("Chart", "2 producers")


main(globals())
