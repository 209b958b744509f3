# SPDX-License-Identifier: GPL-3.0-or-later
"""Uses an installed window. build-aux/check-install runs it, with the sources gone."""

import gettext
import os
import re
from pathlib import Path

from harness import App, main

LOCALES = Path(os.environ["MARGAY"]).parents[1] / "share/locale"


def test_sample_from_the_start_page():
    with App() as app:
        app.click(app.find("Heat Solver.*", "list item"))
        app.describe("Chart", "32 producers")
        app.tooltip("Chart", 0.35, 0.6, "computing")


if gettext.find("margay", LOCALES, ["fr"]):

    def test_french():
        name = gettext.translation("margay", LOCALES, ["fr"]).gettext("Heat Solver")
        assert name != "Heat Solver"
        with App(env={"LC_ALL": "fr_FR.UTF-8"}) as app:
            app.find(re.escape(name) + ".*", "list item")


main(globals())
