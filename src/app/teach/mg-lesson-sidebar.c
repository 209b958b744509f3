/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/teach/mg-lesson-sidebar.h"

#include "app/mg-sidebar.h"
#include "app/teach/mg-lesson-panel.h"
#include "app/teach/mg-lessons.h"

struct _MgLessonSidebar
{
  MgPanel parent_instance;

  GtkWidget *tabs;
  GtkStack *pages;
  GtkWidget *lesson;
};

G_DEFINE_FINAL_TYPE (MgLessonSidebar, mg_lesson_sidebar, MG_TYPE_PANEL)

static void
mg_lesson_sidebar_update (MgPanel *panel, MgDocument *document, MgChange changes)
{
  MgLessonSidebar *self = MG_LESSON_SIDEBAR (panel);
  gboolean has_lesson = mg_lessons_get_attempt (document) != NULL;

  if (has_lesson == gtk_widget_get_visible (self->lesson) && !(changes & MG_CHANGE_SOURCE))
    return;
  gtk_widget_set_visible (self->tabs, has_lesson);
  gtk_widget_set_visible (self->lesson, has_lesson);
  gtk_stack_set_visible_child_name (self->pages, has_lesson ? "lesson" : "controls");
}

static void
mg_lesson_sidebar_class_init (MgLessonSidebarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  MG_PANEL_CLASS (klass)->update = mg_lesson_sidebar_update;
  g_type_ensure (MG_TYPE_LESSON_PANEL);
  g_type_ensure (MG_TYPE_SIDEBAR);
  gtk_widget_class_set_template_from_resource (widget_class, "/margay/teach/mg-lesson-sidebar.ui");
  gtk_widget_class_bind_template_child (widget_class, MgLessonSidebar, tabs);
  gtk_widget_class_bind_template_child (widget_class, MgLessonSidebar, pages);
  gtk_widget_class_bind_template_child (widget_class, MgLessonSidebar, lesson);
}

static void
mg_lesson_sidebar_init (MgLessonSidebar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
