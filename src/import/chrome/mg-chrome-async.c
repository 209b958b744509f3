/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "import/chrome/mg-chrome-async.h"

/* How far down the open slices of an id an end looks for its name. */
#define MAX_SEARCH 64

/* The slices of one id, from a time when none is open to the next such time. They share a row. */
typedef struct
{
  MgTime start;
  MgTime end;
  guint32 track;
  gsize first;
  gsize last;
} Tree;

typedef struct
{
  MgTime free_from;
  MgLaneBuilder *lane;
} Row;

static int
compare_by_id (gconstpointer a, gconstpointer b, gpointer data)
{
  const MgChromeRecord *x = a;
  const MgChromeRecord *y = b;

  if (x->id != y->id)
    return x->id < y->id ? -1 : 1;
  return (x->time > y->time) - (x->time < y->time);
}

static MgChromeRecord *
sort_by_id (MgColumn *list, gsize *n)
{
  mg_column_sort (list, sizeof (MgChromeRecord), compare_by_id);
  *n = MG_LENGTH (list, MgChromeRecord);
  return list->data;
}

static guint32
get_value (MgChromeFile *file, guint32 type, const MgChromeRecord *record)
{
  return mg_builder_add_value (file->builder, type, file->names->pdata[record->name], MG_NO_COLOR);
}

/* Ends the innermost open slice of the same name, or else the innermost. */
static void
close_slice (GPtrArray *open, const MgChromeRecord *end)
{
  guint chosen = open->len - 1;
  MgChromeRecord *begin;

  for (guint i = open->len; i-- > 0 && i + MAX_SEARCH >= open->len;)
    if (((MgChromeRecord *) open->pdata[i])->name == end->name)
      {
        chosen = i;
        break;
      }

  begin = g_ptr_array_remove_index (open, chosen);
  begin->end = end->time;
  if (begin->fields == 0)
    begin->fields = end->fields;
}

/* Gives each beginning of the tree at @first its end, in place of its id. */
static Tree
pair_tree (MgChromeFile *file, MgChromeRecord *records, gsize first, gsize n, GPtrArray *open)
{
  Tree tree = { records[first].time, .track = records[first].track, .first = first };
  guint64 id = records[first].id;
  gsize i = first;

  do
    if (records[i].phase == MG_CHROME_ASYNC_BEGIN)
      g_ptr_array_add (open, &records[i]);
    else
      close_slice (open, &records[i]);
  while (++i < n && open->len > 0 && records[i].id == id);

  tree.last = i - 1;
  tree.end = open->len > 0 ? file->last_time : records[tree.last].time;
  while (open->len > 0)
    {
      MgChromeRecord *begin = g_ptr_array_remove_index (open, open->len - 1);

      begin->end = tree.end;
      mg_builder_note (file->builder, MG_REPAIR_BEGIN_WITHOUT_END, begin->line,
                       file->names->pdata[begin->name]);
    }
  return tree;
}

static int
compare_trees (gconstpointer a, gconstpointer b)
{
  const Tree *x = a;
  const Tree *y = b;

  if (x->track != y->track)
    return x->track < y->track ? -1 : 1;
  return (x->start > y->start) - (x->start < y->start);
}

static int
compare_rows (gconstpointer a, gconstpointer b, gpointer data)
{
  MgTime x = ((const Row *) a)->free_from;
  MgTime y = ((const Row *) b)->free_from;

  return (x > y) - (x < y);
}

/* The row that has been free for longest, or a new one if all are taken. */
static MgLaneBuilder *
take_row (MgChromeFile *file, guint32 type, GSequence *rows, const Tree *tree)
{
  GSequenceIter *first = g_sequence_get_begin_iter (rows);
  Row *row = g_sequence_iter_is_end (first) ? NULL : g_sequence_get (first);

  if (row == NULL || row->free_from > tree->start)
    {
      g_autofree char *name = g_strdup_printf ("async %d", g_sequence_get_length (rows) + 1);
      guint32 thread = mg_chrome_file_get_container (file, tree->track);

      row = g_new (Row, 1);
      row->lane = mg_builder_get_lane (
          file->builder, mg_builder_add_container (file->builder, thread, name, "async"), type);
      /* The format lets slices of one id end in any order. */
      mg_lane_builder_expect_overlap (row->lane);
      first = g_sequence_prepend (rows, row);
    }
  row->free_from = tree->end;
  g_sequence_sort_changed (first, compare_rows, NULL);
  return row->lane;
}

void
mg_chrome_add_async_slices (MgChromeFile *file, guint32 type)
{
  g_autoptr (GArray) trees = g_array_new (FALSE, FALSE, sizeof (Tree));
  g_autoptr (GPtrArray) open = g_ptr_array_new ();
  g_autoptr (GSequence) rows = g_sequence_new (g_free);
  gsize n;
  MgChromeRecord *records = sort_by_id (&file->lists[MG_CHROME_LIST_ASYNC], &n);

  for (gsize i = 0; i < n; i++)
    if (records[i].phase == MG_CHROME_ASYNC_BEGIN)
      {
        Tree tree = pair_tree (file, records, i, n, open);

        g_array_append_val (trees, tree);
        i = tree.last;
      }
    else
      {
        mg_builder_note (file->builder, MG_REPAIR_END_WITHOUT_BEGIN, records[i].line,
                         file->names->pdata[records[i].name]);
      }

  g_array_sort (trees, compare_trees);
  for (guint t = 0; t < trees->len; t++)
    {
      const Tree *tree = &g_array_index (trees, Tree, t);
      MgLaneBuilder *lane;

      if (t > 0 && tree->track != tree[-1].track)
        g_sequence_remove_range (g_sequence_get_begin_iter (rows), g_sequence_get_end_iter (rows));
      lane = take_row (file, type, rows, tree);
      for (const MgChromeRecord *record = records + tree->first; record <= records + tree->last;
           record++)
        if (record->phase == MG_CHROME_ASYNC_BEGIN)
          mg_lane_builder_add_state (lane, record->time, record->end,
                                     get_value (file, type, record), record->fields, record->line);
    }
}

static void
add_link (MgChromeFile *file, guint32 type, const MgChromeRecord *from, const MgChromeRecord *to)
{
  MgLink link = { from->time, to->time, from->fields != 0 ? from->fields : to->fields };

  link.from = mg_chrome_file_get_container (file, from->track);
  link.to = mg_chrome_file_get_container (file, to->track);
  link.value = get_value (file, type, from);
  mg_builder_add_link (file->builder, &link, to->line);
}

/* A device's clock can put an arrival before its departure. */
static void
put_lone_start_first (MgChromeRecord *points, gsize n)
{
  MgChromeRecord last = points[n - 1];

  for (gsize i = 0; i < n; i++)
    if ((points[i].phase == MG_CHROME_FLOW_START) != (i == n - 1))
      return;
  memmove (points + 1, points, (n - 1) * sizeof *points);
  points[0] = last;
}

/* @points have one id, which may serve many flows. Those under way at once arrive in order. */
static void
add_chains (MgChromeFile *file, guint32 type, const MgChromeRecord *points, gsize n)
{
  const MgChromeRecord *step = NULL; /* the latest of a flow that may go on */
  gsize waiting = 0;                 /* no start before this one lacks its link */

  for (gsize i = 0; i < n; i++)
    {
      while (waiting < i && points[waiting].phase != MG_CHROME_FLOW_START)
        waiting++;
      if (points[i].phase != MG_CHROME_FLOW_START && (step != NULL || waiting < i))
        add_link (file, type, step != NULL ? step : &points[waiting++], &points[i]);
      else if (points[i].phase != MG_CHROME_FLOW_START)
        mg_builder_note (file->builder, MG_REPAIR_UNMATCHED_LINK, points[i].line, NULL);
      step = points[i].phase == MG_CHROME_FLOW_STEP ? &points[i] : NULL;
    }

  for (; waiting < n; waiting++)
    if (points[waiting].phase == MG_CHROME_FLOW_START)
      mg_builder_note (file->builder, MG_REPAIR_UNMATCHED_LINK, points[waiting].line, NULL);
}

void
mg_chrome_add_flows (MgChromeFile *file, guint32 type)
{
  gsize n;
  MgChromeRecord *points = sort_by_id (&file->lists[MG_CHROME_LIST_FLOWS], &n);

  for (gsize first = 0, i = 1; i <= n; i++)
    if (i == n || points[i].id != points[first].id)
      {
        put_lone_start_first (points + first, i - first);
        add_chains (file, type, points + first, i - first);
        first = i;
      }
}
