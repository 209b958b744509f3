/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "chart/mg-theme.h"

/* The marks of a chart, from back to front. Laying out adds them and drawing replays them, so that
 * a view is written once for the screen, for exports and for tests. */
typedef struct _MgScene MgScene;

typedef enum
{
  MG_TEXT_NORMAL,
  MG_TEXT_SMALL,
  MG_TEXT_BOLD,
  MG_TEXT_TITLE,
  MG_N_TEXT_STYLES
} MgTextStyle;

typedef enum
{
  MG_HATCH_RISING = 1 << 0,
  MG_HATCH_FALLING = 1 << 1,
  MG_HATCH_CROSSED = MG_HATCH_RISING | MG_HATCH_FALLING,
} MgHatch;

typedef struct
{
  double x;
  double y;
} MgPoint;

/* In characters. */
#define MG_MAX_LABEL_LENGTH 200

/* One line of plain text. */
typedef struct
{
  const char *text;
  MgTextStyle style;
  MgColor color;
  double x;
  double y;
  double x_align;   /* the share of the text's box that lies left of @x */
  double y_align;   /* and above @y */
  double max_width; /* longer text ends in an ellipsis; 0 for no limit */
  gboolean upright; /* turned to read upwards */
} MgLabel;

typedef void (*MgDrawFunc) (cairo_t *cr, gconstpointer data);

/* Borrows @theme. */
MgScene *mg_scene_new (const MgTheme *theme);
void mg_scene_free (MgScene *self);

/* Until this call, the scene belongs to the thread that made it; after it, any may draw it. */
void mg_scene_seal (MgScene *self);
void mg_scene_draw (const MgScene *self, cairo_t *cr);

double mg_scene_measure (MgScene *self, const char *text, MgTextStyle style);
double mg_scene_get_line_height (const MgScene *self, MgTextStyle style);

/* Returns the box that the text takes. */
MgRect mg_scene_add_label (MgScene *self, const MgLabel *label);
void mg_scene_add_box (MgScene *self, const MgRect *box, MgColor color);
void mg_scene_add_rounded_box (MgScene *self, const MgRect *box, double radius, MgColor color);
/* Translucent lines, in step across the whole chart. */
void mg_scene_add_hatch (MgScene *self, const MgRect *box, MgHatch hatch, MgColor color);
void mg_scene_add_line (MgScene *self, const MgPoint *points, guint n_points, double width,
                        gboolean dashed, MgColor color);
/* A thin line between snapped points that differ in x or in y alone. */
void mg_scene_add_steps (MgScene *self, const MgPoint *points, guint n_points, MgColor color,
                         double alpha);
void mg_scene_add_polygon (MgScene *self, const MgPoint *points, guint n_points, MgColor color,
                           double alpha);
/* For what is too much to list, such as an image. @func draws clipped to @box, and may run in
 * several threads at once; @data must live as long as the scene. */
void mg_scene_add_call (MgScene *self, const MgRect *box, MgDrawFunc func, gconstpointer data);

/* Steps @cursor, at first 0, to the next label; FALSE when none is left. */
gboolean mg_scene_next_label (const MgScene *self, guint *cursor, const char **text, MgRect *box);

void mg_cairo_rounded_box (cairo_t *cr, const MgRect *box, double radius);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MgScene, mg_scene_free)
