/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "trace/mg-spill.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/mman.h>

#define MAPPING_SIZE ((gsize) 1 << 30)

typedef struct
{
  char *data;
  gsize size;
  gsize used;
  off_t offset;
} Mapping;

struct _MgSpill
{
  int fd;
  GArray *mappings;
};

MgSpill *
mg_spill_new (void)
{
  MgSpill *self = g_new (MgSpill, 1);
  g_autofree char *path = g_build_filename (g_get_user_cache_dir (), "margay-XXXXXX", NULL);

  g_mkdir_with_parents (g_get_user_cache_dir (), 0700);
  self->fd = g_mkstemp_full (path, O_RDWR | O_CLOEXEC, 0600);
  self->mappings = g_array_new (FALSE, FALSE, sizeof (Mapping));
  if (self->fd >= 0)
    g_unlink (path);
  return self;
}

void
mg_spill_free (MgSpill *self)
{
  for (guint i = 0; i < self->mappings->len; i++)
    munmap (g_array_index (self->mappings, Mapping, i).data,
            g_array_index (self->mappings, Mapping, i).size);
  if (self->fd >= 0)
    close (self->fd);
  g_array_unref (self->mappings);
  g_free (self);
}

static gsize
round_to_pages (gsize size)
{
  gsize page = sysconf (_SC_PAGESIZE);

  return (size + page - 1) / page * page;
}

static Mapping *
find_room (MgSpill *self, gsize size)
{
  Mapping next = { .size = MAX (size, MAPPING_SIZE) };

  if (self->mappings->len > 0)
    {
      Mapping *last = &g_array_index (self->mappings, Mapping, self->mappings->len - 1);

      if (last->used + size <= last->size)
        return last;
      next.offset = last->offset + last->used;
    }

  next.data = mmap (NULL, next.size, PROT_READ | PROT_WRITE, MAP_SHARED, self->fd, next.offset);
  if (next.data == MAP_FAILED)
    return NULL;
  g_array_append_val (self->mappings, next);
  return &g_array_index (self->mappings, Mapping, self->mappings->len - 1);
}

gpointer
mg_spill_take (MgSpill *self, gsize *size)
{
  gsize rounded = round_to_pages (*size);
  Mapping *mapping = find_room (self, rounded);

  /* With its blocks reserved, a full disk cannot turn a later write into a bus error. */
  if (mapping == NULL || posix_fallocate (self->fd, mapping->offset + mapping->used, rounded) != 0)
    return NULL;
  *size = rounded;
  mapping->used += rounded;
  return mapping->data + mapping->used - rounded;
}
