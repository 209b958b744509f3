/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/mg-adaptive-bin.h"
#include "app/mg-colors.h"
#include "app/mg-paths.h"
#include "app/mg-settings.h"
#include "app/mg-start-page.h"
#include "app/mg-title.h"
#include "app/mg-window-private.h"
#include "app/teach/mg-lesson-sidebar.h"
#include "app/teach/mg-lessons.h"

#include <glib/gi18n.h>

enum
{
  PROP_DOCUMENT = 1
};

G_DEFINE_FINAL_TYPE (MgWindow, mg_window, ADW_TYPE_APPLICATION_WINDOW)

GPtrArray *
mg_window_get_documents (MgWindow *self)
{
  return self->documents;
}

MgDocument *
mg_window_get_document (MgWindow *self)
{
  return self->root_panel != NULL ? mg_panel_get_document (self->root_panel) : NULL;
}

MgChart *
mg_window_get_chart (MgWindow *self)
{
  MgChartView *view = mg_stage_get_chart_view (self->stage);

  return view != NULL ? mg_chart_view_get_chart (view) : NULL;
}

GtkStack *
mg_window_get_side_pages (MgWindow *self)
{
  return mg_inspector_get_pages (self->inspector);
}

void
mg_window_show_side_page (MgWindow *self, const char *name)
{
  gtk_stack_set_visible_child_name (mg_window_get_side_pages (self), name);
  gtk_toggle_button_set_active (self->inspector_button, TRUE);
}

void
mg_window_show_sidebar (MgWindow *self)
{
  gtk_toggle_button_set_active (self->sidebar_button, TRUE);
}

void
mg_window_focus_chart (MgWindow *self)
{
  MgChartView *view = mg_stage_get_chart_view (self->stage);

  if (view != NULL && gtk_widget_get_mapped (GTK_WIDGET (view)))
    gtk_widget_grab_focus (GTK_WIDGET (view));
}

static void
update_title (MgWindow *self)
{
  MgDocument *document = mg_window_get_document (self);
  g_autofree char *title =
      document != NULL
          ? g_strdup_printf ("%s – %s", mg_document_get_name (document), g_get_application_name ())
          : g_strdup (g_get_application_name ());

  gtk_window_set_title (GTK_WINDOW (self), title);
}

/* Samples have their own list, and a pipe cannot be read twice. */
static void
note_recent (MgDocument *document)
{
  GStrv paths = mg_document_get_request (document)->paths;
  const char *saved_path = mg_document_get_saved_path (document);
  g_autofree char *samples = mg_paths_dup_samples ();

  if (saved_path != NULL)
    mg_settings_add_recent (saved_path);
  else if (paths[1] == NULL && !g_str_has_prefix (paths[0], samples) &&
           !mg_paths_is_stream (paths[0]))
    mg_settings_add_recent (paths[0]);
}

static void
on_document_changed (MgWindow *self, MgChange changes, MgDocument *document)
{
  MgSource *source = mg_document_get_source (document);
  const GError *error = mg_document_get_error (document);

  if (changes & MG_CHANGE_SOURCE && source != NULL)
    {
      note_recent (document);
      mg_colors_recall (document);
    }
  if (source == NULL && (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND) ||
                         g_error_matches (error, G_FILE_ERROR, G_FILE_ERROR_NOENT)))
    mg_settings_remove_recent (mg_document_get_request (document)->paths[0]);

  if (document != mg_window_get_document (self))
    return;
  if (changes & MG_CHANGE_SOURCE)
    update_title (self);
  mg_window_update_file_actions (self);
  mg_window_update_chart_actions (self);
}

void
mg_window_show_document (MgWindow *self, MgDocument *document)
{
  if (document != NULL && !g_ptr_array_find (self->documents, document, NULL))
    {
      g_ptr_array_add (self->documents, g_object_ref (document));
      g_signal_connect_object (document, "changed", G_CALLBACK (on_document_changed), self,
                               G_CONNECT_SWAPPED);
    }

  mg_panel_set_document (self->root_panel, document);
  self->awaits_picture = TRUE;
  gtk_stack_set_visible_child_name (self->screens, document != NULL ? "workspace" : "start");
  if (document == NULL)
    mg_window_set_presenting (self, FALSE);
  update_title (self);
  mg_window_arrange (self);
  mg_window_update_file_actions (self);
  mg_window_update_chart_actions (self);
  g_object_notify (G_OBJECT (self), "document");
}

void
mg_window_close_document (MgWindow *self, MgDocument *document)
{
  g_autoptr (MgDocument) closed = NULL;
  guint index;

  if (!g_ptr_array_find (self->documents, document, &index))
    return;

  closed = g_ptr_array_steal_index (self->documents, index);
  g_signal_handlers_disconnect_by_data (closed, self);
  if (closed == mg_window_get_document (self))
    mg_window_show_document (self,
                             self->documents->len > 0
                                 ? self->documents->pdata[MIN (index, self->documents->len - 1)]
                                 : NULL);
}

MgDocument *
mg_window_open (MgWindow *self, const MgRequest *request)
{
  g_autoptr (MgRequest) own = mg_request_copy (request);
  g_autoptr (MgDocument) document = NULL;

  mg_settings_apply (own);
  document = mg_document_new (own);
  mg_window_show_document (self, document);
  return document;
}

MgDocument *
mg_window_open_path (MgWindow *self, const char *path)
{
  g_autoptr (MgRequest) request = mg_request_new ();

  if (g_str_has_suffix (path, MG_LESSON_SUFFIX))
    return mg_lessons_open (self, path);

  request->paths = g_strdupv ((GStrv) (const char *[]){ path, NULL });
  for (guint i = 0; i < self->documents->len; i++)
    {
      MgDocument *document = self->documents->pdata[i];

      if (!g_strv_equal ((const char *const *) mg_document_get_request (document)->paths,
                         (const char *const *) request->paths))
        continue;
      if (mg_document_is_outdated (document))
        mg_document_reload (document, NULL);
      mg_window_show_document (self, document);
      return document;
    }
  return mg_window_open (self, request);
}

static void
on_chart_changed (MgWindow *self)
{
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (self));

  mg_inspector_set_chart (self->inspector, mg_window_get_chart (self));
  if (!self->awaits_picture || mg_window_get_chart (self) == NULL)
    return;

  self->awaits_picture = FALSE;
  if (focus == NULL || (!gtk_widget_is_ancestor (focus, self->sidebar) &&
                        gtk_widget_get_native (focus) == GTK_NATIVE (self)))
    mg_window_focus_chart (self);
}

static void
on_memory_budget_changed (MgWindow *self)
{
  for (guint i = 0; i < self->documents->len; i++)
    {
      MgDocument *document = self->documents->pdata[i];
      g_autoptr (MgRequest) request = mg_request_copy (mg_document_get_request (document));

      request->memory_mib = 0;
      mg_settings_apply (request);
      if (mg_document_get_source (document) != NULL)
        mg_document_set_request (document, request);
    }
}

void
mg_window_class_add_action (GtkWidgetClass *klass, const char *name, const char *accelerator,
                            GtkWidgetActionActivateFunc activate)
{
  gtk_widget_class_install_action (klass, name, NULL, activate);
  if (accelerator != NULL)
    {
      g_autoptr (GtkShortcut) shortcut = gtk_shortcut_new (
          gtk_shortcut_trigger_parse_string (accelerator), gtk_named_action_new (name));

      gtk_widget_class_add_shortcut (klass, shortcut);
    }
}

static gboolean
mg_window_close_request (GtkWindow *window)
{
  mg_window_save_layout (MG_WINDOW (window));
  return GTK_WINDOW_CLASS (mg_window_parent_class)->close_request (window);
}

static void
mg_window_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_object (value, mg_window_get_document (MG_WINDOW (object)));
}

static void
mg_window_dispose (GObject *object)
{
  MgWindow *self = MG_WINDOW (object);

  if (self->root_panel != NULL)
    mg_panel_set_document (g_steal_pointer (&self->root_panel), NULL);
  g_ptr_array_set_size (self->documents, 0);
  mg_worker_cancel (self->saver);
  G_OBJECT_CLASS (mg_window_parent_class)->dispose (object);
}

static void
mg_window_finalize (GObject *object)
{
  MgWindow *self = MG_WINDOW (object);

  mg_worker_release (self->saver);
  g_ptr_array_unref (self->documents);
  G_OBJECT_CLASS (mg_window_parent_class)->finalize (object);
}

static void
mg_window_class_init (MgWindowClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->get_property = mg_window_get_property;
  object_class->dispose = mg_window_dispose;
  object_class->finalize = mg_window_finalize;
  GTK_WINDOW_CLASS (klass)->close_request = mg_window_close_request;
  g_object_class_install_property (
      object_class, PROP_DOCUMENT,
      g_param_spec_object ("document", NULL, NULL, MG_TYPE_DOCUMENT, G_PARAM_READABLE));

  g_type_ensure (MG_TYPE_ADAPTIVE_BIN);
  g_type_ensure (MG_TYPE_INSPECTOR);
  g_type_ensure (MG_TYPE_LESSON_SIDEBAR);
  g_type_ensure (MG_TYPE_STAGE);
  g_type_ensure (MG_TYPE_START_PAGE);
  g_type_ensure (MG_TYPE_TITLE);
  gtk_widget_class_set_template_from_resource (widget_class, "/margay/mg-window.ui");
  gtk_widget_class_bind_template_child (widget_class, MgWindow, root_panel);
  gtk_widget_class_bind_template_child (widget_class, MgWindow, header);
  gtk_widget_class_bind_template_child (widget_class, MgWindow, open_button);
  gtk_widget_class_bind_template_child (widget_class, MgWindow, history_buttons);
  gtk_widget_class_bind_template_child (widget_class, MgWindow, sidebar_button);
  gtk_widget_class_bind_template_child (widget_class, MgWindow, inspector_button);
  gtk_widget_class_bind_template_child (widget_class, MgWindow, top_switcher);
  gtk_widget_class_bind_template_child (widget_class, MgWindow, bottom_switcher);
  gtk_widget_class_bind_template_child (widget_class, MgWindow, leave_button);
  gtk_widget_class_bind_template_child (widget_class, MgWindow, screens);
  gtk_widget_class_bind_template_child (widget_class, MgWindow, sidebar);
  gtk_widget_class_bind_template_child (widget_class, MgWindow, inner_paned);
  gtk_widget_class_bind_template_child (widget_class, MgWindow, stage);
  gtk_widget_class_bind_template_child (widget_class, MgWindow, inspector);
  gtk_widget_class_bind_template_child (widget_class, MgWindow, recent_menu);
  gtk_widget_class_bind_template_callback (widget_class, on_chart_changed);

  mg_window_class_add_file_actions (widget_class);
  mg_window_class_add_chart_actions (widget_class);
  mg_window_class_add_layout (widget_class);
}

static void
mg_window_init (MgWindow *self)
{
  self->documents = g_ptr_array_new_with_free_func (g_object_unref);
  self->saver = mg_worker_new (self);
  gtk_widget_init_template (GTK_WIDGET (self));

  gtk_stack_switcher_set_stack (self->top_switcher, mg_stage_get_pages (self->stage));
  gtk_stack_switcher_set_stack (self->bottom_switcher, mg_stage_get_pages (self->stage));
  g_signal_connect_object (mg_settings_get (), "changed::memory-budget",
                           G_CALLBACK (on_memory_budget_changed), self, G_CONNECT_SWAPPED);
  mg_window_init_files (self);
  mg_window_restore_layout (self);
  mg_window_show_document (self, NULL);
}

MgWindow *
mg_window_new (GtkApplication *application)
{
  return g_object_new (MG_TYPE_WINDOW, "application", application, NULL);
}
