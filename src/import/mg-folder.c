/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "import/mg-folder.h"

#include <glib/gi18n.h>

#include "import/mg-importer.h"
#include "util/mg-error.h"
#include "util/mg-text.h"

static GPtrArray *
list_files (const char *folder, GError **error)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, error);
  GPtrArray *paths;
  const char *name;

  if (dir == NULL)
    return NULL;

  paths = g_ptr_array_new_with_free_func (g_free);
  while ((name = g_dir_read_name (dir)) != NULL)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);

      if (name[0] != '.' && g_file_test (path, G_FILE_TEST_IS_REGULAR))
        g_ptr_array_add (paths, g_steal_pointer (&path));
    }
  g_ptr_array_sort (paths, mg_text_compare_elements);
  return paths;
}

static char *
dup_shown_name (const char *path)
{
  g_autofree char *name = g_path_get_basename (path);

  return mg_text_dup_printable (name, -1);
}

gboolean
mg_folder_find_trace (MgReading *reading, const char *folder, GPtrArray *files, GError **error)
{
  g_autofree char *name = mg_text_dup_printable (folder, -1);
  g_autoptr (GPtrArray) paths = NULL;
  const MgImporter *found = NULL;
  guint64 size = 0;

  mg_reading_depend (reading, folder);
  paths = list_files (folder, error);
  if (paths == NULL)
    return FALSE;

  for (guint i = 0; i < paths->len; i++)
    {
      const char *path = g_ptr_array_index (paths, i);
      g_autoptr (MgInput) input = mg_input_open (path, NULL, error);
      const MgImporter *importer = input != NULL ? mg_importer_sniff (input) : NULL;

      if (input == NULL || !mg_progress_check (reading->progress, error))
        return FALSE;
      if (importer == NULL)
        continue;

      if (found != NULL && (importer != found || !found->joins_files))
        {
          g_autofree char *one = dup_shown_name (g_ptr_array_index (files, files->len - 1));
          g_autofree char *other = dup_shown_name (path);

          g_set_error (error, MG_ERROR, MG_ERROR_INVALID,
                       _ ("%s: The folder holds several traces, such as “%s” and “%s”; open one "
                          "of them"),
                       name, one, other);
          return FALSE;
        }
      found = importer;
      size += mg_stamp_take (path).size;
      g_ptr_array_add (files, g_strdup (path));
    }

  if (found == NULL)
    g_set_error (error, MG_ERROR, MG_ERROR_EMPTY,
                 _ ("%s: The folder holds no trace in a format that Margay reads"), name);
  else
    mg_progress_begin (reading->progress, N_ ("Reading"), size);
  return found != NULL;
}
