/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "chart/mg-typesetter.h"

#include <pango/pangocairo.h>

struct _MgTypesetter
{
  const MgTheme *theme;
  PangoContext *context;
  PangoLayout *layouts[MG_N_TEXT_STYLES];
};

MgTypesetter *
mg_typesetter_new (const MgTheme *theme)
{
  MgTypesetter *self = g_new0 (MgTypesetter, 1);
  cairo_font_options_t *options = cairo_font_options_create ();
  /* Cairo puts glyphs on whole device pixels, which shows as uneven spacing on a coarse grid. */
  gboolean coarse = theme->scale < 2;

  self->theme = theme;
  self->context = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_style (options,
                                     coarse ? CAIRO_HINT_STYLE_SLIGHT : CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_hint_metrics (options,
                                       coarse ? CAIRO_HINT_METRICS_ON : CAIRO_HINT_METRICS_OFF);
  pango_cairo_context_set_font_options (self->context, options);
  pango_context_set_round_glyph_positions (self->context, coarse);
  cairo_font_options_destroy (options);
  return self;
}

void
mg_typesetter_free (MgTypesetter *self)
{
  for (guint i = 0; i < MG_N_TEXT_STYLES; i++)
    g_clear_object (&self->layouts[i]);
  g_object_unref (self->context);
  g_free (self);
}

double
mg_text_style_get_size (MgTextStyle style, const MgTheme *theme)
{
  return round (theme->em * (style == MG_TEXT_SMALL ? 0.9 : style == MG_TEXT_TITLE ? 1.25 : 1));
}

char *
mg_text_dup_shortened (const char *text)
{
  const char *end = text;

  for (guint i = 0; i < MG_MAX_LABEL_LENGTH && *end != '\0'; i++)
    end = g_utf8_next_char (end);
  return g_strdup_printf ("%.*s%s", (int) (end - text), text, *end != '\0' ? "…" : "");
}

static PangoLayout *
create_layout (MgTypesetter *self, MgTextStyle style)
{
  g_autoptr (PangoFontDescription) font = pango_font_description_new ();
  PangoLayout *layout = pango_layout_new (self->context);

  pango_font_description_set_family (font, self->theme->family);
  pango_font_description_set_absolute_size (font, mg_text_style_get_size (style, self->theme) *
                                                      PANGO_SCALE);
  if (style == MG_TEXT_BOLD || style == MG_TEXT_TITLE)
    pango_font_description_set_weight (font, PANGO_WEIGHT_BOLD);
  pango_layout_set_font_description (layout, font);
  pango_layout_set_single_paragraph_mode (layout, TRUE);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
  return layout;
}

static PangoLayoutLine *
shape (MgTypesetter *self, const char *text, MgTextStyle style, double max_width)
{
  g_autofree char *shortened = mg_text_dup_shortened (text);

  if (self->layouts[style] == NULL)
    self->layouts[style] = create_layout (self, style);
  pango_layout_set_width (self->layouts[style],
                          max_width > 0 ? pango_units_from_double (max_width) : -1);
  pango_layout_set_text (self->layouts[style], shortened, -1);
  return pango_layout_get_line_readonly (self->layouts[style], 0);
}

double
mg_typesetter_measure (MgTypesetter *self, const char *text, MgTextStyle style, double max_width)
{
  PangoRectangle extents;

  pango_layout_line_get_extents (shape (self, text, style, max_width), NULL, &extents);
  return ceil (pango_units_to_double (extents.width));
}

void
mg_typesetter_show (MgTypesetter *self, cairo_t *cr, const char *text, MgTextStyle style,
                    double max_width)
{
  pango_cairo_show_layout_line (cr, shape (self, text, style, max_width));
}
