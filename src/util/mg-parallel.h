/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

#define MG_MAX_THREADS 256

/* @worker is below the loop's number of workers, and no two running calls share one. */
typedef void (*MgParallelFunc) (gsize index, guint worker, gpointer data);

/* 0 asks for one thread a processor. */
void mg_parallel_set_n_threads (guint n_threads);
guint mg_parallel_get_n_threads (void);

/* Calls @func for each index below @n, handed out in rising order, and returns when all have
 * returned. The caller is worker 0, so loops may nest and may run from several threads at once.
 *
 * The thread count can change at any time: read it once, size per-worker scratch space by it and
 * pass it as @n_workers. */
void mg_parallel_for (gsize n, guint n_workers, MgParallelFunc func, gpointer data);
