/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "bench/app/mg-tour.h"

#include <glib/gstdio.h>

#include "app/compare/mg-comparison-window.h"
#include "app/mg-export-job.h"
#include "app/mg-findings-panel.h"
#include "bench/app/mg-watch.h"
#include "bench/mg-bench.h"
#include "support/mg-test.h"

#define POINTS_A_SIDE 8
/* A large map goes on finding its other levels for much longer, until the next action stops it. */
#define PATIENCE_MS 3000

typedef struct
{
  void (*act) (MgWindow *window, const char *what);
  const char *what;
  const char *verb;
} Step;

static void
list_mapped (GtkWidget *widget, GType type, GPtrArray *found)
{
  if (G_TYPE_CHECK_INSTANCE_TYPE (widget, type))
    g_ptr_array_add (found, g_object_ref (widget));
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (gtk_widget_get_mapped (child))
      list_mapped (child, type, found);
}

static GPtrArray *
dup_mapped (gpointer widget, GType type)
{
  GPtrArray *found = g_ptr_array_new_with_free_func (g_object_unref);

  list_mapped (widget, type, found);
  return found;
}

/* The comparison or dialog that is open, or else @window. */
static GtkWindow *
get_front (MgWindow *window)
{
  g_autoptr (GList) toplevels = gtk_window_list_toplevels ();

  for (GList *top = toplevels; top != NULL; top = top->next)
    if (top->data != window && gtk_widget_get_visible (top->data))
      return top->data;
  return GTK_WINDOW (window);
}

static void
activate (MgWindow *window, const char *detailed_name)
{
  g_autoptr (GPtrArray) widgets = dup_mapped (get_front (window), GTK_TYPE_WIDGET);
  g_autoptr (GVariant) target = NULL;
  g_autofree char *name = NULL;

  g_action_parse_detailed_name (detailed_name, &name, &target, NULL);
  for (guint i = 0; i < widgets->len; i++)
    if (gtk_widget_activate_action_variant (widgets->pdata[i], name, target))
      return;
  g_print ("  (%s is not offered)\n", detailed_name);
}

static void
show_view (MgWindow *window, const char *name)
{
  mg_document_set_view (mg_window_get_document (window), name);
}

static void
pick_finding (MgWindow *window, const char *unused)
{
  g_autoptr (GPtrArray) panels = dup_mapped (window, MG_TYPE_FINDINGS_PANEL);
  g_autoptr (GPtrArray) rows = dup_mapped (panels->pdata[0], GTK_TYPE_LIST_BOX_ROW);

  if (rows->len > 0)
    gtk_widget_activate (rows->pdata[0]);
}

static void
type_everywhere (MgWindow *window, const char *text)
{
  g_autoptr (GPtrArray) entries = dup_mapped (window, GTK_TYPE_SEARCH_ENTRY);

  for (guint i = 0; i < entries->len; i++)
    gtk_editable_set_text (entries->pdata[i], text);
}

/* Each point counts as a turn. */
static void
point (MgWindow *window, const char *unused)
{
  const MgChart *chart = mg_window_get_chart (window);

  for (guint i = 0; chart != NULL && i < POINTS_A_SIDE * POINTS_A_SIDE; i++)
    {
      const MgRect *plot = mg_chart_get_plot (chart);
      guint column = i % POINTS_A_SIDE, row = i / POINTS_A_SIDE;
      MgHit hit;

      mg_watch_begin_turn ();
      mg_chart_pick (chart, plot->x + plot->width * (column + 0.5) / POINTS_A_SIDE,
                     plot->y + plot->height * (row + 0.5) / POINTS_A_SIDE, &hit);
      g_free (mg_chart_dup_tooltip (chart, &hit));
      mg_chart_move (chart, MG_MOVE_RIGHT, &hit);
      mg_watch_end_turn ();
    }
}

static void
compare (MgWindow *window, const char *unused)
{
  const MgRequest *request = mg_document_get_request (mg_window_get_document (window));

  mg_comparison_window_present (request, (const char *const *) request->paths,
                                (const char *const *) request->paths);
}

static void
time_step (MgWindow *window, const Step *step)
{
  g_autofree char *label = g_strconcat (step->verb ?: "", step->what, NULL);
  double start = mg_bench_get_ms ();

  mg_watch_forget_holds ();
  mg_watch_begin_turn ();
  step->act (window, step->what);
  mg_watch_end_turn ();
  mg_watch_print (label, mg_watch_settle (PATIENCE_MS) - start);
}

static void
time_menus (MgWindow *window)
{
  g_autoptr (GPtrArray) buttons = dup_mapped (window, GTK_TYPE_MENU_BUTTON);
  double longest = 0;

  mg_watch_forget_holds ();
  for (guint i = 0; i < buttons->len; i++)
    {
      double start = mg_bench_get_ms ();
      double end;

      mg_watch_begin_turn ();
      gtk_menu_button_popup (buttons->pdata[i]);
      mg_watch_end_turn ();
      end = mg_watch_settle (PATIENCE_MS);
      longest = MAX (longest, end - start);
      gtk_menu_button_popdown (buttons->pdata[i]);
    }
  mg_watch_print ("the slowest menu", longest);
}

/* As the dialog has a thread do it, once the file is chosen. */
static void
time_exports (MgDocument *document)
{
  static const char *const names[] = {
    "picture.png", "curves.svg",     "parts.csv",       "model.csv",
    "levels.csv",  "statistics.csv", "by-producer.csv",
  };

  mg_watch_forget_holds ();
  for (MgExportSubject subject = 0; subject < G_N_ELEMENTS (names); subject++)
    {
      const MgView *view =
          subject == MG_EXPORT_CURVES ? mg_view_find ("curves") : mg_document_get_view (document);
      g_autofree char *path = mg_test_dup_scratch_path (names[subject]);
      g_autofree char *label = g_strconcat ("export ", names[subject], NULL);
      g_autoptr (MgPicture) picture = mg_picture_new_for_document (
          document, mg_document_get_analysis (document), view, &(MgLook){ .scale = 1 });
      MgExportJob job = { subject, path, strrchr (path, '.'), picture,
                          mg_document_get_subject (document) };
      double start = mg_bench_get_ms ();

      picture->spec.width = 1600;
      picture->spec.height = 1000;
      if (mg_export_job_run (&job, NULL, NULL))
        mg_watch_print (label, mg_bench_get_ms () - start);
      g_remove (path);
    }
}

void
mg_tour_run (MgWindow *window)
{
  static const Step steps[] = {
    { point, "the parts", "point at " },
    { activate, "win.more-detail" },
    { activate, "win.default-detail" },
    { activate, "win.zoom-in" },
    { activate, "win.back" },
    { activate, "win.forward" },
    { activate, "win.zoom-reset" },
    { activate, "win.toggle-value::Exchange" },
    { activate, "win.isolate-value::Exchange" },
    { activate, "win.show-all-values" },
    { activate, "win.copy-command" },
    { activate, "win.present" },
    { activate, "win.escape" },
    { activate, "win.start-page" },
    { activate, "win.previous-trace" },
    { activate, "win.refresh" },
    { activate, "win.export" },
    { activate, "window.close" },
    { activate, "producers.choose::none" },
    { activate, "producers.choose::all" },
    { mg_window_show_side_page, "statistics", "show " },
    { mg_window_show_side_page, "findings", "show " },
    { pick_finding, "the first finding", "pick " },
    { point, "the finding", "point at " },
    { activate, "win.zoom-selection" },
    { activate, "win.keep-producers" },
    { activate, "producers.choose::all" },
    { activate, "win.zoom-reset" },
    { activate, "win.escape" },
    { show_view, "distribution", "show " },
    { show_view, "timeline", "show " },
    { point, "the timeline", "point at " },
    { activate, "timeline.taller" },
    { activate, "timeline.shorter" },
    { activate, "timeline.collapse-all" },
    { activate, "timeline.expand-all" },
    { type_everywhere, "e", "search for " },
    { activate, "timeline.next" },
    { activate, "timeline.previous" },
    { activate, "timeline.longest" },
    { type_everywhere, "", "clear the searches" },
    { activate, "win.zoom-reset" },
    { show_view, "histogram", "show " },
    { point, "the histogram", "point at " },
    { show_view, "matrix", "show " },
    { point, "the matrix", "point at " },
    { show_view, "model", "show " },
    { point, "the model", "point at " },
    { show_view, "distribution", "show " },
    { compare, "itself", "compare with " },
    { activate, "win.zoom-in" },
    { activate, "win.more-detail" },
    { activate, "win.select-phase(uint32 0)" },
    { activate, "win.swap" },
    { activate, "win.show-timeline" },
    { activate, "window.close" },
  };

  mg_watch_settle (PATIENCE_MS);
  time_menus (window);
  time_exports (mg_window_get_document (window));
  for (gsize i = 0; i < G_N_ELEMENTS (steps); i++)
    time_step (window, &steps[i]);
}
