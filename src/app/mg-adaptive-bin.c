/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/mg-adaptive-bin.h"

struct _MgAdaptiveBin
{
  GtkWidget parent_instance;

  int width;
  guint resized_source;
};

G_DEFINE_FINAL_TYPE (MgAdaptiveBin, mg_adaptive_bin, GTK_TYPE_WIDGET)

static guint resized_signal;

static gboolean
emit_resized (gpointer data)
{
  MgAdaptiveBin *self = data;

  self->resized_source = 0;
  g_signal_emit (self, resized_signal, 0);
  return G_SOURCE_REMOVE;
}

static void
mg_adaptive_bin_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  MgAdaptiveBin *self = MG_ADAPTIVE_BIN (widget);
  GtkWidget *child = gtk_widget_get_first_child (widget);
  int least_width;
  int least_height;

  gtk_widget_measure (child, GTK_ORIENTATION_HORIZONTAL, -1, &least_width, NULL, NULL, NULL);
  gtk_widget_measure (child, GTK_ORIENTATION_VERTICAL, MAX (width, least_width), &least_height,
                      NULL, NULL, NULL);
  gtk_widget_allocate (child, MAX (width, least_width), MAX (height, least_height), -1, NULL);

  /* Widgets must not come and go during layout. */
  if (width != self->width && self->resized_source == 0)
    self->resized_source = g_idle_add_full (G_PRIORITY_DEFAULT, emit_resized, self, NULL);
  self->width = width;
}

static void
mg_adaptive_bin_dispose (GObject *object)
{
  GtkWidget *child = gtk_widget_get_first_child (GTK_WIDGET (object));

  g_clear_handle_id (&MG_ADAPTIVE_BIN (object)->resized_source, g_source_remove);
  g_clear_pointer (&child, gtk_widget_unparent);
  G_OBJECT_CLASS (mg_adaptive_bin_parent_class)->dispose (object);
}

static void
mg_adaptive_bin_class_init (MgAdaptiveBinClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = mg_adaptive_bin_dispose;
  GTK_WIDGET_CLASS (klass)->size_allocate = mg_adaptive_bin_size_allocate;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_GROUP);
  resized_signal = g_signal_new ("resized", MG_TYPE_ADAPTIVE_BIN, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
mg_adaptive_bin_init (MgAdaptiveBin *self)
{
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
}
