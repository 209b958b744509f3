/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Tracers declare a level, such as power, as accumulated too, so the readings have a say in whether
 * a metric is a counter. */

#include "import/mg-counter.h"
#include "import/otf2/mg-otf2-events.h"

typedef struct
{
  guint64 n_steps;
  guint64 n_rises;
  guint64 n_falls;
  guint32 type;
  gboolean has_type;
} Course;

static void
follow (Course *course, const MgOtf2Series *series)
{
  const MgSample *samples = series->samples.data;

  for (gsize i = 1; i < MG_LENGTH (&series->samples, MgSample); i++)
    {
      course->n_steps++;
      course->n_rises += samples[i].amount > samples[i - 1].amount;
      course->n_falls += samples[i].amount < samples[i - 1].amount;
    }
}

static gboolean
is_running_total (const MgOtf2Member *member, const Course *course)
{
  return member->mode == OTF2_METRIC_ACCUMULATED_START && course->n_falls == 0 &&
         course->n_steps > 0 &&
         (member->type == OTF2_METRIC_TYPE_PAPI || 2 * course->n_rises > course->n_steps);
}

static gboolean
is_counter (const MgOtf2Member *member, const Course *course)
{
  return is_running_total (member, course) || member->mode == OTF2_METRIC_ACCUMULATED_LAST;
}

static guint32
add_type (MgOtf2Definitions *definitions, const MgOtf2Member *member, const Course *course)
{
  const char *name = mg_otf2_definitions_get_string (definitions, member->name);
  const char *unit = mg_otf2_definitions_get_string (definitions, member->unit);
  g_autofree char *label = unit[0] == '\0' || g_str_equal (unit, "#")
                               ? g_strdup (name)
                               : g_strdup_printf ("%s (%s)", name, unit);

  if (is_counter (member, course))
    return mg_counter_add_type (definitions->builder, label);
  return mg_builder_add_type (definitions->builder, MG_KIND_VARIABLE, label, MG_NO_COLOR);
}

static guint32
find_container (MgOtf2Definitions *definitions, const MgOtf2Metric *metric, MgOtf2Place *recorder)
{
  MgOtf2Kind kind = metric->scope == OTF2_SCOPE_LOCATION         ? MG_OTF2_LOCATION
                    : metric->scope == OTF2_SCOPE_LOCATION_GROUP ? MG_OTF2_PROCESS
                                                                 : MG_OTF2_NODE;
  MgOtf2Place *place = metric->is_instance && metric->scope != OTF2_SCOPE_GROUP
                           ? mg_otf2_definitions_find (definitions, kind, metric->scope_id)
                           : NULL;

  return mg_otf2_definitions_get_container (definitions, place != NULL ? place : recorder);
}

static void
add_series (MgOtf2Definitions *definitions, MgOtf2Series *series, MgOtf2Place *recorder,
            Course *course)
{
  const MgOtf2Member *member = series->member;
  gsize n = MG_LENGTH (&series->samples, MgSample);
  MgSample *samples = series->samples.data;
  /* A reading of this mode holds for the time before it. */
  gsize lag = member->mode == OTF2_METRIC_ABSOLUTE_LAST && n > 1;
  MgLaneBuilder *lane;

  if (!course->has_type)
    course->type = add_type (definitions, member, course);
  course->has_type = TRUE;
  lane = mg_builder_get_lane (definitions->builder,
                              find_container (definitions, series->metric, recorder), course->type);
  mg_lane_builder_expect_disorder (lane);

  if (is_running_total (member, course))
    for (gsize i = n; i-- > 1;)
      samples[i].amount -= samples[i - 1].amount;
  if (is_counter (member, course))
    mg_counter_add_rates (lane, samples, n,
                          mg_builder_get_clock (definitions->builder)->ticks_per_unit);
  else
    for (gsize i = lag; i < n; i++)
      mg_lane_builder_set_amount (lane, samples[i - lag].time, samples[i].amount, 0);
}

void
mg_otf2_add_metrics (MgOtf2Definitions *definitions, MgOtf2Events *locations, gsize n)
{
  g_autofree Course *courses = g_new0 (Course, definitions->members->len);

  for (int pass = 0; pass < 2; pass++)
    for (MgOtf2Events *events = locations; events < locations + n; events++)
      for (gsize i = 0; i < MG_LENGTH (&events->series, MgOtf2Series); i++)
        {
          MgOtf2Series *series = (MgOtf2Series *) events->series.data + i;

          if (pass == 0)
            {
              mg_column_sort (&series->samples, sizeof (MgSample), NULL);
              follow (&courses[series->member->index], series);
              continue;
            }
          add_series (definitions, series, events->location, &courses[series->member->index]);
          mg_store_discard (events->store, &series->samples);
        }
}
