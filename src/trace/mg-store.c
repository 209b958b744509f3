/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "trace/mg-store.h"

#include <stdatomic.h>
#include <string.h>

#include "trace/mg-spill.h"
#include "trace/mg-warmer.h"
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

struct _MgStore
{
  gsize heap_budget;
  atomic_size_t heap_size; /* only counts until there is a spill */
  _Atomic double share_read;
  MgWarmer *warmer;

  GMutex mutex; /* guards the use of what follows */
  MgSpill *_Atomic spill;
  GPtrArray *blocks;
  GPtrArray *held;
};

MgStore *
mg_store_new (void)
{
  MgStore *self = g_new0 (MgStore, 1);

  g_mutex_init (&self->mutex);
  self->heap_budget = mg_memory_get_limit () / HEAP_SHARE;
  self->warmer = mg_warmer_new ();
  self->blocks = g_ptr_array_new_with_free_func (g_free);
  self->held = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  return self;
}

void
mg_store_free (MgStore *self)
{
  if (self->spill != NULL)
    mg_spill_free (self->spill);
  mg_warmer_free (self->warmer);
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
  mg_warmer_resume (self->warmer);
}

gboolean
mg_store_warm (MgStore *self)
{
  return mg_warmer_run (self->warmer);
}

static void
stop_warming (MgStore *self, MgColumn *column)
{
  if (column->is_forecast)
    mg_warmer_remove (self->warmer, column->data);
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
  stop_warming (self, column);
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
    mg_warmer_add (self->warmer, column->data, column->size, column->capacity);
}

void
mg_store_discard (MgStore *self, MgColumn *column)
{
  stop_warming (self, column);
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

  stop_warming (self, column);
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
