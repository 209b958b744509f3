/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "trace/mg-arena.h"

#include <sys/mman.h>

#include "util/mg-memory.h"

#define HUGE_PAGE_SIZE ((gsize) 2 << 20)
#define PAGES_PER_REGION 32
#define REGION_SIZE (PAGES_PER_REGION * HUGE_PAGE_SIZE)
#define BLOCK_ALIGNMENT 64

/* A hole this large is worth breaking its huge page for. */
#define MIN_HOLE_SIZE (256 << 10)

typedef struct
{
  char *mapping; /* a page longer, so that the region can start on one */
  gsize used;
  guint32 n_released[PAGES_PER_REGION];
} Region;

struct _MgArena
{
  GArray *regions;
};

static char *
get_start (const Region *region)
{
  return region->mapping + -(guintptr) region->mapping % HUGE_PAGE_SIZE;
}

MgArena *
mg_arena_new (void)
{
  MgArena *self = g_new (MgArena, 1);

  *self = (MgArena){ g_array_new (FALSE, FALSE, sizeof (Region)) };
  return self;
}

void
mg_arena_free (MgArena *self)
{
  for (guint i = 0; i < self->regions->len; i++)
    munmap (g_array_index (self->regions, Region, i).mapping, REGION_SIZE + HUGE_PAGE_SIZE);
  g_array_unref (self->regions);
  g_free (self);
}

static Region *
get_last (MgArena *self)
{
  return self->regions->len > 0 ? &g_array_index (self->regions, Region, self->regions->len - 1)
                                : NULL;
}

static Region *
add_region (MgArena *self)
{
  Region *last = get_last (self);
  Region region = { mmap (NULL, REGION_SIZE + HUGE_PAGE_SIZE, PROT_READ | PROT_WRITE,
                          MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) };

  if (region.mapping == MAP_FAILED)
    return NULL;
  if (self->regions->len * REGION_SIZE >= MG_MEMORY_HUGE_SIZE)
    madvise (get_start (&region), REGION_SIZE, MADV_HUGEPAGE);
  if (last != NULL)
    mg_arena_release (self, get_start (last) + last->used, REGION_SIZE - last->used);
  g_array_append_val (self->regions, region);
  return get_last (self);
}

gpointer
mg_arena_take (MgArena *self, gsize *size)
{
  gsize rounded = *size + -*size % BLOCK_ALIGNMENT;
  Region *region = get_last (self);

  g_return_val_if_fail (*size <= MG_ARENA_MAX_BLOCK_SIZE, NULL);

  if (region == NULL || region->used + rounded > REGION_SIZE)
    region = add_region (self);
  if (region == NULL)
    return NULL;
  *size = rounded;
  region->used += rounded;
  return get_start (region) + region->used - rounded;
}

/* Gives back the small pages that lie wholly within. */
static void
give_back (char *data, gsize size)
{
  gsize page = sysconf (_SC_PAGESIZE);
  gsize before = -(guintptr) data % page;

  madvise (data + before, (size - before) / page * page, MADV_DONTNEED);
}

void
mg_arena_release (MgArena *self, gpointer data, gsize size)
{
  Region *region = get_last (self);
  gsize offset;

  if (size == 0)
    return;
  while ((offset = (guintptr) data - (guintptr) get_start (region)) >= REGION_SIZE)
    region--;
  if (size >= MIN_HOLE_SIZE)
    give_back (data, size);

  for (gsize page = offset / HUGE_PAGE_SIZE; size > 0; page++)
    {
      gsize part = MIN (size, (page + 1) * HUGE_PAGE_SIZE - offset);

      region->n_released[page] += part;
      if (region->n_released[page] == HUGE_PAGE_SIZE)
        give_back (get_start (region) + page * HUGE_PAGE_SIZE, HUGE_PAGE_SIZE);
      offset += part;
      size -= part;
    }
}
