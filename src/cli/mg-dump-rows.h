/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cli/mg-dump.h"

/* Writes records as the rows of a dump. Any number of threads may share one. */
typedef struct _MgRowStyle MgRowStyle;

MgRowStyle *mg_row_style_new (const MgDump *dump);
void mg_row_style_free (MgRowStyle *self);

/* The root's row has to be the first of a dump. */
void mg_rows_append_container (GString *rows, const MgRowStyle *style, guint32 container);
/* @has_pieces is what mg_lane_has_pieces() says. */
void mg_rows_append_state (GString *rows, const MgRowStyle *style, const MgLane *lane,
                           guint32 depth, gsize index, gboolean has_pieces);
void mg_rows_append_event (GString *rows, const MgRowStyle *style, const MgLane *lane, gsize index);
void mg_rows_append_sample (GString *rows, const MgRowStyle *style, const MgLane *lane,
                            gsize index);
void mg_rows_append_link (GString *rows, const MgRowStyle *style, const MgLink *link);
void mg_rows_append_end (GString *rows, const MgRowStyle *style);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MgRowStyle, mg_row_style_free)
