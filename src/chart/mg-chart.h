/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <cairo.h>

#include "chart/mg-palette.h"
#include "chart/mg-view.h"
#include "util/mg-progress.h"

/* A view of an analysis, laid out for one size and look. It never changes, so any thread may make,
 * draw and ask it, several at once. Lengths are logical pixels from the top left corner. */
typedef struct _MgChart MgChart;

typedef struct
{
  double x;
  double y;
  double width;
  double height;
} MgRect;

/* All zeros is a good look. */
typedef struct
{
  gboolean dark;
  gboolean high_contrast;
  gboolean presentation; /* larger text and thick lines */
  gboolean transparent;  /* the caller paints the background, in the colour of a libadwaita view */
  gboolean legend;       /* draw the legend under the plot */
  gboolean caption;      /* draw the title above the plot and the parameters at the foot */
  const char *font;      /* a Pango description, such as "Cantarell 11", at 96 dots an inch */
  double scale;          /* device pixels a logical one, which edges snap to */
  const MgPalette *palette; /* NULL for the one in the request of the analysis */
  const char *time_unit; /* "s", "ms", "us" or "ns": the one to show, or for a trace that declares
                          * none, the one it is in; NULL to choose by the span */
} MgLook;

/* All but the view, the analysis and the size may be left zero. */
typedef struct
{
  const MgView *view;
  MgAnalysis *analysis;
  double width;
  double height;
  MgLook look;
  const char *title; /* for the caption; NULL for the name of the trace */

  /* The time to show, where it is not the analysis's own; unused unless @start is before @end. */
  MgTime start;
  MgTime end;
  /* The producers to show, as rows: leaves of the analysis's tree, in order. 0 rows means all. */
  guint first_row;
  guint n_rows;
  const char *const *options; /* each NAME=VALUE; a view reads those that it knows */

  /* Any earlier chart, whose work this one may reuse; it is only lent to mg_chart_new(). */
  const MgChart *previous;

  /* For charts that stand one above the other. */
  double plot_left;            /* the least x at which the plot may start */
  const MgTrace *color_source; /* names that this trace has too get the colours that it gives */
  gboolean stacks_by_name;     /* and not by size, which may differ between the two */
} MgChartSpec;

/* What the request of @analysis says: the view (or else the default one), its options, the rows and
 * the time unit, all borrowed. The size is left to the caller. */
gboolean mg_chart_spec_init (MgChartSpec *self, MgAnalysis *analysis, GError **error);

/* Copies or refs all that @spec points to. Fails when the view does not suit the analysis. */
MgChart *mg_chart_new (const MgChartSpec *spec, MgProgress *progress, GError **error);
MgChart *mg_chart_ref (MgChart *self);
void mg_chart_unref (MgChart *self);

const MgChartSpec *mg_chart_get_spec (const MgChart *self);
/* The area inside the axes. */
const MgRect *mg_chart_get_plot (const MgChart *self);

void mg_chart_draw (const MgChart *self, cairo_t *cr);
/* Draws into a new ARGB32 image surface that has the look's scale as its device scale. */
cairo_surface_t *mg_chart_render (const MgChart *self);

/* With MG_VIEW_TIME_AXIS. Times are clamped to those shown; x is not. */
MgTime mg_chart_get_time_at (const MgChart *self, double x);
double mg_chart_get_x (const MgChart *self, MgTime time);
/* With MG_VIEW_ROWS. Rows are clamped to those shown; y is the row's top. */
guint mg_chart_get_row_at (const MgChart *self, double y);
double mg_chart_get_y (const MgChart *self, guint row);

typedef enum
{
  MG_HIT_NONE,
  MG_HIT_PART,   /* a whole part */
  MG_HIT_VALUE,  /* one value's area in a part */
  MG_HIT_OTHER,  /* the area of a part's values that are too thin to see */
  MG_HIT_FOLD,   /* several parts, whose rows are too thin to see */
  MG_HIT_NODE,   /* a node of the tree at the left */
  MG_HIT_LEVEL,  /* a level on the curves */
  MG_HIT_LEGEND, /* a drawn entry of the legend; with no value, it stands for those left out */
  MG_HIT_ITEM,   /* something of the view's own, such as a state or a bin */
} MgHitKind;

/* Something in a chart; only that chart can tell more about it. */
typedef struct
{
  MgHitKind kind;
  MgRect area;
  guint32 part;  /* in the partition, or MG_NONE */
  guint32 value; /* in the trace, or MG_NONE */
  guint32 node;  /* in the producer tree, or MG_NONE */
  guint32 level; /* in the levels, or MG_NONE */
  MgTime start;  /* the time that it covers; equal when it has none */
  MgTime end;
  guint first_row; /* the producers that it covers; no rows when it is about all */
  guint n_rows;
  guint64 item[2]; /* the view's own */
} MgHit;

/* Always sets @hit, and returns whether anything is there. */
gboolean mg_chart_pick (const MgChart *self, double x, double y, MgHit *hit);
gboolean mg_hit_equal (const MgHit *a, const MgHit *b);

typedef enum
{
  MG_MOVE_FIRST,
  MG_MOVE_LAST,
  MG_MOVE_LEFT,
  MG_MOVE_RIGHT,
  MG_MOVE_UP,
  MG_MOVE_DOWN,
} MgMove;

/* Moves @hit for the keyboard; from MG_HIT_NONE, any move but the last gives the first thing.
 * Returns FALSE, and leaves @hit alone, when nothing lies that way. */
gboolean mg_chart_move (const MgChart *self, MgMove move, MgHit *hit);

/* Pango markup; empty when there is nothing to say. */
char *mg_chart_dup_tooltip (const MgChart *self, const MgHit *hit);
/* Plain text for a screen reader; about the whole chart when @hit is NULL. */
char *mg_chart_dup_description (const MgChart *self, const MgHit *hit);

typedef struct
{
  MgTime start; /* nothing is selected unless @start is before @end */
  MgTime end;
  guint first_row;
  guint n_rows; /* 0 for all */
} MgRegion;

/* What changes too often to lay out for. Any pointer may be NULL. */
typedef struct
{
  const MgHit *hover;
  const MgHit *focus;
  MgRegion selection; /* on the "overview" view, the zoomed range */
} MgOverlay;

/* Goes over what mg_chart_draw() drew, and costs next to nothing. */
void mg_chart_draw_overlay (const MgChart *self, cairo_t *cr, const MgOverlay *overlay);

typedef enum
{
  MG_SWATCH_SOLID,
  MG_SWATCH_LINE,
  MG_SWATCH_DASHED,
  MG_SWATCH_OTHER,        /* hatched grey */
  MG_SWATCH_SHARED_CUTS,  /* hatched one way */
  MG_SWATCH_UNEQUAL_CUTS, /* hatched both ways */
  MG_SWATCH_RAMP,         /* from the background to the colour */
  MG_SWATCH_HEAT,         /* the ramp for amounts */
  MG_SWATCH_NONE,
} MgSwatch;

typedef struct
{
  const char *label; /* plain text */
  const char *name;  /* what MgPalette knows it by; NULL for an entry that is no value */
  guint32 value;     /* in the trace, or MG_NONE */
  MgColor color;     /* as drawn */
  MgSwatch swatch;
  double share; /* of all values in view, or below 0 where that means nothing */
  gboolean hidden;
  gboolean minor; /* nowhere large enough to be seen by itself */
} MgLegendEntry;

/* Every value in view, largest first, which can be many thousands; then entries such as "Other". */
const MgLegendEntry *mg_chart_get_legend (const MgChart *self, guint *n_entries);

/* The colour that this chart gives any value of its trace, for tables beside it. */
MgColor mg_chart_get_color (const MgChart *self, guint32 value);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MgChart, mg_chart_unref)
