/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* The bytes that this process may use: the machine's memory, or less where a control group (as in
 * batch jobs and containers) or a resource limit says so. */
guint64 mg_memory_get_limit (void);

/* Says that a block will be touched throughout, so that a large one is best kept in huge pages.
 * Returns @data. */
gpointer mg_memory_expect_use (gpointer data, gsize size);

/* Zeros for a table that is read before it is written, which from calloc() costs two faults a page.
 * Free it with g_free(). */
gpointer mg_memory_new_table (gsize n, gsize size);
