/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Cells of text, gathered row by row and then laid out in columns. */
typedef struct _MgTextTable MgTextTable;

MgTextTable *mg_text_table_new (guint n_columns);
void mg_text_table_free (MgTextTable *self);

/* A column is aligned to the right once any of its cells asks for that. */
void mg_text_table_add (MgTextTable *self, const char *text, gsize length, gboolean to_right);
gsize mg_text_table_get_n_rows (const MgTextTable *self);

/* Appends the next row to @text, with its newline; FALSE when none is left. */
gboolean mg_text_table_append_row (MgTextTable *self, GString *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MgTextTable, mg_text_table_free)
