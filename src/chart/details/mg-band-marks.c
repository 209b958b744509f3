/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What a band shows of single states and events, beyond the colour of its pixels. */

#include "chart/details/mg-timeline.h"
#include "chart/mg-color.h"

/* In pixels. */
#define LEAST_SEAMED_WIDTH 5
#define MOST_TICKED_WIDTH 0.4
/* A lane is sparse when its records are at least this far apart on average. */
#define SPARSE_PITCH 5
#define LEAST_NAME_EMS 3
#define MOST_NAMES 600

MgRect
mg_timeline_get_span (const MgChart *chart, MgRect box, MgTime start, MgTime end)
{
  double right = mg_chart_get_x (chart, CLAMP (end, chart->spec.start, chart->spec.end));

  box.x = mg_chart_get_x (chart, CLAMP (start, chart->spec.start, chart->spec.end));
  box.x = fmin (box.x, chart->plot.x + chart->plot.width - chart->theme.line);
  box.width = fmax (right - box.x, chart->theme.line);
  return box;
}

static void
add_mark (MgBand *band, MgMarkKind kind, MgInstance instance, MgRect box)
{
  if (band->marks == NULL)
    band->marks = g_array_new (FALSE, FALSE, sizeof (MgMark));
  g_array_append_vals (band->marks, &(MgMark){ kind, instance, box }, 1);
}

static gboolean
is_faded (const MgTimeline *timeline, const MgInstance *instance)
{
  return timeline->matches != NULL &&
         !mg_query_takes (timeline->matches, instance->value, instance->end - instance->start);
}

static gboolean
holds_states (const MgLane *lane, guint32 depth, MgTime start, MgTime end)
{
  const MgTrack *inner = &lane->tracks[depth + 1];
  gsize i;

  if (depth + 1 == lane->n_tracks)
    return FALSE;
  i = mg_track_find (inner, start);
  return i < inner->n_states && mg_state_get_start (&inner->states[i]) < end;
}

static void
mark_seams (MgBand *band, const MgChart *chart, const MgLane *lane, const MgInstance *piece,
            MgRect box)
{
  const guint32 *pixels = ((const MgTimeline *) chart->state)->pixels;
  const MgTrack *track = &lane->tracks[piece->depth];
  const MgState *state = &track->states[piece->index];
  double line = chart->theme.line;

  if (piece->index > 0 && piece->start > chart->spec.start &&
      box.x - mg_chart_get_x (chart, mg_state_get_end (state - 1)) < 0.5 &&
      pixels[mg_state_get_value (state - 1)] == pixels[piece->value])
    add_mark (band, MG_MARK_SEAM, *piece, (MgRect){ box.x, box.y, line, box.height });

  if (piece->depth > 0 && piece->depth < band->n_levels && band->step > 2 * line &&
      pixels[mg_state_get_value (&track[-1].states[mg_track_find (&track[-1], piece->start)])] ==
          pixels[piece->value])
    {
      add_mark (band, MG_MARK_SEAM, *piece, (MgRect){ box.x, box.y, box.width, line });
      add_mark (band, MG_MARK_SEAM, *piece,
                (MgRect){ box.x, box.y, piece->start > chart->spec.start ? line : 0, box.height });
      add_mark (band, MG_MARK_SEAM, *piece,
                (MgRect){ box.x + box.width - line, box.y, piece->end < chart->spec.end ? line : 0,
                          box.height });
    }
}

static void
mark_state (MgBand *band, const MgChart *chart, const MgLane *lane, const MgInstance *piece,
            gboolean is_sparse)
{
  double per_tick = chart->plot.width / (chart->spec.end - chart->spec.start);
  MgRect box = mg_timeline_get_span (chart, mg_band_get_box (band, chart, piece->depth),
                                     piece->start, piece->end);

  if (is_sparse && (piece->end - piece->start) * per_tick < MOST_TICKED_WIDTH)
    add_mark (band, MG_MARK_TICK, *piece,
              (MgRect){ box.x, box.y + box.height / 2, box.width, box.height / 2 });
  if (box.width >= LEAST_SEAMED_WIDTH * chart->theme.line)
    mark_seams (band, chart, lane, piece, box);
  if (box.width < LEAST_NAME_EMS * chart->theme.em || is_faded (chart->state, piece))
    return;

  if (holds_states (lane, piece->depth, MAX (piece->start, chart->spec.start),
                    MIN (piece->end, chart->spec.end)))
    box.height = piece->depth + 1 < band->n_levels ? band->step : 0;
  /* Snapping must not give names to some of a set of equal bands and not to the rest. */
  if (box.height + band->height - (band->bottom - band->top) >= 0.95 * chart->theme.em)
    add_mark (band, MG_MARK_NAME, *piece, box);
}

/* Among many states, it hops from one that might hold a name to the next. */
static void
mark_track (MgBand *band, const MgChart *chart, const MgLane *lane, guint32 depth)
{
  const MgTimeline *timeline = chart->state;
  const MgChartSpec *spec = &chart->spec;
  const MgTrack *track = &lane->tracks[depth];
  gsize first = mg_track_find (track, spec->start - 1);
  gsize count = mg_track_find (track, spec->end) - first;
  MgTime hop = (spec->end - spec->start) * (LEAST_NAME_EMS * chart->theme.em / chart->plot.width);

  if (count > chart->plot.width && band->height < chart->theme.em)
    return;
  for (gsize i = first; i < track->n_states && mg_state_get_start (&track->states[i]) <= spec->end;)
    {
      const MgState *state = &track->states[i];
      MgInstance piece = { mg_state_get_start (state), mg_state_get_end (state),   i,
                           mg_state_get_value (state), lane - chart->trace->lanes, depth };

      if (timeline->pixels[piece.value] != 0)
        mark_state (band, chart, lane, &piece, count * SPARSE_PITCH <= chart->plot.width);
      i = count > chart->plot.width ? mg_track_find (track, piece.end + hop) : i + 1;
    }
}

/* Over states, events keep to the foot of the band, and a thin band shows them only when few. */
static void
mark_events (MgBand *band, const MgChart *chart, const MgLane *lane, gboolean is_alone,
             guint8 *taken)
{
  const MgTimeline *timeline = chart->state;
  const MgChartSpec *spec = &chart->spec;
  gsize i = mg_lane_find (lane, spec->start);
  gsize end = mg_lane_find (lane, spec->end + 1);
  gboolean is_tall = mg_band_is_tall (band, &chart->theme);
  double pitch = chart->plot.width / MAX (end - i, 1);
  double ticks = (spec->end - spec->start) / (chart->plot.width * chart->theme.scale);
  MgRect box = mg_band_get_box (band, chart, 0);
  double height =
      is_tall ? fmin (round (box.height * (is_alone ? 0.7 : 0.4)), round (0.6 * chart->theme.em))
              : box.height;

  if (!is_tall && !is_alone && pitch < 8 * SPARSE_PITCH)
    return;
  box.y += is_alone ? floor ((box.height - height) / 2) : box.height - height;
  box.height = height;
  box.width = is_tall && pitch >= height ? height : chart->theme.line;

  while (i < end)
    {
      MgInstance event = mg_instance_for_event (chart->trace, lane, i++);
      gsize column;

      if (timeline->pixels[event.value] == 0 || is_faded (timeline, &event))
        continue;
      box.x = mg_timeline_get_span (chart, box, event.start, event.end).x -
              (box.width - chart->theme.line) / 2;
      column = (event.start - spec->start) / ticks;
      if (!taken[column])
        add_mark (band, MG_MARK_EVENT, event, box);
      taken[column] = TRUE;
      if (pitch < 1)
        i = MAX (i, mg_lane_find (lane, spec->start + ceil ((column + 1) * ticks)));
    }
}

void
mg_band_find_marks (MgBand *band, const MgChart *chart, const MgLane *const *lanes, guint n_lanes)
{
  const MgLane *own = mg_bands_get_lane (((const MgTimeline *) chart->state)->bands, band);
  g_autofree guint8 *taken = g_new0 (guint8, chart->plot.width * chart->theme.scale + 2);
  gboolean has_states = FALSE;

  if (own != NULL && mg_band_is_tall (band, &chart->theme))
    for (guint32 depth = 0; depth < own->n_tracks; depth++)
      mark_track (band, chart, own, depth);
  for (guint i = 0; i < n_lanes; i++)
    has_states |= lanes[i]->kind == MG_KIND_STATE;
  for (guint i = 0; i < n_lanes; i++)
    if (lanes[i]->kind == MG_KIND_EVENT)
      mark_events (band, chart, lanes[i], !has_states, taken);
}

/* A triangle that points up at the instant, with a rim that sets it off from any colour. */
static void
paint_pin (const MgChart *chart, const MgCanvas *canvas, const MgRect *box, guint32 pixel)
{
  int x = mg_raster_get_x (chart, box->x + (box->width - chart->theme.line) / 2);
  int top = mg_raster_get_y (chart, box->y);
  int bottom = mg_raster_get_y (chart, box->y + box->height);
  int rim = lround (chart->theme.line * chart->theme.scale);

  for (int y = top; y < bottom; y++)
    {
      int reach = (y - top + 1) * 2 / 3;

      mg_canvas_fill (canvas, x - reach, y, x + reach + 1, y + 1,
                      mg_pixel_from_color (chart->theme.ink));
      if (y < bottom - rim)
        mg_canvas_fill (canvas, x - reach + rim, y, x + reach + 1 - rim, y + 1, pixel);
    }
}

void
mg_band_paint_marks (const MgBand *band, const MgChart *chart, const MgCanvas *canvas)
{
  const MgTimeline *timeline = chart->state;

  for (guint i = 0; band->marks != NULL && i < band->marks->len; i++)
    {
      const MgMark *mark = &g_array_index (band->marks, MgMark, i);
      guint32 pixel = timeline->pixels[mark->instance.value];
      int x = mg_raster_get_x (chart, mark->box.x);

      if (mark->kind == MG_MARK_NAME ||
          (mark->kind == MG_MARK_TICK && is_faded (timeline, &mark->instance)))
        continue;
      if (mark->kind == MG_MARK_SEAM)
        pixel = mg_pixel_from_color (mg_color_mix (pixel & 0xFFFFFF, chart->theme.background,
                                                   is_faded (timeline, &mark->instance) ? 1 : 0.6));
      if (mark->kind == MG_MARK_EVENT && mark->box.width > chart->theme.line)
        paint_pin (chart, canvas, &mark->box, pixel);
      else
        mg_canvas_fill (canvas, x, mg_raster_get_y (chart, mark->box.y),
                        x + lround (mark->box.width * chart->theme.scale),
                        mg_raster_get_y (chart, mark->box.y + mark->box.height), pixel);
    }
}

static int
compare_widths (gconstpointer a, gconstpointer b)
{
  double one = (*(const MgMark *const *) a)->box.width;
  double two = (*(const MgMark *const *) b)->box.width;

  return (one < two) - (one > two);
}

void
mg_bands_add_names (MgChart *chart)
{
  const MgTimeline *timeline = chart->state;
  g_autoptr (GPtrArray) named = g_ptr_array_new ();
  double em = chart->theme.em;

  for (guint b = 0; b < timeline->bands->bands->len; b++)
    {
      GArray *marks = mg_bands_get (timeline->bands, b)->marks;

      for (guint i = 0; marks != NULL && i < marks->len; i++)
        if (g_array_index (marks, MgMark, i).kind == MG_MARK_NAME)
          g_ptr_array_add (named, &g_array_index (marks, MgMark, i));
    }
  g_ptr_array_sort (named, compare_widths);

  for (guint i = 0; i < MIN (named->len, MOST_NAMES); i++)
    {
      const MgMark *mark = named->pdata[i];
      const char *name = chart->trace->values[mark->instance.value].name;
      double room = mark->box.width - 0.6 * em;

      /* A name cut to a few letters says nothing. */
      if (room >= 7 * em || mg_scene_measure (chart->scene, name, MG_TEXT_SMALL) <= room)
        mg_scene_add_label (
            chart->scene,
            &(MgLabel){ name, MG_TEXT_SMALL,
                        mg_color_get_ink (timeline->pixels[mark->instance.value] & 0xFFFFFF),
                        mark->box.x + 0.3 * em, mark->box.y + mark->box.height / 2, 0, 0.5, room });
    }
}
