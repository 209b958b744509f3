/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Giving a large model back to the system takes longer than a frame, and any reference may be the
 * last. So the main loop drops its references to traces, analyses and charts in a thread. */
void mg_discard (gpointer data, GDestroyNotify unref);

/* Like g_clear_pointer(). */
#define mg_discard_pointer(location, unref)                                                        \
  mg_discard (g_steal_pointer (location), (GDestroyNotify) (unref))

/* Waits for all that has been discarded. */
void mg_discard_flush (void);
