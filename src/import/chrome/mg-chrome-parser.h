/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "import/chrome/mg-chrome-phases.h"
#include "import/mg-reading.h"

#define MG_CHROME_MAX_DEPTH 20000
#define MG_CHROME_MAX_STRING_LENGTH (256 << 20)

/* Streams the JSON of @input into @file. */
gboolean mg_chrome_parse (MgReading *reading, MgInput *input, MgChromePhases *phases,
                          MgChromeFile *file, GError **error);
