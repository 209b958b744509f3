/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "analysis/mg-format.h"
#include "chart/mg-chart.h"
#include "chart/mg-color-map.h"
#include "chart/mg-scene.h"
#include "chart/mg-tip.h"

/* What views are written against.
 *
 * To lay out, a view adds its legend entries (mg-legend.h), then has the frame and the axes placed,
 * which sets the plot (mg-axes.h), and then adds its marks to the scene. */
struct _MgViewClass
{
  /* As mg_view_get_objection(); NULL for a view that suits every analysis. */
  const char *(*get_objection) (const MgAnalysis *analysis);

  /* May set the chart's state, which @free_state frees even when this fails. */
  gboolean (*lay_out) (MgChart *chart, MgProgress *progress, GError **error);
  GDestroyNotify free_state;

  /* The rest may be NULL. This one is called for points in the plot, with an empty @hit. */
  gboolean (*pick) (const MgChart *chart, double x, double y, MgHit *hit);
  /* @hit is the view's own, except for MG_MOVE_FIRST and MG_MOVE_LAST, when it is empty. */
  gboolean (*move) (const MgChart *chart, MgMove move, MgHit *hit);
  void (*describe) (const MgChart *chart, const MgHit *hit, MgTip *tip);
  /* Makes the path to stroke around @hit, where that is not its area. */
  void (*trace_outline) (const MgChart *chart, cairo_t *cr, const MgHit *hit);
  /* Adds phrases to the caption, in place of those about the operator and the partition. */
  void (*add_caption) (const MgChart *chart, GStrvBuilder *phrases);
};

/* How one of the model's values is shown. */
typedef struct
{
  const char *label;
  MgColor color;
  gboolean hidden;
  gboolean seen; /* views set this when they draw it by itself */
} MgValueStyle;

struct _MgChart
{
  MgChartSpec spec; /* with every default filled in: bounds, rows, palette and title */
  const MgAnalysis *analysis;
  const MgTrace *trace;
  MgTheme theme;
  MgTimeFormat time_format;
  MgColorMap *colors;

  MgScene *scene;
  MgRect plot;
  double *row_tops; /* NULL for equal rows; or the y of each row shown, and of their foot */
  GArray *legend;   /* MgLegendEntry */
  GArray *targets;  /* MgHit, for what lies outside the plot */
  GStringChunk *strings;
  MgValueStyle *styles; /* after mg_legend_style_values() */
  guint32 *ranking;     /* the model's values, largest first; after the same */
  gpointer state;       /* the view's own */
};

#define MG_HIT_INIT(hit_kind)                                                                      \
  ((MgHit){                                                                                        \
      .kind = (hit_kind), .part = MG_NONE, .value = MG_NONE, .node = MG_NONE, .level = MG_NONE })

/* What follows NAME= in the options, or NULL. */
const char *mg_chart_get_option (const MgChart *self, const char *name);

/* Where a slice of the model starts, within the plot and not snapped. */
double mg_chart_get_slice_x (const MgChart *self, guint slice);
guint mg_chart_get_slice_at (const MgChart *self, double x);
/* Whether the model reaches @x, which it need not when other bounds are shown. */
gboolean mg_chart_covers (const MgChart *self, double x);

/* Writes a name, and under it @detail, which may be NULL, in the middle of @box, as far as they
 * fit and in an ink that reads on @ground. */
void mg_chart_label_box (MgChart *self, const MgRect *box, MgColor ground, const char *name,
                         const char *detail);
/* Says in the middle of the plot why it is empty. */
void mg_chart_add_notice (MgChart *self, const char *text);
/* The same, for a view of the model that has nothing to draw. */
void mg_chart_add_empty_notice (MgChart *self);
