/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/mg-document.h"

#include <adwaita.h>

/* Holds any number of open traces, and shows one of them or the start page. Its "document" is the
 * one that it shows. */
#define MG_TYPE_WINDOW (mg_window_get_type ())
G_DECLARE_FINAL_TYPE (MgWindow, mg_window, MG, WINDOW, AdwApplicationWindow)

MgWindow *mg_window_new (GtkApplication *application);

/* Opens a new document, with the user's settings, and shows it. */
MgDocument *mg_window_open (MgWindow *self, const MgRequest *request);
/* A trace, a folder, a saved analysis, a saved model or a lesson. A trace that is open already is
 * shown. NULL for a lesson that is refused. */
MgDocument *mg_window_open_path (MgWindow *self, const char *path);

GPtrArray *mg_window_get_documents (MgWindow *self);
/* NULL on the start page. */
MgDocument *mg_window_get_document (MgWindow *self);
/* Adds @document if the window does not hold it; NULL shows the start page. */
void mg_window_show_document (MgWindow *self, MgDocument *document);
void mg_window_close_document (MgWindow *self, MgDocument *document);

/* The pages of the side panel at the right; and a way to bring one of them into sight. */
GtkStack *mg_window_get_side_pages (MgWindow *self);
void mg_window_show_side_page (MgWindow *self, const char *name);

void mg_window_show_sidebar (MgWindow *self);

/* The chart of the page in sight, or NULL. */
MgChart *mg_window_get_chart (MgWindow *self);

/* Binds @accelerator, such as "<Control>s", to an action without a parameter. */
void mg_window_class_add_action (GtkWidgetClass *klass, const char *name, const char *accelerator,
                                 GtkWidgetActionActivateFunc activate);
