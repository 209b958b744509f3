/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "import/mg-counter.h"

guint32
mg_counter_add_type (MgBuilder *builder, const char *name)
{
  g_autofree char *rate = g_strconcat (name, " per second", NULL);

  return mg_builder_add_type (builder, MG_KIND_VARIABLE, rate, MG_NO_COLOR);
}

void
mg_counter_add_rates (MgLaneBuilder *lane, const MgSample *increments, gsize n,
                      double ticks_per_second)
{
  MgTime start = n > 0 ? increments[0].time : 0;
  double amount = 0;

  for (gsize i = 1; i < n; i++)
    {
      MgTime end = increments[i].time;

      amount += increments[i].amount;
      if (end == start || (i + 1 < n && increments[i + 1].time == end))
        continue;
      mg_lane_builder_set_amount (lane, start, amount * ticks_per_second / (end - start), 0);
      start = end;
      amount = 0;
    }
  if (n > 0)
    mg_lane_builder_set_amount (lane, start, 0, 0);
}
