/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

/* For panels that are mostly text, and are filled anew when their subject changes. */

/* A wrapping label of plain text; @class may be NULL. */
GtkWidget *mg_prose_new (const char *text, const char *class);
void mg_prose_append (GtkBox *box, const char *class, const char *format, ...) G_GNUC_PRINTF (3, 4);
/* A box that was hidden must be shown before it is cleared and filled. */
void mg_prose_clear (GtkBox *box);

/* Adds a table, whose first column is for names and the others for numbers. Lists end in NULL. */
GtkGrid *mg_prose_append_table (GtkBox *box, const char *const *headings);
void mg_prose_append_row (GtkGrid *table, const char *const *cells);
