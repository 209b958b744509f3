/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Text inside the plot. */

#include <glib/gi18n.h>

#include "chart/mg-chart-private.h"
#include "chart/mg-color.h"

/* In ems. A name cut to a narrower box says nothing, and a box narrower still is one of a crowd. */
#define LEAST_CUT_WIDTH 6.5
#define LEAST_UPRIGHT_WIDTH 2.8

static gboolean
add_if_fitting (MgChart *self, const MgLabel *label, double room)
{
  if (label->text == NULL || mg_scene_measure (self->scene, label->text, label->style) > room)
    return FALSE;
  mg_scene_add_label (self->scene, label);
  return TRUE;
}

/* Returns FALSE when the name had better be cut short. */
static gboolean
label_narrow_box (MgChart *self, const MgRect *box, MgLabel label, const char *detail)
{
  g_autofree char *both = g_strjoin ("  ", label.text, detail, NULL);
  double em = self->theme.em;

  label.text = both;
  label.upright = TRUE;
  if (box->width >= LEAST_UPRIGHT_WIDTH * em && box->height > box->width &&
      add_if_fitting (self, &label, box->height - em))
    return TRUE;
  if (box->width >= LEAST_CUT_WIDTH * em)
    return FALSE;
  label.text = detail;
  label.style = MG_TEXT_SMALL;
  label.upright = FALSE;
  add_if_fitting (self, &label, box->width - em / 2);
  return TRUE;
}

void
mg_chart_label_box (MgChart *self, const MgRect *box, MgColor ground, const char *name,
                    const char *detail)
{
  double em = self->theme.em;
  double line = mg_scene_get_line_height (self->scene, MG_TEXT_NORMAL);
  double room = box->width - 0.8 * em;
  MgLabel label = {
    .text = name,
    .x = box->x + box->width / 2,
    .y = box->y + box->height / 2,
    .x_align = 0.5,
    .y_align = 0.5,
  };

  if (box->height < line + 2 || box->width < 2 * em)
    return;
  label.color = mg_color_get_ink (ground);
  if (mg_scene_measure (self->scene, name, label.style) > room &&
      label_narrow_box (self, box, label, detail))
    return;
  if (box->height >= 2.6 * line &&
      add_if_fitting (
          self, &(MgLabel){ detail, MG_TEXT_SMALL, label.color, label.x, label.y, 0.5, 0 }, room))
    label.y_align = 1;
  label.max_width = room;
  mg_scene_add_label (self->scene, &label);
}

void
mg_chart_add_notice (MgChart *self, const char *text)
{
  const MgRect *plot = &self->plot;
  double em = self->theme.em;
  double width = fmin (mg_scene_measure (self->scene, text, MG_TEXT_NORMAL) + 2 * em, plot->width);
  MgPoint middle = { plot->x + plot->width / 2, plot->y + plot->height / 2 };
  MgRect pill = mg_theme_snap_box (&self->theme, middle.x - width / 2, middle.y - 1.1 * em,
                                   middle.x + width / 2, middle.y + 1.1 * em);

  if (plot->height < pill.height || plot->width < 6 * em)
    return;
  mg_scene_add_rounded_box (self->scene, &pill, pill.height / 2, self->theme.background);
  mg_scene_add_label (self->scene, &(MgLabel){ text, MG_TEXT_NORMAL, self->theme.dim_ink, middle.x,
                                               middle.y, 0.5, 0.5, width - em });
}

void
mg_chart_add_empty_notice (MgChart *self)
{
  mg_chart_add_notice (self, self->analysis->model->n_series > 0 &&
                                     mg_palette_hides_any (self->spec.look.palette)
                                 ? _ ("Every value here is hidden")
                                 : _ ("Nothing happens here"));
}
