/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/mg-inspector.h"
#include "app/mg-stage.h"
#include "app/mg-window.h"

typedef enum
{
  MG_ROOM_WIDE,
  MG_ROOM_MEDIUM, /* the picture and one side panel */
  MG_ROOM_NARROW, /* the picture or one side panel */
} MgRoom;

struct _MgWindow
{
  AdwApplicationWindow parent_instance;

  MgPanel *root_panel;
  GtkWidget *header;
  GtkWidget *open_button;
  GtkWidget *history_buttons;
  GtkToggleButton *sidebar_button;
  GtkToggleButton *inspector_button;
  GtkStackSwitcher *top_switcher;
  GtkStackSwitcher *bottom_switcher;
  GtkWidget *leave_button;
  GtkStack *screens;
  GtkWidget *sidebar;
  GtkPaned *inner_paned;
  MgStage *stage;
  MgInspector *inspector;
  GMenu *recent_menu;

  GPtrArray *documents;
  MgWorker *saver;
  MgRoom room;
  gboolean switcher_fits; /* in the header */
  gboolean presenting;
  gboolean arranging;
  gboolean awaits_picture; /* the next one gets the keyboard */
};

/* Each of these files adds its actions and keys to the class, and enables what can be done now. */
void mg_window_class_add_file_actions (GtkWidgetClass *klass);
void mg_window_update_file_actions (MgWindow *self);
void mg_window_init_files (MgWindow *self);

void mg_window_class_add_chart_actions (GtkWidgetClass *klass);
void mg_window_update_chart_actions (MgWindow *self);

void mg_window_class_add_layout (GtkWidgetClass *klass);
void mg_window_restore_layout (MgWindow *self);
void mg_window_save_layout (MgWindow *self);
void mg_window_arrange (MgWindow *self);
void mg_window_set_presenting (MgWindow *self, gboolean presenting);

void mg_window_focus_chart (MgWindow *self);
