/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/mg-failure-page.h"
#include "app/mg-file-dialog.h"
#include "app/mg-producer-panel.h"
#include "util/mg-error.h"

#include <glib/gi18n.h>

typedef struct
{
  const char *label;
  void (*take) (MgFailurePage *self, MgDocument *document);
} Offer;

struct _MgFailurePage
{
  MgPanel parent_instance;

  AdwStatusPage *status;
  GtkButton *first_button;
  GtkButton *second_button;

  Offer first;
  Offer second;
};

G_DEFINE_FINAL_TYPE (MgFailurePage, mg_failure_page, MG_TYPE_PANEL)

static void
reload_from (gpointer self, const char *const *paths)
{
  if (mg_panel_get_document (self) != NULL)
    mg_document_reload (mg_panel_get_document (self), paths);
}

static void
locate_file (MgFailurePage *self, MgDocument *document)
{
  mg_file_dialog_run (self, MG_FILE_DIALOG_OPEN_SEVERAL, _ ("Locate Trace"), NULL, reload_from);
}

/* A folder can hold several traces, so the one that was asked for is looked for by its name. */
static void
reload_from_folder (gpointer self, const char *const *folders)
{
  MgDocument *document = mg_panel_get_document (self);
  g_autofree char *name =
      document != NULL ? g_path_get_basename (mg_document_get_request (document)->paths[0]) : NULL;
  g_autofree char *path = g_build_filename (folders[0], name, NULL);

  reload_from (self,
               g_file_test (path, G_FILE_TEST_EXISTS) ? (const char *[]){ path, NULL } : folders);
}

void
mg_panel_ask_for_folder (MgPanel *panel)
{
  mg_file_dialog_run (panel, MG_FILE_DIALOG_FOLDER, _ ("Choose the Trace’s Folder"), NULL,
                      reload_from_folder);
}

static void
locate_folder (MgFailurePage *self, MgDocument *document)
{
  mg_panel_ask_for_folder (MG_PANEL (self));
}

static void
try_again (MgFailurePage *self, MgDocument *document)
{
  if (mg_document_get_source (document) != NULL)
    mg_document_set_request (document, mg_document_get_request (document));
  else
    mg_document_reload (document, NULL);
}

static void
close_trace (MgFailurePage *self, MgDocument *document)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "win.close-trace", NULL);
}

static void
open_another (MgFailurePage *self, MgDocument *document)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "win.open", NULL);
}

static void
go_back (MgFailurePage *self, MgDocument *document)
{
  mg_document_cancel (document);
}

static void
use_defaults (MgFailurePage *self, MgDocument *document)
{
  const MgRequest *old = mg_document_get_request (document);
  g_autoptr (MgRequest) request = mg_request_new ();

  request->paths = g_strdupv (old->paths);
  request->import = old->import;
  request->import.rows = g_strdup (old->import.rows);
  request->memory_mib = old->memory_mib;
  mg_document_remodel (document, request);
}

static void
fold (MgFailurePage *self, MgDocument *document)
{
  g_autoptr (MgRequest) request = mg_panel_edit (self);

  request->depth = mg_document_get_suggested_depth (document);
  mg_document_remodel (document, request);
}

static void
add_all (MgFailurePage *self, MgDocument *document)
{
  mg_producers_replace (document, NULL);
}

/* Each of these two sets the offers, and returns the title. */
static const char *
explain_reading (MgFailurePage *self, const GError *error)
{
  self->first = (Offer){ _ ("_Try Again"), try_again };
  self->second = (Offer){ _ ("_Close Trace"), close_trace };
  if (error->domain == MG_ERROR)
    self->first = (Offer){ _ ("_Open Another…"), open_another };
  if (g_error_matches (error, MG_ERROR, MG_ERROR_NEEDS_FOLDER))
    {
      self->first = (Offer){ _ ("Choose _Folder…"), locate_folder };
      return _ ("This Trace Needs Its Folder");
    }
  if (g_error_matches (error, MG_ERROR, MG_ERROR_CHANGED) &&
      mg_document_get_saved_path (mg_panel_get_document (self)) != NULL)
    {
      self->first = (Offer){ _ ("_Locate Trace…"), locate_file };
      return _ ("The Trace Has Moved or Changed");
    }
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND) ||
      g_error_matches (error, G_FILE_ERROR, G_FILE_ERROR_NOENT))
    self->first = (Offer){ _ ("_Locate Trace…"), locate_file };
  return _ ("Could Not Open the Trace");
}

static const char *
explain_request (MgFailurePage *self, MgDocument *document, const GError *error)
{
  self->first = (Offer){ 0 };
  if (mg_document_get_analysis (document) != NULL)
    self->second = (Offer){ _ ("_Undo the Change"), go_back };
  else
    self->second = (Offer){ _ ("Use _Default Settings"), use_defaults };

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    self->first = (Offer){ _ ("_Try Again"), try_again };
  else if (g_error_matches (error, MG_ERROR, MG_ERROR_MEMORY))
    {
      if (mg_document_get_suggested_depth (document) > 0)
        self->first = (Offer){ _ ("_Fold the Tree"), fold };
      return _ ("Beyond the Memory Budget");
    }
  else if (g_error_matches (error, MG_ERROR, MG_ERROR_LIMIT))
    return _ ("Too Much Work");
  else if (g_error_matches (error, MG_ERROR, MG_ERROR_EMPTY) &&
           mg_document_get_request (document)->filter.producers != NULL)
    self->first = (Offer){ _ ("_Add All Producers"), add_all };
  return _ ("Nothing to Show");
}

static void
show_offer (GtkButton *button, const Offer *offer)
{
  gtk_widget_set_visible (GTK_WIDGET (button), offer->label != NULL);
  if (offer->label != NULL)
    gtk_button_set_label (button, offer->label);
}

static void
on_clicked (MgFailurePage *self, GtkButton *button)
{
  const Offer *offer = button == self->first_button ? &self->first : &self->second;

  offer->take (self, mg_panel_get_document (self));
}

static void
mg_failure_page_update (MgPanel *panel, MgDocument *document, MgChange changes)
{
  MgFailurePage *self = MG_FAILURE_PAGE (panel);
  const GError *error = mg_document_get_error (document);
  gboolean cancelled = g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_autofree char *cause = NULL;
  g_autofree char *markup = NULL;
  const char *title;

  if (error == NULL || !(changes & MG_CHANGE_STATUS))
    return;

  title = mg_document_get_source (document) == NULL ? explain_reading (self, error)
                                                    : explain_request (self, document, error);
  cause = g_utf8_make_valid (error->message, -1);
  markup = g_markup_escape_text (cause, -1);
  adw_status_page_set_icon_name (self->status,
                                 cancelled ? "process-stop-symbolic" : "dialog-warning-symbolic");
  adw_status_page_set_title (self->status, cancelled ? _ ("Canceled") : title);
  adw_status_page_set_description (self->status, cancelled ? NULL : markup);
  show_offer (self->first_button, &self->first);
  show_offer (self->second_button, &self->second);
}

static void
mg_failure_page_class_init (MgFailurePageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  MG_PANEL_CLASS (klass)->update = mg_failure_page_update;
  gtk_widget_class_set_template_from_resource (widget_class, "/margay/mg-failure-page.ui");
  gtk_widget_class_bind_template_child (widget_class, MgFailurePage, status);
  gtk_widget_class_bind_template_child (widget_class, MgFailurePage, first_button);
  gtk_widget_class_bind_template_child (widget_class, MgFailurePage, second_button);
  gtk_widget_class_bind_template_callback (widget_class, on_clicked);
}

static void
mg_failure_page_init (MgFailurePage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
