# SPDX-License-Identifier: GPL-3.0-or-later
"""The window under a headless Wayland compositor, at a scale of 2."""

import os
import shutil
import subprocess

from harness import App, main, sample, wait


def test_wayland():
    socket = "margay-test"
    command = ["weston", "--backend=headless-backend.so", f"--socket={socket}", "--no-config"]
    size = ["--width=1600", "--height=1000", "--scale=2", "--idle-time=0"]
    with subprocess.Popen([*command, *size], stderr=subprocess.DEVNULL) as weston:
        try:
            wait(lambda: os.path.exists(f"{os.environ['XDG_RUNTIME_DIR']}/{socket}"), "the compositor")
            with App(sample("heat.paje"), env={"GDK_BACKEND": "wayland", "WAYLAND_DISPLAY": socket}) as app:
                app.describe("Chart", r"32 producers\. 0\.00 to 9\.85")
                app.press("Zoom In")
                app.describe("Chart", r"2\.46 to 7\.39")
                app.control("Detail").queryValue().currentValue = 0
                app.describe("Chart", r"\b1 part\b")
        finally:
            weston.terminate()


if shutil.which("weston"):
    main(globals())
else:
    print("1..0 # SKIP weston is not installed")
