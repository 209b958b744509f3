/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "import/mg-import.h"

#include <glib/gi18n.h>

#include "import/cache/mg-cache.h"
#include "import/mg-importer.h"
#include "util/mg-error.h"
#include "util/mg-text.h"

static gboolean
refuse_repairs (const MgTrace *trace, const char *path, GError **error)
{
  const MgRepair *first = NULL;
  g_autofree char *name = mg_text_dup_printable (path, -1);
  g_autofree char *place = NULL;
  g_autofree char *message = NULL;

  for (const MgRepair *repair = trace->repairs; repair < trace->repairs + MG_N_REPAIR_KINDS;
       repair++)
    if (repair->count > 0 && (first == NULL || repair->line < first->line))
      first = repair;
  if (first == NULL)
    return TRUE;

  place = first->line > 0 ? g_strdup_printf ("%s:%" G_GUINT64_FORMAT, name, first->line)
                          : g_strdup (name);
  message = mg_repair_dup_message (first, first - trace->repairs);
  /* Translators: a file and line, then a sentence that tells of a repair. */
  g_set_error (error, MG_ERROR, MG_ERROR_INVALID, _ ("%s: Strict reading refuses this repair: %s"),
               place, message);
  return FALSE;
}

static MgTrace *
read_afresh (MgReading *reading, GError **error)
{
  g_autoptr (MgTrace) trace = mg_importer_read (reading, error);

  if (trace == NULL || !mg_reading_check_files (reading, error))
    return NULL;
  if (!reading->options->no_cache)
    mg_cache_save (reading, trace);
  return g_steal_pointer (&trace);
}

MgTrace *
mg_import_load (const char *const *paths, const MgImportOptions *options, MgProgress *progress,
                GError **error)
{
  static const MgImportOptions defaults;
  g_autoptr (GHashTable) stamps = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  MgReading reading = { paths, options != NULL ? options : &defaults, progress, stamps };
  g_autoptr (MgTrace) trace = NULL;
  guint64 size = 0;

  g_return_val_if_fail (paths != NULL && paths[0] != NULL, NULL);

  for (const char *const *path = paths; *path != NULL; path++)
    size += mg_stamp_take (*path).size;
  mg_progress_begin (progress, N_ ("Reading"), size);

  if (!reading.options->no_cache)
    trace = mg_cache_load (&reading);
  if (trace == NULL)
    trace = read_afresh (&reading, error);
  if (trace == NULL || (reading.options->strict && !refuse_repairs (trace, paths[0], error)))
    return NULL;
  return g_steal_pointer (&trace);
}
