/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "trace/mg-trace-private.h"

#include <string.h>

MgTrace *
mg_trace_new (const char *format)
{
  MgTrace *self = g_atomic_rc_box_new0 (MgTrace);

  self->format = g_strdup (format);
  self->row_choices = g_ptr_array_new ();
  self->field_names = g_ptr_array_new ();
  self->names = g_string_chunk_new (4096);
  self->store = mg_store_new ();
  return self;
}

MgTrace *
mg_trace_ref (MgTrace *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
trace_clear (gpointer data)
{
  MgTrace *self = data;

  for (guint i = 0; i < MG_N_REPAIR_KINDS; i++)
    g_free (self->repairs[i].detail);
  g_free (self->format);
  g_free (self->containers);
  g_free (self->types);
  g_free (self->values);
  g_free (self->lanes);
  g_ptr_array_unref (self->row_choices);
  g_ptr_array_unref (self->field_names);
  g_string_chunk_free (self->names);
  mg_store_free (self->store);
}

void
mg_trace_unref (MgTrace *self)
{
  g_atomic_rc_box_release_full (self, trace_clear);
}

char *
mg_trace_dup_path (const MgTrace *self, guint32 container)
{
  guint32 depth = self->containers[container].depth;
  g_autofree guint32 *steps = g_new (guint32, depth);
  GString *path = g_string_new (NULL);

  for (guint32 i = depth; i > 0; i--, container = self->containers[container].parent)
    steps[i - 1] = container;

  for (guint32 i = 0; i < depth; i++)
    {
      const MgContainer *step = &self->containers[steps[i]];

      if (i > 0)
        g_string_append_c (path, '/');
      g_string_append (path, step->name);
      if (step->namesakes > 0)
        g_string_append_printf (path, " (%u)", step->namesakes + 1);
    }
  return g_string_free (path, FALSE);
}

/* The first of @n numbers, @stride bytes apart and rising, that is at least @key. */
static gsize
find_first (const gint64 *numbers, gsize stride, gsize n, gint64 key)
{
  gsize low = 0;

  while (low < n)
    {
      gsize middle = low + (n - low) / 2;

      if (G_STRUCT_MEMBER (gint64, numbers, middle * stride) < key)
        low = middle + 1;
      else
        n = middle;
    }
  return low;
}

gsize
mg_track_find (const MgTrack *self, MgTime time)
{
  MgState after;

  if (time >= MG_TIME_LIMIT)
    return self->n_states;
  after = mg_state_make (0, MAX (time + 1, -MG_TIME_LIMIT), 0, FALSE);
  return find_first (&self->states->tail, sizeof (MgState), self->n_states, after.tail);
}

gsize
mg_lane_find (const MgLane *self, MgTime time)
{
  if (self->kind == MG_KIND_EVENT)
    return find_first (&self->events->time, sizeof (MgEvent), self->n_records, time);
  return find_first (&self->samples->time, sizeof (MgSample), self->n_records, time);
}

gsize
mg_type_find_link (const MgType *self, MgTime time)
{
  if (self->n_records == 0)
    return 0;
  return find_first (&self->links->start, sizeof (MgLink), self->n_records, time);
}

gboolean
mg_trace_next_field (const MgTrace *self, MgFields *cursor, const char **name, const char **text)
{
  MgFieldName number;

  if (*cursor == 0)
    return FALSE;
  memcpy (&number, self->field_text + *cursor, sizeof number);
  if (number == MG_END_OF_FIELDS)
    return FALSE;

  *name = g_ptr_array_index (self->field_names, number);
  *text = self->field_text + *cursor + sizeof number;
  *cursor += sizeof number + strlen (*text) + 1;
  return TRUE;
}

const char *
mg_trace_find_field (const MgTrace *self, MgFields fields, const char *name)
{
  const char *found_name;
  const char *text;

  while (mg_trace_next_field (self, &fields, &found_name, &text))
    if (strcmp (found_name, name) == 0)
      return text;
  return NULL;
}
