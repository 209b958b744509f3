/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What is where in the timeline, for the pointer and for the keyboard. */

#include <string.h>

#include "chart/details/mg-timeline.h"

#include "model/mg-variables.h"

/* In line widths. */
#define MARK_REACH 2
#define SNAP_REACH 7

G_STATIC_ASSERT (sizeof (MgTarget) == sizeof ((MgHit *) NULL)->item);

static const MgBands *
get_bands (const MgChart *chart)
{
  return ((const MgTimeline *) chart->state)->bands;
}

MgTarget
mg_timeline_get_target (const MgHit *hit)
{
  MgTarget target;

  memcpy (&target, hit->item, sizeof target);
  return target;
}

static MgHit
make_hit (const MgChart *chart, MgTarget target, MgRect area, MgTime start, MgTime end)
{
  MgHit hit = MG_HIT_INIT (MG_HIT_ITEM);

  memcpy (hit.item, &target, sizeof target);
  hit.area = area;
  hit.start = start;
  hit.end = end;
  if (!target.is_link)
    {
      hit.first_row = mg_bands_get (get_bands (chart), target.band)->first_row;
      hit.n_rows = mg_bands_get (get_bands (chart), target.band)->n_rows;
    }
  return hit;
}

MgInstance
mg_timeline_get_instance (const MgChart *chart, const MgHit *hit)
{
  const MgTrace *trace = chart->trace;
  MgTarget target = mg_timeline_get_target (hit);
  const MgLane *lane;

  if (target.is_link)
    return mg_instance_for_link (trace,
                                 &trace->types[trace->values[hit->value].type].links[target.index]);
  lane =
      get_bands (chart)
          ->lanes->pdata[mg_bands_get (get_bands (chart), target.band)->first_lane + target.lane];
  if (lane->kind == MG_KIND_EVENT)
    return mg_instance_for_event (trace, lane, target.index);
  return mg_instance_for_state (trace, lane, target.depth, target.index);
}

MgHit
mg_timeline_hit_name (const MgChart *chart, guint index)
{
  return make_hit (chart, (MgTarget){ MG_TARGET_NAME, .band = index },
                   mg_bands_get (get_bands (chart), index)->name_box, 0, 0);
}

/* FALSE when the band does not hold the instance's lane. */
static gboolean
hit_instance (const MgChart *chart, guint index, const MgInstance *instance, MgHit *hit)
{
  const MgBands *bands = get_bands (chart);
  const MgBand *band = mg_bands_get (bands, index);

  for (guint i = 0; i < band->n_lanes; i++)
    if (bands->lanes->pdata[band->first_lane + i] == &chart->trace->lanes[instance->lane])
      {
        *hit = make_hit (
            chart,
            (MgTarget){ MG_TARGET_INSTANCE, FALSE, instance->depth, index, i, instance->index },
            mg_timeline_get_span (chart, mg_band_get_box (band, chart, instance->depth),
                                  instance->start, instance->end),
            instance->start, instance->end);
        hit->value = instance->value;
        return TRUE;
      }
  return FALSE;
}

static gboolean
hit_link (const MgChart *chart, const MgLink *link, MgHit *hit)
{
  MgPoint ends[2];

  if (link == NULL || !mg_arrows_get_ends (chart, link, ends))
    return FALSE;
  *hit = make_hit (chart,
                   (MgTarget){ MG_TARGET_INSTANCE, TRUE,
                               .index = mg_instance_for_link (chart->trace, link).index },
                   (MgRect){ fmin (ends[0].x, ends[1].x), fmin (ends[0].y, ends[1].y),
                             fabs (ends[1].x - ends[0].x), fabs (ends[1].y - ends[0].y) },
                   MIN (link->start, link->end), MAX (link->start, link->end));
  hit->value = link->value;
  return TRUE;
}

gboolean
mg_timeline_locate (const MgChart *chart, const MgInstance *instance, MgHit *hit)
{
  const MgLink *link = mg_instance_get_link (instance, chart->trace);

  if (link != NULL)
    return hit_link (chart, link, hit);
  if (instance->end < chart->spec.start || instance->start > chart->spec.end)
    return FALSE;
  for (guint i = 0; i < get_bands (chart)->bands->len; i++)
    if (hit_instance (chart, i, instance, hit))
      return TRUE;
  return FALSE;
}

/* A band has no more marks than pixels. */
static gboolean
pick_mark (const MgChart *chart, guint index, double x, double y, MgHit *hit)
{
  GArray *marks = mg_bands_get (get_bands (chart), index)->marks;
  const MgMark *nearest = NULL;
  double least = INFINITY;

  for (guint i = 0; marks != NULL && i < marks->len; i++)
    {
      const MgMark *mark = &g_array_index (marks, MgMark, i);
      double distance = fabs (x - mark->box.x - mark->box.width / 2);

      if (mark->kind >= MG_MARK_TICK && y >= mark->box.y && y < mark->box.y + mark->box.height &&
          distance < fmin (least, mark->box.width / 2 + MARK_REACH * chart->theme.line))
        {
          least = distance;
          nearest = mark;
        }
    }
  if (nearest == NULL || !hit_instance (chart, index, &nearest->instance, hit))
    return FALSE;
  if (nearest->kind == MG_MARK_EVENT)
    hit->area = nearest->box;
  return TRUE;
}

static void
hit_blend (const MgChart *chart, guint index, double x, MgHit *hit)
{
  MgRect area = mg_band_get_box (mg_bands_get (get_bands (chart), index), chart, 0);
  MgTime start;

  area.x = floor (x);
  area.width = 1;
  start = MIN (mg_chart_get_time_at (chart, area.x), chart->spec.end - 1);
  *hit = make_hit (chart, (MgTarget){ MG_TARGET_BLEND, .band = index }, area, start,
                   MAX (mg_chart_get_time_at (chart, area.x + 1), start + 1));
}

static gboolean
pick_sample (const MgChart *chart, guint index, const MgLane *lane, MgTime time, MgHit *hit)
{
  gsize sample = mg_variable_find_sample (lane, time);
  MgTime start = lane->samples[sample].time;
  MgTime end = mg_variable_get_sample_end (lane, sample);

  if (time < start || time > end)
    return FALSE;
  *hit = make_hit (
      chart, (MgTarget){ MG_TARGET_SAMPLE, .band = index, .index = sample },
      mg_timeline_get_span (
          chart, mg_band_get_box (mg_bands_get (get_bands (chart), index), chart, 0), start, end),
      start, end);
  hit->value = lane->values[0];
  return TRUE;
}

/* The deepest state that is drawn at this point, or the pixel if it holds several. */
static gboolean
pick_state (const MgChart *chart, guint index, const MgLane *lane, double x, double y, MgHit *hit)
{
  const MgBand *band = mg_bands_get (get_bands (chart), index);
  MgTime time = mg_chart_get_time_at (chart, x);
  MgTime reach = (chart->spec.end - chart->spec.start) / chart->plot.width / 2;
  guint32 found = MG_NONE;
  gsize found_index = 0;
  MgInstance state;

  for (guint32 depth = 0; depth < lane->n_tracks; depth++)
    {
      const MgTrack *track = &lane->tracks[depth];
      MgRect box = mg_band_get_box (band, chart, depth);
      gsize i = mg_track_find (track, time);
      gboolean is_on_one = i < track->n_states && mg_state_get_start (&track->states[i]) <= time;

      if (MIN (depth, band->n_levels - 1) > 0 && (y < box.y || y >= box.y + box.height))
        break;
      if ((!is_on_one ||
           mg_state_get_end (&track->states[i]) - mg_state_get_start (&track->states[i]) <
               2 * reach) &&
          mg_track_find (track, time + reach) - mg_track_find (track, time - reach) > 1)
        {
          hit_blend (chart, index, x, hit);
          return TRUE;
        }
      if (!is_on_one)
        break;
      found = depth;
      found_index = i;
    }
  if (found == MG_NONE)
    return FALSE;
  state = mg_instance_for_state (chart->trace, lane, found, found_index);
  return ((const MgTimeline *) chart->state)->pixels[state.value] != 0 &&
         hit_instance (chart, index, &state, hit);
}

static gboolean
pick_in_band (const MgChart *chart, guint index, double x, double y, MgHit *hit)
{
  const MgBand *band = mg_bands_get (get_bands (chart), index);
  const MgLane *lane = mg_bands_get_lane (get_bands (chart), band);

  if (pick_mark (chart, index, x, y, hit))
    return TRUE;
  if (band->kind == MG_BAND_HEADING && mg_rect_contains (&band->name_box, x, y))
    *hit = mg_timeline_hit_name (chart, index);
  else if (band->kind == MG_BAND_FOLD)
    hit_blend (chart, index, x, hit);
  else if (lane != NULL && lane->kind == MG_KIND_VARIABLE)
    return pick_sample (chart, index, lane, mg_chart_get_time_at (chart, x), hit);
  else
    return lane != NULL && pick_state (chart, index, lane, x, y, hit);
  return TRUE;
}

gboolean
mg_timeline_pick (const MgChart *chart, double x, double y, MgHit *hit)
{
  guint index = mg_bands_find (get_bands (chart), y);

  return hit_link (chart, mg_arrows_pick (chart, x, y), hit) ||
         (index != MG_NONE && pick_in_band (chart, index, x, y, hit));
}

MgTime
mg_timeline_snap (const MgChart *chart, double x, double y)
{
  double least = SNAP_REACH * chart->theme.line;
  MgTime step =
      pow (10, floor (log10 (fmax ((chart->spec.end - chart->spec.start) / chart->plot.width, 1))));
  /* Digits finer than a pixel would mean nothing. */
  MgTime time = mg_chart_get_time_at (chart, x) / step * step;

  for (int side = -1; side <= 1; side++)
    {
      MgHit hit;

      if (!mg_chart_pick (chart, x + side * SNAP_REACH * chart->theme.line, y, &hit) ||
          hit.kind != MG_HIT_ITEM || mg_timeline_get_target (&hit).kind > MG_TARGET_SAMPLE)
        continue;
      for (guint i = 0; i < 2; i++)
        {
          MgTime edge = i == 0 ? hit.start : hit.end;
          double distance = fabs (mg_chart_get_x (chart, edge) - x);

          if (distance < least)
            {
              least = distance;
              time = edge;
            }
        }
    }
  return time;
}

gboolean
mg_timeline_get_group (const MgChart *chart, const MgHit *hit, char **path, gboolean *is_collapsed)
{
  MgTarget target = mg_timeline_get_target (hit);
  const MgBand *band;

  if (hit->kind != MG_HIT_ITEM || target.kind != MG_TARGET_NAME)
    return FALSE;
  band = mg_bands_get (get_bands (chart), target.band);
  if (band->kind == MG_BAND_LANE)
    return FALSE;
  *path =
      band->node != MG_NONE ? mg_producer_tree_dup_path (chart->analysis->tree, band->node) : NULL;
  *is_collapsed = band->is_collapsed;
  return TRUE;
}

gboolean
mg_timeline_find_group (const MgChart *chart, const char *path, MgHit *hit)
{
  for (guint i = 0; i < chart->targets->len; i++)
    {
      g_autofree char *found = NULL;
      gboolean is_collapsed;

      *hit = g_array_index (chart->targets, MgHit, i);
      if (mg_timeline_get_group (chart, hit, &found, &is_collapsed) && g_strcmp0 (found, path) == 0)
        return TRUE;
    }
  return FALSE;
}

/* The first thing from @x on that lies wholly that way. Left of all is the band's name. */
static gboolean
walk (const MgChart *chart, guint index, double x, double y, int way, MgHit *hit)
{
  const MgRect *plot = &chart->plot;
  double from = CLAMP (x, plot->x, plot->x + plot->width);
  MgHit found;

  for (int i = 0; mg_rect_contains (plot, from + way * (i + 0.5), plot->y); i++)
    if (pick_in_band (chart, index, from + way * (i + 0.5), y, &found) &&
        !mg_hit_equal (&found, hit) &&
        (way > 0 ? found.area.x + found.area.width > from + 0.25 && found.area.x > hit->area.x
                 : found.area.x < from - 0.25 &&
                       found.area.x + found.area.width < hit->area.x + hit->area.width))
      {
        *hit = found;
        return TRUE;
      }
  found = mg_timeline_hit_name (chart, index);
  if (way > 0 || mg_hit_equal (&found, hit))
    return FALSE;
  *hit = found;
  return TRUE;
}

/* Through the nested states and the marks at one time, and then into the next band. */
static gboolean
climb (const MgChart *chart, guint index, int way, MgHit *hit)
{
  const MgBands *bands = get_bands (chart);
  const MgBand *band = mg_bands_get (bands, index);
  gboolean is_name = mg_timeline_get_target (hit).kind == MG_TARGET_NAME;
  double x = hit->area.x + hit->area.width / 2;
  MgHit found;

  for (int i = 1; !is_name && mg_bands_find (bands, hit->area.y + way * i) == index; i++)
    if (pick_in_band (chart, index, x, hit->area.y + way * i, &found) &&
        way * (found.area.y - hit->area.y) > 0)
      {
        *hit = found;
        return TRUE;
      }

  do
    index += way;
  while (index < bands->bands->len &&
         (mg_bands_get (bands, index)->name_box.width == 0 ||
          (!is_name && mg_bands_get (bands, index)->kind == MG_BAND_HEADING)));
  if (index >= bands->bands->len)
    return FALSE;
  band = mg_bands_get (bands, index);
  if (is_name || !pick_in_band (chart, index, x, band->top, hit))
    {
      *hit = found = mg_timeline_hit_name (chart, index);
      found.area.width = INFINITY;
      if (!is_name && !walk (chart, index, x, band->top, 1, hit) &&
          walk (chart, index, x, band->top, -1, &found))
        *hit = found;
    }
  return TRUE;
}

gboolean
mg_timeline_move (const MgChart *chart, MgMove move, MgHit *hit)
{
  const MgBands *bands = get_bands (chart);
  MgTarget target = mg_timeline_get_target (hit);
  guint index =
      target.is_link ? mg_bands_find (bands, fmax (hit->area.y, chart->plot.y)) : target.band;
  MgRect box;

  if (move == MG_MOVE_FIRST || move == MG_MOVE_LAST)
    {
      index = move == MG_MOVE_FIRST ? 0 : bands->bands->len - 1;
      while (index + 1 < bands->bands->len && mg_bands_get (bands, index)->name_box.width == 0)
        index++;
      *hit = mg_timeline_hit_name (chart, index);
      return TRUE;
    }
  if (index == MG_NONE)
    return FALSE;
  if (move == MG_MOVE_UP || move == MG_MOVE_DOWN)
    return climb (chart, index, move == MG_MOVE_DOWN ? 1 : -1, hit);
  if (move == MG_MOVE_LEFT)
    return walk (chart, index, hit->area.x, hit->area.y, -1, hit);
  if (target.kind != MG_TARGET_NAME)
    return walk (chart, index, hit->area.x + hit->area.width, hit->area.y, 1, hit);
  if (mg_bands_get (bands, index)->kind == MG_BAND_HEADING)
    return climb (chart, index, 1, hit);
  /* A band of events has nothing along its top. */
  box = mg_band_get_box (mg_bands_get (bands, index), chart, 0);
  return walk (chart, index, box.x, box.y, 1, hit) ||
         walk (chart, index, box.x, box.y + box.height / 2, 1, hit);
}

void
mg_timeline_trace_outline (const MgChart *chart, cairo_t *cr, const MgHit *hit)
{
  MgTarget target = mg_timeline_get_target (hit);
  double line = chart->theme.line;
  MgRect box = hit->area;
  MgPoint ends[2];

  if (target.is_link)
    {
      MgInstance instance = mg_timeline_get_instance (chart, hit);

      mg_arrows_get_ends (chart, mg_instance_get_link (&instance, chart->trace), ends);
      cairo_move_to (cr, ends[0].x, ends[0].y);
      cairo_line_to (cr, ends[1].x, ends[1].y);
      return;
    }
  /* Around it, so that the thinnest state still shows its colour. */
  box = mg_theme_snap_box (&chart->theme, box.x - line, box.y - line, box.x + box.width + line,
                           box.y + box.height + line);
  mg_cairo_rounded_box (cr, &box, target.kind == MG_TARGET_NAME ? chart->theme.em / 3 : line);
}
