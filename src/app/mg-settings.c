/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/mg-paths.h"
#include "app/mg-settings.h"

#define MAX_RECENT 12

GSettings *
mg_settings_get (void)
{
  static GSettings *settings;

  if (settings == NULL)
    {
      GSettingsSchemaSource *system = g_settings_schema_source_get_default ();
      g_autofree char *folder = mg_paths_dup_schemas ();
      g_autoptr (GSettingsSchemaSource) own =
          g_settings_schema_source_new_from_directory (folder, system, TRUE, NULL);
      g_autoptr (GSettingsSchema) schema =
          g_settings_schema_source_lookup (own != NULL ? own : system, APP_ID, TRUE);

      if (schema == NULL)
        g_error ("The settings schema %s is not in %s", APP_ID, folder);
      settings = g_settings_new_full (schema, NULL, NULL);
    }
  return settings;
}

void
mg_settings_apply (MgRequest *request)
{
  if (request->memory_mib == 0)
    request->memory_mib = g_settings_get_uint (mg_settings_get (), "memory-budget");
  if (!g_settings_get_boolean (mg_settings_get (), "use-cache"))
    request->import.no_cache = TRUE;
}

GStrv
mg_settings_dup_recent (void)
{
  GStrv paths;

  g_settings_get (mg_settings_get (), "recent-files", "^aay", &paths);
  return paths;
}

static void
edit_recent (const char *path, gboolean add)
{
  g_auto (GStrv) old = mg_settings_dup_recent ();
  const char *paths[MAX_RECENT + 1] = { 0 };
  guint n_paths = 0;

  if (add)
    paths[n_paths++] = path;
  for (guint i = 0; old[i] != NULL && n_paths < MAX_RECENT; i++)
    if (!g_str_equal (old[i], path))
      paths[n_paths++] = old[i];
  g_settings_set (mg_settings_get (), "recent-files", "^aay", paths);
}

void
mg_settings_add_recent (const char *path)
{
  edit_recent (path, TRUE);
}

void
mg_settings_remove_recent (const char *path)
{
  edit_recent (path, FALSE);
}
