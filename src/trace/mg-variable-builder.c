/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "trace/mg-builder-private.h"

#include <math.h>

/* Sums and logarithms of amounts must stay finite. */
#define MAX_AMOUNT 1e100
/* What is left, of the largest amount reached, when all that was added has been taken away. */
#define RESIDUE 1e-14

/* As small as a sample, which takes its place. */
typedef struct
{
  gint64 stamp; /* twice the time, and 1 more if it adds */
  double amount;
} Change;

static inline MgTime
get_time (const Change *change)
{
  return change->stamp >> 1;
}

static int
compare_changes (gconstpointer a, gconstpointer b, gpointer data)
{
  return (get_time (a) > get_time (b)) - (get_time (a) < get_time (b));
}

static inline void
append_change (MgLaneBuilder *lane, MgTime time, double amount, gboolean adds, guint64 line)
{
  if (!(fabs (amount) <= MAX_AMOUNT))
    {
      mg_builder_note (lane->builder, MG_REPAIR_NOT_FINITE, line, NULL);
      return;
    }

  /* Additions commute, and SimGrid writes a subtraction ahead of its time: that is no damage. */
  if (time < (adds ? lane->last_set_time : lane->last_time))
    mg_lane_builder_note_disorder (lane, line);
  if (!adds)
    lane->last_set_time = MAX (lane->last_set_time, time);
  if (lane->records.size == 0 || time < lane->first_time)
    {
      lane->first_time = time;
      lane->first_line = line;
    }
  lane->last_time = MAX (lane->last_time, time);
  lane->last_line = line;
  MG_APPEND (lane->store, &lane->records, Change) = (Change){ 2 * time + adds, amount };
}

void
mg_lane_builder_set_amount (MgLaneBuilder *self, MgTime time, double amount, guint64 line)
{
  append_change (self, time, amount, FALSE, line);
}

void
mg_lane_builder_add_amount (MgLaneBuilder *self, MgTime time, double amount, guint64 line)
{
  append_change (self, time, amount, TRUE, line);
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

  mg_column_sort (&lane->records, sizeof (Change), compare_changes);
  if (changes[0].stamp & 1)
    mg_builder_note (lane->builder, MG_REPAIR_ADD_BEFORE_SET, lane->first_line, NULL);

  for (gsize i = 0; i < n; i++)
    {
      MgTime time = get_time (&changes[i]);
      gboolean adds = changes[i].stamp & 1;

      amount = changes[i].amount + (adds ? amount : 0);
      peak = MAX (adds ? peak : 0, fabsl (amount));
      if (fabsl (amount) <= RESIDUE * peak)
        amount = peak = 0;
      if (i + 1 == n || get_time (&changes[i + 1]) > time)
        memcpy (&samples[n_samples++], &(MgSample){ time, amount }, sizeof (MgSample));
    }
  lane->records.size = n_samples * sizeof (MgSample);
}

void
mg_variable_builder_coarsen (MgLaneBuilder *lane)
{
  Change *changes = lane->records.data;

  lane->first_time = G_MAXINT64;
  for (gsize i = 0; i < MG_LENGTH (&lane->records, Change); i++)
    {
      MgTime time = mg_builder_coarsen_time (lane->builder, get_time (&changes[i]));

      changes[i].stamp = 2 * time + (changes[i].stamp & 1);
      lane->first_time = MIN (lane->first_time, time);
    }
}
