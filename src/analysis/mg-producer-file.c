/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "analysis/mg-producer-file.h"

#include <glib/gi18n.h>
#include <string.h>

#include "analysis/mg-stored-file.h"
#include "model/mg-list-file.h"
#include "util/mg-error.h"

#define FORMAT "margay-producers"
#define VERSION 1

/* A phase is about everyone, so it serves only when nothing else was found. */
static GStrv
dup_found_patterns (JsonArray *findings)
{
  JsonObject *chosen = NULL;
  GStrv paths;

  for (guint i = json_array_get_length (findings); i-- > 0;)
    {
      JsonObject *finding = mg_json_get_object_at (findings, i);

      if (chosen == NULL || g_strcmp0 (mg_json_get_text (finding, "kind"), "phase") != 0)
        chosen = finding;
    }

  paths = chosen != NULL ? mg_json_dup_texts (json_object_get_member (chosen, "producers")) : NULL;
  for (gsize i = 0; paths != NULL && paths[i] != NULL; i++)
    {
      g_autofree char *path = paths[i];

      paths[i] = g_strconcat ("/", path, "/.", NULL);
    }
  return paths;
}

static gboolean
parse_json (const char *path, const char *text, GStrv *patterns, GError **error)
{
  g_autoptr (JsonObject) object = mg_stored_json_parse (path, text, error);

  if (object == NULL)
    return FALSE;
  if (mg_json_get_array (object, "findings") != NULL)
    *patterns = dup_found_patterns (mg_json_get_array (object, "findings"));
  else if (mg_stored_json_check (object, path, FORMAT, VERSION, error))
    *patterns = mg_json_dup_texts (json_object_get_member (object, "producers"));
  else
    return FALSE;
  return TRUE;
}

static GStrv
split_lines (char *text)
{
  g_autoptr (GStrvBuilder) lines = g_strv_builder_new ();
  guint line_number = 0;

  for (char *line; (line = mg_list_file_next_line (&text, &line_number)) != NULL;)
    g_strv_builder_add (lines, line);
  return g_strv_builder_end (lines);
}

MgProducerSet *
mg_producer_set_load (const char *path, GError **error)
{
  g_autofree char *text = mg_list_file_read (path, error);
  g_auto (GStrv) patterns = NULL;

  if (text == NULL)
    return NULL;
  if (text[strspn (text, " \t\r\n")] != '{')
    patterns = split_lines (text);
  else if (!parse_json (path, text, &patterns, error))
    return NULL;

  if (patterns != NULL && patterns[0] != NULL)
    return mg_producer_set_new ((const char *const *) patterns);
  g_set_error (error, MG_ERROR, MG_ERROR_EMPTY, _ ("%s: the file names no producer."), path);
  return NULL;
}

gboolean
mg_producer_set_save (const MgProducerSet *self, const char *path, GError **error)
{
  static const char *const everything[] = { "/", NULL };
  g_autoptr (JsonObject) object = mg_stored_json_new (FORMAT, VERSION);

  json_object_set_array_member (
      object, "producers",
      mg_json_array_new_from_texts (self != NULL ? mg_producer_set_get_patterns (self)
                                                 : everything));
  return mg_stored_json_save (object, path, error);
}
