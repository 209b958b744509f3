/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/mg-failure-page.h"
#include "app/mg-notice.h"

#include <glib/gi18n.h>

struct _MgNotice
{
  MgPanel parent_instance;

  GtkWidget *box;
  GtkLabel *label;
  GtkWidget *button;

  void (*take_offer) (MgPanel *self);
  GStrv likely_idle;
};

G_DEFINE_FINAL_TYPE (MgNotice, mg_notice, MG_TYPE_PANEL)

static void
mark_idle (MgPanel *self)
{
  g_autoptr (MgRequest) request = mg_panel_edit (self);

  g_strfreev (request->filter.idle);
  request->filter.idle = g_strdupv (MG_NOTICE (self)->likely_idle);
  mg_document_remodel (mg_panel_get_document (self), request);
}

static void
unfold (MgPanel *self)
{
  g_autoptr (MgRequest) request = mg_panel_edit (self);

  request->depth = 0;
  mg_document_remodel (mg_panel_get_document (self), request);
}

static void
on_clicked (MgNotice *self)
{
  self->take_offer (MG_PANEL (self));
}

static char *
describe_lack_of_idle (MgNotice *self, const MgSelection *selection, const char **offer)
{
  g_auto (GStrv) likely = mg_selection_dup_likely_idle (selection);
  g_autofree char *names = NULL;

  if (likely == NULL || likely[0] == NULL)
    return g_strdup (
        _ ("With no idle state, this sum hardly varies. Choose some under Idle States."));

  names = g_strjoinv (", ", likely);
  self->likely_idle = g_steal_pointer (&likely);
  *offer = _ ("Mark as Idle");
  self->take_offer = mark_idle;
  return g_strdup_printf (_ ("With no idle state, this sum hardly varies. Likely ones: %s"), names);
}

static void
mg_notice_update (MgPanel *panel, MgDocument *document, MgChange changes)
{
  MgNotice *self = MG_NOTICE (panel);
  MgAnalysis *analysis = mg_document_get_analysis (document);
  g_autofree char *text = NULL;
  const char *offer = NULL;

  if (!(changes & MG_CHANGE_ANALYSIS) || analysis == NULL)
    return;

  g_clear_pointer (&self->likely_idle, g_strfreev);
  if (analysis->source->saved != NULL)
    text = mg_source_dup_notice (analysis->source);
  else if (mg_selection_lacks_idle (analysis->selection))
    text = describe_lack_of_idle (self, analysis->selection, &offer);
  else if (analysis->request->depth > 0 && analysis->request->dimension == MG_DIMENSION_SPACE_TIME)
    {
      text = g_strdup_printf (_ ("The producers below depth %u are folded together."),
                              analysis->request->depth);
      offer = _ ("Unfold");
      self->take_offer = unfold;
    }
  else if (analysis->trace->repairs[MG_REPAIR_MISSING_FILE].count > 0)
    {
      text = mg_repair_dup_message (&analysis->trace->repairs[MG_REPAIR_MISSING_FILE],
                                    MG_REPAIR_MISSING_FILE);
      offer = _ ("Choose Folder…");
      self->take_offer = mg_panel_ask_for_folder;
    }

  gtk_widget_set_visible (self->box, text != NULL);
  gtk_widget_set_visible (self->button, offer != NULL);
  if (text != NULL)
    gtk_label_set_text (self->label, text);
  if (offer != NULL)
    gtk_button_set_label (GTK_BUTTON (self->button), offer);
}

static void
mg_notice_finalize (GObject *object)
{
  g_strfreev (MG_NOTICE (object)->likely_idle);
  G_OBJECT_CLASS (mg_notice_parent_class)->finalize (object);
}

static void
mg_notice_class_init (MgNoticeClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = mg_notice_finalize;
  MG_PANEL_CLASS (klass)->update = mg_notice_update;
  gtk_widget_class_set_template_from_resource (widget_class, "/margay/mg-notice.ui");
  gtk_widget_class_bind_template_child (widget_class, MgNotice, box);
  gtk_widget_class_bind_template_child (widget_class, MgNotice, label);
  gtk_widget_class_bind_template_child (widget_class, MgNotice, button);
  gtk_widget_class_bind_template_callback (widget_class, on_clicked);
}

static void
mg_notice_init (MgNotice *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
