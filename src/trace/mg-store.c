/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "trace/mg-store.h"

#include <stdatomic.h>
#include <string.h>

#include "trace/mg-spill.h"
#include "util/mg-memory.h"

/* Columns take up to this share of the memory; from then on, those of a page or more spill. */
#define HEAP_SHARE 3
#define MIN_SPILLED_SIZE 4096

struct _MgStore
{
  gsize heap_budget;
  atomic_size_t heap_size; /* only counts until there is a spill */
  MgSpill *_Atomic spill;

  GMutex mutex; /* guards the use of @spill, and what follows */
  GPtrArray *blocks;
  GPtrArray *held;
};

MgStore *
mg_store_new (void)
{
  MgStore *self = g_new0 (MgStore, 1);

  g_mutex_init (&self->mutex);
  self->heap_budget = mg_memory_get_limit () / HEAP_SHARE;
  self->blocks = g_ptr_array_new_with_free_func (g_free);
  self->held = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  return self;
}

void
mg_store_free (MgStore *self)
{
  if (self->spill != NULL)
    mg_spill_free (self->spill);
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

static gboolean
is_spilled (MgStore *self, const MgColumn *column)
{
  g_autoptr (GMutexLocker) locker = self->spill != NULL ? g_mutex_locker_new (&self->mutex) : NULL;

  return locker != NULL && mg_spill_holds (self->spill, column->data);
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
  MgColumn grown = { NULL, column->size, MAX (size, 2 * column->capacity) };

  if (size <= column->capacity)
    return;

  if (self->spill == NULL && self->heap_size + grown.capacity <= self->heap_budget)
    {
      self->heap_size += grown.capacity - column->capacity;
      grown.data = g_realloc (column->data, grown.capacity);
      *column = grown;
      return;
    }

  if (grown.capacity >= MIN_SPILLED_SIZE)
    {
      /* On disk, each move is dear and room that is never touched is cheap. */
      grown.capacity = MAX (size, 4 * column->capacity);
      grown.data = take_spilled (self, &grown.capacity);
    }
  if (grown.data == NULL)
    grown.data = g_malloc (grown.capacity);
  if (column->size > 0)
    memcpy (grown.data, column->data, column->size);
  mg_store_discard (self, column);
  *column = grown;
}

void
mg_store_discard (MgStore *self, MgColumn *column)
{
  if (column->data != NULL && !is_spilled (self, column))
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

  if (data != NULL && !is_spilled (self, column))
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
