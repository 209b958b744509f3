/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "import/mg-import.h"
#include "model/mg-model.h"

/* What an analysis draws on: a trace, or a saved model that stands in for one. It never changes. */
typedef struct
{
  GStrv paths; /* as they were given */
  char *name;  /* for titles: the first path's last part, as printable text */
  /* Of a saved model, this has just the clock, bounds, containers, types and values: its records
   * and their counts mean nothing. */
  MgTrace *trace;
  MgModel *saved; /* NULL for a trace */
} MgSource;

/* Takes what mg_import_load() takes, or the path of a saved model. */
MgSource *mg_source_load (const char *const *paths, const MgImportOptions *options,
                          MgProgress *progress, GError **error);
MgSource *mg_source_new_for_trace (MgTrace *trace, const char *name);
MgSource *mg_source_ref (MgSource *self);
void mg_source_unref (MgSource *self);

/* Like mg_operator_get_obstacle(), knowing that a saved model serves few operators. */
const char *mg_source_get_obstacle (const MgSource *self, const MgOperator *op);
/* For a saved model, a translated sentence on how its resolution is limited; NULL for a trace. */
char *mg_source_dup_notice (const MgSource *self);
/* Fails, saying why, for a saved model. Call it before anything that reads records. */
gboolean mg_source_check_records (const MgSource *self, GError **error);

/* mg_selection_new() and mg_model_new(), for either kind of source. */
MgSelection *mg_source_select (const MgSource *self, const MgFilter *filter, GError **error);
MgModel *mg_source_measure (const MgSource *self, MgSelection *selection, MgTime start, MgTime end,
                            guint n_slices, guint64 budget, MgProgress *progress, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MgSource, mg_source_unref)
