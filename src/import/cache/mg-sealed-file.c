/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "import/cache/mg-sealed-file.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdatomic.h>
#include <stdio.h>

#include "util/mg-hash.h"
#include "util/mg-parallel.h"

/* The checksum is a sum over blocks, each hashed with its number, so that threads can share it. */
#define BLOCK_SIZE (2 << 20)

struct _MgSealedFile
{
  char *path;
  char *draft_path;
  FILE *stream;
  GCancellable *cancellable;
  gboolean failed;
  guint64 checksum;
  guint64 n_blocks;
  gsize size;
  char block[BLOCK_SIZE];
};

MgSealedFile *
mg_sealed_file_new (const char *path, GCancellable *cancellable)
{
  MgSealedFile *self = g_new0 (MgSealedFile, 1);
  int fd;

  self->path = g_strdup (path);
  self->draft_path = g_strconcat (path, ".XXXXXX", NULL);
  self->cancellable = cancellable;
  fd = g_mkstemp_full (self->draft_path, O_WRONLY | O_CLOEXEC, 0600);
  self->stream = fd >= 0 ? fdopen (fd, "w") : NULL;
  self->failed = self->stream == NULL;
  if (!self->failed)
    setvbuf (self->stream, NULL, _IONBF, 0);
  return self;
}

static void
put (MgSealedFile *self, const void *bytes, gsize size)
{
  self->failed = self->failed || g_cancellable_is_cancelled (self->cancellable) ||
                 fwrite (bytes, 1, size, self->stream) != size;
}

static void
flush_block (MgSealedFile *self)
{
  if (self->size > 0)
    self->checksum += mg_hash_bytes (self->block, self->size, self->n_blocks++);
  put (self, self->block, self->size);
  self->size = 0;
}

void
mg_sealed_file_write (MgSealedFile *self, const void *bytes, gsize size)
{
  for (gsize done = 0; done < size && !self->failed;)
    {
      gsize n = MIN (size - done, BLOCK_SIZE - self->size);

      memcpy (self->block + self->size, (const char *) bytes + done, n);
      self->size += n;
      done += n;
      if (self->size == BLOCK_SIZE)
        flush_block (self);
    }
}

gboolean
mg_sealed_file_finish (MgSealedFile *self)
{
  gboolean written;

  /* There is no fsync(): what a crash leaves unwritten fails the checksum. */
  flush_block (self);
  put (self, &self->checksum, sizeof self->checksum);
  written = self->stream != NULL && fclose (self->stream) == 0 && !self->failed &&
            g_rename (self->draft_path, self->path) == 0;
  if (!written)
    g_unlink (self->draft_path);

  g_free (self->path);
  g_free (self->draft_path);
  g_free (self);
  return written;
}

GBytes *
mg_sealed_file_map (const char *path, guint64 *checksum)
{
  g_autoptr (GMappedFile) file = g_mapped_file_new (path, FALSE, NULL);
  g_autoptr (GBytes) all = NULL;
  gsize size;

  if (file == NULL || g_mapped_file_get_length (file) <= sizeof *checksum)
    return NULL;
  size = g_mapped_file_get_length (file) - sizeof *checksum;
  memcpy (checksum, g_mapped_file_get_contents (file) + size, sizeof *checksum);
  all = g_mapped_file_get_bytes (file);
  return g_bytes_new_from_bytes (all, 0, size);
}

typedef struct
{
  const char *bytes;
  gsize size;
  atomic_uint_fast64_t checksum;
} Check;

static void
check_block (gsize index, guint worker, gpointer data)
{
  Check *check = data;
  gsize start = index * BLOCK_SIZE;

  check->checksum +=
      mg_hash_bytes (check->bytes + start, MIN (BLOCK_SIZE, check->size - start), index);
}

gboolean
mg_sealed_file_check (GBytes *contents, guint64 checksum)
{
  Check check = { g_bytes_get_data (contents, NULL), g_bytes_get_size (contents) };

  mg_parallel_for ((check.size + BLOCK_SIZE - 1) / BLOCK_SIZE, mg_parallel_get_n_threads (),
                   check_block, &check);
  return check.checksum == checksum;
}
