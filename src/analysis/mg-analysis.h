/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "analysis/mg-request.h"
#include "analysis/mg-source.h"
#include "model/mg-producer-tree.h"
#include "model/mg-statistics.h"

/* What one value comes to in a block. */
typedef struct
{
  guint32 value; /* an index into the model's values */
  double amount; /* the sum of its cells, signed */
  /* What to draw, in the terms of its axis's label: the mean number of producers in a state,
   * records a slice, a variable's mean summed over producers. It does not grow with the block's
   * width. */
  double height;
  double share; /* of the block's amounts on the same axis, signs aside */
} MgAmount;

/* A part of the partition, with what it holds. */
typedef struct
{
  guint32 node; /* in the producer tree; 0 in time */
  guint32 first_row;
  guint32 n_rows;
  guint32 first; /* slices, inclusive */
  guint32 last;
  MgTime start;
  MgTime end;
  double gain;
  double loss;
  const MgAmount *amounts; /* those that are not zero, in the order of the model's values */
  guint32 n_amounts;
  guint32 dominant; /* the index among them of the largest, or MG_NONE when there are none */

  /* How far its mean producer is from the mean of all producers in the same slices: 0 when they
   * are alike, 1 when they have nothing in common. Always 0 in time. */
  double deviation;
  guint32 excess_value; /* the model's value that it has most too much of, or MG_NONE */
} MgBlock;

/* The answer to a request. It never changes, so any thread may read it. */
typedef struct _MgAnalysis MgAnalysis;

struct _MgAnalysis
{
  MgSource *source;
  MgRequest *request;
  MgTrace *trace;
  MgSelection *selection; /* the operator, types and producers in use */
  MgModel *model;         /* its slicing has the bounds in use */
  MgProducerTree *tree;   /* in either dimension */
  /* In time, its rows are the model's series. In space-time, its nodes are the tree's, and its
   * values the model's, with the negative part of value v at n_values + v. */
  MgProblem *problem;
  MgLevels *solver;

  GArray *levels;      /* MgLevel, from the finest to the single part, as far as they are known */
  gboolean complete;   /* so in time, up to 1,000 slices; otherwise see mg_analysis_refine() */
  guint level;         /* the index of the one shown */
  guint default_level; /* where levels come gradually, MG_NONE until it is asked for */

  MgPartition *partition;
  MgBlock *blocks; /* one for each of its parts: by node, then time */
  gsize n_blocks;

  /*< private >*/
  MgPartition *default_partition;
  GPtrArray *findings; /* NULL unless the default partition needed them */
  GArray *block_storage;
  GArray *amount_storage;
};

/* Reuses each stage of @previous, which may be NULL or of another source, that @request leaves
 * valid: a change of level costs one solve at most, and a change of view nothing.
 *
 * MG_ERROR_MEMORY says what to lower; see mg_analysis_suggest_depth(). */
MgAnalysis *mg_analysis_new (MgSource *source, const MgRequest *request, const MgAnalysis *previous,
                             MgProgress *progress, GError **error);
MgAnalysis *mg_analysis_ref (MgAnalysis *self);
void mg_analysis_unref (MgAnalysis *self);

/* The same partition, with the levels that up to @n_solves more solves find; in time, with all.
 * Call it again, in the background, until the result is complete or has levels enough. */
MgAnalysis *mg_analysis_refine (const MgAnalysis *self, guint n_solves, MgProgress *progress,
                                GError **error);

/* The first stages alone: the model that @request asks for. */
MgModel *mg_analysis_measure (MgSource *source, const MgRequest *request,
                              const MgAnalysis *previous, MgProgress *progress, GError **error);

/* The deepest fold of the tree at which a space-time request fits its budget, or 0 for none. */
guint mg_analysis_suggest_depth (MgSource *source, const MgRequest *request,
                                 const MgAnalysis *previous, MgProgress *progress);

/* An MgAmount for each value that is not zero in any rows and slices. */
GArray *mg_analysis_dup_amounts (const MgAnalysis *self, guint32 first_row, guint32 n_rows,
                                 guint first, guint last);

/* As mg_findings_find(), in the request's unit of time. */
GPtrArray *mg_analysis_dup_findings (const MgAnalysis *self, MgProgress *progress, GError **error);

/* Of the types that the request names, or else of all. 0 rows means every selected container. */
MgStatistics *mg_analysis_dup_statistics (const MgAnalysis *self, guint32 first_row, guint32 n_rows,
                                          MgTime start, MgTime end, MgProgress *progress,
                                          GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MgAnalysis, mg_analysis_unref)
