/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "model/mg-model.h"

typedef enum
{
  MG_FINDING_ANOMALY,   /* some producers, for a while */
  MG_FINDING_IMBALANCE, /* some producers, throughout */
  MG_FINDING_PHASE,     /* everyone */
} MgFindingKind;

/* Shares are of a producer's time. Where cells hold no time, they are a producer's mean cell, and
 * the excess is their difference. */
typedef struct
{
  MgFindingKind kind;
  guint32 *containers; /* the producers that it names, rising */
  guint32 n_containers;
  guint first; /* slices, inclusive */
  guint last;
  MgTime start;
  MgTime end;
  guint32 value; /* an index into the model's values */
  double share;
  double baseline_share; /* of the other producers; for a phase, of the rest of the run */
  double excess;         /* for each producer, in the clock's units; below 0 for a shortfall */
  char *text;            /* translated, plain text */
} MgFinding;

/* A short list of MgFinding, most important first, which depends on the model alone. @time_unit is
 * a request's, and may be NULL. Fails only when cancelled. */
GPtrArray *mg_findings_find (const MgModel *model, const char *time_unit, MgProgress *progress,
                             GError **error);

/* The name is for files; the label is translated. */
const char *mg_finding_kind_get_name (MgFindingKind kind);
const char *mg_finding_kind_get_label (MgFindingKind kind);
