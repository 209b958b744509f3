/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "analysis/mg-stored-file.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <string.h>

#include "analysis/mg-number.h"
#include "analysis/mg-output.h"
#include "util/mg-error.h"

#define SNIFF_SIZE 256
/* The parser recurses, so a file of nothing but brackets would overflow its stack. */
#define MAX_NESTING 64

gboolean
mg_stored_file_check_version (const char *path, gint64 version, gint64 newest, GError **error)
{
  if (version >= 1 && version <= newest)
    return TRUE;

  if (version > newest)
    g_set_error (error, MG_ERROR, MG_ERROR_INVALID,
                 _ ("%s: a newer Margay wrote this file, in version %d of its format; this one "
                    "reads up to version %d. Update Margay."),
                 path, (int) MIN (version, G_MAXINT), (int) newest);
  else
    g_set_error (error, MG_ERROR, MG_ERROR_INVALID,
                 _ ("%s: the file does not say which version of its format it has."), path);
  return FALSE;
}

gboolean
mg_stored_file_sniff (const char *path, const char *mark, gboolean at_start)
{
  char head[SNIFF_SIZE];
  const char *found;
  FILE *file;

  if (g_str_equal (path, "-") || !g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return FALSE;
  file = g_fopen (path, "re");
  if (file == NULL)
    return FALSE;

  found = memmem (head, fread (head, 1, sizeof head, file), mark, strlen (mark));
  fclose (file);
  return at_start ? found == head : found != NULL;
}

JsonObject *
mg_stored_json_new (const char *format, int version)
{
  JsonObject *object = json_object_new ();

  json_object_set_string_member (object, "format", format);
  json_object_set_int_member (object, "version", version);
  return object;
}

gboolean
mg_stored_json_save (JsonObject *object, const char *path, GError **error)
{
  g_autoptr (JsonNode) root = json_node_init_object (json_node_alloc (), object);
  g_autofree char *json = json_to_string (root, TRUE);
  g_autofree char *text = g_strconcat (json, "\n", NULL);

  if (g_utf8_validate (text, -1, NULL))
    return mg_output_save (path, text, strlen (text), error);

  g_set_error (error, MG_ERROR, MG_ERROR_INVALID,
               _ ("%s: a name or path is not UTF-8 text, so it cannot be saved."), path);
  return FALSE;
}

/* json-glib would recurse without end, and takes several values in a row for one. */
static gboolean
is_one_shallow_value (const char *text)
{
  gboolean in_string = FALSE;
  int depth = 0;

  for (const char *p = text; *p != '\0' && depth <= MAX_NESTING; p++)
    if (in_string && *p == '\\' && p[1] != '\0')
      p++;
    else if (*p == '"')
      in_string = !in_string;
    else if (!in_string && (*p == '[' || *p == '{'))
      depth++;
    else if (!in_string && (*p == ']' || *p == '}') && --depth <= 0)
      return p[1 + strspn (p + 1, " \t\r\n")] == '\0';
  return depth <= MAX_NESTING;
}

static void
on_parse_error (JsonParser *parser, const GError *error, guint *line_number)
{
  *line_number = json_parser_get_current_line (parser);
}

JsonObject *
mg_stored_json_parse (const char *path, const char *text, GError **error)
{
  g_autoptr (JsonParser) parser = json_parser_new ();
  guint line_number = 1;
  JsonNode *root = NULL;

  g_signal_connect (parser, "error", G_CALLBACK (on_parse_error), &line_number);
  if (is_one_shallow_value (text) && json_parser_load_from_data (parser, text, -1, NULL))
    root = json_parser_get_root (parser);
  if (root != NULL && JSON_NODE_HOLDS_OBJECT (root))
    return json_node_dup_object (root);

  g_set_error (error, MG_ERROR, MG_ERROR_INVALID,
               _ ("%s:%u: this is not the JSON that was expected; the file may be damaged or cut "
                  "short."),
               path, line_number);
  return NULL;
}

static JsonNode *
get_member (JsonObject *object, const char *member, GType type)
{
  JsonNode *node = object != NULL ? json_object_get_member (object, member) : NULL;

  return node != NULL && json_node_get_value_type (node) == type ? node : NULL;
}

gboolean
mg_stored_json_check (JsonObject *object, const char *path, const char *format, int newest,
                      GError **error)
{
  JsonNode *version = get_member (object, "version", G_TYPE_INT64);

  if (g_strcmp0 (mg_json_get_text (object, "format"), format) == 0)
    return mg_stored_file_check_version (path, version != NULL ? json_node_get_int (version) : 0,
                                         newest, error);

  g_set_error (error, MG_ERROR, MG_ERROR_INVALID,
               _ ("%s: this is another kind of file; its format should be “%s”."), path, format);
  return FALSE;
}

const char *
mg_json_get_text (JsonObject *object, const char *member)
{
  JsonNode *node = get_member (object, member, G_TYPE_STRING);

  return node != NULL ? json_node_get_string (node) : NULL;
}

JsonObject *
mg_json_get_object (JsonObject *object, const char *member)
{
  JsonNode *node = get_member (object, member, JSON_TYPE_OBJECT);

  return node != NULL ? json_node_get_object (node) : NULL;
}

JsonArray *
mg_json_get_array (JsonObject *object, const char *member)
{
  JsonNode *node = get_member (object, member, JSON_TYPE_ARRAY);

  return node != NULL ? json_node_get_array (node) : NULL;
}

JsonObject *
mg_json_get_object_at (JsonArray *array, guint index)
{
  JsonNode *node = json_array_get_element (array, index);

  return JSON_NODE_HOLDS_OBJECT (node) ? json_node_get_object (node) : NULL;
}

static char *
dup_scalar (JsonNode *node)
{
  switch (json_node_get_value_type (node))
    {
    case G_TYPE_STRING:
      return json_node_dup_string (node);
    case G_TYPE_DOUBLE:
      return mg_number_dup_exact (json_node_get_double (node));
    case G_TYPE_INT64:
    case G_TYPE_BOOLEAN:
      return json_to_string (node, FALSE);
    default:
      return NULL;
    }
}

GStrv
mg_json_dup_texts (JsonNode *node)
{
  JsonArray *array =
      node != NULL && JSON_NODE_HOLDS_ARRAY (node) ? json_node_get_array (node) : NULL;
  guint n_texts = array != NULL ? json_array_get_length (array) : 1;
  g_auto (GStrv) texts = g_new0 (char *, n_texts + 1);

  if (node == NULL)
    return NULL;
  for (guint i = 0; i < n_texts; i++)
    {
      texts[i] = dup_scalar (array != NULL ? json_array_get_element (array, i) : node);
      if (texts[i] == NULL)
        return NULL;
    }
  return g_steal_pointer (&texts);
}

JsonArray *
mg_json_array_new_from_texts (const char *const *texts)
{
  JsonArray *array = json_array_new ();

  for (; *texts != NULL; texts++)
    json_array_add_string_element (array, *texts);
  return array;
}
