/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "import/mg-reading.h"
#include "trace/mg-builder.h"

/* The names that the .pcf and .row files beside a trace give to its numbers. */
typedef struct _MgParaverLabels MgParaverLabels;

typedef enum
{
  MG_PARAVER_APPLICATION,
  MG_PARAVER_TASK,
  MG_PARAVER_THREAD,
  MG_PARAVER_NODE,
  MG_PARAVER_N_LEVELS
} MgParaverLevel;

typedef struct
{
  const char *name;
  guint32 values;  /* its list of named values; 0 if it has none */
  guint precision; /* how many of a value's digits are decimals */
} MgParaverEventLabel;

/* A file that is missing is counted as a repair. */
MgParaverLabels *mg_paraver_labels_load (MgReading *reading, MgInput *trace, MgBuilder *builder,
                                         GError **error);
void mg_paraver_labels_free (MgParaverLabels *self);

gboolean mg_paraver_labels_has_pcf (MgParaverLabels *self);

/* Each gives NULL, or no colour, for what the files do not name. Rows count from 0. */
const char *mg_paraver_labels_get_state (MgParaverLabels *self, guint64 state);
MgColor mg_paraver_labels_get_state_color (MgParaverLabels *self, guint64 state);
const MgParaverEventLabel *mg_paraver_labels_get_event (MgParaverLabels *self, guint64 type);
const char *mg_paraver_labels_get_value (MgParaverLabels *self, const MgParaverEventLabel *event,
                                         guint64 value);
const char *mg_paraver_labels_get_row (MgParaverLabels *self, MgParaverLevel level, guint64 index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MgParaverLabels, mg_paraver_labels_free)
