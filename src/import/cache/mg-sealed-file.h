/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

/* A file that ends in a checksum of all its bytes, and appears whole or not at all. */
typedef struct _MgSealedFile MgSealedFile;

/* Starts a file beside @path. Failures, and cancellation, show only when it is finished. */
MgSealedFile *mg_sealed_file_new (const char *path, GCancellable *cancellable);
void mg_sealed_file_write (MgSealedFile *self, const void *bytes, gsize size);
/* Frees @self, and moves the file to its path or else removes it. */
gboolean mg_sealed_file_finish (MgSealedFile *self);

/* Maps the contents, unchecked, so that a look at their start costs little. NULL on failure. */
GBytes *mg_sealed_file_map (const char *path, guint64 *checksum);
gboolean mg_sealed_file_check (GBytes *contents, guint64 checksum);
