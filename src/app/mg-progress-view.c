/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/mg-progress-view.h"

#include <glib/gi18n.h>

#define POLL_MS 80

struct _MgProgressView
{
  AdwBin parent_instance;

  GtkLabel *stage_label;
  GtkProgressBar *bar;

  MgWorker *worker;
  guint poll_source;
};

G_DEFINE_FINAL_TYPE (MgProgressView, mg_progress_view, ADW_TYPE_BIN)

static guint cancel_signal;

static gboolean
poll_progress (gpointer data)
{
  MgProgressView *self = data;
  MgProgress *progress = mg_worker_get_progress (self->worker);
  const char *stage = progress != NULL ? mg_progress_get_stage (progress) : NULL;
  double fraction = stage != NULL ? mg_progress_get_fraction (progress) : -1;

  gtk_label_set_text (self->stage_label, stage != NULL ? _ (stage) : _ ("Starting"));
  if (fraction >= 0)
    gtk_progress_bar_set_fraction (self->bar, fraction);
  else
    gtk_progress_bar_pulse (self->bar);
  return G_SOURCE_CONTINUE;
}

static void
update (MgProgressView *self)
{
  gboolean slow = self->worker != NULL && mg_worker_get_slow (self->worker);

  gtk_widget_set_visible (GTK_WIDGET (self), slow);
  g_clear_handle_id (&self->poll_source, g_source_remove);
  if (slow)
    {
      poll_progress (self);
      self->poll_source = g_timeout_add (POLL_MS, poll_progress, self);
    }
}

void
mg_progress_view_set_worker (MgProgressView *self, MgWorker *worker)
{
  if (self->worker != NULL)
    g_signal_handlers_disconnect_by_data (self->worker, self);
  g_set_object (&self->worker, worker);
  if (worker != NULL)
    g_signal_connect_swapped (worker, "notify::slow", G_CALLBACK (update), self);
  update (self);
}

static void
on_cancel_clicked (MgProgressView *self)
{
  g_signal_emit (self, cancel_signal, 0);
}

static void
mg_progress_view_dispose (GObject *object)
{
  mg_progress_view_set_worker (MG_PROGRESS_VIEW (object), NULL);
  G_OBJECT_CLASS (mg_progress_view_parent_class)->dispose (object);
}

static void
mg_progress_view_class_init (MgProgressViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = mg_progress_view_dispose;
  cancel_signal = g_signal_new ("cancel", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                NULL, NULL, G_TYPE_NONE, 0);

  gtk_widget_class_set_template_from_resource (widget_class, "/margay/mg-progress-view.ui");
  gtk_widget_class_bind_template_child (widget_class, MgProgressView, stage_label);
  gtk_widget_class_bind_template_child (widget_class, MgProgressView, bar);
  gtk_widget_class_bind_template_callback (widget_class, on_cancel_clicked);
}

static void
mg_progress_view_init (MgProgressView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
