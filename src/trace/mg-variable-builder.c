/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "trace/mg-builder-private.h"

#include <math.h>

/* Sums and logarithms of amounts must stay finite. */
#define MAX_AMOUNT 1e100
/* What is left, of the largest amount reached, when all that was added has been taken away. */
#define RESIDUE 1e-14

typedef struct
{
  MgTime time;
  double amount;
  guint64 line : 63;
  guint64 adds : 1;
} Change;

static inline void
append_change (MgLaneBuilder *lane, Change change)
{
  if (!(fabs (change.amount) <= MAX_AMOUNT))
    {
      mg_builder_note (lane->builder, MG_REPAIR_NOT_FINITE, change.line, NULL);
      return;
    }

  /* Additions commute, and SimGrid writes a subtraction ahead of its time: that is no damage. */
  if (change.time < (change.adds ? lane->last_set_time : lane->last_time))
    mg_lane_builder_note_disorder (lane, change.line);
  if (!change.adds)
    lane->last_set_time = MAX (lane->last_set_time, change.time);
  lane->last_time = MAX (lane->last_time, change.time);
  lane->last_line = change.line;
  MG_APPEND (lane->store, &lane->records, Change) = change;
}

void
mg_lane_builder_set_amount (MgLaneBuilder *self, MgTime time, double amount, guint64 line)
{
  append_change (self, (Change){ time, amount, line, FALSE });
}

void
mg_lane_builder_add_amount (MgLaneBuilder *self, MgTime time, double amount, guint64 line)
{
  append_change (self, (Change){ time, amount, line, TRUE });
}

void
mg_variable_builder_finish (MgLaneBuilder *lane)
{
  gsize n = MG_LENGTH (&lane->records, Change);
  const Change *changes = lane->records.data;
  MgSample *samples = lane->records.data;
  gsize n_samples = 0;
  long double amount = 0;
  double peak = 0;

  mg_column_sort (&lane->records, sizeof (Change), NULL);
  if (changes[0].adds)
    mg_builder_note (lane->builder, MG_REPAIR_ADD_BEFORE_SET, changes[0].line, NULL);

  /* Samples are smaller than changes, and take their place. */
  for (gsize i = 0; i < n; i++)
    {
      Change change = changes[i];

      amount = change.amount + (change.adds ? amount : 0);
      peak = MAX (change.adds ? peak : 0, fabsl (amount));
      if (fabsl (amount) <= RESIDUE * peak)
        amount = peak = 0;
      if (i + 1 == n || changes[i + 1].time > change.time)
        memcpy (&samples[n_samples++], &(MgSample){ change.time, amount }, sizeof (MgSample));
    }
  lane->records.size = n_samples * sizeof (MgSample);
}

void
mg_variable_builder_coarsen (MgLaneBuilder *lane)
{
  Change *changes = lane->records.data;

  for (gsize i = 0; i < MG_LENGTH (&lane->records, Change); i++)
    changes[i].time = mg_builder_coarsen_time (lane->builder, changes[i].time);
}
