/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A cache file holds the size of a list, the list, and the trace's image. The list has the stamp
 * and path of each file that the trace depends on. */

#include "config.h"

#include "import/cache/mg-cache.h"

#include <utime.h>

#include "import/cache/mg-cache-folder.h"
#include "import/cache/mg-sealed-file.h"
#include "trace/mg-trace-image.h"
#include "util/mg-variant.h"

#define LIST_TYPE "a((ttxx)ay)"

typedef struct
{
  char *path;
  MgTrace *trace;
  GVariant *list;
  guint64 size;
  guint64 capacity;
  GCancellable *cancellable;
} Saving;

static struct
{
  GMutex mutex;
  guint64 threshold;
  guint64 capacity;
  GThreadPool *writer;
  GCancellable *cancellable;
} cache = { .threshold = MG_CACHE_DEFAULT_THRESHOLD, .capacity = MG_CACHE_DEFAULT_CAPACITY };

void
mg_cache_set_limits (guint64 threshold, guint64 capacity)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&cache.mutex);

  cache.threshold = threshold;
  cache.capacity = capacity;
}

/* Named after all that decides the image, but the files' contents. NULL for a pipe. */
static char *
dup_cache_path (const MgReading *reading)
{
  g_autoptr (GString) key = g_string_new (NULL);
  g_autofree char *folder = mg_cache_folder_dup_path ();
  g_autofree char *name = NULL;

  g_string_printf (key, "%s %d %d %zu %d %s", PACKAGE_VERSION, MG_TRACE_IMAGE_VERSION, G_BYTE_ORDER,
                   sizeof (MgTrace) + sizeof (MgLane) + sizeof (MgContainer),
                   reading->options->disconnected,
                   reading->options->rows != NULL ? reading->options->rows : "");
  for (const char *const *path = reading->paths; *path != NULL; path++)
    {
      g_autofree char *absolute = g_canonicalize_filename (*path, NULL);

      if (g_str_equal (*path, "-") ||
          !g_file_test (*path, G_FILE_TEST_IS_REGULAR | G_FILE_TEST_IS_DIR))
        return NULL;
      g_string_append_len (key, absolute, strlen (absolute) + 1);
    }

  name = g_compute_checksum_for_string (G_CHECKSUM_SHA256, key->str, key->len);
  return g_build_filename (folder, name, NULL);
}

static gboolean
files_are_unchanged (GVariant *stored)
{
  g_autoptr (GVariant) list = mg_variant_dup_trusted (stored);
  GVariantIter iter;
  MgStamp then;
  const char *path;

  if (list == NULL)
    return FALSE;
  g_variant_iter_init (&iter, list);
  while (g_variant_iter_next (&iter, "((ttxx)^&ay)", &then.inode, &then.size, &then.modified_ns,
                              &then.changed_ns, &path))
    {
      MgStamp now = mg_stamp_take (path);

      if (memcmp (&now, &then, sizeof now) != 0)
        return FALSE;
    }
  return g_variant_n_children (list) > 0;
}

static guint64
locate_image (guint64 list_size)
{
  return sizeof list_size + list_size + -list_size % MG_TRACE_IMAGE_ALIGNMENT;
}

MgTrace *
mg_cache_load (const MgReading *reading)
{
  g_autofree char *path = dup_cache_path (reading);
  guint64 checksum = 0;
  g_autoptr (GBytes) contents = path != NULL ? mg_sealed_file_map (path, &checksum) : NULL;
  gsize size = contents != NULL ? g_bytes_get_size (contents) : 0;
  g_autoptr (GVariant) list = NULL;
  g_autoptr (GBytes) image = NULL;
  const guint64 *list_size;

  if (size < sizeof *list_size)
    return NULL;
  list_size = g_bytes_get_data (contents, NULL);
  if (*list_size > size || locate_image (*list_size) > size)
    return NULL;

  list = g_variant_ref_sink (g_variant_new_from_data (G_VARIANT_TYPE (LIST_TYPE), list_size + 1,
                                                      *list_size, FALSE, NULL, NULL));
  if (!files_are_unchanged (list) || !mg_sealed_file_check (contents, checksum))
    return NULL;

  utime (path, NULL);
  image = g_bytes_new_from_bytes (contents, locate_image (*list_size),
                                  size - locate_image (*list_size));
  return mg_trace_image_map (image);
}

static void
write_image (const void *bytes, gsize size, gpointer file)
{
  mg_sealed_file_write (file, bytes, size);
}

static void
save (gpointer data, gpointer unused)
{
  static const char zeros[MG_TRACE_IMAGE_ALIGNMENT];
  g_autofree Saving *saving = data;
  guint64 list_size = g_variant_get_size (saving->list);

  if (mg_cache_folder_make_room (locate_image (list_size) + saving->size, saving->capacity))
    {
      MgSealedFile *file = mg_sealed_file_new (saving->path, saving->cancellable);

      mg_sealed_file_write (file, &list_size, sizeof list_size);
      mg_sealed_file_write (file, g_variant_get_data (saving->list), list_size);
      mg_sealed_file_write (file, zeros, -list_size % MG_TRACE_IMAGE_ALIGNMENT);
      mg_trace_image_write (saving->trace, write_image, file);
      mg_sealed_file_finish (file);
    }

  g_free (saving->path);
  mg_trace_unref (saving->trace);
  g_variant_unref (saving->list);
  g_object_unref (saving->cancellable);
}

static GVariant *
list_files (const MgReading *reading)
{
  GVariantBuilder list;
  GHashTableIter iter;
  gpointer path, data;

  g_variant_builder_init (&list, G_VARIANT_TYPE (LIST_TYPE));
  g_hash_table_iter_init (&iter, reading->stamps);
  while (g_hash_table_iter_next (&iter, &path, &data))
    {
      g_autofree char *absolute = g_canonicalize_filename (path, NULL);
      const MgStamp *stamp = data;

      g_variant_builder_add (&list, "((ttxx)^ay)", stamp->inode, stamp->size, stamp->modified_ns,
                             stamp->changed_ns, absolute);
    }
  return g_variant_ref_sink (g_variant_builder_end (&list));
}

void
mg_cache_save (const MgReading *reading, MgTrace *trace)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&cache.mutex);
  Saving saving = { .size = mg_trace_image_write (trace, NULL, NULL) };

  if (saving.size < cache.threshold || reading->has_fresh_file)
    return;
  saving.path = dup_cache_path (reading);
  if (saving.path == NULL)
    return;

  if (cache.writer == NULL)
    {
      cache.writer = g_thread_pool_new (save, NULL, 1, FALSE, NULL);
      cache.cancellable = g_cancellable_new ();
    }
  saving.trace = mg_trace_ref (trace);
  saving.list = list_files (reading);
  saving.capacity = cache.capacity;
  saving.cancellable = g_object_ref (cache.cancellable);
  g_thread_pool_push (cache.writer, g_memdup2 (&saving, sizeof saving), NULL);
}

static void
stop_writer (gboolean cancel)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&cache.mutex);

  if (cache.writer == NULL)
    return;
  if (cancel)
    g_cancellable_cancel (cache.cancellable);
  g_thread_pool_free (g_steal_pointer (&cache.writer), FALSE, TRUE);
  g_clear_object (&cache.cancellable);
}

void
mg_cache_wait (void)
{
  stop_writer (FALSE);
}

void
mg_cache_abandon (void)
{
  stop_writer (TRUE);
}
