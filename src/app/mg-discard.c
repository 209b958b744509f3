/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/mg-discard.h"

typedef struct
{
  gpointer data;
  GDestroyNotify unref;
} Waste;

static GThreadPool *pool;

static void
drop (gpointer data, gpointer unused)
{
  g_autofree Waste *waste = data;

  waste->unref (waste->data);
}

void
mg_discard (gpointer data, GDestroyNotify unref)
{
  if (data == NULL)
    return;
  if (pool == NULL)
    pool = g_thread_pool_new (drop, NULL, 1, FALSE, NULL);
  g_thread_pool_push (pool, g_memdup2 (&(Waste){ data, unref }, sizeof (Waste)), NULL);
}

void
mg_discard_flush (void)
{
  if (pool != NULL)
    g_thread_pool_free (g_steal_pointer (&pool), FALSE, TRUE);
}
