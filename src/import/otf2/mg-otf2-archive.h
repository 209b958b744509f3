/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "import/mg-importer.h"

/* Reads the archive whose anchor is @input. A build without libotf2 refuses it. */
gboolean mg_otf2_archive_read (MgReading *reading, MgInput *input, MgBuilder *builder,
                               GError **error);
