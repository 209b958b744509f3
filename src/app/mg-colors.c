/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/mg-colors.h"
#include "app/mg-settings.h"

#include <glib/gi18n.h>
#include <math.h>

#define RESPONSE_RESET 1

static MgPalette *
dup_palette (MgDocument *document)
{
  return mg_palette_new_for_request (mg_document_get_request (document));
}

static void
apply_palette (MgDocument *document, const MgPalette *palette)
{
  g_autoptr (MgRequest) request = mg_request_copy (mg_document_get_request (document));

  mg_palette_store (palette, request);
  mg_document_set_request (document, request);
}

void
mg_colors_toggle (MgDocument *document, const char *name)
{
  g_autoptr (MgPalette) palette = dup_palette (document);

  mg_palette_set_hidden (palette, name, !mg_palette_is_hidden (palette, name));
  apply_palette (document, palette);
}

void
mg_colors_isolate (MgDocument *document, const char *name)
{
  g_autoptr (MgPalette) palette = dup_palette (document);

  mg_palette_isolate (palette, name);
  apply_palette (document, palette);
}

void
mg_colors_show_all (MgDocument *document)
{
  g_autoptr (MgPalette) palette = dup_palette (document);

  mg_palette_show_all (palette);
  apply_palette (document, palette);
}

static void
remember (const char *name, MgColor color)
{
  g_autoptr (GVariant) colors = g_settings_get_value (mg_settings_get (), "colors");
  g_autoptr (GVariantDict) dict = g_variant_dict_new (colors);

  if (color != MG_NO_COLOR)
    g_variant_dict_insert (dict, name, "u", color);
  else
    g_variant_dict_remove (dict, name);
  g_settings_set_value (mg_settings_get (), "colors", g_variant_dict_end (dict));
}

void
mg_colors_recall (MgDocument *document)
{
  const MgTrace *trace = mg_document_get_source (document)->trace;
  g_autoptr (GVariant) colors = g_settings_get_value (mg_settings_get (), "colors");
  g_autoptr (GVariantDict) dict = g_variant_dict_new (colors);
  g_autoptr (MgPalette) palette = dup_palette (document);
  gboolean changed = FALSE;
  MgColor color;

  for (guint32 v = 0; v < trace->n_values && g_variant_n_children (colors) > 0; v++)
    {
      const char *name = trace->values[v].name;

      if (g_variant_dict_lookup (dict, name, "u", &color) &&
          mg_palette_get_color (palette, name) == MG_NO_COLOR)
        {
          mg_palette_set_color (palette, name, color & 0xFFFFFF);
          changed = TRUE;
        }
    }
  if (changed)
    apply_palette (document, palette);
}

GdkRGBA
mg_color_to_rgba (MgColor color)
{
  return (GdkRGBA){ (color >> 16) / 255.0, (color >> 8 & 0xFF) / 255.0, (color & 0xFF) / 255.0, 1 };
}

static void
on_response (GtkWidget *dialog, int response, MgDocument *document)
{
  const char *name = g_object_get_data (G_OBJECT (dialog), "value-name");
  g_autoptr (MgPalette) palette = dup_palette (document);
  MgColor color = MG_NO_COLOR;
  GdkRGBA rgba;

  gtk_color_chooser_get_rgba (GTK_COLOR_CHOOSER (dialog), &rgba);
  if (response == GTK_RESPONSE_OK)
    color = lroundf (rgba.red * 255) << 16 | lroundf (rgba.green * 255) << 8 |
            lroundf (rgba.blue * 255);
  if (response == GTK_RESPONSE_OK || response == RESPONSE_RESET)
    {
      mg_palette_set_color (palette, name, color);
      apply_palette (document, palette);
      remember (name, color);
    }
  gtk_window_destroy (GTK_WINDOW (dialog));
}

void
mg_colors_choose (MgDocument *document, const char *name, MgColor present, GtkWindow *parent)
{
  GtkWidget *dialog = gtk_color_chooser_dialog_new (name, parent);
  g_autoptr (MgPalette) palette = dup_palette (document);
  GdkRGBA rgba = mg_color_to_rgba (present);

  g_object_set (dialog, "modal", TRUE, "destroy-with-parent", TRUE, "use-alpha", FALSE, NULL);
  if (present != MG_NO_COLOR)
    gtk_color_chooser_set_rgba (GTK_COLOR_CHOOSER (dialog), &rgba);
  if (mg_palette_get_color (palette, name) != MG_NO_COLOR)
    gtk_dialog_add_button (GTK_DIALOG (dialog), _ ("_Reset"), RESPONSE_RESET);
  g_object_set_data_full (G_OBJECT (dialog), "value-name", g_strdup (name), g_free);
  g_signal_connect_object (dialog, "response", G_CALLBACK (on_response), document, 0);
  gtk_window_present (GTK_WINDOW (dialog));
}
