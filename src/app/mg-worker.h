/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "util/mg-progress.h"

/* Runs blocking calls off the main loop, one at a time. The newest request wins: it cancels the
 * one that is running and replaces any that waits, and their results never land.
 *
 * Properties: "busy", and "slow" once the work has lasted longer than a blink. */
#define MG_TYPE_WORKER (mg_worker_get_type ())
G_DECLARE_FINAL_TYPE (MgWorker, mg_worker, MG, WORKER, GObject)

typedef struct
{
  /* In a thread. It returns NULL only with an error. */
  gpointer (*run) (gpointer input, MgProgress *progress, GError **error);
  /* In the main loop, with a result or an error; all three are lent. */
  void (*done) (gpointer owner, gpointer input, gpointer result, const GError *error);
  /* Both by mg_discard(), in its thread. */
  GDestroyNotify free_input;
  GDestroyNotify free_result; /* may be NULL */
} MgWork;

/* The worker does not hold @owner, who ends it with mg_worker_release(): that cancels and unrefs.
 */
MgWorker *mg_worker_new (gpointer owner);
void mg_worker_release (MgWorker *self);

/* Takes @input. @work is static. */
void mg_worker_run (MgWorker *self, const MgWork *work, gpointer input);
void mg_worker_cancel (MgWorker *self);

gboolean mg_worker_get_busy (MgWorker *self);
gboolean mg_worker_get_slow (MgWorker *self);
/* That of the newest request, or NULL when it is not busy. */
MgProgress *mg_worker_get_progress (MgWorker *self);

/* For the end of the program: gives cancelled threads a moment to return. */
void mg_worker_drain (void);
