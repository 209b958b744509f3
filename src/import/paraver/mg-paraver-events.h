/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "import/paraver/mg-paraver-labels.h"

/* Paraver has one kind of event, a type and a number. This tells calls, counters, amounts and marks
 * apart, and makes states, variables and events of them. */
typedef struct _MgParaverEvents MgParaverEvents;

MgParaverEvents *mg_paraver_events_new (MgBuilder *builder, MgParaverLabels *labels);
void mg_paraver_events_free (MgParaverEvents *self);

/* @pairs holds @n_pairs types and values, and @negative a flag for each of those numbers. */
void mg_paraver_events_add (MgParaverEvents *self, guint32 container, MgTime time,
                            const guint64 *pairs, const guint8 *negative, gsize n_pairs,
                            guint64 line);
void mg_paraver_events_finish (MgParaverEvents *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MgParaverEvents, mg_paraver_events_free)
