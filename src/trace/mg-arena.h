/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Memory in huge pages, which cost a tenth as much to touch as small ones and are kinder to the
 * processor's address cache. Blocks are packed one after another, and all of a block is resident,
 * used or not. A page goes back to the system once all that is in it has been released. */
typedef struct _MgArena MgArena;

#define MG_ARENA_MAX_BLOCK_SIZE (8 << 20)

MgArena *mg_arena_new (void);
void mg_arena_free (MgArena *self);

/* Rounds @size up. NULL when the system has no more. */
gpointer mg_arena_take (MgArena *self, gsize *size);

/* For a block, or any stretch of one. */
void mg_arena_release (MgArena *self, gpointer data, gsize size);
