/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "import/mg-reading.h"
#include "trace/mg-builder.h"

/* A format. Its reader only decodes, and leaves the rest to the builder. */
typedef struct
{
  const char *name;
  gboolean (*sniff) (const char *head, gsize length);
  gboolean (*read) (MgReading *reading, MgInput *input, MgBuilder *builder, GError **error);
} MgImporter;

extern const MgImporter mg_paje_importer;

/* Finds the format of the paths of @reading, and reads them. */
MgTrace *mg_importer_read (MgReading *reading, GError **error);
