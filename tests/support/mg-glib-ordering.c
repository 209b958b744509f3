/* SPDX-License-Identifier: GPL-3.0-or-later */

/* GLib locks with futexes, which ThreadSanitizer cannot see. Preloaded, this tells it of the order
 * that each of GLib's calls brings about. */

#include <dlfcn.h>
#include <glib.h>

/* Absent from the shells and tools that a test starts. */
void __tsan_acquire (const volatile void *address) __attribute__ ((weak));
void __tsan_release (const volatile void *address) __attribute__ ((weak));

#define REAL(name) ((__typeof__ (&(name))) dlsym (RTLD_NEXT, #name))

static void
acquire (const volatile void *address)
{
  if (__tsan_acquire != NULL)
    __tsan_acquire (address);
}

static void
release (const volatile void *address)
{
  if (__tsan_release != NULL)
    __tsan_release (address);
}

void
g_mutex_lock (GMutex *mutex)
{
  REAL (g_mutex_lock) (mutex);
  acquire (mutex);
}

void
g_mutex_unlock (GMutex *mutex)
{
  release (mutex);
  REAL (g_mutex_unlock) (mutex);
}

void
g_cond_wait (GCond *cond, GMutex *mutex)
{
  release (mutex);
  REAL (g_cond_wait) (cond, mutex);
  acquire (mutex);
}

void (g_once_init_leave) (volatile void *location, gsize result)
{
  release (location);
  REAL (g_once_init_leave) (location, result);
}

gboolean (g_once_init_enter) (volatile void *location)
{
  gboolean first = REAL (g_once_init_enter) (location);

  acquire (location);
  return first;
}

static __thread GDestroyNotify box_clear_func;

/* Runs for the last reference, and so after every other release. */
static void
clear_box (gpointer mem_block)
{
  acquire (mem_block);
  if (box_clear_func != NULL)
    box_clear_func (mem_block);
}

void
g_atomic_rc_box_release_full (gpointer mem_block, GDestroyNotify clear_func)
{
  release (mem_block);
  box_clear_func = clear_func;
  REAL (g_atomic_rc_box_release_full) (mem_block, clear_box);
}

/* The pool's own function travels as its data, which Margay's pools do not use. */
static void
run_task (gpointer task, gpointer func)
{
  acquire (task);
  ((GFunc) func) (task, NULL);
  release (func);
}

GThreadPool *
g_thread_pool_new (GFunc func, gpointer user_data, gint max_threads, gboolean exclusive,
                   GError **error)
{
  return REAL (g_thread_pool_new) (run_task, func, max_threads, exclusive, error);
}

gboolean
g_thread_pool_push (GThreadPool *pool, gpointer data, GError **error)
{
  release (data);
  return REAL (g_thread_pool_push) (pool, data, error);
}

void
g_thread_pool_free (GThreadPool *pool, gboolean immediate, gboolean wait_)
{
  gpointer func = pool->user_data;

  REAL (g_thread_pool_free) (pool, immediate, wait_);
  acquire (func);
}
