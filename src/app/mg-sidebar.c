/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/details/mg-reading-panel.h"
#include "app/mg-advanced-panel.h"
#include "app/mg-entry.h"
#include "app/mg-operator-panel.h"
#include "app/mg-producer-panel.h"
#include "app/mg-sidebar.h"
#include "app/mg-trace-panel.h"

#include <glib/gi18n.h>
#include <locale.h>

struct _MgSidebar
{
  MgPanel parent_instance;

  GtkWidget *later_steps;
  GtkEntry *start_entry;
  GtkEntry *end_entry;
  GtkSpinButton *slices_spin;
};

G_DEFINE_FINAL_TYPE (MgSidebar, mg_sidebar, MG_TYPE_PANEL)

/* Every digit, so that it reads back as the same tick; mg_clock_parse() takes a comma too. */
static void
show_bound (GtkEntry *entry, const MgSource *source, MgTime time)
{
  char text[MG_CLOCK_BUFFER_SIZE] = "";

  if (source != NULL)
    mg_clock_format (&source->trace->clock, time, -1, text);
  mg_entry_show (entry,
                 *localeconv ()->decimal_point == ',' ? g_strdelimit (text, ".", ',') : text);
}

static void
show_bounds (MgSidebar *self, MgDocument *document)
{
  MgRegion zoom = mg_document_get_zoom (document);

  show_bound (self->start_entry, mg_document_get_source (document), zoom.start);
  show_bound (self->end_entry, mg_document_get_source (document), zoom.end);
}

/* An empty entry leaves @time alone. */
static gboolean
read_bound (GtkEntry *entry, const MgTrace *trace, MgTime *time)
{
  g_autofree char *text = g_strdup (gtk_editable_get_text (GTK_EDITABLE (entry)));

  if (*g_strstrip (text) != '\0' && !mg_clock_parse (&trace->clock, text, time))
    {
      mg_entry_refuse (entry, _ ("Type a time as a number, such as 1.5."));
      return FALSE;
    }
  *time = CLAMP (*time, trace->start, trace->end);
  return TRUE;
}

static void
on_bounds_entered (gpointer data)
{
  MgSidebar *self = data;
  MgDocument *document = mg_panel_get_document (self);
  MgSource *source = document != NULL ? mg_document_get_source (document) : NULL;
  MgRegion zoom;

  if (source == NULL)
    return;

  zoom = mg_document_get_zoom (document);
  zoom.start = source->trace->start;
  zoom.end = source->trace->end;
  if (!read_bound (self->start_entry, source->trace, &zoom.start) ||
      !read_bound (self->end_entry, source->trace, &zoom.end))
    return;

  mg_entry_refuse (
      self->end_entry,
      zoom.start < zoom.end ? NULL : _ ("The end must come after the start, inside the trace."));
  if (zoom.start < zoom.end)
    {
      mg_document_zoom (document, &zoom, FALSE);
      show_bounds (self, document);
    }
}

static void
on_slices_changed (MgSidebar *self)
{
  g_autoptr (MgRequest) request = mg_panel_edit (self);

  if (request == NULL)
    return;
  request->n_slices = gtk_spin_button_get_value_as_int (self->slices_spin);
  mg_request_set_level (request, NULL);
  mg_document_set_request (mg_panel_get_document (self), request);
}

static void
mg_sidebar_update (MgPanel *panel, MgDocument *document, MgChange changes)
{
  MgSidebar *self = MG_SIDEBAR (panel);
  MgAnalysis *analysis = mg_document_get_analysis (document);
  guint n_slices = mg_document_get_request (document)->n_slices;

  gtk_widget_set_sensitive (self->later_steps, mg_document_get_source (document) != NULL);
  if (changes & MG_CHANGE_REQUEST)
    show_bounds (self, document);

  if (n_slices == 0)
    n_slices = analysis != NULL && analysis->request->n_slices == 0 ? analysis->model->n_slices
                                                                    : MG_DEFAULT_SLICES;
  if (n_slices != (guint) gtk_spin_button_get_value_as_int (self->slices_spin))
    gtk_spin_button_set_value (self->slices_spin, n_slices);
}

static void
mg_sidebar_class_init (MgSidebarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  MG_PANEL_CLASS (klass)->update = mg_sidebar_update;
  g_type_ensure (MG_TYPE_ADVANCED_PANEL);
  g_type_ensure (MG_TYPE_OPERATOR_PANEL);
  g_type_ensure (MG_TYPE_PRODUCER_PANEL);
  g_type_ensure (MG_TYPE_READING_PANEL);
  g_type_ensure (MG_TYPE_TRACE_PANEL);
  gtk_widget_class_set_template_from_resource (widget_class, "/margay/mg-sidebar.ui");
  gtk_widget_class_bind_template_child (widget_class, MgSidebar, later_steps);
  gtk_widget_class_bind_template_child (widget_class, MgSidebar, start_entry);
  gtk_widget_class_bind_template_child (widget_class, MgSidebar, end_entry);
  gtk_widget_class_bind_template_child (widget_class, MgSidebar, slices_spin);
  gtk_widget_class_bind_template_callback (widget_class, on_slices_changed);
}

static void
mg_sidebar_init (MgSidebar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_spin_button_set_range (self->slices_spin, 1, MG_MAX_SLICES);
  mg_entry_watch (self->start_entry, on_bounds_entered, self);
  mg_entry_watch (self->end_entry, on_bounds_entered, self);
}
