/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "import/mg-reading.h"

#include <glib/gi18n.h>
#include <sys/stat.h>

#include "util/mg-error.h"
#include "util/mg-text.h"

#define NS_PER_SECOND G_GINT64_CONSTANT (1000000000)
#define WORTH_WAITING_SIZE (4 << 20)
#define LONGEST_TICK_US 20000

static gint64
to_ns (struct timespec time)
{
  return (guint64) time.tv_sec * NS_PER_SECOND + time.tv_nsec;
}

MgStamp
mg_stamp_take (const char *path)
{
  struct stat status;

  if (g_str_equal (path, "-") || stat (path, &status) != 0 ||
      !(S_ISREG (status.st_mode) || S_ISDIR (status.st_mode)))
    return (MgStamp){ 0 };
  return (MgStamp){ status.st_ino, S_ISREG (status.st_mode) ? status.st_size : 0,
                    to_ns (status.st_mtim), to_ns (status.st_ctim) };
}

/* Files are stamped by a clock that ticks every few milliseconds, or seconds on old file systems.
 */
static gboolean
is_fresh (const MgStamp *stamp)
{
  gint64 tick_ns = stamp->changed_ns % NS_PER_SECOND == 0 ? 2 * NS_PER_SECOND : 1;
  struct timespec now;

  clock_gettime (CLOCK_REALTIME_COARSE, &now);
  return to_ns (now) - tick_ns < stamp->changed_ns;
}

void
mg_reading_depend (MgReading *self, const char *path)
{
  MgStamp stamp = mg_stamp_take (path);

  if (g_hash_table_contains (self->stamps, path))
    return;

  /* Scripts open a large trace the moment it is written: a tick's wait lets it be cached. */
  if (!self->options->no_cache && !self->has_fresh_file && stamp.size > WORTH_WAITING_SIZE &&
      is_fresh (&stamp))
    g_usleep (LONGEST_TICK_US);
  self->has_fresh_file |= is_fresh (&stamp);
  g_hash_table_insert (self->stamps, g_strdup (path), g_memdup2 (&stamp, sizeof stamp));
}

MgInput *
mg_reading_open (MgReading *self, const char *path, GError **error)
{
  mg_reading_depend (self, path);
  return mg_input_open (path, self->progress, error);
}

gboolean
mg_reading_check_files (MgReading *self, GError **error)
{
  GHashTableIter iter;
  gpointer path, data;

  g_hash_table_iter_init (&iter, self->stamps);
  while (g_hash_table_iter_next (&iter, &path, &data))
    {
      const MgStamp *before = data;
      MgStamp after = mg_stamp_take (path);
      g_autofree char *name = NULL;

      /* A file that was replaced by renaming is still whole behind its descriptor. */
      if (before->size == 0 || after.inode != before->inode || after.size > before->size ||
          (after.size == before->size && after.modified_ns == before->modified_ns))
        continue;

      name = mg_text_dup_printable (path, -1);
      g_set_error (error, MG_ERROR, MG_ERROR_CHANGED,
                   _ ("%s: The file changed while it was read; open it again"), name);
      return FALSE;
    }
  return TRUE;
}
