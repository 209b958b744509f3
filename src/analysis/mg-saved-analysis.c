/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "analysis/mg-saved-analysis.h"

#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "analysis/mg-option-table.h"
#include "analysis/mg-output.h"
#include "analysis/mg-stored-file.h"
#include "model/mg-list-file.h"
#include "model/mg-producer-tree.h"
#include "util/mg-error.h"

#define FORMAT "margay-analysis"
#define VERSION 1

/* A fingerprint reads this many evenly spread blocks, which is all of a file of up to 4 MiB. */
#define N_BLOCKS 64
#define BLOCK_SIZE (64 << 10)

gboolean
mg_saved_analysis_sniff (const char *path)
{
  return mg_stored_file_sniff (path, "\"" FORMAT "\"", FALSE);
}

static char *
hash_file (int fd, goffset size)
{
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA256);
  g_autofree guint8 *block = g_malloc (BLOCK_SIZE);
  goffset n_blocks = MIN ((size + BLOCK_SIZE - 1) / BLOCK_SIZE, N_BLOCKS);

  for (goffset i = 0; i < n_blocks; i++)
    {
      gssize length =
          pread (fd, block, BLOCK_SIZE, i > 0 ? (size - BLOCK_SIZE) * i / (n_blocks - 1) : 0);

      if (length < 0)
        return NULL;
      g_checksum_update (checksum, block, length);
    }
  return g_strdup_printf ("%" G_GOFFSET_FORMAT ":%.32s", size, g_checksum_get_string (checksum));
}

/* It follows the contents alone, so that a copy of the trace is as good as the trace. NULL for
 * what is missing, unreadable or a pipe. */
static char *
dup_fingerprint (const char *path)
{
  GStatBuf status;
  char *fingerprint;
  int fd;

  if (g_str_equal (path, "-") || g_stat (path, &status) != 0)
    return NULL;
  if (S_ISDIR (status.st_mode))
    return g_strdup ("folder");

  fd = S_ISREG (status.st_mode) ? g_open (path, O_RDONLY | O_CLOEXEC, 0) : -1;
  if (fd < 0)
    return NULL;
  fingerprint = hash_file (fd, status.st_size);
  close (fd);
  return fingerprint;
}

/* With links followed, so that ".." means the same to us as to the system. */
static char *
dup_real_folder (const char *path)
{
  g_autofree char *real = realpath (path, NULL);
  g_autofree char *folder = g_path_get_dirname (real ?: path);

  return realpath (folder, NULL) ?: g_canonicalize_filename (folder, NULL);
}

/* Relative to @folder, unless all that they share is the root. */
static char *
dup_stored_path (const char *path, const char *folder)
{
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *parent = g_path_get_dirname (path);
  g_autofree char *real_parent = realpath (parent, NULL);
  g_autofree char *absolute = real_parent != NULL ? g_canonicalize_filename (name, real_parent)
                                                  : g_canonicalize_filename (path, NULL);
  g_autofree char *base = g_strconcat (folder, "/", NULL);
  gsize shared = 0;
  GString *relative;

  for (gsize i = 0; base[i] != '\0' && base[i] == absolute[i]; i++)
    if (base[i] == '/')
      shared = i + 1;
  if (shared <= 1)
    return g_steal_pointer (&absolute);

  relative = g_string_new (NULL);
  for (const char *p = base + shared; (p = strchr (p, '/')) != NULL; p++)
    g_string_append (relative, "../");
  if (relative->len == 0)
    g_string_append (relative, "./");
  return g_string_free (g_string_append (relative, absolute + shared), FALSE);
}

static JsonArray *
describe_traces (const MgRequest *request, const char *folder, GError **error)
{
  g_autoptr (JsonArray) traces = json_array_new ();

  for (gsize i = 0; request->paths[i] != NULL; i++)
    {
      g_autofree char *fingerprint = dup_fingerprint (request->paths[i]);
      g_autofree char *stored = dup_stored_path (request->paths[i], folder);
      JsonObject *trace;

      if (fingerprint == NULL)
        {
          g_set_error (error, MG_ERROR, MG_ERROR_CHANGED,
                       _ ("%s: the trace is not a file that can be read again, so the analysis "
                          "cannot be saved."),
                       request->paths[i]);
          return NULL;
        }
      trace = json_object_new ();
      json_object_set_string_member (trace, "path", stored);
      json_object_set_string_member (trace, "fingerprint", fingerprint);
      json_array_add_object_element (traces, trace);
    }
  return g_steal_pointer (&traces);
}

static void
describe_option (JsonObject *object, const MgOption *option, const MgRequest *request)
{
  g_auto (GStrv) texts = option->is_local ? NULL : mg_option_dup_texts (option, request);

  if (texts == NULL)
    return;
  if (option->kind == MG_OPTION_TEXTS || option->kind == MG_OPTION_PRODUCERS)
    json_object_set_array_member (object, option->name,
                                  mg_json_array_new_from_texts ((const char *const *) texts));
  else if (option->kind == MG_OPTION_FLAG)
    json_object_set_boolean_member (object, option->name, TRUE);
  else if (option->kind == MG_OPTION_COUNT)
    json_object_set_int_member (object, option->name, g_ascii_strtoll (texts[0], NULL, 10));
  else
    json_object_set_string_member (object, option->name, texts[0]);
}

gboolean
mg_saved_analysis_save (const MgRequest *request, const char *path, GError **error)
{
  g_autoptr (JsonObject) object = mg_stored_json_new (FORMAT, VERSION);
  g_autofree char *folder = dup_real_folder (path);
  JsonObject *options;
  JsonArray *traces;

  g_return_val_if_fail (request->paths != NULL, FALSE);

  if (!mg_output_check_apart (path, (const char *const *) request->paths, error))
    return FALSE;
  traces = describe_traces (request, folder, error);
  if (traces == NULL)
    return FALSE;
  json_object_set_array_member (object, "trace", traces);

  options = json_object_new ();
  json_object_set_object_member (object, "options", options);
  for (const MgOption *option = mg_option_table; option->name != NULL; option++)
    describe_option (options, option, request);
  if (mg_group_is_file (request->group))
    {
      g_autofree char *stored = dup_stored_path (request->group, folder);

      json_object_set_string_member (options, "group", stored);
    }
  return mg_stored_json_save (object, path, error);
}

static gboolean
refuse_member (const char *member, GError **error)
{
  g_set_error (error, MG_ERROR, MG_ERROR_INVALID,
               _ ("“%s” is missing, unknown or of the wrong kind."), member);
  return FALSE;
}

static gboolean
read_options (JsonObject *options, MgRequest *request, GError **error)
{
  JsonObjectIter iter;
  const char *name;
  JsonNode *node;

  if (options == NULL)
    return refuse_member ("options", error);

  json_object_iter_init (&iter, options);
  while (json_object_iter_next (&iter, &name, &node))
    {
      const MgOption *option = mg_option_find (name);
      g_auto (GStrv) texts = mg_json_dup_texts (node);
      g_autoptr (GError) reason = NULL;

      if (option == NULL || option->is_local || texts == NULL)
        return refuse_member (name, error);
      if (!mg_option_set_texts (option, request, (const char *const *) texts, &reason))
        {
          g_set_error_literal (error, MG_ERROR, MG_ERROR_INVALID, reason->message);
          return FALSE;
        }
    }
  return TRUE;
}

static gboolean
read_trace (JsonObject *trace, const char *folder, char **path, GError **error)
{
  const char *stored = mg_json_get_text (trace, "path");
  const char *expected = mg_json_get_text (trace, "fingerprint");
  g_autofree char *fingerprint = NULL;

  if (stored == NULL)
    return refuse_member ("path", error);
  *path = g_canonicalize_filename (stored, folder);
  fingerprint = dup_fingerprint (*path);

  if (fingerprint == NULL)
    g_set_error (error, MG_ERROR, MG_ERROR_CHANGED,
                 _ ("its trace, %s, has been moved or cannot be read."), *path);
  else if (expected != NULL && !g_str_equal (fingerprint, expected))
    g_set_error (error, MG_ERROR, MG_ERROR_CHANGED,
                 _ ("its trace, %s, has changed since the analysis was saved."), *path);
  else
    return TRUE;
  return FALSE;
}

static gboolean
read_traces (JsonArray *traces, const char *folder, MgRequest *request, GError **error)
{
  guint n_traces = traces != NULL ? json_array_get_length (traces) : 0;

  if (n_traces == 0)
    return refuse_member ("trace", error);
  request->paths = g_new0 (char *, n_traces + 1);
  for (guint i = 0; i < n_traces; i++)
    if (!read_trace (mg_json_get_object_at (traces, i), folder, &request->paths[i], error))
      return FALSE;
  return TRUE;
}

MgRequest *
mg_saved_analysis_load (const char *path, const char *const *trace_paths, GError **error)
{
  g_autofree char *text = mg_list_file_read (path, error);
  g_autoptr (JsonObject) object = text != NULL ? mg_stored_json_parse (path, text, error) : NULL;
  g_autofree char *folder = dup_real_folder (path);
  g_autoptr (MgRequest) request = mg_request_new ();

  if (object == NULL || !mg_stored_json_check (object, path, FORMAT, VERSION, error))
    return NULL;

  request->paths = g_strdupv ((GStrv) trace_paths);
  if (!read_options (mg_json_get_object (object, "options"), request, error) ||
      (trace_paths == NULL &&
       !read_traces (mg_json_get_array (object, "trace"), folder, request, error)))
    {
      g_prefix_error (error, "%s: ", path);
      return NULL;
    }

  if (mg_group_is_file (request->group))
    {
      g_autofree char *stored = request->group;

      request->group = g_canonicalize_filename (stored, folder);
    }
  return g_steal_pointer (&request);
}
