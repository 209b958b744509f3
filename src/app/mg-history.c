/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/mg-history.h"

#define MAX_ENTRIES 200

typedef struct
{
  char *start;
  char *end;

  guint first_row;
  guint n_rows;
  double p;
  guint n_parts;
} Entry;

struct _MgHistory
{
  GQueue behind;
  GQueue ahead;
};

static Entry *
entry_new (const MgRequest *request)
{
  Entry *entry = g_new (Entry, 1);

  *entry = (Entry){
    .start = g_strdup (request->start),
    .end = g_strdup (request->end),
    .first_row = request->first_row,
    .n_rows = request->n_rows,
    .p = request->p,
    .n_parts = request->n_parts,
  };
  return entry;
}

static void
entry_free (gpointer data)
{
  Entry *entry = data;

  g_free (entry->start);
  g_free (entry->end);
  g_free (entry);
}

MgHistory *
mg_history_new (void)
{
  return g_new0 (MgHistory, 1);
}

void
mg_history_free (MgHistory *self)
{
  g_queue_clear_full (&self->behind, entry_free);
  g_queue_clear_full (&self->ahead, entry_free);
  g_free (self);
}

void
mg_history_push (MgHistory *self, const MgRequest *present)
{
  g_queue_clear_full (&self->ahead, entry_free);
  g_queue_push_head (&self->behind, entry_new (present));
  if (self->behind.length > MAX_ENTRIES)
    entry_free (g_queue_pop_tail (&self->behind));
}

static void
keep_times (gpointer data, gpointer unused)
{
  Entry *entry = data;

  *entry = (Entry){ .start = entry->start, .end = entry->end, .p = MG_NO_P };
}

void
mg_history_keep_times (MgHistory *self)
{
  g_queue_foreach (&self->behind, keep_times, NULL);
  g_queue_foreach (&self->ahead, keep_times, NULL);
}

gboolean
mg_history_can_go (MgHistory *self, int step)
{
  return !g_queue_is_empty (step < 0 ? &self->behind : &self->ahead);
}

void
mg_history_go (MgHistory *self, int step, MgRequest *request)
{
  Entry *entry = g_queue_pop_head (step < 0 ? &self->behind : &self->ahead);

  if (entry == NULL)
    return;

  g_queue_push_head (step < 0 ? &self->ahead : &self->behind, entry_new (request));
  g_free (request->start);
  g_free (request->end);
  request->start = entry->start;
  request->end = entry->end;
  request->first_row = entry->first_row;
  request->n_rows = entry->n_rows;
  request->p = entry->p;
  request->n_parts = entry->n_parts;
  g_free (entry);
}
