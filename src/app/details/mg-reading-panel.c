/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/details/mg-reading-panel.h"

#include <glib/gi18n.h>

#include "app/mg-chooser.h"

struct _MgReadingPanel
{
  MgPanel parent_instance;

  GtkWidget *content;
  GtkWidget *rows_box;
  MgChooser *rows;
  GtkCheckButton *connected;
};

G_DEFINE_FINAL_TYPE (MgReadingPanel, mg_reading_panel, MG_TYPE_PANEL)

/* Timeline maps are named by the file. */
static const char *
get_label (const char *name)
{
  static const char *const labels[][2] = {
    { "thread", N_ ("Threads") },
    { "process", N_ ("Processes") },
    { "processor", N_ ("Processors") },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (labels); i++)
    if (g_str_equal (name, labels[i][0]))
      return _ (labels[i][1]);
  return name;
}

static void
on_fill_rows (MgReadingPanel *self)
{
  const MgSource *source = mg_document_get_source (mg_panel_get_document (self));

  for (guint i = 0; source != NULL && i < source->trace->row_choices->len; i++)
    {
      const char *name = source->trace->row_choices->pdata[i];

      mg_chooser_add (self->rows, name, get_label (name), NULL, NULL);
    }
}

static void
on_rows_chosen (MgReadingPanel *self, const char *name)
{
  g_autoptr (MgRequest) request = mg_panel_edit (self);

  if (request == NULL ||
      g_strcmp0 (name, mg_document_get_source (mg_panel_get_document (self))->trace->rows) == 0)
    return;
  g_free ((char *) request->import.rows);
  request->import.rows = g_strdup (name);
  /* The producers that were chosen will not be there. */
  g_clear_pointer (&request->filter.producers, mg_producer_set_unref);
  mg_document_remodel (mg_panel_get_document (self), request);
}

static void
on_connected_toggled (MgReadingPanel *self)
{
  g_autoptr (MgRequest) request = mg_panel_edit (self);

  if (request == NULL)
    return;
  request->import.disconnected = !gtk_check_button_get_active (self->connected);
  mg_document_remodel (mg_panel_get_document (self), request);
}

static void
mg_reading_panel_update (MgPanel *panel, MgDocument *document, MgChange changes)
{
  MgReadingPanel *self = MG_READING_PANEL (panel);
  const MgSource *source = mg_document_get_source (document);
  const MgTrace *trace = source != NULL ? source->trace : NULL;
  gboolean has_rows = trace != NULL && trace->row_choices->len > 1 && trace->rows != NULL;

  /* It stays as it is while the trace is read again, and keeps the focus. */
  if (trace == NULL && mg_document_get_error (document) == NULL)
    return;

  gtk_widget_set_visible (self->content, has_rows || (trace != NULL && trace->can_disconnect));
  gtk_widget_set_visible (self->rows_box, has_rows);
  gtk_widget_set_visible (GTK_WIDGET (self->connected), trace != NULL && trace->can_disconnect);
  gtk_check_button_set_active (self->connected,
                               !mg_document_get_request (document)->import.disconnected);
  if (has_rows)
    mg_chooser_set_active (self->rows, trace->rows, get_label (trace->rows));
}

static void
mg_reading_panel_class_init (MgReadingPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  MG_PANEL_CLASS (klass)->update = mg_reading_panel_update;
  g_type_ensure (MG_TYPE_CHOOSER);
  gtk_widget_class_set_template_from_resource (widget_class, "/margay/details/mg-reading-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, MgReadingPanel, content);
  gtk_widget_class_bind_template_child (widget_class, MgReadingPanel, rows_box);
  gtk_widget_class_bind_template_child (widget_class, MgReadingPanel, rows);
  gtk_widget_class_bind_template_child (widget_class, MgReadingPanel, connected);
  gtk_widget_class_bind_template_callback (widget_class, on_fill_rows);
  gtk_widget_class_bind_template_callback (widget_class, on_rows_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_connected_toggled);
}

static void
mg_reading_panel_init (MgReadingPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
