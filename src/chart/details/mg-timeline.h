/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "chart/details/mg-bands.h"
#include "chart/details/mg-summary.h"
#include "model/details/mg-link-sample.h"

/* What the files of the timeline share. */

typedef enum
{
  MG_MARK_NAME,  /* a state with room for its name */
  MG_MARK_SEAM,  /* the edge between a state and one of the same colour, before or around it */
  MG_MARK_TICK,  /* a state too short to colour a pixel */
  MG_MARK_EVENT, /* the first event of its pixel */
} MgMarkKind;

typedef struct
{
  MgMarkKind kind;
  MgInstance instance;
  MgRect box;
} MgMark;

typedef struct
{
  double min;
  double max;
} MgRange;

typedef struct
{
  MgQuery *query;
  MgQuery *matches; /* NULL when nothing is sought */
  MgBands *bands;
  guint32 *pixels; /* for each value; 0 when it is hidden */
  MgRange *ranges; /* for each variable type, over all that is in view */
  MgSummary *summary;
  cairo_surface_t *image;
  MgLinkSample messages;
  MgPhrase ruler_text;
} MgTimeline;

/* The pixels of the plot. */
typedef struct
{
  guint32 *pixels;
  int width;
  int height;
  int stride;
} MgCanvas;

/* mg-raster.c: paints the bands, finds their marks, and adds the image to the scene. */
gboolean mg_raster_add (MgChart *chart, MgProgress *progress, GError **error);
/* Fills those of the pixels from (@left, @top) to before (@right, @bottom) that exist. */
void mg_canvas_fill (const MgCanvas *self, int left, int top, int right, int bottom, guint32 pixel);

static inline int
mg_raster_get_x (const MgChart *chart, double x)
{
  return floor ((x - chart->plot.x) * chart->theme.scale + 1e-6);
}

static inline int
mg_raster_get_y (const MgChart *chart, double y)
{
  return lround ((y - chart->plot.y) * chart->theme.scale);
}

/* mg-band-marks.c */
/* @lanes are all that share the band's pixels. */
void mg_band_find_marks (MgBand *band, const MgChart *chart, const MgLane *const *lanes,
                         guint n_lanes);
void mg_band_paint_marks (const MgBand *band, const MgChart *chart, const MgCanvas *canvas);
void mg_bands_add_names (MgChart *chart);
/* From one time to another in @box, within the plot and never less than a line wide. */
MgRect mg_timeline_get_span (const MgChart *chart, MgRect box, MgTime start, MgTime end);

/* mg-band-variables.c */
MgRange *mg_bands_dup_ranges (const MgChart *chart);
void mg_band_plot_variable (const MgBand *band, const MgChart *chart, const MgCanvas *canvas);
/* For a band too thin for a plot: the colour is as strong as the amount. */
void mg_shade_variable (MgShader *shader, const MgChart *chart, const MgLane *lane);
/* At the left of the plot; a band of another kind has none, of no width. */
double mg_band_measure_scale (const MgBand *band, MgChart *chart);
void mg_band_add_scale (const MgBand *band, MgChart *chart);

/* mg-band-axis.c: sets the plot in @body, under @top of room, and the tree at its left. */
void mg_band_axis_lay_out (MgChart *chart, const MgRect *body, double top);
char *mg_band_dup_name (const MgBand *band, const MgChart *chart);

/* mg-arrows.c */
void mg_arrows_add (MgChart *chart);
MgColor mg_arrows_get_color (const MgChart *chart, gboolean is_backward);
/* FALSE when no part of it is in the plot. */
gboolean mg_arrows_get_ends (const MgChart *chart, const MgLink *link, MgPoint ends[2]);
const MgLink *mg_arrows_pick (const MgChart *chart, double x, double y);

/* mg-timeline-hits.c */
typedef enum
{
  MG_TARGET_INSTANCE,
  MG_TARGET_SAMPLE,
  MG_TARGET_BLEND, /* a pixel that several states, events or rows share */
  MG_TARGET_NAME,  /* of a band */
} MgTargetKind;

/* What the items of a hit hold. */
typedef struct
{
  guint64 kind : 2;
  guint64 is_link : 1;
  guint64 depth : 29;
  guint64 band : 32;
  guint64 lane : 24; /* among those of the band */
  guint64 index : 40;
} MgTarget;

MgTarget mg_timeline_get_target (const MgHit *hit);
MgInstance mg_timeline_get_instance (const MgChart *chart, const MgHit *hit);
MgHit mg_timeline_hit_name (const MgChart *chart, guint index);
gboolean mg_timeline_pick (const MgChart *chart, double x, double y, MgHit *hit);
gboolean mg_timeline_move (const MgChart *chart, MgMove move, MgHit *hit);
void mg_timeline_trace_outline (const MgChart *chart, cairo_t *cr, const MgHit *hit);

/* mg-timeline-tips.c */
void mg_timeline_describe (const MgChart *chart, const MgHit *hit, MgTip *tip);

/* What is not sought fades to this. */
#define MG_FADED_OPACITY 0.2F
