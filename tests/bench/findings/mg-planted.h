/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "analysis/findings/mg-findings.h"

/* A seeded run, with or without a planted fault. */
typedef struct
{
  guint32 seed;
  gboolean simulated; /* by SimGrid; or else by the trace generator */
  guint pattern;      /* of communication in SimGrid; the number of phases, less one, otherwise */
  guint n_ranks;
  guint ranks_a_host; /* 1 for a flat trace */
  guint n_steps;
  double noise; /* of each computation */
  double skew;  /* of each rank's speed, throughout */

  guint n_faulty; /* 0 for a clean run */
  gboolean scattered;
  double factor; /* by which computations slow down */
  double from;   /* shares of the run */
  double to;

  /* Known once it is written. */
  GArray *faulty; /* of guint */
  double fault_start;
  double fault_end;
} MgPlanted;

/* How the first anomaly compares with the fault. */
typedef struct
{
  gboolean has_anomaly;
  double ranks; /* Jaccard's index */
  double time;  /* overlap over union */
} MgVerdict;

/* Of every 3 numbers, one is simulated; of every 9, three are clean. */
MgPlanted mg_planted_draw (guint number);
void mg_planted_clear (MgPlanted *self);

gboolean mg_planted_generate (MgPlanted *self, const char *path, GError **error);
/* @program comes from smpicc. Files are made beside @path, and a trace already there is kept. */
gboolean mg_planted_simulate (MgPlanted *self, const char *program, const char *path,
                              GError **error);
gboolean mg_run_command (const char *folder, const char *const *argv, GError **error);

/* With the default operator and bounds. */
MgModel *mg_load_model (const char *path, guint n_slices, GError **error);
MgVerdict mg_planted_judge (const MgPlanted *self, const MgModel *model, const GPtrArray *findings);

static inline gboolean
mg_verdict_is_right (MgVerdict self)
{
  return self.ranks >= 0.75 && self.time >= 0.6;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MgPlanted, mg_planted_clear)
