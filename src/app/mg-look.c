/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/mg-look.h"

/* Charts take fonts at 96 dots an inch, while the desktop's "large text" raises that number. */
static const char *
get_font (GtkWidget *widget)
{
  g_autofree char *name = NULL;
  g_autofree char *scaled = NULL;
  PangoFontDescription *font;
  int dpi_1024;

  g_object_get (gtk_widget_get_settings (widget), "gtk-font-name", &name, "gtk-xft-dpi", &dpi_1024,
                NULL);
  font = pango_font_description_from_string (name);
  if (dpi_1024 > 0 && !pango_font_description_get_size_is_absolute (font))
    pango_font_description_set_size (font, pango_font_description_get_size (font) *
                                               (dpi_1024 / (96.0 * 1024)));
  scaled = pango_font_description_to_string (font);
  pango_font_description_free (font);
  return g_intern_string (scaled);
}

MgLook
mg_look_for_widget (GtkWidget *widget)
{
  AdwStyleManager *style = adw_style_manager_get_default ();
  GtkRoot *root = gtk_widget_get_root (widget);

  return (MgLook){
    .dark = adw_style_manager_get_dark (style),
    .high_contrast = adw_style_manager_get_high_contrast (style),
    .presentation =
        root != NULL && gtk_widget_has_css_class (GTK_WIDGET (root), MG_PRESENTING_CLASS),
    .transparent = TRUE,
    .font = get_font (widget),
    .scale = gtk_widget_get_scale_factor (widget),
  };
}

gboolean
mg_look_suits_widget (const MgLook *look, GtkWidget *widget)
{
  MgLook wanted = mg_look_for_widget (widget);

  return look->dark == wanted.dark && look->high_contrast == wanted.high_contrast &&
         look->presentation == wanted.presentation && look->scale == wanted.scale &&
         g_strcmp0 (look->font, wanted.font) == 0;
}
