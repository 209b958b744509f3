/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

/* A list model of bare positions, for lists whose data stays in plain arrays. New data is bound to
 * the widgets that exist, so a long list changes without making an object or a widget. */
#define MG_TYPE_ROWS (mg_rows_get_type ())
G_DECLARE_FINAL_TYPE (MgRows, mg_rows, MG, ROWS, GObject)

typedef GtkWidget *(*MgRowCreateFunc) (gpointer data);
typedef void (*MgRowBindFunc) (GtkWidget *widget, guint position, gpointer data);

MgRows *mg_rows_new (void);
/* For a list view or for a column; @data outlives the view. */
GtkListItemFactory *mg_rows_create_factory (MgRows *self, MgRowCreateFunc create,
                                            MgRowBindFunc bind, gpointer data);
/* Call it whenever the data has changed. */
void mg_rows_update (MgRows *self, guint n_rows);

/* Makes Tab leave @view, a list or a table, instead of going through its rows. */
void mg_rows_make_one_tab_stop (GtkWidget *view);

/* The position that @widget, or the row's widget around it, is bound to. */
guint mg_rows_get_position (GtkWidget *widget);
