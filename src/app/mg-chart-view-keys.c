/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The keyboard on a chart, and its context menu. */

#include "config.h"

#include "app/mg-chart-view-private.h"
#include "app/mg-navigation.h"

#include <glib/gi18n.h>

#define PAN_PER_KEY 0.2

static void
append_value_item (GMenu *menu, const char *label, const char *action, const char *name)
{
  g_autoptr (GMenuItem) item = g_menu_item_new (label, NULL);

  g_menu_item_set_action_and_target (item, action, "s", name);
  g_menu_append_item (menu, item);
}

static GMenuModel *
create_menu (MgChartView *self, const MgHit *hit)
{
  const MgTrace *trace = mg_chart_get_spec (self->chart)->analysis->trace;
  GMenu *menu = g_menu_new ();
  g_autoptr (GMenu) selection = g_menu_new ();
  g_autoptr (GMenu) value = g_menu_new ();
  const char *name =
      hit->kind != MG_HIT_NONE && hit->value != MG_NONE ? trace->values[hit->value].name : NULL;

  if (hit->kind != MG_HIT_LEGEND)
    {
      g_menu_append (selection, _ ("_Zoom to Selection"), "win.zoom-selection");
      if (!(mg_chart_get_spec (self->chart)->view->flags & MG_VIEW_READS_TRACE))
        g_menu_append (selection, _ ("Show in _Timeline"), "win.show-timeline");
      g_menu_append (selection, _ ("Show _Whole Trace"), "win.zoom-reset");
      g_menu_append (selection, _ ("_Keep Only These Producers"), "win.keep-producers");
      g_menu_append_section (menu, NULL, G_MENU_MODEL (selection));
    }
  if (name != NULL)
    {
      if (hit->kind != MG_HIT_LEGEND)
        append_value_item (value, _ ("_Hide Value"), "win.toggle-value", name);
      append_value_item (value, _ ("Show _Only This Value"), "win.isolate-value", name);
      append_value_item (value, _ ("Change _Color…"), "win.recolor-value", name);
    }
  g_menu_append (value, _ ("Show _All Values"), "win.show-all-values");
  g_menu_append_section (menu, NULL, G_MENU_MODEL (value));
  return G_MENU_MODEL (menu);
}

void
mg_chart_view_show_menu (MgChartView *self, const MgHit *hit, double x, double y)
{
  g_autoptr (GMenuModel) model = create_menu (self, hit);

  g_clear_pointer (&self->menu, gtk_widget_unparent);
  self->menu = gtk_popover_menu_new_from_model (model);
  gtk_widget_set_parent (self->menu, GTK_WIDGET (self));
  gtk_widget_set_halign (self->menu, GTK_ALIGN_START);
  gtk_popover_set_has_arrow (GTK_POPOVER (self->menu), FALSE);
  gtk_popover_set_pointing_to (GTK_POPOVER (self->menu), &(GdkRectangle){ x, y, 1, 1 });
  gtk_popover_popup (GTK_POPOVER (self->menu));
}

static gboolean
find_move (guint keyval, MgMove *move)
{
  static const guint keys[] = {
    [MG_MOVE_FIRST] = GDK_KEY_Home,  [MG_MOVE_LAST] = GDK_KEY_End, [MG_MOVE_LEFT] = GDK_KEY_Left,
    [MG_MOVE_RIGHT] = GDK_KEY_Right, [MG_MOVE_UP] = GDK_KEY_Up,    [MG_MOVE_DOWN] = GDK_KEY_Down,
  };

  for (*move = 0; *move < G_N_ELEMENTS (keys); (*move)++)
    if (keys[*move] == keyval)
      return TRUE;
  return FALSE;
}

static void
include_in_selection (MgDocument *document, const MgHit *hit)
{
  MgRegion old = *mg_document_get_selection (document);
  MgRegion region = { hit->start, hit->end, hit->first_row, hit->n_rows };

  if (hit->kind == MG_HIT_NONE || hit->start == hit->end)
    return;

  if (old.start < old.end)
    {
      guint end_row = MAX (old.first_row + old.n_rows, hit->first_row + hit->n_rows);

      region.start = MIN (old.start, hit->start);
      region.end = MAX (old.end, hit->end);
      region.first_row = MIN (old.first_row, hit->first_row);
      region.n_rows = old.n_rows == 0 ? 0 : end_row - region.first_row;
    }
  mg_document_select (document, &region);
}

static void
move_focus (MgChartView *self, MgMove move, gboolean extend)
{
  MgHit hit = self->focus;

  if (!mg_chart_move (self->chart, move, &hit))
    {
      gtk_widget_error_bell (GTK_WIDGET (self));
      return;
    }
  if (extend)
    {
      include_in_selection (mg_panel_get_document (self), &self->focus);
      include_in_selection (mg_panel_get_document (self), &hit);
    }
  mg_chart_view_set_focus (self, &hit);
}

static void
on_move_key (MgChartView *self, MgMove move, GdkModifierType state)
{
  MgDocument *document = mg_panel_get_document (self);
  MgRegion zoom = mg_document_get_zoom (document);
  int dx = (move == MG_MOVE_RIGHT) - (move == MG_MOVE_LEFT);
  int dy = (move == MG_MOVE_DOWN) - (move == MG_MOVE_UP);
  int ends = (move == MG_MOVE_LAST) - (move == MG_MOVE_FIRST);

  if (self->role == MG_CHART_ROLE_CURVES)
    mg_navigation_step_level (document, dx - dy + ends * (G_MAXINT / 2));
  else if (state == (GDK_CONTROL_MASK | GDK_SHIFT_MASK) && dy != 0)
    mg_navigation_scale_rows (document, dy > 0 ? 2 : 0.5, 0.5, FALSE);
  else if (self->role == MG_CHART_ROLE_OVERVIEW || state & GDK_CONTROL_MASK)
    mg_navigation_pan (document, &zoom, dx * PAN_PER_KEY, dy * PAN_PER_KEY,
                       mg_chart_view_zoom_continues (self));
  else
    move_focus (self, move, state & GDK_SHIFT_MASK);
}

static gboolean
on_key_pressed (MgChartView *self, guint keyval, guint keycode, GdkModifierType state)
{
  MgHit focus = self->focus;
  MgMove move;

  state &= gtk_accelerator_get_default_mod_mask ();
  if (!mg_chart_view_is_live (self) || state & GDK_ALT_MASK ||
      !gtk_widget_is_focus (GTK_WIDGET (self)))
    return GDK_EVENT_PROPAGATE;

  if (find_move (keyval, &move))
    on_move_key (self, move, state);
  else if (self->role != MG_CHART_ROLE_MAIN)
    return GDK_EVENT_PROPAGATE;
  else if (keyval == GDK_KEY_space || keyval == GDK_KEY_Return || keyval == GDK_KEY_KP_Enter)
    mg_chart_view_pick (self, &focus, keyval != GDK_KEY_space);
  else if (keyval == GDK_KEY_Menu || (keyval == GDK_KEY_F10 && state == GDK_SHIFT_MASK))
    mg_chart_view_show_menu (self, &focus, focus.area.x + focus.area.width / 2,
                             focus.area.y + focus.area.height / 2);
  else
    {
      if (keyval == GDK_KEY_Escape)
        mg_chart_view_set_focus (self, NULL);
      return GDK_EVENT_PROPAGATE;
    }
  return GDK_EVENT_STOP;
}

void
mg_chart_view_add_key_input (MgChartView *self)
{
  GtkEventController *keys = gtk_event_controller_key_new ();

  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key_pressed), self);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
  g_signal_connect (self, "notify::has-focus", G_CALLBACK (gtk_widget_queue_draw), NULL);
}
