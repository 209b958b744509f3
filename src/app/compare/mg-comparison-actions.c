/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The comparison window's commands, with those that a chart's own menu expects of its window. Most
 * act on one run, and the other follows. */

#include "config.h"

#include <glib/gi18n.h>

#include "analysis/mg-output.h"
#include "app/compare/mg-comparison-window-private.h"
#include "app/mg-colors.h"
#include "app/mg-file-dialog.h"
#include "app/mg-navigation.h"
#include "app/mg-paths.h"
#include "app/mg-picture.h"
#include "app/mg-producer-panel.h"
#include "app/mg-toast.h"
#include "app/mg-window.h"
#include "chart/mg-export.h"

#define ZOOM_STEP 2.0
#define PICTURE_WIDTH 1200
#define PICTURE_HEIGHT 420

typedef struct
{
  MgPicture *pictures[2];
  char *path;
} Export;

static MgRunPair *
get_pair (GtkWidget *widget)
{
  return MG_COMPARISON_WINDOW (widget)->pair;
}

static MgDocument *
get_leader (GtkWidget *widget)
{
  return mg_run_pair_get_leader (get_pair (widget));
}

static MgChart *
get_chart (gpointer self, guint run)
{
  return mg_chart_view_get_chart (mg_comparison_window_get_chart_view (self, run));
}

static void
activate_zoom (GtkWidget *widget, const char *action, GVariant *parameter)
{
  if (g_str_equal (action, "win.zoom-reset"))
    mg_document_zoom (get_leader (widget), NULL, FALSE);
  else if (g_str_equal (action, "win.zoom-out"))
    mg_navigation_scale (get_leader (widget), ZOOM_STEP, 0.5, FALSE);
  else
    mg_run_pair_zoom_in (get_pair (widget), ZOOM_STEP);
}

static void
activate_step_detail (GtkWidget *widget, const char *action, GVariant *parameter)
{
  for (guint run = 0; run < 2; run++)
    mg_navigation_step_level (mg_run_pair_get_document (get_pair (widget), run),
                              g_str_equal (action, "win.more-detail") ? 1 : -1);
}

static void
activate_escape (GtkWidget *widget, const char *action, GVariant *parameter)
{
  for (guint run = 0; run < 2; run++)
    mg_document_select (mg_run_pair_get_document (get_pair (widget), run), NULL);
}

static void
activate_timeline (GtkWidget *widget, const char *action, GVariant *parameter)
{
  mg_document_set_view (get_leader (widget), "timeline");
  mg_navigation_zoom_to_selection (get_leader (widget));
}

static void
activate_producers (GtkWidget *widget, const char *action, GVariant *parameter)
{
  MgDocument *document = get_leader (widget);
  const MgRegion *selection = mg_document_get_selection (document);
  g_autoptr (MgProducerSet) set = NULL;

  if (g_str_equal (action, "win.keep-producers"))
    set = mg_producer_tree_dup_set (mg_document_get_analysis (document)->tree, selection->first_row,
                                    selection->n_rows);
  mg_producers_replace (document, set);
}

static void
activate_value (GtkWidget *widget, const char *action, GVariant *parameter)
{
  if (parameter == NULL)
    mg_colors_show_all (get_leader (widget));
  else if (g_str_equal (action, "win.toggle-value"))
    mg_colors_toggle (get_leader (widget), g_variant_get_string (parameter, NULL));
  else if (g_str_equal (action, "win.isolate-value"))
    mg_colors_isolate (get_leader (widget), g_variant_get_string (parameter, NULL));
  else
    mg_colors_choose (get_leader (widget), g_variant_get_string (parameter, NULL), MG_NO_COLOR,
                      GTK_WINDOW (widget));
}

static void
activate_select_phase (GtkWidget *widget, const char *action, GVariant *parameter)
{
  mg_run_pair_select_phase (get_pair (widget), g_variant_get_uint32 (parameter));
}

static void
activate_swap (GtkWidget *widget, const char *action, GVariant *parameter)
{
  mg_run_pair_swap (get_pair (widget));
  mg_comparison_window_show_runs (MG_COMPARISON_WINDOW (widget));
}

static void
activate_close (GtkWidget *widget, const char *action, GVariant *parameter)
{
  gtk_window_close (GTK_WINDOW (widget));
}

static void
activate_copy_summary (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_autofree char *text = g_strjoinv (" ", mg_run_pair_get_comparison (get_pair (widget))->summary);

  gdk_clipboard_set_text (gtk_widget_get_clipboard (widget), text);
  mg_toast_show (widget, _ ("Summary copied"));
}

static void
export_free (gpointer data)
{
  Export *export = data;

  mg_picture_free (export->pictures[0]);
  mg_picture_free (export->pictures[1]);
  g_free (export->path);
  g_free (export);
}

static gpointer
export_in_thread (gpointer input, MgProgress *progress, GError **error)
{
  Export *export = input;
  MgChartSpec specs[] = { export->pictures[0]->spec, export->pictures[1]->spec };
  g_autoptr (GFile) file = g_file_new_for_path (export->path);

  for (guint run = 0; run < 2; run++)
    if (!mg_output_check_apart (export->path,
                                (const char *const *) specs[run].analysis->source->paths, error))
      return NULL;
  return mg_export_picture_to_file (specs, 2, file, progress, error) ? export : NULL;
}

static void
on_exported (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  g_autofree char *name = mg_paths_dup_display_name (((Export *) input)->path);

  if (result != NULL)
    mg_toast_show (owner, _ ("Exported to “%s”"), name);
  else
    mg_toast_show_error (owner, _ ("Could Not Export"), error);
}

static void
export_to (gpointer widget, const char *const *paths)
{
  static const MgWork work = { export_in_thread, on_exported, export_free, NULL };
  Export *export;

  if (get_chart (widget, 0) == NULL || get_chart (widget, 1) == NULL)
    return;

  export = g_new0 (Export, 1);
  export->path = g_strdup (paths[0]);
  for (guint run = 0; run < 2; run++)
    {
      MgChartSpec spec = *mg_chart_get_spec (get_chart (widget, run));

      spec.width = PICTURE_WIDTH;
      spec.height = PICTURE_HEIGHT;
      spec.look = (MgLook){ .palette = spec.look.palette, .time_unit = spec.look.time_unit };
      export->pictures[run] = mg_picture_new (&spec);
    }
  mg_worker_run (MG_COMPARISON_WINDOW (widget)->exporter, &work, export);
}

static void
activate_export (GtkWidget *widget, const char *action, GVariant *parameter)
{
  mg_file_dialog_run (widget, MG_FILE_DIALOG_SAVE, _ ("Export To"), "comparison.png", export_to);
}

void
mg_comparison_window_update_actions (MgComparisonWindow *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  MgDocument *leader = get_leader (widget);
  const MgRequest *request = mg_document_get_request (leader);
  const MgRegion *selection = mg_document_get_selection (leader);
  gboolean ready = mg_document_get_analysis (mg_run_pair_get_document (self->pair, 0)) != NULL &&
                   mg_document_get_analysis (mg_run_pair_get_document (self->pair, 1)) != NULL;
  const struct
  {
    const char *action;
    gboolean applies;
  } states[] = {
    { "win.zoom-in", TRUE },
    { "win.zoom-selection", selection->start < selection->end },
    { "win.zoom-out", mg_document_is_zoomed (leader) },
    { "win.zoom-reset", mg_document_is_zoomed (leader) },
    { "win.more-detail", TRUE },
    { "win.less-detail", TRUE },
    { "win.show-timeline", ready && mg_document_get_source (leader)->saved == NULL },
    { "win.keep-producers", selection->n_rows > 0 },
    { "win.all-producers", request->filter.producers != NULL },
    { "win.show-all-values", request->hidden != NULL || request->isolated != NULL },
    { "win.copy-summary", mg_run_pair_get_comparison (self->pair) != NULL },
    { "win.export", TRUE },
  };

  for (guint i = 0; i < G_N_ELEMENTS (states); i++)
    gtk_widget_action_set_enabled (widget, states[i].action, ready && states[i].applies);
  gtk_widget_set_sensitive (GTK_WIDGET (self->view_chooser), ready);
}

void
mg_comparison_window_class_add_actions (GtkWidgetClass *klass)
{
  mg_window_class_add_action (klass, "win.zoom-in", "<Control>plus|<Control>equal", activate_zoom);
  mg_window_class_add_action (klass, "win.zoom-selection", NULL, activate_zoom);
  mg_window_class_add_action (klass, "win.zoom-out", "<Control>minus", activate_zoom);
  mg_window_class_add_action (klass, "win.zoom-reset", "<Control>0", activate_zoom);
  mg_window_class_add_action (klass, "win.more-detail", "plus|equal|KP_Add", activate_step_detail);
  mg_window_class_add_action (klass, "win.less-detail", "minus|KP_Subtract", activate_step_detail);
  mg_window_class_add_action (klass, "win.escape", "Escape", activate_escape);
  mg_window_class_add_action (klass, "win.show-timeline", NULL, activate_timeline);
  mg_window_class_add_action (klass, "win.keep-producers", NULL, activate_producers);
  mg_window_class_add_action (klass, "win.all-producers", NULL, activate_producers);
  mg_window_class_add_action (klass, "win.show-all-values", NULL, activate_value);
  mg_window_class_add_action (klass, "win.swap", NULL, activate_swap);
  mg_window_class_add_action (klass, "win.copy-summary", NULL, activate_copy_summary);
  mg_window_class_add_action (klass, "win.export", "<Control>e", activate_export);
  mg_window_class_add_action (klass, "win.close-trace", "<Control>w", activate_close);
  gtk_widget_class_install_action (klass, "win.toggle-value", "s", activate_value);
  gtk_widget_class_install_action (klass, "win.isolate-value", "s", activate_value);
  gtk_widget_class_install_action (klass, "win.recolor-value", "s", activate_value);
  gtk_widget_class_install_action (klass, "win.select-phase", "u", activate_select_phase);
}
