/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

/* A column of widgets for a page of Markdown, with tables. Pictures are resources under @folder.
 * @on_link is connected, swapped, to the "activate-link" of each label. */
GtkWidget *mg_markdown_render (const char *text, const char *folder, GCallback on_link,
                               gpointer data);
