/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/mg-export-dialog.h"
#include "app/mg-export-job.h"
#include "app/mg-file-dialog.h"
#include "app/mg-paths.h"
#include "app/mg-progress-view.h"
#include "app/mg-settings.h"
#include "app/mg-toast.h"

#include <glib/gi18n.h>

#define MG_TYPE_EXPORT_DIALOG (mg_export_dialog_get_type ())
G_DECLARE_FINAL_TYPE (MgExportDialog, mg_export_dialog, MG, EXPORT_DIALOG, AdwWindow)

struct _MgExportDialog
{
  AdwWindow parent_instance;

  AdwComboRow *subject_row;
  AdwComboRow *picture_format_row;
  AdwComboRow *table_format_row;
  GtkWidget *picture_group;
  GtkSpinButton *width_spin;
  GtkSpinButton *height_spin;
  GtkWidget *scale_row;
  GtkSpinButton *scale_spin;
  GtkSwitch *dark_switch;
  GtkWidget *export_button;
  MgProgressView *progress;

  MgDocument *document;
  MgWorker *worker;
};

G_DEFINE_FINAL_TYPE (MgExportDialog, mg_export_dialog, ADW_TYPE_WINDOW)

/* The rows list subjects and formats in the order of their enumerations. */
static MgExportSubject
get_subject (MgExportDialog *self)
{
  return adw_combo_row_get_selected (self->subject_row);
}

static const char *
get_suffix (MgExportDialog *self)
{
  static const char *const pictures[] = { ".png", ".svg", ".pdf" };
  static const char *const tables[] = { ".csv", ".json" };

  if (mg_export_subject_is_picture (get_subject (self)))
    return pictures[adw_combo_row_get_selected (self->picture_format_row)];
  return tables[adw_combo_row_get_selected (self->table_format_row)];
}

static void
on_choice_changed (MgExportDialog *self)
{
  gboolean is_picture = mg_export_subject_is_picture (get_subject (self));

  gtk_widget_set_visible (GTK_WIDGET (self->picture_format_row), is_picture);
  gtk_widget_set_visible (GTK_WIDGET (self->table_format_row), !is_picture);
  gtk_widget_set_sensitive (self->picture_group, is_picture);
  gtk_widget_set_sensitive (
      self->scale_row, adw_combo_row_get_selected (self->picture_format_row) == MG_PICTURE_PNG);
}

static gpointer
export_in_thread (gpointer job, MgProgress *progress, GError **error)
{
  return mg_export_job_run (job, progress, error) ? job : NULL;
}

static void
on_exported (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  g_autofree char *name = mg_paths_dup_display_name (((MgExportJob *) input)->path);

  if (result == NULL)
    {
      mg_toast_show_error (owner, _ ("Could Not Export"), error);
      return;
    }
  mg_toast_show (gtk_window_get_transient_for (owner), _ ("Exported to “%s”"), name);
  gtk_window_close (owner);
}

static void
export_to (gpointer data, const char *const *paths)
{
  static const MgWork work = { export_in_thread, on_exported, (GDestroyNotify) mg_export_job_free,
                               NULL };
  MgExportDialog *self = data;
  MgAnalysis *analysis = mg_document_get_analysis (self->document);
  const MgView *view = get_subject (self) == MG_EXPORT_CURVES
                           ? mg_view_find ("curves")
                           : mg_document_get_view (self->document);
  MgLook look = { .dark = gtk_switch_get_active (self->dark_switch),
                  .scale = gtk_spin_button_get_value (self->scale_spin) };
  MgExportJob *job;

  if (analysis == NULL)
    return;

  job = g_new (MgExportJob, 1);
  *job = (MgExportJob){
    .subject = get_subject (self),
    .path = g_strdup (paths[0]),
    .suffix = get_suffix (self),
    .picture = mg_picture_new_for_document (self->document, analysis, view, &look),
    .region = mg_document_get_subject (self->document),
  };
  job->picture->spec.width = gtk_spin_button_get_value (self->width_spin);
  job->picture->spec.height = gtk_spin_button_get_value (self->height_spin);
  mg_worker_run (self->worker, &work, job);
}

static void
on_export_clicked (MgExportDialog *self)
{
  static const char *const tags[] = { "",        "-curves",     "-parts",      "-model",
                                      "-levels", "-statistics", "-by-producer" };
  g_autofree char *suffix = g_strconcat (tags[get_subject (self)], get_suffix (self), NULL);
  g_autofree char *name =
      mg_file_name_dup_with_suffix (mg_document_get_name (self->document), suffix);

  gtk_spin_button_update (self->width_spin);
  gtk_spin_button_update (self->height_spin);
  mg_file_dialog_run (self, MG_FILE_DIALOG_SAVE, _ ("Export To"), name, export_to);
}

static void
on_cancel (MgExportDialog *self)
{
  mg_worker_cancel (self->worker);
}

static void
mg_export_dialog_finalize (GObject *object)
{
  MgExportDialog *self = MG_EXPORT_DIALOG (object);

  mg_worker_release (self->worker);
  g_object_unref (self->document);
  G_OBJECT_CLASS (mg_export_dialog_parent_class)->finalize (object);
}

static void
mg_export_dialog_class_init (MgExportDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = mg_export_dialog_finalize;
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  g_type_ensure (MG_TYPE_PROGRESS_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, "/margay/mg-export-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, MgExportDialog, subject_row);
  gtk_widget_class_bind_template_child (widget_class, MgExportDialog, picture_format_row);
  gtk_widget_class_bind_template_child (widget_class, MgExportDialog, table_format_row);
  gtk_widget_class_bind_template_child (widget_class, MgExportDialog, picture_group);
  gtk_widget_class_bind_template_child (widget_class, MgExportDialog, width_spin);
  gtk_widget_class_bind_template_child (widget_class, MgExportDialog, height_spin);
  gtk_widget_class_bind_template_child (widget_class, MgExportDialog, scale_row);
  gtk_widget_class_bind_template_child (widget_class, MgExportDialog, scale_spin);
  gtk_widget_class_bind_template_child (widget_class, MgExportDialog, dark_switch);
  gtk_widget_class_bind_template_child (widget_class, MgExportDialog, export_button);
  gtk_widget_class_bind_template_child (widget_class, MgExportDialog, progress);
  gtk_widget_class_bind_template_callback (widget_class, on_choice_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_export_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_cancel);
}

static void
mg_export_dialog_init (MgExportDialog *self)
{
  GSettings *settings = mg_settings_get ();

  self->worker = mg_worker_new (self);
  gtk_widget_init_template (GTK_WIDGET (self));
  mg_progress_view_set_worker (self->progress, self->worker);
  g_object_bind_property (self->worker, "busy", self->export_button, "sensitive",
                          G_BINDING_INVERT_BOOLEAN);
  g_signal_connect (self, "unrealize", G_CALLBACK (on_cancel), NULL);

  gtk_spin_button_set_range (self->width_spin, MG_PICTURE_MIN_SIDE, MG_PICTURE_MAX_SIDE);
  gtk_spin_button_set_range (self->height_spin, MG_PICTURE_MIN_SIDE, MG_PICTURE_MAX_SIDE);
  g_settings_bind (settings, "export-format", self->picture_format_row, "selected",
                   G_SETTINGS_BIND_DEFAULT);
  g_settings_bind (settings, "export-width", self->width_spin, "value", G_SETTINGS_BIND_DEFAULT);
  g_settings_bind (settings, "export-height", self->height_spin, "value", G_SETTINGS_BIND_DEFAULT);
  g_settings_bind (settings, "export-scale", self->scale_spin, "value", G_SETTINGS_BIND_DEFAULT);
  on_choice_changed (self);
}

void
mg_export_dialog_present (MgDocument *document, GtkWindow *parent)
{
  MgExportDialog *self = g_object_new (MG_TYPE_EXPORT_DIALOG, "transient-for", parent, NULL);

  self->document = g_object_ref (document);
  gtk_window_present (GTK_WINDOW (self));
}
