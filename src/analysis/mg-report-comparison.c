/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>
#include <math.h>

#include "analysis/mg-format.h"
#include "analysis/mg-report.h"

/* People get the head of each long list, and programs all of it. */
#define MAX_ROWS_FOR_PEOPLE 16
/* Equal totals differ by up to this share when they are summed over different slices. */
#define ROUNDING 1e-12

static guint
count_rows (const MgWriter *writer, guint n_rows)
{
  return mg_writer_get_format (writer) == MG_FORMAT_TEXT ? MIN (n_rows, MAX_ROWS_FOR_PEOPLE)
                                                         : n_rows;
}

static void
report_values (MgWriter *writer, const MgComparison *comparison)
{
  static const MgHeading columns[] = {
    { "type", N_ ("Type") },    { "value", N_ ("Value") },   { "a", N_ ("First run") },
    { "b", N_ ("Second run") }, { "change", N_ ("Change") },
  };

  mg_writer_begin_field (writer, "values", N_ ("Values that changed most, over all producers"));
  mg_writer_begin_table (writer, columns, G_N_ELEMENTS (columns), 0);
  for (guint i = 0; i < count_rows (writer, comparison->n_values); i++)
    {
      const MgValueChange *value = &comparison->values[i];
      double change = value->amount[1] - value->amount[0];

      mg_writer_add_text (writer, value->type_name);
      mg_writer_add_text (writer, value->name);
      mg_writer_add_number (writer, value->amount[0]);
      mg_writer_add_number (writer, value->amount[1]);
      mg_writer_add_number (writer,
                            fabs (change) > ROUNDING * fabs (value->amount[0]) ? change : 0);
    }
  mg_writer_end_table (writer);
}

static void
report_producers (MgWriter *writer, const MgComparison *comparison)
{
  static const MgHeading columns[] = {
    { "producer", N_ ("Producer") },
    { "departure", N_ ("Departure") },
    { "stands_out", NULL },
  };

  mg_writer_begin_field (writer, "producers", N_ ("Producers that changed unlike the others"));
  mg_writer_begin_table (writer, columns, G_N_ELEMENTS (columns), 0);
  for (guint i = 0; i < count_rows (writer, comparison->n_producers); i++)
    {
      const MgProducerChange *producer = &comparison->producers[i];

      if (!producer->stands_out && mg_writer_get_format (writer) == MG_FORMAT_TEXT)
        continue;
      mg_writer_add_text (writer, producer->path);
      mg_writer_add_number (writer, producer->departure);
      mg_writer_add_flag (writer, producer->stands_out);
    }
  mg_writer_end_table (writer);
}

static void
report_phases (MgWriter *writer, const MgComparison *comparison)
{
  static const MgHeading columns[] = {
    { "a_start", N_ ("First run from") },
    { "a_end", N_ ("To") },
    { "b_start", N_ ("Second run from") },
    { "b_end", N_ ("To") },
    { "change", N_ ("Change") },
    { "type", NULL },
    { "value", N_ ("Mostly in") },
    { "value_change", NULL },
    { "main", NULL },
  };

  mg_writer_begin_field (writer, "phases", N_ ("Phases"));
  mg_writer_begin_table (writer, columns, G_N_ELEMENTS (columns), 0);
  for (guint i = 0; i < comparison->n_phases; i++)
    {
      const MgPhaseChange *phase = &comparison->phases[i];
      const MgValueChange *value =
          phase->value != MG_NONE ? &comparison->values[phase->value] : NULL;

      for (guint run = 0; run < 2; run++)
        {
          mg_writer_add_time (writer, &comparison->runs[run]->trace->clock, phase->start[run]);
          mg_writer_add_time (writer, &comparison->runs[run]->trace->clock, phase->end[run]);
        }
      mg_writer_add_duration (writer, phase->change);
      mg_writer_add_text (writer, value != NULL ? value->type_name : "");
      mg_writer_add_text (writer, value != NULL ? value->name : "");
      mg_writer_add_number (writer, phase->value_change);
      mg_writer_add_flag (writer, i == comparison->main_phase);
    }
  mg_writer_end_table (writer);
}

static void
report_unmatched (MgWriter *writer, const MgComparison *comparison)
{
  static const MgHeading headings[] = {
    { "producers_only_in_a", N_ ("Producers of the first run only") },
    { "producers_only_in_b", N_ ("Producers of the second run only") },
    { "values_only_in_a", N_ ("Values of the first run only") },
    { "values_only_in_b", N_ ("Values of the second run only") },
  };

  for (guint i = 0; i < G_N_ELEMENTS (headings); i++)
    {
      GStrv names = (i < 2 ? comparison->unmatched_producers : comparison->unmatched_values)[i % 2];
      guint n_names = g_strv_length (names);
      guint n_shown = count_rows (writer, n_names);

      mg_writer_begin_field (writer, headings[i].key, n_names > 0 ? headings[i].label : NULL);
      mg_writer_begin_list (writer);
      for (guint n = 0; n < n_shown; n++)
        mg_writer_add_text (writer, names[n]);
      if (n_shown < n_names)
        mg_writer_add_text (writer, mg_format_rest (n_names - n_shown).text);
      mg_writer_end_list (writer);
    }
}

void
mg_report_comparison (MgWriter *writer, const MgComparison *comparison)
{
  g_autofree char *summary = g_strjoinv ("\n", comparison->summary);

  mg_writer_write_prose (writer, summary);
  mg_writer_set_span (writer, comparison->durations[0]);
  mg_writer_begin_field (writer, "summary", NULL);
  mg_writer_add_texts (writer, (const char *const *) comparison->summary);
  mg_writer_begin_field (writer, "durations", NULL);
  mg_writer_begin_list (writer);
  mg_writer_add_duration (writer, comparison->durations[0]);
  mg_writer_add_duration (writer, comparison->durations[1]);
  mg_writer_end_list (writer);
  mg_writer_begin_field (writer, "percent", NULL);
  mg_writer_add_number (writer, comparison->percent);

  report_values (writer, comparison);
  if (mg_writer_get_format (writer) == MG_FORMAT_CSV)
    return;
  report_producers (writer, comparison);
  report_phases (writer, comparison);
  report_unmatched (writer, comparison);
}
