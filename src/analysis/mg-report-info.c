/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>

#include "analysis/mg-report.h"

static const MgHeading summary[] = {
  { "format", N_ ("Format") },         { "start", N_ ("Start") },   { "end", N_ ("End") },
  { "containers", N_ ("Containers") }, { "states", N_ ("States") }, { "events", N_ ("Events") },
  { "variables", N_ ("Variables") },   { "links", N_ ("Links") },
};

/* A row in CSV, and otherwise fields. */
static void
report_summary (MgWriter *writer, const MgSource *source)
{
  const MgTrace *trace = source->trace;
  const MgHeading *heading = summary;
  gboolean is_row = mg_writer_get_format (writer) == MG_FORMAT_CSV;

  if (is_row)
    mg_writer_begin_table (writer, summary, G_N_ELEMENTS (summary), 0);

  mg_writer_begin_field (writer, heading->key, heading->label);
  mg_writer_add_text (writer, trace->format);
  mg_report_bounds (writer, &trace->clock, trace->start, trace->end);
  heading += 3;
  mg_writer_begin_field (writer, heading->key, heading->label);
  mg_writer_add_count (writer, trace->n_containers - 1);
  for (MgKind kind = 0; kind < MG_N_KINDS; kind++)
    {
      heading++;
      mg_writer_begin_field (writer, heading->key, source->saved == NULL ? heading->label : NULL);
      mg_writer_add_count (writer, source->saved == NULL ? trace->n_records[kind] : 0);
    }

  if (is_row)
    mg_writer_end_table (writer);
}

static void
report_types (MgWriter *writer, const MgTrace *trace)
{
  static const MgHeading columns[] = {
    { "name", N_ ("Type") },
    { "kind", N_ ("Kind") },
    { "records", N_ ("Records") },
    { "values", N_ ("Values") },
  };
  g_autofree guint32 *n_values = g_new0 (guint32, trace->n_types + 1);

  for (guint32 v = 0; v < trace->n_values; v++)
    n_values[trace->values[v].type] += trace->values[v].n_records > 0;

  mg_writer_begin_field (writer, "types", NULL);
  mg_writer_begin_table (writer, columns, G_N_ELEMENTS (columns), 0);
  for (guint32 t = 0; t < trace->n_types; t++)
    {
      if (trace->types[t].n_records == 0)
        continue;
      mg_writer_add_text (writer, trace->types[t].name);
      mg_report_kind (writer, trace->types[t].kind);
      mg_writer_add_count (writer, trace->types[t].n_records);
      mg_writer_add_count (writer, n_values[t]);
    }
  mg_writer_end_table (writer);
}

static void
report_repairs (MgWriter *writer, const MgTrace *trace)
{
  static const MgHeading columns[] = {
    { "kind", N_ ("Repair") },
    { "count", N_ ("Count") },
    { "line", N_ ("First line") },
    { "message", N_ ("What was done") },
  };

  mg_writer_begin_field (writer, "warnings", NULL);
  mg_writer_begin_table (writer, columns, G_N_ELEMENTS (columns), 0);
  for (MgRepairKind kind = 0; kind < MG_N_REPAIR_KINDS; kind++)
    {
      const MgRepair *repair = &trace->repairs[kind];
      g_autofree char *message = repair->count > 0 ? mg_repair_dup_message (repair, kind) : NULL;

      if (message == NULL)
        continue;
      mg_writer_add_text (writer, mg_repair_kind_get_name (kind));
      mg_writer_add_count (writer, repair->count);
      if (repair->line == 0 && mg_writer_get_format (writer) == MG_FORMAT_TEXT)
        mg_writer_add_nothing (writer);
      else
        mg_writer_add_count (writer, repair->line);
      mg_writer_add_text (writer, message);
    }
  mg_writer_end_table (writer);
}

void
mg_report_kind (MgWriter *writer, MgKind kind)
{
  static const MgHeading names[MG_N_KINDS] = {
    [MG_KIND_STATE] = { "state", N_ ("state") },
    [MG_KIND_EVENT] = { "event", N_ ("event") },
    [MG_KIND_VARIABLE] = { "variable", N_ ("variable") },
    [MG_KIND_LINK] = { "link", N_ ("link") },
  };

  mg_writer_add_text (writer, mg_writer_get_format (writer) == MG_FORMAT_TEXT
                                  ? _ (names[kind].label)
                                  : names[kind].key);
}

void
mg_report_info (MgWriter *writer, const MgSource *source)
{
  report_summary (writer, source);
  if (mg_writer_get_format (writer) == MG_FORMAT_CSV)
    return;

  if (source->saved != NULL)
    {
      mg_writer_begin_field (writer, "operator", N_ ("Operator"));
      mg_writer_add_text (writer, source->saved->selection->op->name);
      mg_writer_begin_field (writer, "slices", N_ ("Slices"));
      mg_writer_add_count (writer, source->saved->n_slices);
    }
  else
    report_types (writer, source->trace);
  report_repairs (writer, source->trace);
}
