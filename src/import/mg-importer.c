/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "import/mg-importer.h"

#include <glib/gi18n.h>

#include "util/mg-error.h"

static const MgImporter *const importers[] = {
  &mg_paje_importer,
};

static const MgImporter *
find_importer (MgInput *input, GError **error)
{
  gsize length;
  const char *head = mg_input_get_head (input, &length);

  for (gsize i = 0; i < G_N_ELEMENTS (importers); i++)
    if (importers[i]->sniff (head, length))
      return importers[i];

  if (strspn (head, " \t\r\n") == length)
    g_set_error (error, MG_ERROR, MG_ERROR_EMPTY, _ ("%s: The file is empty"),
                 mg_input_get_name (input));
  else if (g_str_has_prefix (head, "\xFF\xFE") || g_str_has_prefix (head, "\xFE\xFF"))
    mg_input_fail (input, 1, error, _ ("The text is in UTF-16; save it as UTF-8"));
  else
    mg_input_fail (input, 0, error,
                   _ ("This is not a trace in a format that Margay reads, or it lacks its header"));
  return NULL;
}

MgTrace *
mg_importer_read (MgReading *reading, GError **error)
{
  g_autoptr (MgInput) input = mg_reading_open (reading, reading->paths[0], error);
  const MgImporter *importer = input != NULL ? find_importer (input, error) : NULL;
  g_autoptr (MgBuilder) builder = NULL;
  MgTrace *trace;

  if (importer == NULL)
    return NULL;
  if (reading->paths[1] != NULL)
    {
      g_set_error (error, MG_ERROR, MG_ERROR_USAGE,
                   _ ("%s: A trace of this format is one file; open the others apart"),
                   mg_input_get_name (input));
      return NULL;
    }

  builder = mg_builder_new (importer->name);
  if (!importer->read (reading, input, builder, error))
    return NULL;
  trace = mg_builder_finish (builder, reading->progress, error);
  if (trace == NULL)
    g_prefix_error (error, "%s: ", mg_input_get_name (input));
  return trace;
}
