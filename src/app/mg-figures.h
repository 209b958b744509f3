/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "analysis/mg-format.h"
#include "model/mg-statistics.h"

/* One of the tables in a set of statistics, as rows to sort and cells to show. */
typedef struct _MgFigures MgFigures;

typedef enum
{
  MG_FIGURES_STATES,
  MG_FIGURES_VARIABLES,
  MG_FIGURES_EVENTS,
  MG_FIGURES_LINKS,
  MG_FIGURES_PRODUCERS, /* of one state value */
} MgFiguresKind;

typedef enum
{
  MG_FIGURE_NAME,
  MG_FIGURE_SHARE,
  MG_FIGURE_EXCLUSIVE,
  MG_FIGURE_INCLUSIVE,
  MG_FIGURE_COUNT,
  MG_FIGURE_MEAN,
  MG_FIGURE_MIN,
  MG_FIGURE_MAX,
  MG_FIGURE_INTEGRAL,
  MG_N_FIGURES
} MgFigure;

typedef struct
{
  const char *name;
  guint32 value;     /* in the trace */
  guint32 container; /* MG_NONE but for a producer */
  double cells[MG_N_FIGURES];
} MgFiguresRow;

/* The records of @statistics that tables of @kind come from. */
GArray *mg_figures_get_records (const MgStatistics *statistics, MgFiguresKind kind);
gboolean mg_figures_kind_has_column (MgFiguresKind kind, MgFigure column);

/* Sorted by @column, unless that is MG_N_FIGURES. @value is for MG_FIGURES_PRODUCERS. */
MgFigures *mg_figures_new (MgStatistics *statistics, MgFiguresKind kind, guint32 value,
                           MgFigure column, gboolean descending);
void mg_figures_free (MgFigures *self);

guint mg_figures_get_n_rows (const MgFigures *self);
const MgFiguresRow *mg_figures_get_row (const MgFigures *self, guint position);
MgPhrase mg_figures_format (const MgFigures *self, guint position, MgFigure column,
                            const MgTimeFormat *format);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MgFigures, mg_figures_free)
