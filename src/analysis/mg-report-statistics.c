/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>
#include <math.h>

#include "analysis/mg-report.h"

/* Every kind of record has the same columns, so that CSV can hold them in one table. Text and JSON
 * have a table for each kind, without the columns that do not apply. */
static const MgHeading columns[] = {
  { "kind", N_ ("Kind") },           { "producer", N_ ("Producer") },
  { "type", N_ ("Type") },           { "value", N_ ("Value") },
  { "count", N_ ("Count") },         { "inclusive", N_ ("Inclusive") },
  { "exclusive", N_ ("Exclusive") }, { "share", N_ ("Share") },
  { "mean", N_ ("Mean") },           { "min", N_ ("Minimum") },
  { "max", N_ ("Maximum") },         { "integral", N_ ("Integral") },
};

enum
{
  KIND = 1 << 0,
  PRODUCER = 1 << 1,
  VALUE_AND_COUNT = 0x3 << 3,
  TIMES = 0x7 << 5,
  RANGE = 0x7 << 8,
  INTEGRAL = 1 << 11,
};

static void
report_value (MgWriter *writer, const MgTrace *trace, const char *producer,
              const MgValueStatistics *row)
{
  const MgValue *value = &trace->values[row->value];
  const MgType *type = &trace->types[value->type];
  double zero_or_none = type->kind == MG_KIND_STATE ? 0 : NAN;

  mg_report_kind (writer, type->kind);
  mg_writer_add_text (writer, producer);
  mg_writer_add_text (writer, type->name);
  mg_writer_add_text (writer, value->name);
  mg_writer_add_count (writer, row->count);
  mg_writer_add_duration (writer, row->inclusive + zero_or_none);
  mg_writer_add_duration (writer, row->exclusive + zero_or_none);
  mg_writer_add_share (writer, row->share + zero_or_none);
  mg_writer_add_duration (writer, row->mean + zero_or_none);
  mg_writer_add_duration (writer, row->min + zero_or_none);
  mg_writer_add_duration (writer, row->max + zero_or_none);
  mg_writer_add_nothing (writer);
}

static void
report_variable (MgWriter *writer, const MgTrace *trace, const MgVariableStatistics *row)
{
  mg_report_kind (writer, MG_KIND_VARIABLE);
  mg_writer_add_nothing (writer);
  mg_writer_add_text (writer, trace->types[row->type].name);
  for (int i = 0; i < __builtin_popcount (VALUE_AND_COUNT | TIMES); i++)
    mg_writer_add_nothing (writer);
  mg_writer_add_number (writer, row->mean);
  mg_writer_add_number (writer, row->min);
  mg_writer_add_number (writer, row->max);
  mg_writer_add_number (writer, row->integral);
}

void
mg_report_statistics (MgWriter *writer, const MgStatistics *statistics)
{
  const MgTrace *trace = statistics->trace;
  const struct
  {
    MgHeading heading;
    GArray *rows;
    guint omitted;
  } tables[] = {
    { { "states", N_ ("States") }, statistics->states, INTEGRAL },
    { { "events", N_ ("Events") }, statistics->events, TIMES | RANGE | INTEGRAL },
    { { "links", N_ ("Links") }, statistics->links, TIMES | RANGE | INTEGRAL },
    { { "variables", N_ ("Variables") }, statistics->variables, VALUE_AND_COUNT | TIMES },
  };
  gboolean is_one_table = mg_writer_get_format (writer) == MG_FORMAT_CSV;

  mg_report_bounds (writer, &trace->clock, statistics->start, statistics->end);
  for (gsize t = 0; t < G_N_ELEMENTS (tables); t++)
    {
      GArray *rows = tables[t].rows;

      mg_writer_begin_field (writer, tables[t].heading.key, tables[t].heading.label);
      if (!is_one_table || t == 0)
        mg_writer_begin_table (writer, columns, G_N_ELEMENTS (columns),
                               PRODUCER | (is_one_table ? 0 : KIND | tables[t].omitted));
      for (guint i = 0; i < rows->len; i++)
        if (rows == statistics->variables)
          report_variable (writer, trace, &g_array_index (rows, MgVariableStatistics, i));
        else
          report_value (writer, trace, "", &g_array_index (rows, MgValueStatistics, i));
      if (!is_one_table || t + 1 == G_N_ELEMENTS (tables))
        mg_writer_end_table (writer);
    }
}

void
mg_report_producer_statistics (MgWriter *writer, const MgStatistics *statistics)
{
  const MgTrace *trace = statistics->trace;
  const MgProducerStatistics *rows = (const MgProducerStatistics *) statistics->producers->data;
  g_autofree char *path = NULL;

  mg_report_bounds (writer, &trace->clock, statistics->start, statistics->end);
  mg_writer_begin_field (writer, "producers", NULL);
  mg_writer_begin_table (writer, columns, G_N_ELEMENTS (columns), KIND | INTEGRAL);
  for (guint i = 0; i < statistics->producers->len; i++)
    {
      if (i == 0 || rows[i].container != rows[i - 1].container)
        {
          g_free (path);
          path = mg_trace_dup_path (trace, rows[i].container);
        }
      report_value (writer, trace, path, &rows[i].states);
    }
  mg_writer_end_table (writer);
}
