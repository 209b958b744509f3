/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Memory for blocks that will be filled. They are packed one after another, so that a large trace
 * gets huge pages however short its columns. A page goes back to the system once all that is in it
 * has been released. Calls need a lock around them. */
typedef struct _MgArena MgArena;

#define MG_ARENA_MAX_BLOCK_SIZE (4 << 20)

MgArena *mg_arena_new (void);
void mg_arena_free (MgArena *self);

/* Rounds @size up. NULL when the system has no more. */
gpointer mg_arena_take (MgArena *self, gsize *size);

/* For a block, or any stretch of one. */
void mg_arena_release (MgArena *self, gpointer data, gsize size);
