/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Owns the memory of a trace's columns, which spill to disk when memory is short. Any thread may
 * use it. */
typedef struct _MgStore MgStore;

/* An array that grows in a store. All zeros is an empty one. */
typedef struct
{
  gpointer data;
  gsize size; /* in bytes */
  gsize capacity;

  /*< private >*/
  float forecast;     /* of its last size, when it last grew */
  guint8 is_forecast; /* its room is for that size, or on the way to it */
  guint8 is_spilled;
} MgColumn;

MgStore *mg_store_new (void);
void mg_store_free (MgStore *self);

/* Keeps @bytes, which columns point into, for as long as the store lives. */
void mg_store_hold (MgStore *self, GBytes *bytes);

/* Tells what share of the input has been read. Columns that grow in step with that are then given
 * room for their last size early, and move less. */
void mg_store_set_share_read (MgStore *self, double share);

/* For a thread with nothing to do: brings in some of the pages that columns will grow into. FALSE
 * when there are none for now. */
gboolean mg_store_warm (MgStore *self);

void mg_store_reserve (MgStore *self, MgColumn *column, gsize size);
void mg_store_discard (MgStore *self, MgColumn *column);
/* Empties @column; its data stays, unchanging, for as long as the store lives. */
gconstpointer mg_store_keep (MgStore *self, MgColumn *column);

static inline gpointer
mg_store_append (MgStore *self, MgColumn *column, gsize size)
{
  if (G_UNLIKELY (column->size + size > column->capacity))
    mg_store_reserve (self, column, column->size + size);
  column->size += size;
  return (char *) column->data + column->size - size;
}

/* A stable sort, which costs one pass when the column is in order. With no @compare, it goes by the
 * MgTime that each record begins with. */
void mg_column_sort (MgColumn *self, gsize record_size, GCompareDataFunc compare);

#define MG_APPEND(store, column, Type) (*(Type *) mg_store_append (store, column, sizeof (Type)))
#define MG_LENGTH(column, Type) ((column)->size / sizeof (Type))

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MgStore, mg_store_free)
