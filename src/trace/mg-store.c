/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "trace/mg-store.h"

struct _MgStore
{
  GMutex mutex;
  GPtrArray *blocks;
  GPtrArray *held;
};

MgStore *
mg_store_new (void)
{
  MgStore *self = g_new0 (MgStore, 1);

  g_mutex_init (&self->mutex);
  self->blocks = g_ptr_array_new_with_free_func (g_free);
  self->held = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  return self;
}

void
mg_store_free (MgStore *self)
{
  g_mutex_clear (&self->mutex);
  g_ptr_array_unref (self->blocks);
  g_ptr_array_unref (self->held);
  g_free (self);
}

void
mg_store_hold (MgStore *self, GBytes *bytes)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  g_ptr_array_add (self->held, g_bytes_ref (bytes));
}

void
mg_store_reserve (MgStore *self, MgColumn *column, gsize size)
{
  if (size <= column->capacity)
    return;
  column->capacity = MAX (size, 2 * column->capacity);
  column->data = g_realloc (column->data, column->capacity);
}

void
mg_store_discard (MgStore *self, MgColumn *column)
{
  g_free (column->data);
  *column = (MgColumn){ 0 };
}

gconstpointer
mg_store_keep (MgStore *self, MgColumn *column)
{
  gpointer data = g_realloc (column->data, column->size);

  *column = (MgColumn){ 0 };
  if (data != NULL)
    {
      g_mutex_lock (&self->mutex);
      g_ptr_array_add (self->blocks, data);
      g_mutex_unlock (&self->mutex);
    }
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
