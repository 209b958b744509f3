/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "chart/mg-theme.h"

#include <pango/pango.h>

#include "chart/mg-color.h"

#define DEFAULT_FAMILY "Cantarell, Sans"
#define DEFAULT_POINTS 11
/* Charts are set in the size of libadwaita's captions. */
#define CAPTION_RATIO 0.88
#define PRESENTATION_RATIO 1.5
#define N_HEAT_STOPS 4

/* A figure for one column of a paper needs smaller text than a screen, and a poster larger. */
static double
get_figure_ratio (double width)
{
  return width < 1600 ? CLAMP (width / 600, 0.75, 1) : fmin (width / 1600, 2.5);
}

static void
read_font (MgTheme *self, const MgLook *look, double width)
{
  g_autoptr (PangoFontDescription) font =
      pango_font_description_from_string (look->font != NULL ? look->font : "");
  const char *family = pango_font_description_get_family (font);
  double size = pango_units_to_double (pango_font_description_get_size (font));

  g_strlcpy (self->family, family != NULL ? family : DEFAULT_FAMILY, sizeof self->family);
  if (size <= 0 || !pango_font_description_get_size_is_absolute (font))
    size = (size > 0 ? size : DEFAULT_POINTS) * 96 / 72;
  if (look->caption)
    size *= get_figure_ratio (width);
  self->em = round (size * CAPTION_RATIO * (look->presentation ? PRESENTATION_RATIO : 1));
  self->em = MAX (self->em, 4);
}

void
mg_theme_init (MgTheme *self, const MgLook *look, double width)
{
  MgColor ground = look->dark ? 0x1E1E1E : 0xFFFFFF;
  MgColor opposite = look->dark ? 0xFFFFFF : 0x000000;
  gboolean strong = look->high_contrast;

  *self = (MgTheme){
    .background = ground,
    .ink = mg_color_mix (ground, opposite, strong ? 1 : 0.85),
    .dim_ink = mg_color_mix (ground, opposite, strong ? 0.92 : 0.6),
    .rule = mg_color_mix (ground, opposite, strong ? 0.8 : 0.32),
    .grid = mg_color_mix (ground, opposite, strong ? 0.3 : 0.09),
    .panel = mg_color_mix (ground, opposite, strong ? 0.12 : 0.06),
    .other = mg_color_mix (ground, opposite, 0.24),
    .accent = look->dark ? 0x78AEED : 0x1C71D8,
    .high_contrast = strong,
    .scale = look->scale > 0 ? look->scale : 1,
  };
  self->line = MAX (1, floor ((look->presentation ? 2 : 1) * self->scale)) / self->scale;
  read_font (self, look, width);
}

MgRect
mg_theme_snap_box (const MgTheme *self, double left, double top, double right, double bottom)
{
  double x = mg_theme_snap (self, left);
  double y = mg_theme_snap (self, top);

  return (MgRect){ x, y, mg_theme_snap (self, right) - x, mg_theme_snap (self, bottom) - y };
}

MgColor
mg_theme_get_heat (const MgTheme *self, double amount)
{
  const MgColor on_light[N_HEAT_STOPS] = { self->panel, 0xF8CF8A, 0xE8703F, 0x9C1745 };
  const MgColor on_dark[N_HEAT_STOPS] = { self->panel, 0x7A3050, 0xDD6440, 0xFBD46D };
  const MgColor *stops = self->background == 0xFFFFFF ? on_light : on_dark;
  double place = CLAMP (amount, 0, 1) * (N_HEAT_STOPS - 1);
  int stop = MIN ((int) place, N_HEAT_STOPS - 2);

  return mg_color_mix (stops[stop], stops[stop + 1], place - stop);
}
