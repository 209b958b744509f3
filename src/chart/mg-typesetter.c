/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "chart/mg-typesetter.h"

#include <pango/pangocairo.h>

struct _MgTypesetter
{
  const MgTheme *theme;
  PangoContext *context;
  GHashTable *shaped[MG_N_TEXT_STYLES]; /* text to layout */
  PangoLayout *cut;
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
  for (guint i = 0; i < MG_N_TEXT_STYLES; i++)
    self->shaped[i] = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);
  return self;
}

void
mg_typesetter_free (MgTypesetter *self)
{
  for (guint i = 0; i < MG_N_TEXT_STYLES; i++)
    g_hash_table_unref (self->shaped[i]);
  g_clear_object (&self->cut);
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
create_layout (MgTypesetter *self, const char *text, MgTextStyle style)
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
  pango_layout_set_text (layout, text, -1);
  return layout;
}

static double
get_width (PangoLayoutLine *line)
{
  PangoRectangle extents;

  pango_layout_line_get_extents (line, NULL, &extents);
  return pango_units_to_double (extents.width);
}

/* The line lasts until the next call. A chart repeats few texts, so each is shaped once. */
static PangoLayoutLine *
shape (MgTypesetter *self, const char *text, MgTextStyle style, double max_width)
{
  g_autofree char *shortened = mg_text_dup_shortened (text);
  PangoLayout *whole = g_hash_table_lookup (self->shaped[style], shortened);

  if (whole == NULL)
    {
      whole = create_layout (self, shortened, style);
      g_hash_table_insert (self->shaped[style], g_steal_pointer (&shortened), whole);
    }
  if (max_width <= 0 || get_width (pango_layout_get_line_readonly (whole, 0)) <= max_width)
    return pango_layout_get_line_readonly (whole, 0);

  g_clear_object (&self->cut);
  self->cut = pango_layout_copy (whole);
  pango_layout_set_ellipsize (self->cut, PANGO_ELLIPSIZE_END);
  pango_layout_set_width (self->cut, pango_units_from_double (max_width));
  return pango_layout_get_line_readonly (self->cut, 0);
}

double
mg_typesetter_measure (MgTypesetter *self, const char *text, MgTextStyle style, double max_width)
{
  return ceil (get_width (shape (self, text, style, max_width)));
}

void
mg_typesetter_show (MgTypesetter *self, cairo_t *cr, const char *text, MgTextStyle style,
                    double max_width)
{
  pango_cairo_show_layout_line (cr, shape (self, text, style, max_width));
}
