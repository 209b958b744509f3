/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

#define MG_CACHE_DEFAULT_CAPACITY (G_GUINT64_CONSTANT (10) << 30)

/* Where cached traces are kept. It may not exist yet. */
char *mg_cache_folder_dup_path (void);

/* These go to the disk: keep them off the main thread. Files in use stay valid when removed. */
guint64 mg_cache_folder_measure (void);
void mg_cache_folder_clear (void);

/* Removes the files that were used longest ago until @size more bytes fit in @capacity. FALSE if
 * they cannot, or would take over half of what is free on the disk. */
gboolean mg_cache_folder_make_room (guint64 size, guint64 capacity);
