/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "analysis/lesson/mg-attempt.h"
#include "app/mg-window.h"

/* A lesson goes with the document that it opened, until it is left. */

/* Opens the lesson's trace at its first step. When the file is wrong, says why and returns NULL. */
MgDocument *mg_lessons_open (MgWindow *window, const char *path);
/* NULL when there is no lesson. */
MgAttempt *mg_lessons_get_attempt (MgDocument *document);
/* Sets the view of a step. */
void mg_lessons_go (MgDocument *document, guint index);
/* Call it when the attempt has changed. */
void mg_lessons_notify (MgDocument *document);
void mg_lessons_leave (MgDocument *document);

/* A button for the bundled lesson on a sample, which is given by its file's name and its title. */
GtkWidget *mg_lessons_create_button (const char *sample, const char *title);
