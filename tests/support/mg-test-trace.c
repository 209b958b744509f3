/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "support/mg-test-trace.h"

MgTrace *
mg_test_trace_load (const char *path)
{
  const char *paths[] = { path, NULL };
  g_autoptr (GError) error = NULL;
  MgTrace *trace = mg_import_load (paths, &(MgImportOptions){ .no_cache = TRUE }, NULL, &error);

  g_assert_no_error (error);
  return trace;
}

static void
append_time (GString *text, const MgTrace *trace, MgTime time)
{
  char buffer[MG_CLOCK_BUFFER_SIZE];

  g_string_append_printf (text, " %s", mg_clock_format (&trace->clock, time, -1, buffer));
}

static void
append_path (GString *text, const MgTrace *trace, guint32 container)
{
  g_autofree char *path = mg_trace_dup_path (trace, container);

  g_string_append_printf (text, " /%s", path);
}

static void
end_record (GString *text, const MgTrace *trace, guint32 value, MgFields fields)
{
  const char *name, *field;

  g_string_append_printf (text, " %s", trace->values[value].name);
  if (trace->values[value].color != MG_NO_COLOR)
    g_string_append_printf (text, " #%06X", trace->values[value].color);
  while (mg_trace_next_field (trace, &fields, &name, &field))
    g_string_append_printf (text, " %s=%s", name, field);
  g_string_append_c (text, '\n');
}

static void
append_lane (GString *text, const MgTrace *trace, const MgLane *lane)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_append_printf (text, "  %s\n", trace->types[lane->type].name);
  for (guint32 depth = 0; depth < lane->n_tracks; depth++)
    for (gsize i = 0; i < lane->tracks[depth].n_states; i++)
      {
        const MgTrack *track = &lane->tracks[depth];

        g_string_append_printf (text, "    depth %u:", depth);
        append_time (text, trace, mg_state_get_start (&track->states[i]));
        append_time (text, trace, mg_state_get_end (&track->states[i]));
        end_record (text, trace, mg_state_get_value (&track->states[i]),
                    track->fields != NULL ? track->fields[i] : 0);
      }

  for (gsize i = 0; lane->kind != MG_KIND_STATE && i < lane->n_records; i++)
    {
      g_string_append (text, "    at");
      append_time (text, trace,
                   lane->kind == MG_KIND_EVENT ? lane->events[i].time : lane->samples[i].time);
      if (lane->kind == MG_KIND_EVENT)
        end_record (text, trace, lane->events[i].value, lane->events[i].fields);
      else
        g_string_append_printf (
            text, " %s\n",
            g_ascii_formatd (buffer, sizeof buffer, "%.15g", lane->samples[i].amount));
    }
}

char *
mg_test_trace_describe (const MgTrace *trace)
{
  GString *text = g_string_new ("bounds");

  append_time (text, trace, trace->start);
  append_time (text, trace, trace->end);
  g_string_append_c (text, '\n');

  for (guint32 id = 0; id < trace->n_containers; id++)
    {
      const MgContainer *container = &trace->containers[id];

      g_string_append (text, id == 0 ? "root" : container->type_name);
      append_path (text, trace, id);
      append_time (text, trace, container->start);
      append_time (text, trace, container->end);
      g_string_append_c (text, '\n');
      for (guint32 i = 0; i < container->n_lanes; i++)
        append_lane (text, trace, &trace->lanes[container->first_lane + i]);
    }

  for (const MgType *type = trace->types; type != NULL && type < trace->types + trace->n_types;
       type++)
    for (gsize i = 0; type->kind == MG_KIND_LINK && i < type->n_records; i++)
      {
        g_string_append (text, type->name);
        append_path (text, trace, type->links[i].from);
        append_time (text, trace, type->links[i].start);
        append_path (text, trace, type->links[i].to);
        append_time (text, trace, type->links[i].end);
        end_record (text, trace, type->links[i].value, type->links[i].fields);
      }
  return g_string_free (text, FALSE);
}

char *
mg_test_trace_describe_repairs (const MgTrace *trace)
{
  GString *text = g_string_new (NULL);

  for (MgRepairKind kind = 0; kind < MG_N_REPAIR_KINDS; kind++)
    if (trace->repairs[kind].count > 0)
      g_string_append_printf (text, "%s: %" G_GUINT64_FORMAT " from line %" G_GUINT64_FORMAT "\n",
                              mg_repair_kind_get_name (kind), trace->repairs[kind].count,
                              trace->repairs[kind].line);
  return g_string_free (text, FALSE);
}
