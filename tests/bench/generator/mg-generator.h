/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Seeded Pajé traces of a bulk-synchronous run, for benchmarks and tests.
 *
 * In each iteration every rank computes, exchanges with the next rank, then waits in a collective
 * for the slowest. Records come in time order across ranks, as a simulator writes them. Ranks are
 * named "rank-N"; the values are "Exchange", "Allreduce" and "compute-N". */

#pragma once

#include <glib.h>
#include <stdio.h>

typedef enum
{
  MG_DIALECT_SIMGRID, /* spaces, numeric aliases, Push and Pop, seconds */
  MG_DIALECT_STARPU,  /* tabs, long aliases, SetState with user fields, ids as events, ms */
} MgDialect;

typedef struct
{
  guint32 seed;
  MgDialect dialect;

  guint n_ranks;
  const char *fan_outs;  /* such as "8x16x8", whose product replaces n_ranks; NULL is flat */
  gboolean nested_ranks; /* in a flat trace, puts each rank inside the one before */

  guint64 n_states; /* rounded to whole iterations, of depth + 2 states a rank */
  guint n_values;   /* at least 3 */
  guint depth;      /* of the nested states that make up a computation */
  guint n_phases;   /* each has its own computations and its own share of exchange */
  double iteration_s;
  double noise; /* relative deviation of each duration */
  double skew;  /* relative deviation of each rank's speed, which lasts the whole run */

  /* The faulty ranks compute `fault_factor` times as long between two fractions of the
   * iterations; from 0 to 1 makes an imbalance. */
  guint fault_n_ranks;
  guint fault_first_rank;
  gboolean fault_scattered; /* ranks drawn at random, in place of a run from fault_first_rank */
  double fault_from;
  double fault_to;
  double fault_factor;

  /* Each adds one record, or pair, for each rank and iteration. */
  gboolean links;
  gboolean variables;
  gboolean events;
  gboolean links_only; /* links, and none of the states */
} MgGeneratorParams;

/* What a trace holds. Times are in the file's unit. */
typedef struct
{
  guint n_ranks;
  guint64 n_iterations;
  guint64 n_states;
  guint64 n_links;
  double end;
  GArray *fault_ranks; /* of guint, ascending */
  double fault_start;
  double fault_end;
} MgGeneratorTruth;

/* Five million states on 1,024 flat ranks, in three phases, with no fault: about 230 MB. */
MgGeneratorParams mg_generator_params_default (void);

/* @truth may be NULL. */
gboolean mg_generator_write (const MgGeneratorParams *params, FILE *file, MgGeneratorTruth *truth,
                             GError **error);
gboolean mg_generator_write_path (const MgGeneratorParams *params, const char *path,
                                  MgGeneratorTruth *truth, GError **error);

void mg_generator_truth_clear (MgGeneratorTruth *truth);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MgGeneratorTruth, mg_generator_truth_clear)
