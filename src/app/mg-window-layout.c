/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Which panels the window shows: by choice, by its width, and in presentation mode. */

#include "app/mg-look.h"
#include "app/mg-settings.h"
#include "app/mg-window-private.h"

#define WIDE_PX 1120
#define MEDIUM_PX 720
/* What the header needs for its buttons and the trace's name. */
#define HEADER_PX 600

void
mg_window_arrange (MgWindow *self)
{
  g_autoptr (GtkSelectionModel) pages = gtk_stack_get_pages (mg_stage_get_pages (self->stage));
  gboolean has_document = mg_window_get_document (self) != NULL;
  gboolean has_pages =
      has_document && !self->presenting && g_list_model_get_n_items (G_LIST_MODEL (pages)) > 1;
  gboolean sidebar = gtk_toggle_button_get_active (self->sidebar_button) && !self->presenting;
  gboolean inspector = gtk_toggle_button_get_active (self->inspector_button) && !self->presenting;
  gboolean narrow = self->room == MG_ROOM_NARROW;
  gboolean stage = !narrow || (!sidebar && !inspector);

  gtk_widget_set_visible (self->sidebar, sidebar);
  gtk_widget_set_visible (GTK_WIDGET (self->inspector), inspector);
  gtk_widget_set_visible (GTK_WIDGET (self->stage), stage);
  gtk_widget_set_visible (GTK_WIDGET (self->inner_paned), stage || inspector);

  gtk_widget_set_visible (self->header, !self->presenting);
  gtk_widget_set_visible (self->leave_button, self->presenting);
  gtk_widget_set_visible (self->open_button, !narrow || !has_document);
  gtk_widget_set_visible (self->history_buttons, has_document && !narrow);
  gtk_widget_set_visible (GTK_WIDGET (self->sidebar_button), has_document);
  gtk_widget_set_visible (GTK_WIDGET (self->inspector_button), has_document);
  gtk_widget_set_visible (GTK_WIDGET (self->top_switcher), has_pages && self->switcher_fits);
  gtk_widget_set_visible (GTK_WIDGET (self->bottom_switcher),
                          has_pages && !self->switcher_fits && stage);
}

static void
set_panels (MgWindow *self, gboolean sidebar, gboolean inspector)
{
  self->arranging = TRUE;
  gtk_toggle_button_set_active (self->sidebar_button, sidebar);
  gtk_toggle_button_set_active (self->inspector_button, inspector);
  self->arranging = FALSE;
  mg_window_arrange (self);
}

/* Only a choice that was made with room for both panels is a lasting one. */
static void
on_panel_toggled (MgWindow *self, GtkToggleButton *button)
{
  gboolean is_sidebar = button == self->sidebar_button;
  gboolean active = gtk_toggle_button_get_active (button);

  if (self->arranging)
    return;

  if (self->room == MG_ROOM_WIDE)
    g_settings_set_boolean (mg_settings_get (), is_sidebar ? "show-sidebar" : "show-inspector",
                            active);
  else if (active)
    set_panels (self, is_sidebar, !is_sidebar);
  mg_window_arrange (self);
}

static void
enter_room (MgWindow *self, MgRoom room)
{
  gboolean sidebar = g_settings_get_boolean (mg_settings_get (), "show-sidebar");
  gboolean inspector = g_settings_get_boolean (mg_settings_get (), "show-inspector");

  self->room = room;
  if (room == MG_ROOM_MEDIUM)
    inspector = inspector && !sidebar;
  set_panels (self, sidebar && room != MG_ROOM_NARROW, inspector && room != MG_ROOM_NARROW);
}

static MgRoom
get_room (int width)
{
  return width >= WIDE_PX ? MG_ROOM_WIDE : width >= MEDIUM_PX ? MG_ROOM_MEDIUM : MG_ROOM_NARROW;
}

/* By its buttons, since a hidden widget measures nothing. They are all as wide as the widest. */
static int
measure_switcher (MgWindow *self)
{
  int widest = 0;
  int n_buttons = 0;

  for (GtkWidget *button = gtk_widget_get_first_child (GTK_WIDGET (self->top_switcher));
       button != NULL; button = gtk_widget_get_next_sibling (button))
    {
      int width;

      gtk_widget_measure (button, GTK_ORIENTATION_HORIZONTAL, -1, NULL, &width, NULL, NULL);
      widest = MAX (widest, width);
      n_buttons++;
    }
  return widest * n_buttons;
}

static void
on_resized (MgWindow *self, GtkWidget *bin)
{
  MgRoom room = get_room (gtk_widget_get_width (bin));

  self->switcher_fits = gtk_widget_get_width (bin) >= HEADER_PX + measure_switcher (self);
  if (room != self->room)
    enter_room (self, room);
  else
    mg_window_arrange (self);
}

void
mg_window_restore_layout (MgWindow *self)
{
  GSettings *settings = mg_settings_get ();
  int width;
  int height;

  g_settings_get (settings, "window-size", "(ii)", &width, &height);
  gtk_window_set_default_size (GTK_WINDOW (self), width, height);
  if (g_settings_get_boolean (settings, "window-maximized"))
    gtk_window_maximize (GTK_WINDOW (self));
  self->switcher_fits = width >= WIDE_PX;
  enter_room (self, get_room (width));
}

void
mg_window_save_layout (MgWindow *self)
{
  GSettings *settings = mg_settings_get ();
  int width;
  int height;

  if (self->presenting)
    return;
  gtk_window_get_default_size (GTK_WINDOW (self), &width, &height);
  g_settings_set (settings, "window-size", "(ii)", width, height);
  g_settings_set_boolean (settings, "window-maximized",
                          gtk_window_is_maximized (GTK_WINDOW (self)));
}

void
mg_window_set_presenting (MgWindow *self, gboolean presenting)
{
  if (presenting == self->presenting)
    return;

  self->presenting = presenting;
  if (presenting)
    gtk_widget_add_css_class (GTK_WIDGET (self), MG_PRESENTING_CLASS);
  else
    gtk_widget_remove_css_class (GTK_WIDGET (self), MG_PRESENTING_CLASS);
  g_object_set (self, "fullscreened", presenting, NULL);
  mg_window_arrange (self);
  mg_window_update_chart_actions (self);
  mg_window_focus_chart (self);
}

static void
activate_present (GtkWidget *widget, const char *action, GVariant *parameter)
{
  MgWindow *self = MG_WINDOW (widget);

  mg_window_set_presenting (self, !self->presenting);
}

static void
activate_toggle_panel (GtkWidget *widget, const char *action, GVariant *parameter)
{
  MgWindow *self = MG_WINDOW (widget);
  GtkToggleButton *button =
      g_str_equal (action, "win.toggle-sidebar") ? self->sidebar_button : self->inspector_button;

  gtk_toggle_button_set_active (button, !gtk_toggle_button_get_active (button));
}

void
mg_window_class_add_layout (GtkWidgetClass *klass)
{
  gtk_widget_class_bind_template_callback (klass, on_resized);
  gtk_widget_class_bind_template_callback (klass, on_panel_toggled);
  mg_window_class_add_action (klass, "win.present", "F11", activate_present);
  mg_window_class_add_action (klass, "win.toggle-sidebar", "F9", activate_toggle_panel);
  mg_window_class_add_action (klass, "win.toggle-inspector", "<Control>F9", activate_toggle_panel);
}
