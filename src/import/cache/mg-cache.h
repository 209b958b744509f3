/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "import/mg-reading.h"

/* Traces whose columns are smaller read quickly enough, and are not cached. */
#define MG_CACHE_DEFAULT_THRESHOLD (16 << 20)

void mg_cache_set_limits (guint64 threshold, guint64 capacity);

/* The trace that @reading asks for, if it is cached, sound, and none of its files has changed. */
MgTrace *mg_cache_load (const MgReading *reading);

/* Starts to write @trace in the background, if it is worth it. Failures go unreported. */
void mg_cache_save (const MgReading *reading, MgTrace *trace);

/* Call one before the program exits: they return once nothing is being written. */
void mg_cache_wait (void);
void mg_cache_abandon (void);
