/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

/* The link between a blocking call and whoever waits for it: the call reports how far it is and
 * learns that it is cancelled. Any thread may use it, and the calls for workers accept NULL. */
typedef struct _MgProgress MgProgress;

typedef struct
{
  const char *name;
  double seconds;
} MgStageTime;

MgProgress *mg_progress_new (GCancellable *cancellable);
void mg_progress_free (MgProgress *self);

/* For workers. @stage is a static string marked with N_(); @total is 0 when it is not known. */
void mg_progress_begin (MgProgress *self, const char *stage, guint64 total);
void mg_progress_advance (MgProgress *self, guint64 amount);
gboolean mg_progress_is_cancelled (MgProgress *self);
/* Returns FALSE, with G_IO_ERROR_CANCELLED, once the work is cancelled. */
gboolean mg_progress_check (MgProgress *self, GError **error);

/* For those who wait. The stage is untranslated, and NULL before the first. */
const char *mg_progress_get_stage (MgProgress *self);
/* How much of the stage is done, or a negative number when that is not known. */
double mg_progress_get_fraction (MgProgress *self);
/* An MgStageTime for each stage so far; the last one is timed until now. */
GArray *mg_progress_dup_times (MgProgress *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MgProgress, mg_progress_free)
