/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "trace/mg-warmer.h"

#include <sys/mman.h>
#include <unistd.h>

/* The C libraries of many clusters lack the name; a kernel before 5.14 refuses the call. */
#ifndef MADV_POPULATE_WRITE
#define MADV_POPULATE_WRITE 23
#endif

#define STEP_SIZE (256 << 10)
#define WAVE_SIZE 2

typedef struct
{
  char *start;
  char *end;
} Stretch;

struct _MgWarmer
{
  GMutex mutex;
  GTree *cold; /* each block, to its Stretch that is still to do */
  guint n_just_added;
};

static int
compare_addresses (gconstpointer a, gconstpointer b, gpointer data)
{
  return ((guintptr) a > (guintptr) b) - ((guintptr) a < (guintptr) b);
}

MgWarmer *
mg_warmer_new (void)
{
  MgWarmer *self = g_new0 (MgWarmer, 1);

  g_mutex_init (&self->mutex);
  self->cold = g_tree_new_full (compare_addresses, NULL, NULL, g_free);
  return self;
}

void
mg_warmer_free (MgWarmer *self)
{
  g_tree_unref (self->cold);
  g_mutex_clear (&self->mutex);
  g_free (self);
}

void
mg_warmer_add (MgWarmer *self, gpointer block, gsize start, gsize end)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  Stretch stretch = { (char *) block + start, (char *) block + end };

  self->n_just_added++;
  g_tree_insert (self->cold, block, g_memdup2 (&stretch, sizeof stretch));
}

void
mg_warmer_remove (MgWarmer *self, gpointer block)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  g_tree_remove (self->cold, block);
}

void
mg_warmer_resume (MgWarmer *self)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  self->n_just_added = 0;
}

static gboolean
take_step (MgWarmer *self, Stretch *step)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  GTreeNode *node = g_tree_node_first (self->cold);
  Stretch *rest;

  if (node == NULL || self->n_just_added >= WAVE_SIZE)
    return FALSE;
  rest = g_tree_node_value (node);
  *step = (Stretch){ rest->start, rest->start + MIN (rest->end - rest->start, STEP_SIZE) };
  rest->start = step->end;
  if (rest->start == rest->end)
    g_tree_remove (self->cold, g_tree_node_key (node));
  return TRUE;
}

/* This changes no byte, so it does no harm if the block moves meanwhile. */
gboolean
mg_warmer_run (MgWarmer *self)
{
  Stretch step;

  if (!take_step (self, &step))
    return FALSE;
  step.start -= (guintptr) step.start % sysconf (_SC_PAGESIZE);
  return madvise (step.start, step.end - step.start, MADV_POPULATE_WRITE) == 0;
}
