/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "trace/mg-trace.h"

/* The tree of a trace's producers as the rows of a list, with what is ticked, unfolded and searched
 * for. Every change is one pass over flat arrays. */
typedef struct _MgOutline MgOutline;

typedef struct
{
  guint32 container;
  guint32 indent;
  guint32 n_producers; /* itself and those below */
  guint32 n_chosen;
  gboolean has_children;
  gboolean expanded;
} MgOutlineRow;

/* It has no rows until it is given producers. */
MgOutline *mg_outline_new (MgTrace *trace);
void mg_outline_free (MgOutline *self);

/* @producers are the containers to offer; @chosen has a flag for each container of the trace. */
void mg_outline_set_producers (MgOutline *self, const guint32 *producers, guint n_producers,
                               const guint8 *chosen);
/* Lists only the names that hold @query, or match it if it is a glob, with the way to them. */
void mg_outline_search (MgOutline *self, const char *query);
void mg_outline_expand (MgOutline *self, guint position, gboolean expanded);

const MgTrace *mg_outline_get_trace (const MgOutline *self);
guint mg_outline_get_n_rows (const MgOutline *self);
MgOutlineRow mg_outline_get_row (const MgOutline *self, guint position);
/* The counts of the whole trace. */
MgOutlineRow mg_outline_get_root (const MgOutline *self);

/* Each takes whole subtrees: of the rows at @positions, or of all that the search found. */
void mg_outline_choose_rows (MgOutline *self, const guint *positions, guint n_positions,
                             gboolean chosen);
void mg_outline_choose_found (MgOutline *self, gboolean chosen);
void mg_outline_choose_all (MgOutline *self, gboolean chosen);
const guint8 *mg_outline_get_chosen (const MgOutline *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MgOutline, mg_outline_free)
