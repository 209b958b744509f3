/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "analysis/mg-options.h"
#include "app/mg-arguments.h"
#include "app/mg-paths.h"
#include "chart/mg-view.h"

#include <glib/gi18n.h>

/* Launchers pass URIs, which mg_options_dup_request() does not take. */
static void
turn_uris_into_paths (GStrv operands)
{
  for (guint i = 0; operands != NULL && operands[i] != NULL; i++)
    if (g_uri_peek_scheme (operands[i]) != NULL && strstr (operands[i], "://") != NULL)
      {
        g_autoptr (GFile) file = g_file_new_for_uri (operands[i]);

        if (g_file_peek_path (file) == NULL)
          continue;
        g_free (operands[i]);
        operands[i] = g_file_get_path (file);
      }
}

/* A saved analysis is left for the window to read, which can then ask where its trace has gone. */
static MgRequest *
create_plain_request (const char *path, const char *directory)
{
  MgRequest *request = mg_request_new ();

  request->paths = g_new0 (char *, 2);
  request->paths[0] =
      g_str_equal (path, "-") ? g_strdup (path) : g_canonicalize_filename (path, directory);
  return request;
}

static gboolean
add_request (MgArguments *self, MgOptions *options, const char *const *paths, const char *directory,
             GError **error)
{
  g_autoptr (MgRequest) request = self->plain
                                      ? create_plain_request (paths[0], directory)
                                      : mg_options_dup_request (options, paths, directory, error);

  if (request == NULL || !mg_view_prepare_request (request, error))
    return FALSE;
  if (request->paths != NULL && request->paths[0] != NULL)
    g_ptr_array_add (self->requests, g_steal_pointer (&request));
  return TRUE;
}

MgArguments *
mg_arguments_parse (const char *const *argv, const char *directory, GError **error)
{
  g_autoptr (MgArguments) self = g_new0 (MgArguments, 1);
  g_autoptr (MgOptions) options = mg_options_new ();
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);
  g_auto (GStrv) words = g_strdupv ((GStrv) argv);
  g_auto (GStrv) operands = NULL;
  gboolean merge = FALSE;
  const GOptionEntry entries[] = {
    { "merge", 0, 0, G_OPTION_ARG_NONE, &merge,
      N_ ("Open the files as one trace, for formats with a file for each process") },
    { "compare", 0, 0, G_OPTION_ARG_NONE, &self->compare, N_ ("Compare two traces") },
    { "new-window", 0, 0, G_OPTION_ARG_NONE, &self->new_window, N_ ("Open a new window") },
    { "version", 0, 0, G_OPTION_ARG_NONE, &self->version, N_ ("Print the version") },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &operands, NULL, N_ ("[TRACE…]") },
    { NULL },
  };

  self->requests = g_ptr_array_new_with_free_func ((GDestroyNotify) mg_request_free);
  g_option_context_set_summary (context,
                                _ ("Show the phases of a parallel run, and where it went wrong."));
  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  mg_view_offer_all (options);
  g_option_context_add_group (context, mg_options_create_group (options));
  if (!g_option_context_parse_strv (context, &words, error))
    return NULL;

  if (self->compare && (merge || operands == NULL || g_strv_length (operands) != 2))
    {
      g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                           _ ("Give two traces: the reference, and then the run to judge."));
      return NULL;
    }

  turn_uris_into_paths (operands);
  self->plain = operands != NULL &&
                1 + self->new_window + g_strv_length (operands) == g_strv_length ((GStrv) argv);
  if (operands == NULL || merge)
    return add_request (self, options, (const char *const *) operands, directory, error)
               ? g_steal_pointer (&self)
               : NULL;
  for (guint i = 0; operands[i] != NULL; i++)
    if (!add_request (self, options, (const char *[]){ operands[i], NULL }, directory, error))
      return NULL;
  return g_steal_pointer (&self);
}

void
mg_arguments_free (MgArguments *self)
{
  g_ptr_array_unref (self->requests);
  g_free (self);
}

gboolean
mg_arguments_name_stream (const MgArguments *self)
{
  for (guint i = 0; i < self->requests->len; i++)
    for (GStrv path = ((MgRequest *) self->requests->pdata[i])->paths; *path != NULL; path++)
      if (mg_paths_is_stream (*path))
        return TRUE;
  return FALSE;
}
