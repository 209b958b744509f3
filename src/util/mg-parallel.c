/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "util/mg-parallel.h"

#include <stdatomic.h>

/* Shared with the pool, whose threads may only get to it after the loop is over. */
typedef struct
{
  MgParallelFunc func;
  gpointer data;
  gsize n;
  atomic_size_t next_index;
  atomic_uint next_worker;
  GMutex mutex;
  GCond finished;
  gsize n_done;
} Loop;

static atomic_uint requested_threads;

void
mg_parallel_set_n_threads (guint n_threads)
{
  requested_threads = n_threads;
}

guint
mg_parallel_get_n_threads (void)
{
  guint n = requested_threads;

  return MIN (n > 0 ? n : g_get_num_processors (), MG_MAX_THREADS);
}

static void
loop_clear (gpointer data)
{
  Loop *loop = data;

  g_mutex_clear (&loop->mutex);
  g_cond_clear (&loop->finished);
}

static void
loop_work (Loop *loop, guint worker)
{
  gsize n_done = 0;

  for (gsize i = loop->next_index++; i < loop->n; i = loop->next_index++, n_done++)
    loop->func (i, worker, loop->data);

  g_mutex_lock (&loop->mutex);
  loop->n_done += n_done;
  if (loop->n_done == loop->n)
    g_cond_signal (&loop->finished);
  g_mutex_unlock (&loop->mutex);
}

static void
join_loop (gpointer data, gpointer unused)
{
  Loop *loop = data;

  loop_work (loop, ++loop->next_worker);
  g_atomic_rc_box_release_full (loop, loop_clear);
}

static GThreadPool *
get_pool (void)
{
  static GThreadPool *pool;

  if (g_once_init_enter (&pool))
    g_once_init_leave (&pool, g_thread_pool_new (join_loop, NULL, -1, FALSE, NULL));
  return pool;
}

void
mg_parallel_for (gsize n, guint n_workers, MgParallelFunc func, gpointer data)
{
  Loop *loop = g_atomic_rc_box_new0 (Loop);

  loop->func = func;
  loop->data = data;
  loop->n = n;
  g_mutex_init (&loop->mutex);
  g_cond_init (&loop->finished);

  for (gsize i = 1; i < MIN (n, n_workers); i++)
    g_thread_pool_push (get_pool (), g_atomic_rc_box_acquire (loop), NULL);
  loop_work (loop, 0);

  g_mutex_lock (&loop->mutex);
  while (loop->n_done < n)
    g_cond_wait (&loop->finished, &loop->mutex);
  g_mutex_unlock (&loop->mutex);
  g_atomic_rc_box_release_full (loop, loop_clear);
}
