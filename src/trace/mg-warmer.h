/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Lets idle threads take the page faults of memory that a busy one is about to fill. Any thread may
 * use it. */
typedef struct _MgWarmer MgWarmer;

MgWarmer *mg_warmer_new (void);
void mg_warmer_free (MgWarmer *self);

/* The bytes of @block from @start to @end are going to be filled. */
void mg_warmer_add (MgWarmer *self, gpointer block, gsize start, gsize end);
/* Before @block moves or is freed. */
void mg_warmer_remove (MgWarmer *self, gpointer block);

/* Growing the heap has to wait for warming, so that pauses when blocks come in a wave. This ends
 * the pause. */
void mg_warmer_resume (MgWarmer *self);

/* Brings in a few pages. FALSE when there are none for now. */
gboolean mg_warmer_run (MgWarmer *self);
