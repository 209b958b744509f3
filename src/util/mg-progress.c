/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "util/mg-progress.h"

#include <stdatomic.h>

struct _MgProgress
{
  GCancellable *cancellable;
  atomic_uint_fast64_t done;
  atomic_uint_fast64_t total;

  GMutex mutex; /* guards what follows */
  const char *stage;
  gint64 stage_start_us;
  GArray *times;
};

MgProgress *
mg_progress_new (GCancellable *cancellable)
{
  MgProgress *self = g_new0 (MgProgress, 1);

  g_set_object (&self->cancellable, cancellable);
  g_mutex_init (&self->mutex);
  self->times = g_array_new (FALSE, FALSE, sizeof (MgStageTime));
  return self;
}

void
mg_progress_free (MgProgress *self)
{
  g_clear_object (&self->cancellable);
  g_mutex_clear (&self->mutex);
  g_array_unref (self->times);
  g_free (self);
}

static void
append_stage_time (MgProgress *self, GArray *times)
{
  MgStageTime time = { self->stage, (g_get_monotonic_time () - self->stage_start_us) / 1e6 };

  if (self->stage != NULL)
    g_array_append_val (times, time);
}

void
mg_progress_begin (MgProgress *self, const char *stage, guint64 total)
{
  if (self == NULL)
    return;

  g_mutex_lock (&self->mutex);
  append_stage_time (self, self->times);
  self->stage = stage;
  self->stage_start_us = g_get_monotonic_time ();
  self->done = 0;
  self->total = total;
  g_mutex_unlock (&self->mutex);
}

void
mg_progress_advance (MgProgress *self, guint64 amount)
{
  if (self != NULL)
    self->done += amount;
}

gboolean
mg_progress_is_cancelled (MgProgress *self)
{
  return self != NULL && g_cancellable_is_cancelled (self->cancellable);
}

gboolean
mg_progress_check (MgProgress *self, GError **error)
{
  return self == NULL || !g_cancellable_set_error_if_cancelled (self->cancellable, error);
}

const char *
mg_progress_get_stage (MgProgress *self)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  return self->stage;
}

double
mg_progress_get_fraction (MgProgress *self)
{
  guint64 total = self->total;

  return total > 0 ? MIN ((double) self->done / total, 1) : -1;
}

GArray *
mg_progress_dup_times (MgProgress *self)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  GArray *times = g_array_copy (self->times);

  append_stage_time (self, times);
  return times;
}
