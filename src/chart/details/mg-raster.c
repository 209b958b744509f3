/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The bands of the timeline as one image, so that drawing costs pixels and not records. */

#include <float.h>
#include <string.h>

#include "chart/details/mg-timeline.h"
#include "chart/mg-color.h"
#include "util/mg-parallel.h"

/* A picture for the screen reads about this many states before it turns to the summary. */
#define MOST_STATES_READ 6000000
/* However little of a pixel a match takes, it shows at least this strongly. */
#define LEAST_MATCH_OPACITY 0.55
#define MOST_VECTOR_RUNS 40000

/* A band, and the lanes that share its pixels: its own and those of neighbours with no height. */
typedef struct
{
  MgBand *band;
  guint first_lane;
  guint end_lane;
} Strip;

typedef struct
{
  float share;
  guint32 value;
} Coverage;

typedef struct
{
  MgChart *chart;
  const MgTimeline *timeline;
  MgCanvas canvas;
  GArray *strips;
  MgShader **shaders; /* one a worker */
  double ticks;       /* in a pixel */
  gsize most_states;  /* to read of one lane */
  MgProgress *progress;
} Raster;

typedef struct
{
  const Raster *raster;
  guint n_levels;
  Coverage *cells; /* [level * width + x] */
} Matching;

void
mg_canvas_fill (const MgCanvas *self, int left, int top, int right, int bottom, guint32 pixel)
{
  for (int y = MAX (top, 0); y < MIN (bottom, self->height); y++)
    for (int x = MAX (left, 0); x < MIN (right, self->width); x++)
      self->pixels[(gsize) y * self->stride + x] = pixel;
}

static gboolean
needs_summary (const Raster *self, const MgLane *lane)
{
  const MgChartSpec *spec = &self->chart->spec;
  gsize n_states = 0;

  if (lane->n_records <= self->most_states || !mg_summary_serves (lane, self->ticks))
    return FALSE;
  for (const MgTrack *track = lane->tracks; track < lane->tracks + lane->n_tracks; track++)
    n_states += mg_track_find (track, spec->end) - mg_track_find (track, spec->start);
  return n_states > self->most_states;
}

static void
shade_lane (const Raster *self, MgShader *shader, const MgLane *lane)
{
  if (lane->kind == MG_KIND_VARIABLE)
    mg_shade_variable (shader, self->chart, lane);
  else if (lane->kind == MG_KIND_STATE && needs_summary (self, lane))
    mg_summary_add_lane (self->timeline->summary, shader, lane, self->ticks);
  else if (lane->kind == MG_KIND_STATE)
    mg_shader_add_lane (shader, lane, self->timeline->pixels);
}

static void
cover_matches (const MgInstance *instances, guint n_instances, guint worker, gpointer data)
{
  const Matching *matching = data;
  MgTime start = matching->raster->chart->spec.start;
  MgTime end = matching->raster->chart->spec.end;
  int width = matching->raster->canvas.width;
  double scale = 1 / matching->raster->ticks;
  Coverage *cell = matching->cells;
  Coverage sum = *cell;

  /* Most matches fall in the pixel of the one before, so its sum stays out of memory. */
  for (const MgInstance *match = instances; match < instances + n_instances; match++)
    {
      Coverage *cells =
          matching->cells + (gsize) MIN (match->depth, matching->n_levels - 1) * width;
      double left = (MAX (match->start, start) - start) * scale;
      double right = (MIN (match->end, end) - start) * scale;
      int x = MIN ((int) left, width - 1);

      do
        {
          if (cell != &cells[x])
            {
              *cell = sum;
              cell = &cells[x];
              sum = *cell;
            }
          sum.share += (float) (MIN (right, x + 1) - MAX (left, x) + FLT_MIN);
          sum.value = match->value;
        }
      while (++x < width && x < right);
    }
  *cell = sum;
}

/* Each level shows the matches of those above it too. */
static void
paint_matches (const Matching *matching, guint level, guint n_lanes, guint32 *row)
{
  int width = matching->raster->canvas.width;
  Coverage *cells = matching->cells + (gsize) level * width;

  for (int x = 0; x < width; x++)
    {
      if (level > 0 && cells[x].share == 0)
        cells[x] = cells[x - width];
      if (cells[x].share > 0)
        row[x] = mg_pixel_from_color (mg_color_mix (
            row[x] & 0xFFFFFF, matching->raster->timeline->pixels[cells[x].value] & 0xFFFFFF,
            LEAST_MATCH_OPACITY + (1 - LEAST_MATCH_OPACITY) * MIN (cells[x].share / n_lanes, 1)));
    }
}

static void
copy_row (const Raster *self, const guint32 *row, double top, double bottom)
{
  const MgCanvas *canvas = &self->canvas;
  int end = MIN (mg_raster_get_y (self->chart, bottom), canvas->height);

  for (int y = mg_raster_get_y (self->chart, top); y < end; y++)
    memcpy (canvas->pixels + (gsize) y * canvas->stride, row, canvas->width * sizeof *row);
}

/* Writes the part of a level that the next one leaves in sight. */
static void
write_level (const Raster *self, const MgBand *band, guint level, const guint32 *row)
{
  MgRect box = mg_band_get_box (band, self->chart, level);
  MgRect inner = mg_band_get_box (band, self->chart, level + 1);

  if (level + 1 == band->n_levels)
    inner.height = 0;
  copy_row (self, row, box.y, inner.y);
  copy_row (self, row, inner.y + inner.height, box.y + box.height);
}

static void
paint_lanes (const Raster *self, MgShader *shader, MgBand *band, const MgLane *const *lanes,
             guint n_lanes)
{
  const MgQuery *matches = self->timeline->matches;
  const MgChartSpec *spec = &self->chart->spec;
  int width = self->canvas.width;
  g_autofree guint32 *row = g_new (guint32, width);
  g_autofree Coverage *cells = NULL;
  Matching matching;
  guint n_shaded = 0;
  guint32 depth = 0;

  if (n_lanes == 0 ||
      (band->n_levels > 1 && (n_lanes > band->n_lanes || needs_summary (self, lanes[0]))))
    band->n_levels = 1;
  cells = g_new0 (Coverage, matches != NULL ? (gsize) band->n_levels * width : 0);
  matching = (Matching){ self, band->n_levels, cells };
  for (guint i = 0; i < n_lanes; i++)
    {
      n_shaded += lanes[i]->kind != MG_KIND_EVENT;
      if (matches != NULL &&
          (lanes[i]->kind == MG_KIND_STATE || !mg_band_is_tall (band, &self->chart->theme)))
        mg_query_visit_lane (matches, lanes[i], cover_matches, &matching);
    }

  mg_shader_begin (shader, spec->start, spec->end, width, n_shaded);
  for (guint i = 0; i < n_lanes && band->n_levels == 1; i++)
    shade_lane (self, shader, lanes[i]);
  for (guint level = 0; level < band->n_levels; level++)
    {
      for (; band->n_levels > 1 &&
             depth < (level + 1 < band->n_levels ? level + 1 : lanes[0]->n_tracks);
           depth++)
        mg_shader_add_track (shader, lanes[0], depth, self->timeline->pixels);
      mg_shader_resolve (shader, matches != NULL ? MG_FADED_OPACITY : 1,
                         mg_pixel_from_color (self->chart->theme.panel), row);
      if (matches != NULL)
        paint_matches (&matching, level, MAX (n_shaded, 1), row);
      write_level (self, band, level, row);
    }
}

static void
paint_strip (gsize index, guint worker, gpointer data)
{
  const Raster *self = data;
  const MgBands *bands = self->timeline->bands;
  const Strip *strip = &g_array_index (self->strips, Strip, index);
  MgBand *band = strip->band;
  const MgLane *lane = mg_bands_get_lane (bands, band);
  guint n_lanes = strip->end_lane - strip->first_lane;
  const MgLane *const *lanes = NULL;

  if (mg_progress_is_cancelled (self->progress))
    return;
  if (lane != NULL && lane->kind == MG_KIND_VARIABLE && mg_band_is_tall (band, &self->chart->theme))
    {
      mg_band_plot_variable (band, self->chart, &self->canvas);
      return;
    }
  if (n_lanes > 0)
    lanes = (const MgLane *const *) bands->lanes->pdata + strip->first_lane;
  paint_lanes (self, self->shaders[worker], band, lanes, n_lanes);
  mg_band_find_marks (band, self->chart, lanes, n_lanes);
  mg_band_paint_marks (band, self->chart, &self->canvas);
}

/* Bands with no height before a heading, or at the very end, join the strip above them. */
static GArray *
dup_strips (const MgBands *bands)
{
  GArray *strips = g_array_new (FALSE, FALSE, sizeof (Strip));
  guint taken = 0;

  for (guint i = 0; i <= bands->bands->len; i++)
    {
      MgBand *band = i < bands->bands->len ? mg_bands_get (bands, i) : NULL;
      guint end = band != NULL ? band->first_lane + band->n_lanes : bands->lanes->len;

      if (band != NULL && band->top == band->bottom)
        continue;
      if (band != NULL && band->kind != MG_BAND_HEADING)
        g_array_append_vals (strips, &(Strip){ band, taken, end }, 1);
      else if (strips->len > 0)
        g_array_index (strips, Strip, strips->len - 1).end_lane = end;
      else
        continue;
      taken = end;
    }
  return strips;
}

static MgCanvas
get_canvas (cairo_surface_t *image)
{
  return (MgCanvas){ (guint32 *) cairo_image_surface_get_data (image),
                     cairo_image_surface_get_width (image), cairo_image_surface_get_height (image),
                     cairo_image_surface_get_stride (image) / sizeof (guint32) };
}

/* Goes over the rectangles of one colour, and fills them unless @cr is NULL. Each reaches a pixel
 * under the next, since viewers leave a hairline between shapes that only touch. */
static guint
trace_runs (const MgCanvas *canvas, cairo_t *cr)
{
  guint n_runs = 0;

  for (int top = 0, bottom; top < canvas->height; top = bottom)
    {
      const guint32 *row = canvas->pixels + (gsize) top * canvas->stride;

      for (bottom = top + 1; bottom < canvas->height; bottom++)
        if (memcmp (row, canvas->pixels + (gsize) bottom * canvas->stride,
                    canvas->width * sizeof *row) != 0)
          break;
      for (int left = 0, right; left < canvas->width; left = right, n_runs++)
        {
          for (right = left + 1; right < canvas->width && row[right] == row[left];)
            right++;
          if (cr == NULL || row[left] == 0)
            continue;
          mg_color_set_source (cr, row[left] & 0xFFFFFF, 1);
          cairo_rectangle (cr, left, top, right - left + 1,
                           bottom - top +
                               (bottom < canvas->height &&
                                row[(gsize) (bottom - top) * canvas->stride + left] != 0));
          cairo_fill (cr);
        }
    }
  return n_runs;
}

/* Vector formats get true shapes, which stay sharp in print, unless there are too many. */
static void
draw_image (cairo_t *cr, gconstpointer data)
{
  const MgChart *chart = data;
  cairo_surface_t *image = ((const MgTimeline *) chart->state)->image;
  MgCanvas canvas = get_canvas (image);

  cairo_translate (cr, chart->plot.x, chart->plot.y);
  cairo_scale (cr, 1 / chart->theme.scale, 1 / chart->theme.scale);
  if (cairo_surface_get_type (cairo_get_target (cr)) != CAIRO_SURFACE_TYPE_IMAGE &&
      trace_runs (&canvas, NULL) <= MOST_VECTOR_RUNS)
    {
      trace_runs (&canvas, cr);
      return;
    }
  cairo_set_source_surface (cr, image, 0, 0);
  cairo_pattern_set_filter (cairo_get_source (cr), CAIRO_FILTER_NEAREST);
  cairo_paint (cr);
}

gboolean
mg_raster_add (MgChart *chart, MgProgress *progress, GError **error)
{
  MgTimeline *timeline = chart->state;
  guint n_workers = mg_parallel_get_n_threads ();
  g_autoptr (GPtrArray) shaders = g_ptr_array_new_with_free_func ((GDestroyNotify) mg_shader_free);
  g_autoptr (GArray) strips = dup_strips (timeline->bands);
  Raster self = { chart, timeline, .strips = strips, .progress = progress };

  timeline->image = cairo_image_surface_create (CAIRO_FORMAT_ARGB32,
                                                lround (chart->plot.width * chart->theme.scale),
                                                lround (chart->plot.height * chart->theme.scale));
  self.canvas = get_canvas (timeline->image);
  if (self.canvas.width == 0 || self.canvas.height == 0)
    return TRUE;

  for (guint i = 0; i < n_workers; i++)
    g_ptr_array_add (shaders, mg_shader_new ());
  self.shaders = (MgShader **) shaders->pdata;
  self.ticks = (double) (chart->spec.end - chart->spec.start) / self.canvas.width;
  /* An export is drawn once, so a summary would save it nothing. */
  self.most_states = chart->spec.look.caption
                         ? G_MAXSIZE
                         : MOST_STATES_READ / MAX (timeline->bands->lanes->len, 1);
  mg_parallel_for (strips->len, n_workers, paint_strip, &self);
  cairo_surface_mark_dirty (timeline->image);
  mg_scene_add_call (chart->scene, &chart->plot, draw_image, chart);
  return mg_progress_check (progress, error);
}
