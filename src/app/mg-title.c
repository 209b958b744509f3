/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "analysis/mg-format.h"
#include "app/mg-title.h"

#include <glib/gi18n.h>

struct _MgTitle
{
  MgPanel parent_instance;

  AdwWindowTitle *title;
  GtkWidget *repairs_button;
  GtkLabel *repairs_count;
  GtkListBox *repairs_list;
};

G_DEFINE_FINAL_TYPE (MgTitle, mg_title, MG_TYPE_PANEL)

static MgPhrase
describe_records (const MgTrace *trace)
{
  const guint64 *n = trace->n_records;

  if (n[MG_KIND_STATE] > 0)
    return mg_phrase_printf (ngettext ("%s state", "%s states", n[MG_KIND_STATE]),
                             mg_format_count (n[MG_KIND_STATE]).text);
  if (n[MG_KIND_VARIABLE] > 0)
    return mg_phrase_printf (ngettext ("%s sample", "%s samples", n[MG_KIND_VARIABLE]),
                             mg_format_count (n[MG_KIND_VARIABLE]).text);
  if (n[MG_KIND_EVENT] > 0)
    return mg_phrase_printf (ngettext ("%s event", "%s events", n[MG_KIND_EVENT]),
                             mg_format_count (n[MG_KIND_EVENT]).text);
  return mg_phrase_printf (ngettext ("%s link", "%s links", n[MG_KIND_LINK]),
                           mg_format_count (n[MG_KIND_LINK]).text);
}

static char *
describe_size (const MgAnalysis *analysis)
{
  guint32 n = analysis->selection->n_producers;

  /* Translators: such as "64 producers, 107,648 states". */
  return g_strdup_printf (
      ngettext ("%s producer, %s", "%s producers, %s", n), mg_format_count (n).text,
      analysis->source->saved != NULL ? _ ("saved model")
                                      : describe_records (analysis->trace).text);
}

static GtkWidget *
create_repair_row (const MgRepair *repair, MgRepairKind kind)
{
  g_autofree char *message = mg_repair_dup_message (repair, kind);
  g_autofree char *title = g_markup_escape_text (message, -1);
  MgPhrase count = mg_format_count (repair->count);
  MgPhrase where = mg_phrase_printf (ngettext ("%s time", "%s times", repair->count), count.text);
  if (repair->line > 0)
    /* Translators: how often a repair was made, then a line number. */
    where = mg_phrase_printf (
        ngettext ("%s time, at line %s", "%s times, first at line %s", repair->count), count.text,
        mg_phrase_printf ("%" G_GUINT64_FORMAT, repair->line).text);
  return g_object_new (ADW_TYPE_ACTION_ROW, "title", title, "subtitle", where.text, NULL);
}

static void
show_repairs (MgTitle *self, const MgSource *source)
{
  GtkListBoxRow *row;
  guint64 total = 0;
  MgPhrase label;

  while ((row = gtk_list_box_get_row_at_index (self->repairs_list, 0)) != NULL)
    gtk_list_box_remove (self->repairs_list, GTK_WIDGET (row));
  for (MgRepairKind kind = 0; source != NULL && kind < MG_N_REPAIR_KINDS; kind++)
    if (source->trace->repairs[kind].count > 0)
      {
        total += source->trace->repairs[kind].count;
        gtk_list_box_append (self->repairs_list,
                             create_repair_row (&source->trace->repairs[kind], kind));
      }

  label =
      mg_phrase_printf (ngettext ("%s repair", "%s repairs", total), mg_format_count (total).text);
  gtk_label_set_text (self->repairs_count, mg_format_count (total).text);
  gtk_widget_set_tooltip_text (self->repairs_button, label.text);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->repairs_button),
                                  GTK_ACCESSIBLE_PROPERTY_LABEL, label.text, -1);
  gtk_widget_set_visible (self->repairs_button, total > 0);
}

static void
mg_title_update (MgPanel *panel, MgDocument *document, MgChange changes)
{
  MgTitle *self = MG_TITLE (panel);
  MgAnalysis *analysis = mg_document_get_analysis (document);

  if (changes & MG_CHANGE_SOURCE)
    {
      adw_window_title_set_title (self->title, mg_document_get_name (document));
      show_repairs (self, mg_document_get_source (document));
    }
  if (changes & MG_CHANGE_ANALYSIS)
    {
      g_autofree char *size = analysis != NULL ? describe_size (analysis) : g_strdup ("");

      adw_window_title_set_subtitle (self->title, size);
    }
}

static void
on_document_changed (MgTitle *self)
{
  if (mg_panel_get_document (self) != NULL || gtk_widget_get_root (GTK_WIDGET (self)) == NULL)
    return;
  adw_window_title_set_title (self->title, g_get_application_name ());
  adw_window_title_set_subtitle (self->title, "");
  gtk_widget_set_visible (self->repairs_button, FALSE);
}

static void
mg_title_class_init (MgTitleClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  MG_PANEL_CLASS (klass)->update = mg_title_update;
  gtk_widget_class_set_template_from_resource (widget_class, "/margay/mg-title.ui");
  gtk_widget_class_bind_template_child (widget_class, MgTitle, title);
  gtk_widget_class_bind_template_child (widget_class, MgTitle, repairs_button);
  gtk_widget_class_bind_template_child (widget_class, MgTitle, repairs_count);
  gtk_widget_class_bind_template_child (widget_class, MgTitle, repairs_list);
  gtk_widget_class_bind_template_callback (widget_class, on_document_changed);
}

static void
mg_title_init (MgTitle *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
