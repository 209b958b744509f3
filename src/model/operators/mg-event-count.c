/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>

#include "model/mg-gauge.h"
#include "model/operators/mg-operators.h"

/* Records come mostly in order, so the last one's @slice is nearly always right. */
static inline void
count (MgGauge *gauge, MgTime time, guint32 value, guint *slice)
{
  const MgSlicing *slicing = gauge->slicing;
  double offset = time - slicing->start;

  if (offset < slicing->edges[*slice] || offset >= slicing->edges[*slice + 1])
    *slice = mg_slicing_index_at (slicing, time);
  mg_gauge_get_row (gauge, value, FALSE)[*slice]++;
}

static void
count_events (MgGauge *gauge, const MgLane *lane)
{
  guint slice = 0;

  for (gsize i = mg_lane_find (lane, gauge->slicing->start);
       i < lane->n_records && lane->events[i].time <= gauge->slicing->end; i++)
    count (gauge, lane->events[i].time, lane->events[i].value, &slice);
}

static void
measure (MgGauge *gauge)
{
  const MgLayout *layout = gauge->selection->layout;
  const MgLane *lane = NULL;
  guint slice = 0;

  mg_gauge_add_states (gauge, MG_MEASURE_STARTS, gauge->cells);
  while (mg_gauge_next_lane (gauge, MG_KIND_EVENT, &lane))
    count_events (gauge, lane);

  for (gsize i = layout->first_send[gauge->producer]; i < layout->first_send[gauge->producer + 1];
       i++)
    {
      const MgSend *send = &layout->sends[i];

      if (send->time >= gauge->slicing->start && send->time <= gauge->slicing->end)
        count (gauge, send->time, send->value, &slice);
    }
}

const MgOperator mg_event_count_operator = {
  .name = "event-count",
  .label = N_ ("Event Occurrences"),
  .description = N_ ("How many events, states and links begin, per value"),
  .axis_label = N_ ("Occurrences per slice"),
  .quantity = MG_QUANTITY_COUNT,
  .kinds = 1U << MG_KIND_STATE | 1U << MG_KIND_EVENT | 1U << MG_KIND_LINK,
  .by_value = TRUE,
  .measure = measure,
};
