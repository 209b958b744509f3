/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "chart/mg-columns.h"

#include <glib/gi18n.h>

#include "chart/mg-describe.h"

static void
column_clear (gpointer data)
{
  g_clear_pointer (&((MgTimeColumn *) data)->storage, g_array_unref);
}

static GArray *
create_array (void)
{
  GArray *columns = g_array_new (FALSE, FALSE, sizeof (MgTimeColumn));

  g_array_set_clear_func (columns, column_clear);
  return columns;
}

/* How many slices are sure to cover a device pixel, however much of the width the axes take. */
static guint
get_least_slices (const MgChart *chart)
{
  double pixels = fmax (chart->spec.width - 8 * chart->theme.em, chart->spec.width / 2);

  return (guint) ceil (chart->analysis->model->n_slices / (pixels * chart->theme.scale));
}

static void
measure (MgTimeColumn *column, const MgAnalysis *analysis)
{
  column->storage =
      mg_analysis_dup_amounts (analysis, 0, analysis->tree->n_rows, column->first, column->last);
  column->amounts = (const MgAmount *) column->storage->data;
  column->n_amounts = column->storage->len;
}

GArray *
mg_columns_new_for_parts (const MgChart *chart)
{
  const MgAnalysis *analysis = chart->analysis;
  GArray *columns = create_array ();
  guint least = get_least_slices (chart);

  for (guint32 i = 0; i < analysis->n_blocks;)
    {
      const MgBlock *block = &analysis->blocks[i];
      MgTimeColumn column = {
        i, 1, block->first, block->last, block->loss, block->amounts, block->n_amounts
      };

      for (i++; i < analysis->n_blocks && column.last - column.first + 1 < least &&
                analysis->blocks[i].last - analysis->blocks[i].first + 1 < least;
           i++)
        {
          column.n_parts++;
          column.last = analysis->blocks[i].last;
          column.loss += analysis->blocks[i].loss;
        }
      if (column.n_parts > 1)
        measure (&column, analysis);
      g_array_append_val (columns, column);
    }
  return columns;
}

GArray *
mg_columns_new_for_slices (const MgChart *chart)
{
  GArray *columns = create_array ();
  guint n_slices = chart->analysis->model->n_slices;
  guint least = get_least_slices (chart);

  for (guint first = 0; first < n_slices; first += least)
    {
      MgTimeColumn column = { MG_NONE, 0, first, MIN (first + least, n_slices) - 1 };

      measure (&column, chart->analysis);
      g_array_append_val (columns, column);
    }
  return columns;
}

MgRect
mg_column_get_box (const MgTimeColumn *self, const MgChart *chart, double top, double bottom)
{
  double line = chart->theme.line;
  MgRect box = mg_theme_snap_box (&chart->theme, mg_chart_get_slice_x (chart, self->first), top,
                                  mg_chart_get_slice_x (chart, self->last + 1), bottom);
  double width = box.width;

  if (self->n_parts == 0)
    return box;
  if (width >= 5 * line && box.x + width < chart->plot.x + chart->plot.width)
    box.width -= line;
  if (width >= 20 * line && box.x > chart->plot.x)
    {
      box.x += line;
      box.width -= line;
    }
  return box;
}

MgHit
mg_columns_get_hit (GArray *self, const MgChart *chart, guint index)
{
  const MgTimeColumn *column = &g_array_index (self, MgTimeColumn, index);
  const MgSlicing *slicing = chart->analysis->model->slicing;
  MgHit hit = MG_HIT_INIT (MG_HIT_PART);

  hit.area = mg_column_get_box (column, chart, chart->plot.y, chart->plot.y + chart->plot.height);
  hit.part = column->first_part;
  hit.start = mg_slicing_get_edge (slicing, column->first);
  hit.end = mg_slicing_get_edge (slicing, column->last + 1);
  hit.item[0] = index;
  return hit;
}

gboolean
mg_columns_pick (GArray *self, const MgChart *chart, double x, MgHit *hit)
{
  guint slice = mg_chart_get_slice_at (chart, x);
  guint low = 0;
  guint high = self->len - 1;

  if (!mg_chart_covers (chart, x))
    return FALSE;
  while (low < high)
    {
      guint middle = (low + high) / 2;

      if (g_array_index (self, MgTimeColumn, middle).last < slice)
        low = middle + 1;
      else
        high = middle;
    }
  *hit = mg_columns_get_hit (self, chart, low);
  return TRUE;
}

gboolean
mg_columns_move (GArray *self, const MgChart *chart, MgMove move, MgHit *hit)
{
  gint64 index = move == MG_MOVE_FIRST   ? 0
                 : move == MG_MOVE_LAST  ? self->len - 1
                 : move == MG_MOVE_LEFT  ? (gint64) hit->item[0] - 1
                 : move == MG_MOVE_RIGHT ? (gint64) hit->item[0] + 1
                                         : -1;

  if (index < 0 || index >= self->len)
    return FALSE;
  *hit = mg_columns_get_hit (self, chart, index);
  return TRUE;
}

void
mg_columns_describe_place (GArray *self, const MgChart *chart, guint index, MgTip *tip)
{
  const MgTimeColumn *column = &g_array_index (self, MgTimeColumn, index);
  MgHit hit = mg_columns_get_hit (self, chart, index);
  MgPhrase first = mg_format_count (column->first_part + 1);
  MgPhrase all = mg_format_count (chart->analysis->n_blocks);
  MgPhrase heading = mg_phrase_printf (_ ("Part %s of %s"), first.text, all.text);

  if (column->n_parts > 1)
    heading =
        mg_phrase_printf (_ ("Parts %s to %s of %s"), first.text,
                          mg_format_count (column->first_part + column->n_parts).text, all.text);
  mg_tip_add_heading (tip, heading.text, MG_NO_COLOR);
  mg_describe_time (chart, hit.start, hit.end, tip);
  mg_describe_loss (chart, column->loss, tip);
}

void
mg_columns_describe (GArray *self, const MgChart *chart, const MgHit *hit, MgTip *tip)
{
  const MgTimeColumn *column = &g_array_index (self, MgTimeColumn, hit->item[0]);

  mg_columns_describe_place (self, chart, hit->item[0], tip);
  mg_describe_amounts (chart, column->amounts, column->n_amounts, tip);
}

gboolean
mg_column_view_pick (const MgChart *chart, double x, double y, MgHit *hit)
{
  return mg_columns_pick (chart->state, chart, x, hit);
}

gboolean
mg_column_view_move (const MgChart *chart, MgMove move, MgHit *hit)
{
  return mg_columns_move (chart->state, chart, move, hit);
}

void
mg_column_view_describe (const MgChart *chart, const MgHit *hit, MgTip *tip)
{
  mg_columns_describe (chart->state, chart, hit, tip);
}
