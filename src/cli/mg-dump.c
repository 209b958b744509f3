/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "cli/mg-dump.h"

#include "cli/mg-dump-rows.h"
#include "model/mg-pieces.h"
#include "model/mg-variables.h"
#include "util/mg-parallel.h"

/* Threads format stretches of about this many rows, and take turns to write them in order. */
#define STRETCH_SIZE 8192

/* A container's row, or else the records of a lane or of a link type that start in [from, until).
 */
typedef struct
{
  guint32 container;
  const MgLane *lane;
  const MgType *link_type;
  MgTime from;
  MgTime until;
  gboolean has_pieces;
} Item;

typedef struct
{
  const MgDump *dump;
  MgRowStyle *style;
  GArray *items;
  GArray *stretch_ends; /* guint, into the items */
  gsize n_open_rows;    /* of the stretch that is being planned */

  GString *buffers[MG_MAX_THREADS];
  GMutex mutex; /* guards what follows */
  GCond turn_passed;
  gsize turn;
  MgOutput *output;
  int has_failed;
} Dumping;

static void
add_item (Dumping *self, const Item *item, gsize n_rows)
{
  g_array_append_vals (self->items, item, 1);
  self->n_open_rows += n_rows;
  if (self->n_open_rows >= STRETCH_SIZE)
    {
      g_array_append_val (self->stretch_ends, self->items->len);
      self->n_open_rows = 0;
    }
}

static const MgTrack *
find_longest_track (const MgLane *lane)
{
  const MgTrack *longest = lane->tracks;

  for (guint32 d = 1; d < lane->n_tracks; d++)
    if (lane->tracks[d].n_states > longest->n_states)
      longest = &lane->tracks[d];
  return longest;
}

typedef MgTime (*StartFunc) (gconstpointer records, gsize index);

static MgTime
get_state_start (gconstpointer states, gsize index)
{
  return mg_state_get_start ((const MgState *) states + index);
}

static MgTime
get_lane_time (gconstpointer data, gsize index)
{
  const MgLane *lane = data;

  return lane->kind == MG_KIND_EVENT ? lane->events[index].time : lane->samples[index].time;
}

static MgTime
get_link_start (gconstpointer links, gsize index)
{
  return ((const MgLink *) links)[index].start;
}

/* Cuts @item, which has @n_rows, at the starts of some of @n_marks sorted records. */
static void
add_cut (Dumping *self, Item item, gsize n_rows, gconstpointer marks, gsize n_marks,
         StartFunc get_start)
{
  gsize n_items = MIN (n_rows / STRETCH_SIZE, n_marks) + 1;

  item.until = -MG_TIME_LIMIT - 1;
  for (gsize i = 1; i <= n_items; i++)
    {
      item.from = item.until;
      item.until = i < n_items ? get_start (marks, n_marks * i / n_items) : MG_TIME_LIMIT + 1;
      add_item (self, &item, n_rows / n_items);
    }
}

static void
add_lane (Dumping *self, const MgLane *lane)
{
  Item item = { .lane = lane };
  const MgTrack *track;

  if (lane->kind != MG_KIND_STATE)
    {
      add_cut (self, item, lane->n_records, lane, lane->n_records, get_lane_time);
      return;
    }
  track = find_longest_track (lane);
  item.has_pieces = mg_lane_has_pieces (lane);
  add_cut (self, item, lane->n_records, track->states, track->n_states, get_state_start);
}

/* Every container is listed before a row names it. */
static void
plan (Dumping *self)
{
  const MgSelection *selection = self->dump->selection;
  const MgTrace *trace = selection->trace;
  g_autofree guint8 *is_listed = g_memdup2 (selection->containers, trace->n_containers);

  for (guint32 c = trace->n_containers; c-- > 1;)
    is_listed[trace->containers[c].parent] |= is_listed[c];

  for (guint32 c = 0; c < trace->n_containers; c++)
    {
      const MgLane *lanes = trace->lanes + trace->containers[c].first_lane;

      if (is_listed[c] || c == 0)
        add_item (self, &(Item){ .container = c }, 1);
      for (guint32 l = 0; selection->containers[c] && l < trace->containers[c].n_lanes; l++)
        if (selection->named[lanes[l].type])
          add_lane (self, &lanes[l]);
    }
  for (guint32 t = 0; t < trace->n_types; t++)
    if (trace->types[t].kind == MG_KIND_LINK && selection->named[t])
      add_cut (self, (Item){ .link_type = &trace->types[t] }, trace->types[t].n_records,
               trace->types[t].links, trace->types[t].n_records, get_link_start);
  g_array_append_val (self->stretch_ends, self->items->len);
}

/* The next state of one track. */
typedef struct
{
  MgTime start;
  guint32 depth;
  gsize index;
} Cursor;

static inline gboolean
comes_before (const Cursor *a, const Cursor *b)
{
  return a->start != b->start ? a->start < b->start : a->depth < b->depth;
}

static inline void
sift_down (Cursor *heap, gsize n_cursors, gsize place)
{
  Cursor moved = heap[place];

  for (gsize child; (child = 2 * place + 1) < n_cursors; place = child)
    {
      child += child + 1 < n_cursors && comes_before (&heap[child + 1], &heap[child]);
      if (!comes_before (&heap[child], &moved))
        break;
      heap[place] = heap[child];
    }
  heap[place] = moved;
}

static inline MgTime
peek (const MgTrack *track, gsize index)
{
  return index < track->n_states ? mg_state_get_start (&track->states[index]) : G_MAXINT64;
}

/* Merges the tracks, so that states come by start and each before those inside it. */
static void
append_states (const Dumping *self, const Item *item, GString *rows)
{
  const MgLane *lane = item->lane;
  g_autofree Cursor *heap = g_new0 (Cursor, lane->n_tracks);

  for (guint32 d = lane->n_tracks; d-- > 0;)
    {
      const MgTrack *track = &lane->tracks[d];
      gsize index = mg_track_find (track, MAX (item->from, self->dump->start) - 1);

      index += peek (track, index) < item->from;
      heap[d] = (Cursor){ peek (track, index), d, index };
      sift_down (heap, lane->n_tracks, d);
    }

  while (heap->start < item->until && heap->start <= self->dump->end)
    {
      mg_rows_append_state (rows, self->style, lane, heap->depth, heap->index, item->has_pieces);
      heap->start = peek (&lane->tracks[heap->depth], ++heap->index);
      sift_down (heap, lane->n_tracks, 0);
    }
}

static void
append_instants (const Dumping *self, const Item *item, GString *rows)
{
  const MgLane *lane = item->lane;
  gsize end = mg_lane_find (lane, MIN (item->until, self->dump->end + 1));

  for (gsize i = mg_lane_find (lane, item->from); i < end; i++)
    if (lane->kind == MG_KIND_EVENT && lane->events[i].time >= self->dump->start)
      mg_rows_append_event (rows, self->style, lane, i);
    else if (lane->kind == MG_KIND_VARIABLE &&
             mg_variable_get_sample_end (lane, i) >= self->dump->start)
      mg_rows_append_sample (rows, self->style, lane, i);
}

static void
append_links (const Dumping *self, const Item *item, GString *rows)
{
  const MgType *type = item->link_type;
  const MgLink *end = type->links + mg_type_find_link (type, item->until);

  for (const MgLink *link = type->links + mg_type_find_link (type, item->from); link < end; link++)
    if (self->dump->selection->containers[link->from] &&
        MAX (link->start, link->end) >= self->dump->start &&
        MIN (link->start, link->end) <= self->dump->end)
      mg_rows_append_link (rows, self->style, link);
}

static void
append_item (const Dumping *self, const Item *item, GString *rows)
{
  if (item->link_type != NULL)
    append_links (self, item, rows);
  else if (item->lane == NULL)
    mg_rows_append_container (rows, self->style, item->container);
  else if (item->lane->kind == MG_KIND_STATE)
    append_states (self, item, rows);
  else
    append_instants (self, item, rows);
}

/* Stretches are handed out in order, so whoever is waited for is already at work. */
static void
write_stretch (gsize stretch, guint worker, gpointer data)
{
  Dumping *self = data;
  const guint *ends = (const guint *) self->stretch_ends->data;
  GString *rows = self->buffers[worker] ?: (self->buffers[worker] = g_string_new (NULL));

  g_string_truncate (rows, 0);
  for (guint i = stretch > 0 ? ends[stretch - 1] : 0;
       i < ends[stretch] && !g_atomic_int_get (&self->has_failed); i++)
    append_item (self, &g_array_index (self->items, Item, i), rows);
  if (stretch + 1 == self->stretch_ends->len)
    mg_rows_append_end (rows, self->style);

  g_mutex_lock (&self->mutex);
  while (self->turn != stretch)
    g_cond_wait (&self->turn_passed, &self->mutex);
  if (!mg_output_write (self->output, rows->str, rows->len))
    g_atomic_int_set (&self->has_failed, TRUE);
  self->turn++;
  g_cond_broadcast (&self->turn_passed);
  g_mutex_unlock (&self->mutex);
}

void
mg_dump_write (const MgDump *self, MgOutput *output)
{
  g_autoptr (MgRowStyle) style = mg_row_style_new (self);
  g_autoptr (GArray) items = g_array_new (FALSE, FALSE, sizeof (Item));
  g_autoptr (GArray) stretch_ends = g_array_new (FALSE, FALSE, sizeof (guint));
  Dumping dumping = { self, style, items, stretch_ends, .output = output };
  guint n_workers = mg_parallel_get_n_threads ();

  g_mutex_init (&dumping.mutex);
  g_cond_init (&dumping.turn_passed);
  plan (&dumping);
  mg_parallel_for (stretch_ends->len, n_workers, write_stretch, &dumping);

  for (guint w = 0; w < n_workers; w++)
    if (dumping.buffers[w] != NULL)
      g_string_free (dumping.buffers[w], TRUE);
  g_mutex_clear (&dumping.mutex);
  g_cond_clear (&dumping.turn_passed);
}
