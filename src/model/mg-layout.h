/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "model/mg-selection.h"
#include "model/mg-variables.h"

/* A value that a model may come to have. */
typedef struct
{
  guint32 value; /* in the trace; MG_NONE when the operator is not by value */
  guint32 axis;  /* the same for columns that can be stacked */
  const MgResource *resource;
} MgLayoutColumn;

/* The start of a link. */
typedef struct
{
  MgTime time;
  guint32 value;
} MgSend;

/* The series that a selection can have, whatever the bounds and slices. Arrays named "first" have
 * an offset for each producer, and one more for the end. */
struct _MgLayout
{
  MgLayoutColumn *columns; /* in the order of a model's values */
  guint32 n_columns;
  guint32 *value_columns; /* for each value of the trace; MG_NONE when it is left out */

  guint32 *keys; /* one a series, rising within a producer; see mg_layout_make_key() */
  gsize *first_key;

  MgSend *sends;
  gsize *first_send;

  guint32 max_lane_values; /* the most that one lane of states has */
};

MgLayout *mg_layout_new (const MgSelection *selection);
void mg_layout_free (MgLayout *self);

static inline guint32
mg_layout_make_key (guint32 column, gboolean negative)
{
  return column * 2 + (negative ? 1 : 0);
}

static inline guint32
mg_layout_get_key_column (guint32 key)
{
  return key / 2;
}

static inline gboolean
mg_layout_is_key_negative (guint32 key)
{
  return key % 2 != 0;
}
