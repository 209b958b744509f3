/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/mg-paths.h"
#include "util/mg-text.h"

#include <sys/stat.h>

/* The build folder that the program runs from, or NULL. Tests and benchmarks, which are elsewhere
 * in it, name its data folder in the environment. */
static char *
dup_build_folder (void)
{
  const char *data = g_getenv ("MARGAY_DATA_DIR");
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);

  if (data != NULL)
    return g_path_get_dirname (data);
  if (program != NULL && g_str_has_suffix (program, "/src/app/margay"))
    return g_canonicalize_filename ("../../..", program);
  return NULL;
}

static char *
dup_folder (const char *built, const char *installed)
{
  g_autofree char *build = dup_build_folder ();

  return build != NULL ? g_build_filename (build, built, NULL) : g_strdup (installed);
}

char *
mg_paths_dup_data (const char *name)
{
  g_autofree char *data = dup_folder ("data", PKGDATADIR);

  return g_build_filename (data, name, NULL);
}

char *
mg_paths_dup_samples (void)
{
  return mg_paths_dup_data ("samples");
}

char *
mg_paths_dup_schemas (void)
{
  g_autofree char *installed = g_canonicalize_filename ("../glib-2.0/schemas", PKGDATADIR);

  return dup_folder ("ui", installed);
}

char *
mg_paths_dup_locales (void)
{
  return dup_folder ("po", LOCALEDIR);
}

gboolean
mg_paths_is_stream (const char *path)
{
  struct stat status;

  if (g_str_equal (path, "-") || g_str_equal (path, "/dev/stdin") ||
      g_str_has_prefix (path, "/dev/fd/"))
    return TRUE;
  return stat (path, &status) == 0 && !S_ISREG (status.st_mode) && !S_ISDIR (status.st_mode);
}

char *
mg_paths_dup_display_name (const char *path)
{
  g_autofree char *name = g_path_get_basename (path);

  return mg_text_dup_printable (name, -1);
}

char *
mg_paths_dup_display_folder (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *portal = g_build_filename (g_get_user_runtime_dir (), "doc", NULL);
  const char *home = g_get_home_dir ();
  gsize length = strlen (home);

  /* The document portal's folders are numbers that mean nothing to people. */
  if (g_str_has_prefix (folder, portal) || g_str_has_prefix (folder, "/run/flatpak/doc"))
    return NULL;
  if (length > 1 && g_str_has_prefix (folder, home) &&
      (folder[length] == '/' || folder[length] == '\0'))
    {
      folder[length - 1] = '~';
      return mg_text_dup_printable (folder + length - 1, -1);
    }
  return mg_text_dup_printable (folder, -1);
}
