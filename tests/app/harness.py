# SPDX-License-Identifier: GPL-3.0-or-later
"""Drives the window as a person would: AT-SPI to read it, xdotool to use it.

It runs inside tests/app/session, which gives it a display and a bus of its own. Nothing here
sleeps for a fixed time: each step waits for what it expects to see.
"""

import os
import re
import subprocess
import sys
import tempfile
import time
import traceback

import pyatspi
from gi.repository import GLib

PATIENCE = 60


def wait(condition, what, patience=PATIENCE):
    """Returns the first true result of condition()."""
    deadline = time.monotonic() + patience
    while True:
        while GLib.MainContext.default().iteration(False):
            pass
        try:
            result = condition()
        except GLib.Error:  # a widget went away while it was being read
            result = None
        if result:
            return result
        if time.monotonic() > deadline:
            raise TimeoutError(f"never saw {what() if callable(what) else what}")
        time.sleep(0.03)


def xdotool(*arguments):
    command = ["xdotool", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout.strip()


def walk(node):
    yield node
    for index in range(node.childCount):
        child = node.getChildAtIndex(index)
        if child is not None and child.getState().contains(pyatspi.STATE_VISIBLE):
            yield from walk(child)


def has_state(node, state):
    node.clearCache()
    return node.getState().contains(state)


class App:
    """A running margay. Leaving the `with` block quits it, and fails if it complained."""

    def __init__(self, *arguments, env=None, program=None):
        self.log = tempfile.TemporaryFile("w+")
        self.command = [program or os.environ["MARGAY"]]
        self.env = {**os.environ, **(env or {})}
        self.known = {}
        xdotool("mousemove", 0, 0)
        self.process = subprocess.Popen(
            [*self.command, *map(str, arguments)], env=self.env, stderr=self.log
        )
        try:
            self.root = wait(self._find_root, "the application")
            self.root.setCacheMask(0)
            self.window = wait(self._find_window, "the window")
        except TimeoutError:
            self.process.kill()
            raise
        self.focus_window()

    def __enter__(self):
        return self

    def __exit__(self, kind, *_):
        if kind is not None:
            self.process.kill()
            self.process.wait()
            print(self.read_log(), file=sys.stderr)
            return
        self.quit()

    def _find_root(self):
        assert self.process.poll() is None, self.read_log()
        desktop = pyatspi.Registry.getDesktop(0)
        desktop.clearCache()
        for app in desktop:
            if app is not None and app.get_process_id() == self.process.pid and app.childCount:
                return app
        return None

    def _find_window(self, title="."):
        found = xdotool("search", "--all", "--onlyvisible", "--pid", self.process.pid, "--name", title)
        return found.split()[-1] if found else None

    def read_log(self):
        self.log.seek(0)
        return self.log.read()

    def quit(self):
        if self.process.poll() is None:
            self.activate("quit")
        status = self.process.wait(PATIENCE)
        log = self.read_log()
        assert status == 0, f"exit status {status}\n{log}"
        assert not re.search("CRITICAL|(Margay|Gtk|Adwaita|GObject)-WARNING|runtime error", log), log

    def activate(self, action):
        app_id = os.environ["MARGAY_APP_ID"]
        subprocess.run(["gapplication", "action", app_id, action], check=False)

    def focus_window(self, title=None):
        """With no window manager, a new window gets the keyboard only when it is given it."""
        window = wait(lambda: self._find_window(title), title) if title else self.window
        xdotool("windowfocus", "--sync", window)
        return window

    def lookup(self, pattern, role=None, within=None):
        """The first visible widget whose whole name matches. Labels come last, since they share
        their names with the controls that they stand beside."""
        label = None
        for node in walk(within or self.root):
            if re.fullmatch(pattern, node.name or "", re.S):
                kind = node.getRoleName()
                if kind == role or (role is None and kind != "label"):
                    return node
                if role is None and label is None:
                    label = node
        return label

    def find(self, pattern, role=None, within=None):
        return wait(lambda: self.lookup(pattern, role, within), repr(pattern))

    def control(self, name, role=None):
        """Like find(), for a widget that lasts as long as the window."""
        if name not in self.known:
            self.known[name] = self.find(re.escape(name), role)
        return self.known[name]

    def gone(self, pattern):
        wait(lambda: self.lookup(pattern) is None, f"the end of {pattern!r}")

    def describe(self, name, pattern):
        """Waits until a control's description matches, and returns the match."""
        node = self.control(name)
        return wait(
            lambda: re.search(pattern, node.description or "", re.S),
            lambda: f"{pattern!r} in {node.description!r}",
        )

    def text(self, name):
        text = self.control(name).queryText()
        return text.getText(0, text.characterCount)

    def point(self, node, x=0.5, y=0.5):
        """Moves the pointer to a fraction of a widget of the main window."""
        if isinstance(node, str):
            node = self.control(node)

        def extents():
            box = node.queryComponent().getExtents(pyatspi.WINDOW_COORDS)
            return box if box.width > 0 else None

        box = wait(extents, f"the place of {node.name!r}")
        left, top = round(box.x + box.width * x), round(box.y + box.height * y)
        xdotool("mousemove", "--window", self.window, left, top)

    def click(self, node, x=0.5, y=0.5, count=1, button=1):
        self.point(node, x, y)
        xdotool("click", "--repeat", count, "--delay", 30, button)

    def drag(self, node, start, end):
        self.point(node, *start)
        xdotool("mousedown", 1)
        self.point(node, (start[0] + end[0]) / 2, (start[1] + end[1]) / 2)
        self.point(node, *end)
        xdotool("mouseup", 1)

    def press(self, pattern, within=None):
        """Presses a button wherever it is, popovers included."""

        def button():
            for node in walk(within or self.root):
                if re.fullmatch(pattern, node.name or "") and node.getRoleName() != "label":
                    for inner in walk(node):
                        if "button" in inner.getRoleName() and has_state(inner, pyatspi.STATE_SENSITIVE):
                            if "Action" in inner.get_interfaces() and inner.queryAction().nActions:
                                return inner
            return None

        wait(button, f"a button {pattern!r}").queryAction().doAction(0)

    def keys(self, *keys):
        xdotool("key", *keys)

    def type(self, text):
        xdotool("type", "--delay", 2, "--", text)

    def enter(self, name, text):
        self.click(name, x=0.2)
        self.keys("ctrl+a")
        self.type(text)
        self.keys("Return")

    def tab_to(self, name, limit=80):
        node = self.control(name)
        for _ in range(limit):
            if any(has_state(inner, pyatspi.STATE_FOCUSED) for inner in walk(node)):
                return
            before = self.focused()
            self.keys("Tab")
            wait(lambda: self.focused() != before, "the focus move")
        raise AssertionError(f"Tab never reaches {name!r}")

    def focused(self):
        return [node for node in walk(self.root) if has_state(node, pyatspi.STATE_FOCUSED)][-1:]

    def tooltip(self, node, x, y, pattern):
        """Hovers until a tooltip shows text that matches, and returns all of its text."""

        def read():
            for tip in walk(self.root):
                if tip.name == "Chart tooltip":
                    text = "\n".join(n.name for n in walk(tip) if n.getRoleName() == "label")
                    return text if re.search(pattern, text, re.S) else None
            return None

        self.point(node, x, y)
        xdotool("mousemove_relative", 1, 0)
        return wait(read, f"a tooltip with {pattern!r}")

    def choose_file(self, title, path):
        dialog = self.focus_window(title)
        self.keys("ctrl+l", "ctrl+a")
        self.type(str(path))
        self.keys("shift+End", "Delete")

        # The dialog ignores Return until it has looked at the folder.
        def accepted():
            if self._find_window(title) == dialog:
                self.keys("Return")
                time.sleep(0.3)
            return self._find_window(title) != dialog

        wait(accepted, f"{title!r} close")
        self.focus_window()

    def screenshot(self, path):
        subprocess.run(["import", "-window", self.window, str(path)], check=True)


def main(scope):
    """Runs the test_ functions of a module, or those named on the command line, as TAP."""
    tests = [f for name, f in scope.items() if name.startswith("test_")]
    tests = [f for f in tests if len(sys.argv) < 2 or f.__name__ in sys.argv]
    print(f"1..{len(tests)}")
    failed = False
    for number, test in enumerate(tests, 1):
        try:
            test()
            print(f"ok {number} {test.__name__}", flush=True)
        except Exception:
            traceback.print_exc()
            print(f"not ok {number} {test.__name__}", flush=True)
            failed = True
    sys.exit(failed)
