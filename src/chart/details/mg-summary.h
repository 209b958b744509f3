/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "chart/details/mg-shader.h"

/* The long lanes of a trace, shaded ahead at several widths, so that a row with thousands of states
 * a pixel costs no more than one with a few. Totals stay true, and no time moves by as much as a
 * pixel. A lane is shaded when it is first needed, and then takes at most 4 bytes a state. Threads
 * and successive charts may share it. */
typedef struct _MgSummary MgSummary;

/* @pixels has a colour for each value. Gives @previous, which may be NULL, if that has the same. */
MgSummary *mg_summary_new (MgTrace *trace, const guint32 *pixels, MgSummary *previous);
void mg_summary_unref (MgSummary *self);

/* Whether it is fine enough for pixels of @ticks each. */
gboolean mg_summary_serves (const MgLane *lane, double ticks);
/* As mg_shader_add_lane(), where it serves. */
void mg_summary_add_lane (MgSummary *self, MgShader *shader, const MgLane *lane, double ticks);
