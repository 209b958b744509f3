/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "import/mg-reading.h"
#include "trace/mg-builder.h"

/* A format. Its reader only decodes, and leaves the rest to the builder. */
typedef struct
{
  const char *name;
  gboolean (*sniff) (const char *head, gsize length);
  /* @input is the first of the paths of @reading, none of which is a folder. */
  gboolean (*read) (MgReading *reading, MgInput *input, MgBuilder *builder, GError **error);
  gboolean joins_files; /* read() opens the other paths too */
} MgImporter;

extern const MgImporter mg_chrome_importer;
extern const MgImporter mg_clog2_importer;
extern const MgImporter mg_otf2_importer;
extern const MgImporter mg_paje_importer;
extern const MgImporter mg_paraver_importer;
extern const MgImporter mg_pjdump_importer;
extern const MgImporter mg_slog1_importer;
extern const MgImporter mg_slog2_importer;

/* The format that a file is sure to have, or NULL. */
const MgImporter *mg_importer_sniff (MgInput *input);

/* Finds the format of the paths of @reading, and reads them. */
MgTrace *mg_importer_read (MgReading *reading, GError **error);

/* Opens a further file of a trace, which must be of the format of @self. */
MgInput *mg_importer_open (const MgImporter *self, MgReading *reading, const char *path,
                           GError **error);

/* Offers the NULL-terminated @names as what a row may stand for. Returns the index of the one that
 * was asked for, 0 if none was, or -1 on error. */
int mg_importer_choose_rows (MgReading *reading, MgInput *input, MgBuilder *builder,
                             const char *const *names, GError **error);

/* Whether to go on: FALSE, with an error, past a limit of @builder or on cancellation. */
gboolean mg_importer_check (MgInput *input, MgBuilder *builder, MgProgress *progress,
                            GError **error);

/* FALSE, with an error, if a line holds what cannot be seen and would make it fail. */
gboolean mg_importer_check_line (MgInput *input, guint64 line, const char *text, gsize length,
                                 GError **error);
/* Where a line of text is at fault, blames what cannot be seen in it before @cause. Returns FALSE.
 */
gboolean mg_importer_refuse_line (MgInput *input, guint64 line, const char *text, gsize length,
                                  const char *cause, GError **error);
