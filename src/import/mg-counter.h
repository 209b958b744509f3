/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "trace/mg-builder.h"

/* A hardware counter tells what happened since it was last read. Held as a variable, that figure
 * would lie over the wrong stretch of time and depend on how often it is read; its rate does not.
 */

/* The variable type for the rate of the counter called @name. */
guint32 mg_counter_add_type (MgBuilder *builder, const char *name);

/* Fills @lane from @increments, which are in order of time. The first only marks the start. */
void mg_counter_add_rates (MgLaneBuilder *lane, const MgSample *increments, gsize n,
                           double ticks_per_second);
