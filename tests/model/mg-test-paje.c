/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "model/mg-test-paje.h"

#include "import/mg-import.h"
#include "support/mg-test.h"

static const struct
{
  const char *word;
  const char *event;
  const char *fields;
  const char *rest; /* the values of the last fields */
} records[] = {
  { "nodes", "PajeDefineContainerType", "Name Type", " 0" },
  { "states", "PajeDefineStateType", "Name Type", " Node" },
  { "events", "PajeDefineEventType", "Name Type", " Node" },
  { "variable", "PajeDefineVariableType", "Name Type", " Node" },
  { "links", "PajeDefineLinkType", "Name Type StartContainerType EndContainerType",
    " 0 Node Node" },
  { "namesake", "PajeDefineStateType", "Alias Name Type", " Node" },
  { "container", "PajeCreateContainer", "Time Name Container Type", " Node" },
  { "alias", "PajeCreateContainer", "Time Alias Name Container Type", " Node" },
  { "destroy", "PajeDestroyContainer", "Time Name Type", " Node" },
  { "set", "PajeSetState", "Time Type Container Value", "" },
  { "push", "PajePushState", "Time Type Container Value", "" },
  { "pop", "PajePopState", "Time Type Container", "" },
  { "event", "PajeNewEvent", "Time Type Container Value", "" },
  { "note", "PajeNewEvent", "Time Type Container Value Note", "" },
  { "amount", "PajeSetVariable", "Time Type Container Value", "" },
  { "send", "PajeStartLink", "Time Type StartContainer Value Key Container", " 0" },
  { "receive", "PajeEndLink", "Time Type EndContainer Value Key Container", " 0" },
};

static void
append_record (GString *text, const char *line)
{
  gsize length = strcspn (line, " ");

  for (gsize r = 0; r < G_N_ELEMENTS (records); r++)
    if (strlen (records[r].word) == length && strncmp (records[r].word, line, length) == 0)
      {
        g_string_append_printf (text, "%zu%s%s\n", r, line + length, records[r].rest);
        return;
      }
  g_assert_cmpstr (line, ==, "");
}

char *
mg_test_paje_write (const char *name, const char *script)
{
  g_autofree char *whole =
      g_strconcat ("nodes Node; states State; events Event; links Link; ", script, NULL);
  g_auto (GStrv) lines = g_strsplit (whole, "; ", -1);
  g_autoptr (GString) text = g_string_new (NULL);

  for (gsize r = 0; r < G_N_ELEMENTS (records); r++)
    {
      g_auto (GStrv) fields = g_strsplit (records[r].fields, " ", -1);

      g_string_append_printf (text, "%%EventDef %s %zu\n", records[r].event, r);
      for (gsize f = 0; fields[f] != NULL; f++)
        g_string_append_printf (text, "%% %s %s\n", fields[f],
                                g_str_equal (fields[f], "Time") ? "date" : "string");
      g_string_append (text, "%EndEventDef\n");
    }
  for (gsize i = 0; lines[i] != NULL; i++)
    append_record (text, lines[i]);
  return mg_test_write_file (name, text->str, text->len);
}

MgTrace *
mg_test_paje_load (const char *script)
{
  g_autofree char *path = mg_test_paje_write ("script.paje", script);
  g_autoptr (GError) error = NULL;
  MgTrace *trace =
      mg_import_load (MG_TEST_LIST (path), &(MgImportOptions){ .no_cache = TRUE }, NULL, &error);

  g_assert_no_error (error);
  return trace;
}

MgModel *
mg_test_model_new (MgTrace *trace, const MgFilter *filter, guint n_slices)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (MgSelection) selection = mg_selection_new (trace, filter ?: &(MgFilter){ 0 }, &error);
  MgModel *model;

  g_assert_no_error (error);
  model = mg_model_new (selection, trace->start, trace->end, n_slices, G_MAXUINT64, NULL, &error);
  g_assert_no_error (error);
  return model;
}

char *
mg_test_model_describe (const MgModel *model)
{
  GString *text = g_string_new (NULL);

  for (gsize i = 0; i < model->n_series; i++)
    {
      const MgSeries *series = &model->series[i];
      g_autofree char *path = mg_trace_dup_path (model->selection->trace,
                                                 model->selection->producers[series->producer]);

      g_string_append_printf (text, "%s%s %s", i > 0 ? "; " : "", path,
                              model->values[series->value].name);
      for (guint s = 0; s < model->n_slices; s++)
        {
          double cell = mg_model_get_cells (model, i)[s];

          g_string_append_printf (text, " %.4g", series->negative ? 0 - cell : cell);
        }
    }
  return g_string_free (text, FALSE);
}
