/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "chart/mg-scene.h"

#include "chart/mg-color.h"
#include "chart/mg-typesetter.h"

#define LINE_HEIGHT 1.25
/* From the middle of a line down to its baseline, in ems: half the height of a digit. */
#define BASELINE_DROP 0.35
#define HATCH_PERIOD 6

typedef enum
{
  MARK_BOX,
  MARK_HATCH,
  MARK_LINE,
  MARK_STEPS,
  MARK_POLYGON,
  MARK_LABEL,
  MARK_CALL,
} MarkKind;

typedef struct
{
  MarkKind kind;
  MgColor color;
  MgRect box;
  union
  {
    double radius;
    MgHatch hatch;
    struct
    {
      guint first;
      guint n_points;
      float width;
      float alpha;
      gboolean dashed;
    } path;
    struct
    {
      const char *text;
      float max_width;
      guint8 style;
      guint8 upright;
    } label;
    struct
    {
      MgDrawFunc func;
      gconstpointer data;
    } call;
  };
} Mark;

struct _MgScene
{
  const MgTheme *theme;
  GArray *marks;
  GArray *points;
  GStringChunk *texts;
  MgTypesetter *typesetter; /* until it is sealed */
};

/* What one pass of drawing keeps from mark to mark. */
typedef struct
{
  const MgScene *scene;
  cairo_t *cr;
  MgTypesetter *typesetter;
  cairo_pattern_t *tiles[MG_HATCH_CROSSED + 1];
  MgColor tile_colors[MG_HATCH_CROSSED + 1];
} Pass;

MgScene *
mg_scene_new (const MgTheme *theme)
{
  MgScene *self = g_new0 (MgScene, 1);

  self->theme = theme;
  self->marks = g_array_new (FALSE, FALSE, sizeof (Mark));
  self->points = g_array_new (FALSE, FALSE, sizeof (MgPoint));
  self->texts = g_string_chunk_new (1024);
  self->typesetter = mg_typesetter_new (theme);
  return self;
}

void
mg_scene_seal (MgScene *self)
{
  g_clear_pointer (&self->typesetter, mg_typesetter_free);
}

void
mg_scene_free (MgScene *self)
{
  mg_scene_seal (self);
  g_array_unref (self->marks);
  g_array_unref (self->points);
  g_string_chunk_free (self->texts);
  g_free (self);
}

double
mg_scene_measure (MgScene *self, const char *text, MgTextStyle style)
{
  return mg_typesetter_measure (self->typesetter, text, style, 0);
}

double
mg_scene_get_line_height (const MgScene *self, MgTextStyle style)
{
  return round (mg_text_style_get_size (style, self->theme) * LINE_HEIGHT);
}

static void
add (MgScene *self, const Mark *mark)
{
  if (mark->kind == MARK_LINE || mark->kind == MARK_STEPS || mark->kind == MARK_POLYGON ||
      (mark->box.width > 0 && mark->box.height > 0))
    g_array_append_vals (self->marks, mark, 1);
}

MgRect
mg_scene_add_label (MgScene *self, const MgLabel *label)
{
  g_autofree char *text = mg_text_dup_shortened (label->text);
  double length = mg_typesetter_measure (self->typesetter, text, label->style, label->max_width);
  double thickness = mg_scene_get_line_height (self, label->style);
  Mark mark = { MARK_LABEL, label->color };

  mark.box.width = label->upright ? thickness : length;
  mark.box.height = label->upright ? length : thickness;
  mark.box.x = mg_theme_snap (self->theme, label->x - label->x_align * mark.box.width);
  mark.box.y = mg_theme_snap (self->theme, label->y - label->y_align * mark.box.height);
  mark.label.text = g_string_chunk_insert (self->texts, text);
  mark.label.max_width = label->max_width;
  mark.label.style = label->style;
  mark.label.upright = label->upright;
  add (self, &mark);
  return mark.box;
}

void
mg_scene_add_box (MgScene *self, const MgRect *box, MgColor color)
{
  mg_scene_add_rounded_box (self, box, 0, color);
}

void
mg_scene_add_rounded_box (MgScene *self, const MgRect *box, double radius, MgColor color)
{
  add (self, &(Mark){ MARK_BOX, color, *box, .radius = radius });
}

void
mg_scene_add_hatch (MgScene *self, const MgRect *box, MgHatch hatch, MgColor color)
{
  add (self, &(Mark){ MARK_HATCH, color, *box, .hatch = hatch });
}

void
mg_scene_add_line (MgScene *self, const MgPoint *points, guint n_points, double width,
                   gboolean dashed, MgColor color)
{
  add (self,
       &(Mark){ MARK_LINE, color, .path = { self->points->len, n_points, width, 1, dashed } });
  g_array_append_vals (self->points, points, n_points);
}

void
mg_scene_add_steps (MgScene *self, const MgPoint *points, guint n_points, MgColor color,
                    double alpha)
{
  double width = self->theme->line;

  add (self, &(Mark){ MARK_STEPS, color, .path = { self->points->len, n_points, width, alpha } });
  for (guint i = 0; i < n_points; i++)
    g_array_append_vals (self->points,
                         &(MgPoint){ points[i].x - width / 2, points[i].y + width / 2 }, 1);
}

void
mg_scene_add_polygon (MgScene *self, const MgPoint *points, guint n_points, MgColor color,
                      double alpha)
{
  add (self, &(Mark){ MARK_POLYGON, color, .path = { self->points->len, n_points, 0, alpha } });
  g_array_append_vals (self->points, points, n_points);
}

void
mg_scene_add_call (MgScene *self, const MgRect *box, MgDrawFunc func, gconstpointer data)
{
  add (self, &(Mark){ MARK_CALL, 0, *box, .call = { func, data } });
}

gboolean
mg_scene_next_label (const MgScene *self, guint *cursor, const char **text, MgRect *box)
{
  while (*cursor < self->marks->len)
    {
      const Mark *mark = &g_array_index (self->marks, Mark, (*cursor)++);

      if (mark->kind == MARK_LABEL)
        {
          *text = mark->label.text;
          *box = mark->box;
          return TRUE;
        }
    }
  return FALSE;
}

void
mg_cairo_rounded_box (cairo_t *cr, const MgRect *box, double radius)
{
  double right = box->x + box->width;
  double bottom = box->y + box->height;

  radius = fmin (radius, fmin (box->width, box->height) / 2);
  if (radius <= 0)
    {
      cairo_rectangle (cr, box->x, box->y, box->width, box->height);
      return;
    }
  cairo_new_sub_path (cr);
  cairo_arc (cr, right - radius, box->y + radius, radius, -G_PI_2, 0);
  cairo_arc (cr, right - radius, bottom - radius, radius, 0, G_PI_2);
  cairo_arc (cr, box->x + radius, bottom - radius, radius, G_PI_2, G_PI);
  cairo_arc (cr, box->x + radius, box->y + radius, radius, G_PI, 3 * G_PI_2);
  cairo_close_path (cr);
}

static double
get_hatch_period (const MgTheme *theme)
{
  return mg_theme_snap (theme, HATCH_PERIOD * theme->line);
}

static void
stroke_hatch (cairo_t *cr, const MgTheme *theme, const MgRect *box, const Mark *mark)
{
  double period = get_hatch_period (theme);
  double top = box->y - period;
  double bottom = box->y + box->height + period;

  for (int slope = -1; slope <= 1; slope += 2)
    if (mark->hatch & (slope < 0 ? MG_HATCH_RISING : MG_HATCH_FALLING))
      {
        /* The lines are x = k period + slope y. */
        int first = floor ((box->x - fmax (slope * top, slope * bottom)) / period);
        int last = ceil ((box->x + box->width - fmin (slope * top, slope * bottom)) / period);

        for (int k = first; k <= last; k++)
          {
            cairo_move_to (cr, k * period + slope * top, top);
            cairo_line_to (cr, k * period + slope * bottom, bottom);
          }
      }
  mg_color_set_source (cr, mark->color,
                       theme->high_contrast              ? 0.8
                       : mark->hatch == MG_HATCH_CROSSED ? 0.26
                                                         : 0.36);
  cairo_set_line_width (cr, theme->line * 0.9);
  cairo_stroke (cr);
}

/* Many periods wide, because Pixman is slow to repeat a small image. */
static cairo_pattern_t *
create_tile (const MgTheme *theme, const Mark *mark)
{
  double side = 8 * get_hatch_period (theme);
  int pixels = lround (side * theme->scale);
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, pixels, pixels);
  cairo_pattern_t *pattern;
  cairo_t *cr;

  cairo_surface_set_device_scale (surface, theme->scale, theme->scale);
  cr = cairo_create (surface);
  stroke_hatch (cr, theme, &(MgRect){ 0, 0, side, side }, mark);
  cairo_destroy (cr);
  pattern = cairo_pattern_create_for_surface (surface);
  cairo_pattern_set_extend (pattern, CAIRO_EXTEND_REPEAT);
  cairo_pattern_set_filter (pattern, CAIRO_FILTER_NEAREST);
  cairo_surface_destroy (surface);
  return pattern;
}

static void
clip (cairo_t *cr, const MgRect *box)
{
  mg_cairo_rounded_box (cr, box, 0);
  cairo_clip (cr);
}

/* Pixels get a repeated tile, which is fast; vector formats get true lines. */
static void
draw_hatch (Pass *pass, const Mark *mark)
{
  cairo_pattern_t **tile = &pass->tiles[mark->hatch];
  cairo_t *cr = pass->cr;

  if (cairo_surface_get_type (cairo_get_target (cr)) != CAIRO_SURFACE_TYPE_IMAGE)
    {
      cairo_save (cr);
      clip (cr, &mark->box);
      stroke_hatch (cr, pass->scene->theme, &mark->box, mark);
      cairo_restore (cr);
      return;
    }
  if (*tile == NULL || pass->tile_colors[mark->hatch] != mark->color)
    {
      g_clear_pointer (tile, cairo_pattern_destroy);
      *tile = create_tile (pass->scene->theme, mark);
      pass->tile_colors[mark->hatch] = mark->color;
    }
  cairo_set_source (cr, *tile);
  mg_cairo_rounded_box (cr, &mark->box, 0);
  cairo_fill (cr);
}

static void
draw_path (Pass *pass, const Mark *mark)
{
  cairo_t *cr = pass->cr;
  double dashes[] = { 3.0 * mark->path.width, 2.0 * mark->path.width };

  for (guint i = 0; i < mark->path.n_points; i++)
    {
      const MgPoint *point = &g_array_index (pass->scene->points, MgPoint, mark->path.first + i);

      cairo_line_to (cr, point->x, point->y);
    }
  mg_color_set_source (cr, mark->color, mark->path.alpha);
  if (mark->kind == MARK_POLYGON)
    {
      cairo_fill (cr);
      return;
    }
  cairo_set_line_join (cr,
                       mark->kind == MARK_STEPS ? CAIRO_LINE_JOIN_MITER : CAIRO_LINE_JOIN_ROUND);
  cairo_set_line_width (cr, mark->path.width);
  cairo_set_dash (cr, dashes, mark->path.dashed ? G_N_ELEMENTS (dashes) : 0, 0);
  cairo_stroke (cr);
  cairo_set_dash (cr, NULL, 0, 0);
}

static void
draw_label (Pass *pass, const Mark *mark)
{
  const MgTheme *theme = pass->scene->theme;
  const MgRect *box = &mark->box;
  double drop =
      mg_theme_snap (theme, (mark->label.upright ? box->width : box->height) / 2 +
                                BASELINE_DROP * mg_text_style_get_size (mark->label.style, theme));
  cairo_t *cr = pass->cr;

  if (pass->typesetter == NULL)
    pass->typesetter = mg_typesetter_new (theme);
  cairo_save (cr);
  if (mark->label.upright)
    {
      cairo_move_to (cr, box->x + drop, box->y + box->height);
      cairo_rotate (cr, -G_PI_2);
    }
  else
    cairo_move_to (cr, box->x, box->y + drop);
  mg_color_set_source (cr, mark->color, 1);
  mg_typesetter_show (pass->typesetter, cr, mark->label.text, mark->label.style,
                      mark->label.max_width);
  cairo_new_path (cr);
  cairo_restore (cr);
}

static void
draw_mark (Pass *pass, const Mark *mark)
{
  cairo_t *cr = pass->cr;

  switch (mark->kind)
    {
    case MARK_BOX:
      mg_color_set_source (cr, mark->color, 1);
      mg_cairo_rounded_box (cr, &mark->box, mark->radius);
      cairo_fill (cr);
      break;
    case MARK_HATCH:
      draw_hatch (pass, mark);
      break;
    case MARK_LINE:
    case MARK_STEPS:
    case MARK_POLYGON:
      draw_path (pass, mark);
      break;
    case MARK_LABEL:
      draw_label (pass, mark);
      break;
    case MARK_CALL:
      cairo_save (cr);
      clip (cr, &mark->box);
      mark->call.func (cr, mark->call.data);
      cairo_restore (cr);
      break;
    }
}

void
mg_scene_draw (const MgScene *self, cairo_t *cr)
{
  Pass pass = { self, cr };

  cairo_save (cr);
  cairo_new_path (cr);
  for (guint i = 0; i < self->marks->len; i++)
    draw_mark (&pass, &g_array_index (self->marks, Mark, i));
  cairo_restore (cr);

  for (guint i = 0; i < G_N_ELEMENTS (pass.tiles); i++)
    g_clear_pointer (&pass.tiles[i], cairo_pattern_destroy);
  g_clear_pointer (&pass.typesetter, mg_typesetter_free);
}
