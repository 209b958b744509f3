# SPDX-License-Identifier: GPL-3.0-or-later
"""The other ways to read an MPE log."""

import os
import pathlib

from harness import App, main

CORPUS = os.environ.get("MARGAY_CORPUS") or pathlib.Path(__file__).resolve().parents[4] / "shared"
LOG = pathlib.Path(CORPUS, "traces/mpe/argonne/sppm_ic2a.slog")


def test_rows_and_pieces():
    with App(LOG, "--view", "timeline") as app:
        app.describe("Timeline Chart", "12 producers")
        app.choose("Rows", "Processes")
        app.describe("Timeline Chart", "4 producers")
        connected = app.find(r"4 producers, \d+ states").name
        app.click(app.find("Connect states", "check box"))
        app.find(rf"(?!{connected})4 producers, \d+ states")


if LOG.exists():
    main(globals())
print("1..0 # SKIP there is no corpus")
