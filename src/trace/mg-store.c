/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "trace/mg-store.h"

#include <stdatomic.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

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
#define WAVE_SIZE 2

typedef struct
{
  char *start;
  char *end;
} Stretch;

struct _MgStore
{
  gsize heap_budget;
  atomic_size_t heap_size; /* only counts until there is a spill */
  _Atomic double share_read;

  GMutex mutex; /* guards the use of what follows */
  MgSpill *_Atomic spill;
  GTree *cold;        /* the data of columns, to the Stretch that they are expected to fill */
  guint n_just_grown; /* since the share was last set */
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
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  self->share_read = share;
  self->n_just_grown = 0;
}

static gboolean
take_cold (MgStore *self, Stretch *taken)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  GTreeNode *node = g_tree_node_first (self->cold);
  Stretch *stretch;

  /* Growing the heap has to wait for warming, so that keeps clear of a wave of growth. */
  if (node == NULL || self->n_just_grown >= WAVE_SIZE)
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

  self->n_just_grown++;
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

/* What @column is to become, so as to hold @size bytes. */
static MgColumn
plan_growth (MgStore *self, const MgColumn *column, gsize size)
{
  double share = self->share_read;
  MgColumn grown = { NULL, column->size, MAX (size, (size < TINY_SIZE ? 4 : 2) * column->capacity),
                     share > 0 ? size / share : 0 };

  if (size >= SMALL_SIZE && share > 0 && grown.forecast < MAX_FORECAST_RISE * column->forecast)
    {
      double capacity = FORECAST_MARGIN * grown.forecast;

      while (capacity > MAX_GROWTH * MIN_GROWTH * size)
        capacity /= MAX_GROWTH;
      grown.capacity = MAX (capacity, MIN_GROWTH * size);
      grown.is_forecast = TRUE;
    }

  if (grown.capacity >= SMALL_SIZE &&
      (self->spill != NULL || self->heap_size + grown.capacity > self->heap_budget))
    {
      /* On disk, each move is dear and room that is never touched is cheap. */
      grown.capacity = MAX (grown.capacity, 4 * column->capacity);
      grown.is_spilled = TRUE;
      grown.is_forecast = FALSE;
    }
  return grown;
}

static gpointer
take_spilled (MgStore *self, gsize *size)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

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

  grown = plan_growth (self, column, size);
  forget_cold (self, column);
  if (grown.is_spilled)
    grown.data = take_spilled (self, &grown.capacity);
  if (grown.data == NULL)
    {
      grown.is_spilled = FALSE;
      grown.data =
          g_realloc (column->is_spilled ? NULL : g_steal_pointer (&column->data), grown.capacity);
      self->heap_size += grown.capacity;
    }
  if (column->data != NULL)
    memcpy (grown.data, column->data, column->size);

  mg_store_discard (self, column);
  *column = grown;
  if (column->is_forecast)
    add_cold (self, column);
}

void
mg_store_discard (MgStore *self, MgColumn *column)
{
  forget_cold (self, column);
  if (column->capacity > 0 && !column->is_spilled)
    {
      self->heap_size -= column->capacity;
      g_free (column->data);
    }
  *column = (MgColumn){ 0 };
}

gconstpointer
mg_store_keep (MgStore *self, MgColumn *column)
{
  gpointer data = column->data;

  forget_cold (self, column);
  if (data != NULL && !column->is_spilled)
    {
      self->heap_size -= column->capacity - column->size;
      data = g_realloc (data, column->size);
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
