# SPDX-License-Identifier: GPL-3.0-or-later
"""Drives the window as a person would: AT-SPI to read it, xdotool to use it.

It runs inside tests/app/session, which gives it a display and a bus of its own. Nothing here
sleeps for a fixed time: each step waits for what it expects to see.
"""

import contextlib
import os
import re
import signal
import subprocess
import sys
import tempfile
import time

import pyatspi
from gi.repository import Gio, GLib

PATIENCE = int(os.environ.get("MARGAY_PATIENCE", 90))
MAX_TAB_STOPS = 80
RIM = 5  # around a window, with no compositor
NOT_CONTROLS = ("label", "list item", "check box", "menu item")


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


def list_applications():
    """With libatspi's cache off. Clearing it instead recurses without end, once a popover has left
    a cycle among the cached children."""
    desktop = pyatspi.Registry.getDesktop(0)
    desktop.setCacheMask(0)
    applications = [app for app in desktop if app is not None]
    for app in applications:
        app.setCacheMask(0)
    return applications


def walk(node):
    yield node
    for index in range(node.childCount):
        child = node.getChildAtIndex(index)
        if child is not None and child.getState().contains(pyatspi.STATE_VISIBLE):
            yield from walk(child)


def has_state(node, state):
    return node.getState().contains(state)


def has_focus(node):
    return any(has_state(inner, pyatspi.STATE_FOCUSED) for inner in walk(node))


def read_text(node):
    text = node.queryText()
    return text.getText(0, text.characterCount)


def sample(name):
    return os.path.join(os.environ["MARGAY_SAMPLES"], name)


def scratch(name, text=None):
    """A path in a new folder of the session's home, where a file is written if there is text."""
    path = os.path.join(tempfile.mkdtemp(dir=os.environ["HOME"]), name)
    if text is not None:
        with open(path, "w", encoding="utf-8") as file:
            file.write(text)
    return path


def clipboard():
    command = ["xclip", "-out", "-selection", "clipboard"]
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout


class App:
    """A running margay. Leaving the `with` block quits it, and fails if it complained."""

    def __init__(self, *arguments, env=None, program=None, stdin=None):
        self.log = tempfile.TemporaryFile("w+")
        self.command = [program or os.environ["MARGAY"]]
        self.env = {**os.environ, **(env or {})}
        self.known = {}
        self.gtk_leaks = False
        xdotool("mousemove", 0, 0)
        self.process = subprocess.Popen(
            [*self.command, *map(str, arguments)], env=self.env, stderr=self.log, stdin=stdin
        )
        try:
            self.root = wait(self._find_root, "the application")
            if self.env["GDK_BACKEND"] == "x11":
                self.window = wait(self._find_window, "the window")
                self.focus_window()
        except TimeoutError:
            self.process.kill()
            raise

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
        for app in list_applications():
            if app.get_process_id() == self.process.pid and app.childCount:
                return app
        return None

    def _find_window(self, title="."):
        found = xdotool("search", "--all", "--onlyvisible", "--pid", self.process.pid, "--name", title)
        return found.split()[-1] if found else None

    def read_log(self):
        self.log.seek(0)
        return self.log.read()

    def _only_libraries_leaked(self, log):
        """GLib drops its first table of quarks when it outgrows it, and GTK's file chooser and
        drops leak. Suppressions cannot name these, since their stacks end in g_malloc()."""
        leaked = re.search(r"SUMMARY: AddressSanitizer: (.*) leaked in (\d+)", log)
        if leaked is None or "ERROR: AddressSanitizer" in log:
            return False
        return self.gtk_leaks or leaked.groups() == ("16384 byte(s)", "1")

    def quit(self):
        if self.process.poll() is None:
            self.activate("quit")
        status = self.process.wait(PATIENCE)
        log = self.read_log()
        assert status == 0 or self._only_libraries_leaked(log), f"exit status {status}\n{log}"
        assert not re.search("CRITICAL|(Margay|Gtk|Adwaita|GObject)-WARNING|runtime error", log), log

    def activate(self, action):
        """Activates one of the application's actions, as the desktop's launcher would."""
        bus = Gio.bus_get_sync(Gio.BusType.SESSION)

        def call(name, path, interface, method, arguments=None):
            return bus.call_sync(name, path, interface, method, arguments, None, 0, -1)

        names = call("org.freedesktop.DBus", "/", "org.freedesktop.DBus", "ListNames")[0]
        name = next(name for name in names if name.endswith(".Margay"))
        arguments = GLib.Variant("(sava{sv})", (action, [], {}))
        call(name, "/" + name.replace(".", "/"), "org.gtk.Actions", "Activate", arguments)

    def focus_window(self, title=None):
        """With no window manager, a new window gets the keyboard only when it is given it."""
        window = wait(lambda: self._find_window(title), title) if title else self.window
        xdotool("windowfocus", "--sync", window)
        return window

    def frame(self, title):
        return wait(lambda: [w for w in self.root if w and re.search(title, w.name)], title)[0]

    def lookup(self, pattern, role=None, within=None):
        """The first widget whose whole name matches. The hidden pages of a stack count too."""
        top = self.control(within) if isinstance(within, str) else within or self.root

        def search():
            for node in walk(top):
                if re.fullmatch(pattern, node.name or "", re.S) and role in (None, node.getRoleName()):
                    return [node]
            return [None]

        # A reading that a vanishing widget breaks off proves nothing, and is made again.
        return wait(search, "the widgets hold still")[0]

    def find(self, pattern, role=None, within=None):
        return wait(lambda: self.lookup(pattern, role, within), repr(pattern))

    def control(self, name):
        """Like find(), for a control that lasts as long as the window. Reading the tree is slow,
        so all that are met on the way are noted."""

        def search():
            for node in walk(self.root):
                found = node.name
                if found and found not in self.known and node.getRoleName() not in NOT_CONTROLS:
                    self.known[found] = node
                if name in self.known:
                    return True
            return False

        wait(lambda: name in self.known or search(), repr(name))
        return self.known[name]

    def gone(self, pattern, within=None):
        wait(lambda: self.lookup(pattern, within=within) is None, f"the end of {pattern!r}")

    def describe(self, name, pattern):
        """Waits until a control's description matches, and returns the match."""
        node = self.control(name)
        return wait(
            lambda: re.search(pattern, node.description or "", re.S),
            lambda: f"{pattern!r} in {node.description!r}",
        )

    def text(self, name):
        return read_text(self.control(name))

    def _measure_shift(self):
        """Versions of GTK differ on whether extents count the window's rim, and which way."""
        content = self.root[0][0].queryComponent().getExtents(pyatspi.WINDOW_COORDS)
        return RIM - content.x

    def point(self, node, x=0.5, y=0.5):
        """Moves the pointer to a fraction of a widget of the main window."""
        if isinstance(node, str):
            node = self.control(node)

        def extents():
            box = node.queryComponent().getExtents(pyatspi.WINDOW_COORDS)
            return box if box.width > 0 else None

        box = wait(extents, f"the place of {node.name!r}")
        shift = self._measure_shift()
        left, top = round(box.x + box.width * x + shift), round(box.y + box.height * y + shift)
        # After a grab, GTK learns where the pointer is only when it moves.
        xdotool("mousemove", "--window", self.window, left + 1, top)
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

    def press(self, label, within=None):
        """Presses the button that has this label or name, wherever it is."""

        def button():
            node = self.lookup(re.escape(label), within=within)
            while node is not None and "button" not in node.getRoleName():
                node = node.parent
            return node if node is not None and has_state(node, pyatspi.STATE_SENSITIVE) else None

        wait(button, f"a button {label!r}").queryAction().doAction(0)

    def choose(self, chooser, label):
        """Opens a drop-down with the mouse, and picks a choice."""
        self.click(chooser)
        self.pick(chooser, label)

    def pick(self, chooser, label):
        """Picks a choice of an open drop-down by keyboard."""
        row = self.find(re.escape(label), "list item", chooser)
        rows = row.parent
        wait(lambda: has_focus(rows), f"the focus in {chooser!r}")
        while not has_state(row, pyatspi.STATE_FOCUSED):
            here = wait(lambda: [r for r in rows if has_state(r, pyatspi.STATE_FOCUSED)], "a row")[0]
            self.keys("Down" if here.getIndexInParent() < row.getIndexInParent() else "Up")
            wait(lambda: not has_state(here, pyatspi.STATE_FOCUSED), "the focus move")
        self.keys("Return")
        self.describe(chooser, re.escape(label))

    def tick(self, button, name):
        """Opens a list of names, and toggles one."""
        self.click(button)
        self.tab_to(self.find(re.escape(name), "check box", button))
        self.keys("space", "Escape")

    def menu(self, button, mnemonic):
        """A click is lost if a dialog still holds the grab, or if the button moves from under it."""

        def is_open():
            return any(has_state(node, pyatspi.STATE_EXPANDED) for node in walk(self.control(button)))

        self.click(button)
        try:
            wait(is_open, "a menu", PATIENCE / 6)
        except TimeoutError:
            self.click(button)
            wait(is_open, "a menu")
        self.keys(mnemonic)

    def keys(self, *keys):
        xdotool("key", *keys)

    def type(self, text):
        xdotool("type", "--delay", 2, "--", text)

    def enter(self, name, text):
        self.click(name, x=0.2)
        self.keys("ctrl+a")
        self.type(text)
        self.keys("Return")

    def tab_to(self, node, key="Tab"):
        node = self.control(node) if isinstance(node, str) else node
        moves = []

        def on_focus(event):
            if event.detail1:
                moves.append(event.source)

        pyatspi.Registry.registerEventListener(on_focus, "object:state-changed:focused")
        try:
            for _ in range(MAX_TAB_STOPS):
                if has_focus(node):
                    return
                moves.clear()
                self.keys(key)
                wait(lambda: moves, "the focus move")
        finally:
            pyatspi.Registry.deregisterEventListener(on_focus, "object:state-changed:focused")
        raise AssertionError(f"{key} never reaches {node.name!r}")

    def tooltip(self, node, x, y, pattern):
        """Hovers until a tooltip shows text that matches, and returns all of its text."""

        def read():
            xdotool("mousemove_relative", 1, 0, "mousemove_relative", "--", -1, 0, "sleep", 0.7)
            for tip in list(self.root[0])[1:]:
                text = "\n".join(n.name for n in walk(tip) if n.getRoleName() == "label")
                if has_state(tip, pyatspi.STATE_VISIBLE) and re.search(pattern, text, re.S):
                    return text
            return None

        self.point(node, x, y)
        return wait(read, f"a tooltip with {pattern!r}")

    def type_path(self, title, path):
        frame = self.frame(title)

        # The dialog completes names as they are typed, which can garble them.
        def typed():
            entries = [n for n in walk(frame) if has_state(n, pyatspi.STATE_FOCUSED)]
            if any("Text" in n.get_interfaces() and read_text(n) == path for n in entries):
                return True
            self.keys("ctrl+a")
            self.type(path)
            self.keys("shift+End", "Delete")
            return False

        wait(typed, f"{path} in {title!r}")

    def choose_file(self, title, path):
        self.gtk_leaks = True
        dialog = self.focus_window(title)
        self.keys("ctrl+l")
        self.type_path(title, path)

        # The dialog ignores Return until it has looked at the folder. One too many would reach the
        # main window, so each gets its time.
        def accepted():
            self.keys("Return")
            try:
                return wait(lambda: self._find_window(title) != dialog, "", PATIENCE / 8)
            except TimeoutError:
                return False

        wait(accepted, f"{title!r} close")
        self.focus_window()

    def title(self):
        return xdotool("getwindowname", self.window)

    def resize(self, width, height):
        xdotool("windowsize", self.window, width, height)

    def screenshot(self, path):
        subprocess.run(["import", "-window", self.window, str(path)], check=True)


def run_apart(name):
    """Runs one test in a process of its own, and ends whatever that leaves behind."""
    with subprocess.Popen([sys.executable, sys.argv[0], "--alone", name], start_new_session=True) as test:
        status = test.wait()
    with contextlib.suppress(ProcessLookupError):
        os.killpg(test.pid, signal.SIGKILL)
    return status


def main(scope):
    """Runs the test_ functions of a module, or those named on the command line, as TAP."""
    if sys.argv[1:2] == ["--alone"]:
        scope[sys.argv[2]]()
        sys.stdout.flush()
        os._exit(0)

    names = [n for n in scope if n.startswith("test_") and (len(sys.argv) < 2 or n in sys.argv)]
    print(f"1..{len(names)}", flush=True)
    failed = False
    for number, name in enumerate(names, 1):
        status = run_apart(name)
        print(f"{'ok' if status == 0 else 'not ok'} {number} {name}", flush=True)
        failed = failed or status != 0
    sys.exit(failed)
