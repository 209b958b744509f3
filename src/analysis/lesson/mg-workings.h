/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "analysis/mg-analysis.h"

#define MG_WORKINGS_MAX_SERIES 5
#define MG_WORKINGS_MAX_CELLS 6

/* One series of a part. */
typedef struct
{
  MgTerm term;
  guint32 container; /* MG_NONE in space-time, where a series is a value over all the part's rows */
  guint32 value;     /* the model's */
  gboolean negative;
  double cells[MG_WORKINGS_MAX_CELLS]; /* its first ones, row by row */
  guint n_cells;                       /* 0 when they are rescaled */
} MgWorkedSeries;

typedef enum
{
  MG_MERGER_EARLIER,
  MG_MERGER_LATER,
  MG_MERGER_SIBLINGS,
  MG_N_MERGER_KINDS
} MgMergerKind;

/* A part joined with a neighbour. In space-time, others may have to come along, since the result
 * must be one node over consecutive slices. Gain, loss and score are what the merger adds. */
typedef struct
{
  MgMergerKind kind;
  MgPart merged;
  gsize n_parts;
  double gain;
  double loss;
  double score;
  double break_even; /* the p from which it pays */
} MgMerger;

/* The arithmetic behind one part. It keeps its analysis alive. */
typedef struct
{
  MgAnalysis *analysis;
  const MgBlock *block;
  double n_cells; /* in each series */
  double score;
  /* The solver saw other numbers than the model's: units weighed alike, or a fold's mean rows. */
  gboolean is_rescaled;

  MgWorkedSeries series[MG_WORKINGS_MAX_SERIES]; /* those that lose most, first */
  guint n_shown;
  guint n_series;

  MgMerger mergers[MG_N_MERGER_KINDS];
  guint n_mergers;
} MgWorkings;

/* Reads every cell of the part. */
MgWorkings *mg_workings_new (MgAnalysis *analysis, gsize block);
void mg_workings_free (MgWorkings *self);

/* The index of the block that holds a cell, or MG_NONE. */
guint32 mg_analysis_find_block (const MgAnalysis *self, guint row, guint slice);
/* The cells of a row of the tree for one value, or NULL when they are all zero. */
const double *mg_analysis_find_cells (const MgAnalysis *self, guint row, guint32 value,
                                      gboolean negative);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MgWorkings, mg_workings_free)
