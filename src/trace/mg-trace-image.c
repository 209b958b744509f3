/* SPDX-License-Identifier: GPL-3.0-or-later */

/* One walk over the trace serves both ways: each step writes a piece or, when mapping, sets it from
 * the image. Structs go whole, and the pointers in them are then set by steps of their own. */

#include "trace/mg-trace-image.h"

#include <string.h>

#include "trace/mg-meter-private.h"
#include "trace/mg-trace-private.h"

typedef struct
{
  MgTrace *trace;
  const char *image; /* NULL when writing */
  MgImageWriteFunc write;
  gpointer data;
  guint64 offset;
} Walk;

/* @place is the address of a pointer to @size bytes, which stay in the image. */
static void
lend (Walk *self, const void *place, gsize size)
{
  static const char zeros[MG_TRACE_IMAGE_ALIGNMENT];
  gsize padding = -size % MG_TRACE_IMAGE_ALIGNMENT;
  const void *bytes = size > 0 && self->image != NULL ? self->image + self->offset : NULL;

  if (self->image != NULL)
    {
      memcpy ((void *) place, &bytes, sizeof bytes);
    }
  else if (self->write != NULL && size > 0)
    {
      memcpy (&bytes, place, sizeof bytes);
      self->write (bytes, size, self->data);
      self->write (zeros, padding, self->data);
    }
  self->offset += size + padding;
}

static void
copy (Walk *self, const void *bytes, gsize size)
{
  const void *source = bytes;

  lend (self, &source, size);
  if (self->image != NULL && size > 0)
    memcpy ((void *) bytes, source, size);
}

#define COPY(self, field) copy (self, &(field), sizeof (field))

/* For arrays that the trace frees. */
#define OWN(self, array, n)                                                                        \
  G_STMT_START                                                                                     \
  {                                                                                                \
    if ((self)->image != NULL)                                                                     \
      (array) = g_malloc_n (n, sizeof *(array));                                                   \
    copy (self, array, (n) * sizeof *(array));                                                     \
  }                                                                                                \
  G_STMT_END

static void
lend_text (Walk *self, const char **text)
{
  gsize size = self->image == NULL && *text != NULL ? strlen (*text) + 1 : 0;

  COPY (self, size);
  lend (self, text, size);
}

static void
own_text (Walk *self, char **text)
{
  const char *lent = *text;

  lend_text (self, &lent);
  if (self->image != NULL)
    *text = g_strdup (lent);
}

static void
walk_names (Walk *self, GPtrArray *names)
{
  guint n = names->len;

  COPY (self, n);
  if (self->image != NULL)
    g_ptr_array_set_size (names, n);
  for (guint i = 0; i < n; i++)
    lend_text (self, (const char **) &names->pdata[i]);
}

static void
walk_lane (Walk *self, MgLane *lane)
{
  MgTrack *tracks = (MgTrack *) lane->tracks;

  if (self->image != NULL)
    {
      MgColumn column = { 0 };

      if (lane->n_tracks > 0)
        mg_store_append (self->trace->store, &column, lane->n_tracks * sizeof (MgTrack));
      lane->tracks = mg_store_keep (self->trace->store, &column);
      tracks = (MgTrack *) lane->tracks;
    }

  copy (self, tracks, lane->n_tracks * sizeof (MgTrack));
  for (MgTrack *track = tracks; track != NULL && track < tracks + lane->n_tracks; track++)
    {
      lend (self, &track->states, track->n_states * sizeof (MgState));
      lend (self, &track->fields, track->fields != NULL ? track->n_states * sizeof (MgFields) : 0);
    }
  lend (self, &lane->values, lane->n_values * sizeof (guint32));
  lend (self, &lane->events, lane->kind == MG_KIND_EVENT ? lane->n_records * sizeof (MgEvent) : 0);
  lend (self, &lane->samples,
        lane->kind == MG_KIND_VARIABLE ? lane->n_records * sizeof (MgSample) : 0);
  lend (self, &lane->checkpoints, mg_meter_count_checkpoint_cells (lane) * sizeof (double));
}

static void
walk_facts (Walk *self, MgTrace *trace)
{
  own_text (self, &trace->format);
  COPY (self, trace->clock);
  COPY (self, trace->start);
  COPY (self, trace->end);
  COPY (self, trace->n_records);
  COPY (self, trace->repairs);
  for (guint i = 0; i < MG_N_REPAIR_KINDS; i++)
    own_text (self, &trace->repairs[i].detail);
  walk_names (self, trace->row_choices);
  lend_text (self, &trace->rows);
  COPY (self, trace->can_disconnect);
  walk_names (self, trace->field_names);
  COPY (self, trace->field_text_size);
  lend (self, &trace->field_text, trace->field_text_size);
}

static void
walk_trace (Walk *self, MgTrace *trace)
{
  walk_facts (self, trace);

  COPY (self, trace->n_containers);
  OWN (self, trace->containers, trace->n_containers);
  for (guint32 i = 0; i < trace->n_containers; i++)
    {
      lend_text (self, &trace->containers[i].name);
      lend_text (self, &trace->containers[i].type_name);
    }

  COPY (self, trace->n_types);
  OWN (self, trace->types, trace->n_types);
  for (guint32 i = 0; i < trace->n_types; i++)
    {
      MgType *type = &trace->types[i];

      lend_text (self, &type->name);
      lend (self, &type->links, type->kind == MG_KIND_LINK ? type->n_records * sizeof (MgLink) : 0);
    }

  COPY (self, trace->n_values);
  OWN (self, trace->values, trace->n_values);
  for (guint32 i = 0; i < trace->n_values; i++)
    lend_text (self, &trace->values[i].name);

  COPY (self, trace->n_lanes);
  OWN (self, trace->lanes, trace->n_lanes);
  for (guint32 i = 0; i < trace->n_lanes; i++)
    walk_lane (self, &trace->lanes[i]);
}

guint64
mg_trace_image_write (const MgTrace *trace, MgImageWriteFunc write, gpointer data)
{
  Walk walk = { (MgTrace *) trace, NULL, write, data };

  walk_trace (&walk, walk.trace);
  return walk.offset;
}

MgTrace *
mg_trace_image_map (GBytes *image)
{
  Walk walk = { mg_trace_new (NULL), g_bytes_get_data (image, NULL) };

  mg_store_hold (walk.trace->store, image);
  walk_trace (&walk, walk.trace);
  return walk.trace;
}
