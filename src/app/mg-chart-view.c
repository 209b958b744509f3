/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/mg-chart-view-private.h"
#include "app/mg-colors.h"
#include "app/mg-discard.h"
#include "app/mg-look.h"
#include "app/mg-navigation.h"

#include <glib/gi18n.h>

#define MIN_SIDE 24

typedef struct
{
  MgChart *chart;
  GdkTexture *texture;
} Drawing;

enum
{
  PROP_VIEW = 1,
  PROP_LEGEND,
};

enum
{
  PREPARE,
  DRAWN,
  PICKED,
  DRAW_OVERLAY,
  N_SIGNALS
};

G_DEFINE_FINAL_TYPE (MgChartView, mg_chart_view, MG_TYPE_PANEL)

static guint signals[N_SIGNALS];

static void
drawing_free (gpointer data)
{
  Drawing *drawing = data;

  mg_chart_unref (drawing->chart);
  g_clear_object (&drawing->texture);
  g_free (drawing);
}

static GdkTexture *
render_texture (const MgChart *chart)
{
  cairo_surface_t *surface = mg_chart_render (chart);
  int height = cairo_image_surface_get_height (surface);
  gsize stride = cairo_image_surface_get_stride (surface);
  g_autoptr (GBytes) pixels =
      g_bytes_new_with_free_func (cairo_image_surface_get_data (surface), stride * height,
                                  (GDestroyNotify) cairo_surface_destroy, surface);

  cairo_surface_flush (surface);
  return gdk_memory_texture_new (cairo_image_surface_get_width (surface), height,
                                 GDK_MEMORY_DEFAULT, pixels, stride);
}

static gpointer
draw_in_thread (gpointer input, MgProgress *progress, GError **error)
{
  MgPicture *picture = input;
  MgChart *chart = mg_chart_new (&picture->spec, progress, error);
  Drawing *drawing;

  if (chart == NULL)
    return NULL;

  drawing = g_new (Drawing, 1);
  *drawing = (Drawing){ chart, render_texture (chart) };
  return drawing;
}

static void
describe (MgChartView *self)
{
  g_autofree char *text = NULL;

  if (self->chart != NULL)
    text = mg_chart_dup_description (self->chart,
                                     self->focus.kind != MG_HIT_NONE ? &self->focus : NULL);
  else
    text = g_strdup (self->failure);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  text != NULL ? text : "", -1);
}

static void
clear_drawing (MgChartView *self)
{
  mg_discard_pointer (&self->chart, mg_chart_unref);
  g_clear_object (&self->texture);
  g_clear_pointer (&self->failure, g_free);
  self->hover = self->focus = (MgHit){ 0 };
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

/* The keyboard keeps its place when the new chart has the same thing there. */
static MgHit
find_focus_in (MgChartView *self, const MgChart *chart)
{
  const MgRect *area = &self->focus.area;
  const double heights[] = { 0.5, area->height / 2, area->height - 0.5 };
  MgHit hit;

  for (gsize i = 0; i < G_N_ELEMENTS (heights) && self->focus.kind != MG_HIT_NONE; i++)
    if (mg_chart_pick (chart, area->x + area->width / 2, area->y + heights[i], &hit) &&
        mg_hit_equal (&hit, &self->focus) && hit.start == self->focus.start &&
        hit.end == self->focus.end)
      return hit;
  return (MgHit){ 0 };
}

static void
on_drawn (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  MgChartView *self = owner;
  Drawing *drawing = result;
  MgHit focus = drawing != NULL ? find_focus_in (self, drawing->chart) : (MgHit){ 0 };

  clear_drawing (self);
  self->focus = focus;
  if (drawing != NULL)
    {
      self->chart = mg_chart_ref (drawing->chart);
      /* Once it has been painted, only this thread may free it. */
      self->texture = g_steal_pointer (&drawing->texture);
    }
  else
    self->failure = g_strdup (error->message);

  describe (self);
  mg_chart_view_update_hover (self);
  if (self->stale)
    mg_chart_view_invalidate (self);
  g_signal_emit (self, signals[DRAWN], 0);
}

static MgAnalysis *
get_analysis (MgChartView *self)
{
  MgDocument *document = mg_panel_get_document (self);

  if (document != NULL && self->role == MG_CHART_ROLE_OVERVIEW)
    return mg_document_get_overview (document);
  return mg_panel_get_analysis (self);
}

static const MgView *
get_view (MgChartView *self)
{
  return self->view != NULL ? self->view
                            : mg_document_get_space_operator (mg_panel_get_document (self));
}

static gboolean
start_drawing (gpointer data)
{
  static const MgWork work = { draw_in_thread, on_drawn, (GDestroyNotify) mg_picture_free,
                               drawing_free };
  MgChartView *self = data;
  MgDocument *document = mg_panel_get_document (self);
  g_autoptr (MgPicture) picture = NULL;
  MgChartSpec spec;

  self->draw_source = 0;
  self->stale = FALSE;
  self->drawn_look = mg_look_for_widget (GTK_WIDGET (self));
  self->drawn_width = gtk_widget_get_width (GTK_WIDGET (self));
  self->drawn_height = gtk_widget_get_height (GTK_WIDGET (self));
  if (get_analysis (self) == NULL || MIN (self->drawn_width, self->drawn_height) < MIN_SIDE)
    return G_SOURCE_REMOVE;

  g_clear_pointer (&self->drawn_request, mg_request_free);
  self->drawn_request = mg_request_copy (mg_document_get_request (document));
  mg_discard_pointer (&self->drawn_analysis, mg_analysis_unref);
  self->drawn_analysis = mg_analysis_ref (get_analysis (self));

  picture = mg_picture_new_for_document (document, get_analysis (self), get_view (self),
                                         &self->drawn_look);
  spec = picture->spec;
  spec.width = self->drawn_width;
  spec.height = self->drawn_height;
  spec.look.legend = self->legend;
  spec.previous = self->chart;
  g_signal_emit (self, signals[PREPARE], 0, &spec);
  mg_worker_run (self->worker, &work, mg_picture_new (&spec));
  return G_SOURCE_REMOVE;
}

void
mg_chart_view_invalidate (MgChartView *self)
{
  self->stale = TRUE;
  if (self->draw_source != 0)
    return;

  /* A quick drawing may finish, or else a steady stream of changes would never show a picture; the
   * next one then waits for the main loop to have taken it. */
  if (!mg_worker_get_busy (self->worker) || mg_worker_get_slow (self->worker))
    self->draw_source = g_idle_add_full (G_PRIORITY_DEFAULT, start_drawing, self, NULL);
}

MgChart *
mg_chart_view_get_chart (MgChartView *self)
{
  return self->chart;
}

gboolean
mg_chart_view_is_live (MgChartView *self)
{
  return self->chart != NULL && mg_panel_get_analysis (self) != NULL;
}

static gboolean
strv_equal (GStrv a, GStrv b)
{
  return a == NULL || b == NULL ? a == b
                                : g_strv_equal ((const char *const *) a, (const char *const *) b);
}

/* Whether the same analysis gives the same picture for both requests. */
static gboolean
draws_alike (MgChartView *self, const MgRequest *a, const MgRequest *b)
{
  if (self->role == MG_CHART_ROLE_CURVES)
    return TRUE;
  if (!strv_equal (a->hidden, b->hidden) || !strv_equal (a->isolated, b->isolated) ||
      !strv_equal (a->colors, b->colors) || g_strcmp0 (a->time_unit, b->time_unit) != 0)
    return FALSE;
  return self->role == MG_CHART_ROLE_OVERVIEW ||
         (g_strcmp0 (a->start, b->start) == 0 && g_strcmp0 (a->end, b->end) == 0 &&
          a->first_row == b->first_row && a->n_rows == b->n_rows &&
          strv_equal (a->view_options, b->view_options));
}

/* The changes that call for a new drawing, whatever the request says. */
static MgChange
get_triggers (MgChartView *self, const MgAnalysis *analysis)
{
  const MgAnalysis *drawn = self->drawn_analysis;
  MgChange triggers = MG_CHANGE_ANALYSIS;

  if (self->role != MG_CHART_ROLE_MAIN)
    return self->role == MG_CHART_ROLE_OVERVIEW ? MG_CHANGE_OVERVIEW : MG_CHANGE_LEVELS;
  if (self->view == NULL || !(self->view->flags & MG_VIEW_READS_TRACE))
    return triggers;

  if (drawn != NULL && drawn->selection == analysis->selection && drawn->tree == analysis->tree)
    triggers = 0;
  return mg_view_follows_selection (self->view) ? triggers | MG_CHANGE_SELECTION : triggers;
}

static void
mg_chart_view_forget (MgPanel *panel)
{
  MgChartView *self = MG_CHART_VIEW (panel);

  mg_worker_cancel (self->worker);
  mg_discard_pointer (&self->drawn_analysis, mg_analysis_unref);
  clear_drawing (self);
  describe (self);
}

static void
mg_chart_view_update (MgPanel *panel, MgDocument *document, MgChange changes)
{
  MgChartView *self = MG_CHART_VIEW (panel);

  if (get_analysis (self) == NULL)
    mg_chart_view_forget (panel);
  else if (changes & MG_CHANGE_SOURCE || changes & get_triggers (self, get_analysis (self)) ||
           (changes & MG_CHANGE_REQUEST && self->drawn_request != NULL &&
            !draws_alike (self, self->drawn_request, mg_document_get_request (document))))
    mg_chart_view_invalidate (self);
  else if (changes & (MG_CHANGE_SELECTION | MG_CHANGE_REQUEST) &&
           self->role != MG_CHART_ROLE_CURVES)
    gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
snapshot_overlay (MgChartView *self, GtkSnapshot *snapshot, const graphene_rect_t *bounds)
{
  MgDocument *document = mg_panel_get_document (self);
  MgOverlay overlay = {
    .hover = self->hover.kind != MG_HIT_NONE && !self->dragging ? &self->hover : NULL,
    .focus = self->focus.kind != MG_HIT_NONE && gtk_widget_has_focus (GTK_WIDGET (self))
                 ? &self->focus
                 : NULL,
  };
  cairo_t *cr;

  if (self->role == MG_CHART_ROLE_MAIN)
    overlay.selection = *mg_document_get_selection (document);
  else if (self->band.start < self->band.end)
    overlay.selection = self->band;
  else if (self->role == MG_CHART_ROLE_OVERVIEW && mg_document_is_zoomed_in_time (document))
    overlay.selection = mg_document_get_zoom (document);

  if (overlay.hover == NULL && overlay.focus == NULL &&
      overlay.selection.start == overlay.selection.end &&
      !g_signal_has_handler_pending (self, signals[DRAW_OVERLAY], 0, FALSE))
    return;

  cr = gtk_snapshot_append_cairo (snapshot, bounds);
  mg_chart_draw_overlay (self->chart, cr, &overlay);
  g_signal_emit (self, signals[DRAW_OVERLAY], 0, cr);
  cairo_destroy (cr);
}

static void
snapshot_failure (MgChartView *self, GtkSnapshot *snapshot)
{
  GtkWidget *widget = GTK_WIDGET (self);
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, self->failure);
  int width = gtk_widget_get_width (widget);
  int height;

  pango_layout_set_width (layout, width * 3 / 4 * PANGO_SCALE);
  pango_layout_set_alignment (layout, PANGO_ALIGN_CENTER);
  pango_layout_get_pixel_size (layout, NULL, &height);
  gtk_snapshot_render_layout (snapshot, gtk_widget_get_style_context (widget), width / 8.0,
                              (gtk_widget_get_height (widget) - height) / 2.0, layout);
}

static void
mg_chart_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  MgChartView *self = MG_CHART_VIEW (widget);

  if (gtk_widget_get_width (widget) != self->drawn_width ||
      gtk_widget_get_height (widget) != self->drawn_height ||
      !mg_look_suits_widget (&self->drawn_look, widget))
    mg_chart_view_invalidate (self);

  if (mg_chart_view_is_live (self))
    {
      const MgChartSpec *spec = mg_chart_get_spec (self->chart);
      graphene_rect_t bounds = GRAPHENE_RECT_INIT (0, 0, spec->width, spec->height);

      gtk_snapshot_append_texture (snapshot, self->texture, &bounds);
      snapshot_overlay (self, snapshot, &bounds);
    }
  else if (self->failure != NULL)
    snapshot_failure (self, snapshot);
}

static gboolean
mg_chart_view_query_tooltip (GtkWidget *widget, int x, int y, gboolean keyboard,
                             GtkTooltip *tooltip)
{
  MgChartView *self = MG_CHART_VIEW (widget);
  g_autofree char *markup = NULL;
  MgHit hit = self->focus;

  if (self->chart == NULL || self->dragging)
    return FALSE;
  if (!keyboard)
    mg_chart_pick (self->chart, x, y, &hit);
  if (hit.kind == MG_HIT_NONE)
    return FALSE;

  markup = mg_chart_dup_tooltip (self->chart, &hit);
  gtk_tooltip_set_markup (tooltip, markup);
  return markup != NULL && *markup != '\0';
}

void
mg_chart_view_update_hover (MgChartView *self)
{
  MgHit hit = { 0 };

  if (self->chart != NULL && self->pointer_inside)
    mg_chart_pick (self->chart, self->pointer_x, self->pointer_y, &hit);
  if (hit.kind == self->hover.kind &&
      (hit.kind == MG_HIT_NONE || mg_hit_equal (&hit, &self->hover)))
    return;

  self->hover = hit;
  gtk_widget_set_cursor_from_name (
      GTK_WIDGET (self), hit.kind == MG_HIT_LEGEND || hit.kind == MG_HIT_LEVEL ? "pointer" : NULL);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
mg_chart_view_set_focus (MgChartView *self, const MgHit *hit)
{
  self->focus = hit != NULL ? *hit : (MgHit){ 0 };
  describe (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
mg_chart_view_pick (MgChartView *self, const MgHit *hit, gboolean activated)
{
  MgDocument *document = mg_panel_get_document (self);
  const MgRegion *selection = mg_document_get_selection (document);
  MgRegion region = { hit->start, hit->end, hit->first_row, hit->n_rows };
  gboolean handled = FALSE;

  g_signal_emit (self, signals[PICKED], 0, hit, activated, &handled);
  if (handled)
    return;

  if (hit->kind == MG_HIT_LEVEL)
    mg_document_set_level (document, hit->level);
  else if (hit->kind == MG_HIT_LEGEND && hit->value != MG_NONE)
    mg_colors_toggle (document, mg_document_get_source (document)->trace->values[hit->value].name);
  else if (hit->kind == MG_HIT_LEGEND && self->role == MG_CHART_ROLE_MAIN)
    gtk_widget_activate_action (GTK_WIDGET (self), "stage.list-values", NULL);
  else if (self->role == MG_CHART_ROLE_MAIN)
    {
      if (region.start == region.end && region.n_rows > 0)
        {
          region.start = mg_document_get_zoom (document).start;
          region.end = mg_document_get_zoom (document).end;
        }
      if (!activated || selection->start == selection->end)
        mg_document_select (document, &region);
      if (activated)
        mg_navigation_zoom_to_selection (document);
    }
}

static void
mg_chart_view_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  MgChartView *self = MG_CHART_VIEW (object);

  if (id == PROP_LEGEND)
    self->legend = g_value_get_boolean (value);
  else
    {
      const char *name = g_value_get_string (value);

      self->view = name != NULL ? mg_view_find (name) : NULL;
      self->role = MG_CHART_ROLE_MAIN;
      if (g_strcmp0 (name, "overview") == 0)
        self->role = MG_CHART_ROLE_OVERVIEW;
      else if (g_strcmp0 (name, "curves") == 0)
        self->role = MG_CHART_ROLE_CURVES;
    }
  mg_chart_view_invalidate (self);
}

static void
mg_chart_view_dispose (GObject *object)
{
  MgChartView *self = MG_CHART_VIEW (object);

  g_clear_handle_id (&self->draw_source, g_source_remove);
  mg_worker_cancel (self->worker);
  G_OBJECT_CLASS (mg_chart_view_parent_class)->dispose (object);
}

static void
mg_chart_view_finalize (GObject *object)
{
  MgChartView *self = MG_CHART_VIEW (object);

  mg_worker_release (self->worker);
  g_clear_pointer (&self->drawn_request, mg_request_free);
  mg_discard_pointer (&self->drawn_analysis, mg_analysis_unref);
  mg_discard_pointer (&self->chart, mg_chart_unref);
  g_clear_object (&self->texture);
  g_free (self->failure);
  G_OBJECT_CLASS (mg_chart_view_parent_class)->finalize (object);
}

static void
mg_chart_view_class_init (MgChartViewClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  GType type = G_TYPE_FROM_CLASS (klass);

  object_class->set_property = mg_chart_view_set_property;
  object_class->dispose = mg_chart_view_dispose;
  object_class->finalize = mg_chart_view_finalize;
  widget_class->snapshot = mg_chart_view_snapshot;
  widget_class->query_tooltip = mg_chart_view_query_tooltip;
  MG_PANEL_CLASS (klass)->update = mg_chart_view_update;
  MG_PANEL_CLASS (klass)->forget = mg_chart_view_forget;

  g_object_class_install_property (
      object_class, PROP_VIEW, g_param_spec_string ("view", NULL, NULL, NULL, G_PARAM_WRITABLE));
  g_object_class_install_property (
      object_class, PROP_LEGEND,
      g_param_spec_boolean ("legend", NULL, NULL, FALSE, G_PARAM_WRITABLE));

  signals[PREPARE] = g_signal_new ("prepare", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                   G_TYPE_NONE, 1, G_TYPE_POINTER);
  signals[DRAWN] =
      g_signal_new ("drawn", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  signals[PICKED] =
      g_signal_new ("picked", type, G_SIGNAL_RUN_LAST, 0, g_signal_accumulator_true_handled, NULL,
                    NULL, G_TYPE_BOOLEAN, 2, G_TYPE_POINTER, G_TYPE_BOOLEAN);
  signals[DRAW_OVERLAY] = g_signal_new ("draw-overlay", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                        NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);

  gtk_widget_class_set_css_name (widget_class, "chart");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void
mg_chart_view_init (MgChartView *self)
{
  GtkWidget *widget = GTK_WIDGET (self);

  self->worker = mg_worker_new (self);
  gtk_widget_set_focusable (widget, TRUE);
  gtk_widget_set_has_tooltip (widget, TRUE);
  gtk_widget_set_overflow (widget, GTK_OVERFLOW_HIDDEN);
  g_signal_connect_object (adw_style_manager_get_default (), "notify",
                           G_CALLBACK (gtk_widget_queue_draw), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (gtk_settings_get_default (), "notify",
                           G_CALLBACK (gtk_widget_queue_draw), self, G_CONNECT_SWAPPED);
  mg_chart_view_add_pointer_input (self);
  mg_chart_view_add_key_input (self);
}
