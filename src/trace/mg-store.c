/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "trace/mg-store.h"

#include <stdatomic.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "trace/mg-arena.h"
#include "trace/mg-spill.h"
#include "util/mg-memory.h"

/* Columns take up to this share of the memory; from then on, those of a page or more spill. */
#define HEAP_SHARE 3
#define SMALL_SIZE 4096
#define TINY_SIZE 256

/* A forecast holds if it has not risen by more than this since the column last grew. One that grows
 * in a burst, as in a file that is sorted by container, doubles its forecast each time. */
#define MAX_FORECAST_RISE 1.4
#define FORECAST_MARGIN 1.06
#define MIN_GROWTH 1.25
#define MAX_GROWTH 8

#define WARMING_SIZE (256 << 10)

typedef enum
{
  HOME_HEAP,
  HOME_ARENA,
  HOME_SPILL,
} Home;

typedef struct
{
  char *start;
  char *end;
} Stretch;

struct _MgStore
{
  gsize heap_budget;
  atomic_size_t heap_size; /* with the arena's; only counts until there is a spill */
  _Atomic double share_read;

  GMutex mutex; /* guards the use of what follows */
  MgSpill *_Atomic spill;
  MgArena *arena;
  GTree *cold; /* the data of columns, to the Stretch that they are expected to fill */
  GPtrArray *blocks;
  GPtrArray *held;
};

static int
compare_addresses (gconstpointer a, gconstpointer b, gpointer data)
{
  return ((guintptr) a > (guintptr) b) - ((guintptr) a < (guintptr) b);
}

MgStore *
mg_store_new (void)
{
  MgStore *self = g_new0 (MgStore, 1);

  g_mutex_init (&self->mutex);
  self->heap_budget = mg_memory_get_limit () / HEAP_SHARE;
  self->arena = mg_arena_new ();
  self->cold = g_tree_new_full (compare_addresses, NULL, NULL, g_free);
  self->blocks = g_ptr_array_new_with_free_func (g_free);
  self->held = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  return self;
}

void
mg_store_free (MgStore *self)
{
  if (self->spill != NULL)
    mg_spill_free (self->spill);
  mg_arena_free (self->arena);
  g_tree_unref (self->cold);
  g_mutex_clear (&self->mutex);
  g_ptr_array_unref (self->blocks);
  g_ptr_array_unref (self->held);
  g_free (self);
}

void
mg_store_hold (MgStore *self, GBytes *bytes)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  g_ptr_array_add (self->held, g_bytes_ref (bytes));
}

void
mg_store_set_share_read (MgStore *self, double share)
{
  self->share_read = share;
}

static gboolean
take_cold (MgStore *self, Stretch *taken)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  GTreeNode *node = g_tree_node_first (self->cold);
  Stretch *stretch;

  if (node == NULL)
    return FALSE;
  stretch = g_tree_node_value (node);
  *taken = (Stretch){ stretch->start,
                      stretch->start + MIN (stretch->end - stretch->start, WARMING_SIZE) };
  stretch->start = taken->end;
  if (stretch->start == stretch->end)
    g_tree_remove (self->cold, g_tree_node_key (node));
  return TRUE;
}

/* This changes no byte, so it does no harm if the column moves meanwhile. */
gboolean
mg_store_warm (MgStore *self)
{
  Stretch stretch;

  if (!take_cold (self, &stretch))
    return FALSE;
  stretch.start -= (guintptr) stretch.start % sysconf (_SC_PAGESIZE);
  return madvise (stretch.start, stretch.end - stretch.start, MADV_POPULATE_WRITE) == 0;
}

static void
add_cold (MgStore *self, const MgColumn *column)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  char *data = column->data;
  Stretch room = { data + column->size, data + column->capacity };

  g_tree_insert (self->cold, data, g_memdup2 (&room, sizeof room));
}

static void
forget_cold (MgStore *self, MgColumn *column)
{
  g_autoptr (GMutexLocker) locker = column->is_forecast ? g_mutex_locker_new (&self->mutex) : NULL;

  if (locker != NULL)
    g_tree_remove (self->cold, column->data);
  column->is_forecast = FALSE;
}

/* Plans @grown to hold @size bytes, and where. */
static void
plan_growth (MgStore *self, const MgColumn *column, gsize size, MgColumn *grown)
{
  double share = self->share_read;
  double capacity;

  *grown =
      (MgColumn){ NULL, column->size, MAX (size, (size < TINY_SIZE ? 4 : 2) * column->capacity),
                  share > 0 ? size / share : 0 };
  if (size >= SMALL_SIZE && share > 0 && grown->forecast < MAX_FORECAST_RISE * column->forecast)
    {
      for (capacity = FORECAST_MARGIN * grown->forecast; capacity > MAX_GROWTH * MIN_GROWTH * size;)
        capacity /= MAX_GROWTH;
      grown->capacity = MAX (capacity, MIN_GROWTH * size);
      grown->is_forecast = TRUE;
      grown->home = grown->capacity <= MG_ARENA_MAX_BLOCK_SIZE ? HOME_ARENA : HOME_HEAP;
    }

  if (grown->capacity >= SMALL_SIZE &&
      (self->spill != NULL || self->heap_size + grown->capacity > self->heap_budget))
    {
      /* On disk, each move is dear and room that is never touched is cheap. */
      grown->capacity = MAX (grown->capacity, 4 * column->capacity);
      grown->home = HOME_SPILL;
      grown->is_forecast = FALSE;
    }
}

static gpointer
take_block (MgStore *self, Home home, gsize *size)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  if (home == HOME_ARENA)
    return mg_arena_take (self->arena, size);
  if (self->spill == NULL)
    self->spill = mg_spill_new ();
  return mg_spill_take (self->spill, size);
}

void
mg_store_reserve (MgStore *self, MgColumn *column, gsize size)
{
  MgColumn grown;

  if (size <= column->capacity)
    return;

  plan_growth (self, column, size, &grown);
  forget_cold (self, column);
  if (grown.home != HOME_HEAP)
    grown.data = take_block (self, grown.home, &grown.capacity);
  if (grown.data == NULL)
    {
      grown.home = HOME_HEAP;
      grown.data = g_realloc (column->home == HOME_HEAP ? g_steal_pointer (&column->data) : NULL,
                              grown.capacity);
      mg_memory_expect_use (grown.data, grown.capacity);
    }
  if (column->data != NULL)
    memcpy (grown.data, column->data, column->size);

  if (grown.home != HOME_SPILL)
    self->heap_size += grown.capacity;
  mg_store_discard (self, column);
  *column = grown;
  if (column->is_forecast)
    add_cold (self, column);
}

/* Leaves @column with @size bytes of room. */
static void
trim (MgStore *self, MgColumn *column, gsize size)
{
  forget_cold (self, column);
  if (column->capacity == size || column->home == HOME_SPILL)
    return;

  self->heap_size -= column->capacity - size;
  if (column->home == HOME_HEAP)
    {
      column->data = g_realloc (column->data, size);
      return;
    }
  g_mutex_lock (&self->mutex);
  mg_arena_release (self->arena, (char *) column->data + size, column->capacity - size);
  g_mutex_unlock (&self->mutex);
}

void
mg_store_discard (MgStore *self, MgColumn *column)
{
  trim (self, column, 0);
  *column = (MgColumn){ 0 };
}

gconstpointer
mg_store_keep (MgStore *self, MgColumn *column)
{
  gpointer data;

  trim (self, column, column->size);
  data = column->size > 0 ? column->data : NULL;
  if (data != NULL && column->home == HOME_HEAP)
    {
      g_mutex_lock (&self->mutex);
      g_ptr_array_add (self->blocks, data);
      g_mutex_unlock (&self->mutex);
    }
  *column = (MgColumn){ 0 };
  return data;
}

static int
compare_times (gconstpointer a, gconstpointer b, gpointer data)
{
  gint64 x = *(const gint64 *) a;
  gint64 y = *(const gint64 *) b;

  return (x > y) - (x < y);
}

void
mg_column_sort (MgColumn *self, gsize record_size, GCompareDataFunc compare)
{
  const char *records = self->data;

  for (gsize i = record_size; i < self->size; i += record_size)
    if ((compare != NULL ? compare (records + i - record_size, records + i, NULL)
                         : compare_times (records + i - record_size, records + i, NULL)) > 0)
      {
        g_qsort_with_data (records, self->size / record_size, record_size,
                           compare != NULL ? compare : compare_times, NULL);
        return;
      }
}
