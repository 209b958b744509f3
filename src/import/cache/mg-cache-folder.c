/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "import/cache/mg-cache-folder.h"

#include <glib/gstdio.h>
#include <sys/statvfs.h>

#include "import/mg-reading.h"

typedef struct
{
  char *path;
  MgStamp stamp;
} Entry;

char *
mg_cache_folder_dup_path (void)
{
  return g_build_filename (g_get_user_cache_dir (), "margay", "traces", NULL);
}

static void
entry_clear (gpointer data)
{
  g_free (((Entry *) data)->path);
}

static int
compare_newest_first (gconstpointer a, gconstpointer b)
{
  gint64 x = ((const Entry *) a)->stamp.modified_ns;
  gint64 y = ((const Entry *) b)->stamp.modified_ns;

  return (x < y) - (x > y);
}

/* Keeps the newest files that fit in @limit, and returns their size. */
static guint64
trim (guint64 limit)
{
  g_autofree char *folder = mg_cache_folder_dup_path ();
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);
  g_autoptr (GArray) entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  guint64 seen = 0;
  guint64 kept = 0;

  g_array_set_clear_func (entries, entry_clear);
  for (const char *name; listing != NULL && (name = g_dir_read_name (listing)) != NULL;)
    {
      Entry entry = { g_build_filename (folder, name, NULL) };

      entry.stamp = mg_stamp_take (entry.path);
      g_array_append_val (entries, entry);
    }

  g_array_sort (entries, compare_newest_first);
  for (guint i = 0; i < entries->len; i++)
    {
      const Entry *entry = &g_array_index (entries, Entry, i);

      seen += entry->stamp.size;
      if (seen < limit || g_unlink (entry->path) != 0)
        kept += entry->stamp.size;
    }
  return kept;
}

guint64
mg_cache_folder_measure (void)
{
  return trim (G_MAXUINT64);
}

void
mg_cache_folder_clear (void)
{
  trim (0);
}

gboolean
mg_cache_folder_make_room (guint64 size, guint64 capacity)
{
  g_autofree char *folder = mg_cache_folder_dup_path ();
  struct statvfs disk;

  if (size > capacity || g_mkdir_with_parents (folder, 0700) != 0)
    return FALSE;
  trim (capacity - size);
  return statvfs (folder, &disk) == 0 && size <= (guint64) disk.f_bavail * disk.f_frsize / 2;
}
