/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "model/mg-operator.h"
#include "model/mg-producer-set.h"

/* What to measure, by name. NULL gives each default. */
typedef struct
{
  char *op;
  GStrv types;
  GStrv idle;
  MgProducerSet *producers;
} MgFilter;

typedef struct _MgLayout MgLayout;

/* A filter resolved against one trace. It never changes. */
typedef struct
{
  MgTrace *trace;
  const MgOperator *op;
  guint8 *types;      /* a flag for each type: the operator uses it */
  guint8 *named;      /* a flag for each type: the filter names it, or names none */
  guint8 *idle;       /* a flag for each value */
  guint8 *containers; /* a flag for each container: the filter takes it */
  guint32 *producers; /* those of them with a record of a type in use, rising */
  guint32 n_producers;

  /*< private >*/
  MgLayout *layout;
} MgSelection;

gboolean mg_filter_equal (const MgFilter *a, const MgFilter *b);

/* Fails with MG_ERROR_NO_MATCH for an unknown name, and MG_ERROR_EMPTY when no producer is left. */
MgSelection *mg_selection_new (MgTrace *trace, const MgFilter *filter, GError **error);
/* Resolves the names alone, for those who measure nothing; it may have no producer. */
MgSelection *mg_selection_new_lenient (MgTrace *trace, const MgFilter *filter, GError **error);
MgSelection *mg_selection_ref (MgSelection *self);
void mg_selection_unref (MgSelection *self);

/* The names of the types in use, each once. */
GStrv mg_selection_dup_type_names (const MgSelection *self);

/* The values of the types in use whose names suggest waiting, the most frequent first. */
GStrv mg_selection_dup_likely_idle (const MgSelection *self);
/* TRUE when the operator adds up all states and none is idle, which leaves little to see. */
gboolean mg_selection_lacks_idle (const MgSelection *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MgSelection, mg_selection_unref)
