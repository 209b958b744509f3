/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "import/mg-reading.h"

/* Adds to @files the paths of the one trace that lies in @folder. */
gboolean mg_folder_find_trace (MgReading *reading, const char *folder, GPtrArray *files,
                               GError **error);
