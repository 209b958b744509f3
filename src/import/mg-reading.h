/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "import/mg-import.h"
#include "import/mg-input.h"

/* A file as it was at one moment. A folder has no size, and what is absent has a stamp of zeros. */
typedef struct
{
  guint64 inode;
  guint64 size;
  gint64 modified_ns;
  gint64 changed_ns;
} MgStamp;

/* One attempt to read a trace. */
typedef struct
{
  const char *const *paths;
  const MgImportOptions *options;
  MgProgress *progress;
  GHashTable *stamps;      /* the path of every file that the trace depends on, to its MgStamp */
  gboolean has_fresh_file; /* one so new that a further change might not show in its stamp */
} MgReading;

MgStamp mg_stamp_take (const char *path);

/* Records that the trace depends on @path, or on its absence. Call it before reading the file. */
void mg_reading_depend (MgReading *self, const char *path);

/* Depends on @path and opens it. */
MgInput *mg_reading_open (MgReading *self, const char *path, GError **error);

/* FALSE if a file was rewritten while it was read. One that only grew was read as far as it went.
 */
gboolean mg_reading_check_files (MgReading *self, GError **error);
