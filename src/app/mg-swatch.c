/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/mg-swatch.h"
#include "app/mg-colors.h"

#define MG_TYPE_SWATCH_WIDGET (mg_swatch_widget_get_type ())
G_DECLARE_FINAL_TYPE (MgSwatchWidget, mg_swatch_widget, MG, SWATCH_WIDGET, GtkWidget)

struct _MgSwatchWidget
{
  GtkWidget parent_instance;

  MgColor color;
};

G_DEFINE_FINAL_TYPE (MgSwatchWidget, mg_swatch_widget, GTK_TYPE_WIDGET)

static void
mg_swatch_widget_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  MgColor color = MG_SWATCH_WIDGET (widget)->color;
  GdkRGBA rgba = mg_color_to_rgba (color);

  if (color != MG_NO_COLOR)
    gtk_snapshot_append_color (
        snapshot, &rgba,
        &GRAPHENE_RECT_INIT (0, 0, gtk_widget_get_width (widget), gtk_widget_get_height (widget)));
}

static void
mg_swatch_widget_class_init (MgSwatchWidgetClass *klass)
{
  GTK_WIDGET_CLASS (klass)->snapshot = mg_swatch_widget_snapshot;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "swatch");
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_PRESENTATION);
}

static void
mg_swatch_widget_init (MgSwatchWidget *self)
{
  self->color = MG_NO_COLOR;
}

GtkWidget *
mg_swatch_widget_new (void)
{
  return g_object_new (MG_TYPE_SWATCH_WIDGET, "halign", GTK_ALIGN_CENTER, "valign",
                       GTK_ALIGN_CENTER, "overflow", GTK_OVERFLOW_HIDDEN, NULL);
}

void
mg_swatch_widget_set_color (GtkWidget *widget, MgColor color)
{
  if (MG_SWATCH_WIDGET (widget)->color != color)
    gtk_widget_queue_draw (widget);
  MG_SWATCH_WIDGET (widget)->color = color;
}
