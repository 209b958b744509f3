/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Where a result goes. The first failure is kept for mg_output_finish(). */
typedef struct _MgOutput MgOutput;

MgOutput *mg_output_new_for_stdout (void);
/* A file appears, whole, when mg_output_finish() succeeds, and otherwise is left as it was. A pipe
 * or a device is simply written to. */
MgOutput *mg_output_new_for_path (const char *path, GError **error);
void mg_output_free (MgOutput *self);

/* Returns FALSE once anything has failed, so that long jobs can stop. */
gboolean mg_output_write (MgOutput *self, const void *data, gsize size);
gboolean mg_output_finish (MgOutput *self, GError **error);

/* All of those, for contents that are ready. */
gboolean mg_output_save (const char *path, const void *data, gsize size, GError **error);

/* Fails when writing to @path would replace one of the files at @inputs. */
gboolean mg_output_check_apart (const char *path, const char *const *inputs, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MgOutput, mg_output_free)
