/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Chunks pass through a ring: read by one thread at a time, scanned by any, and applied in order.
 * One thread does all the applying, so that the builder stays in its cache, and scans when it has
 * nothing to apply. */

#include "import/mg-chunks.h"

#include <glib/gi18n.h>

#include "import/mg-importer.h"
#include "util/mg-error.h"
#include "util/mg-parallel.h"

#define CHUNK_SIZE (128 << 10)
#define MAX_READERS 8
#define SLOTS_PER_READER 4

typedef struct
{
  MgChunk chunk;
  char *buffer;
  gsize capacity;
  double share_read;
  gboolean ready;
  gboolean line_too_long;
  GError *error;
} Slot;

typedef struct
{
  MgInput *input;
  MgBuilder *builder;
  const MgChunkFuncs *funcs;
  gpointer data;
  MgProgress *progress;
  GByteArray *partial_line; /* belongs to whoever is reading */
  guint64 n_lines;
  GError *error;
  Slot *slots;
  guint n_slots;

  GMutex mutex; /* guards what follows, and each slot's ready flag */
  GCond changed;
  guint n_waiting;
  guint64 n_read;
  guint64 n_applied;
  gboolean reading;
  gboolean at_end;
} Ring;

static void
reserve (Slot *slot, gsize size)
{
  if (size <= slot->capacity)
    return;
  slot->capacity = MAX (size, 2 * slot->capacity);
  slot->buffer = g_realloc (slot->buffer, slot->capacity + 2 * MG_CHUNK_PADDING + 1);
  slot->chunk.text = (char *) memset (slot->buffer, 0, MG_CHUNK_PADDING) + MG_CHUNK_PADDING;
}

/* Returns FALSE for the last chunk. */
static gboolean
read_chunk (Ring *self, Slot *slot)
{
  MgChunk *chunk = &slot->chunk;
  const char *newline = NULL;
  gssize n = CHUNK_SIZE;

  chunk->size = self->partial_line->len;
  reserve (slot, chunk->size + CHUNK_SIZE);
  if (chunk->size > 0)
    memcpy (chunk->text, self->partial_line->data, chunk->size);
  g_byte_array_set_size (self->partial_line, 0);

  while (newline == NULL && n == CHUNK_SIZE)
    {
      reserve (slot, chunk->size + CHUNK_SIZE);
      slot->line_too_long = chunk->size > MG_MAX_LINE_LENGTH;
      n = slot->line_too_long
              ? -1
              : mg_input_read (self->input, chunk->text + chunk->size, CHUNK_SIZE, &slot->error);
      if (n < 0)
        {
          chunk->size = 0;
          return FALSE;
        }
      newline = memrchr (chunk->text + chunk->size, '\n', n);
      chunk->size += n;
    }

  chunk->unterminated = newline == NULL && chunk->size > 0;
  if (chunk->unterminated)
    {
      chunk->text[chunk->size++] = '\n';
    }
  else if (newline != NULL)
    {
      gsize whole = newline + 1 - chunk->text;

      g_byte_array_append (self->partial_line, (const guint8 *) newline + 1, chunk->size - whole);
      chunk->size = whole;
    }
  memset (chunk->text + chunk->size, 0, MG_CHUNK_PADDING);
  return newline != NULL;
}

static void
wait_for_change (Ring *self)
{
  self->n_waiting++;
  g_cond_wait (&self->changed, &self->mutex);
  self->n_waiting--;
}

static void
wake (Ring *self)
{
  if (self->n_waiting > 0)
    g_cond_broadcast (&self->changed);
}

/* This and apply_next() are called with the mutex held, and let go of it while they work. */
static void
scan_next (Ring *self)
{
  Slot *slot = &self->slots[self->n_read++ % self->n_slots];
  gboolean more;

  self->reading = TRUE;
  g_mutex_unlock (&self->mutex);
  more = read_chunk (self, slot);
  slot->share_read = mg_input_get_share_read (self->input);

  g_mutex_lock (&self->mutex);
  self->reading = FALSE;
  self->at_end |= !more;
  wake (self);
  g_mutex_unlock (&self->mutex);

  if (slot->chunk.scanned == NULL)
    slot->chunk.scanned = self->funcs->new_scan ();
  if (slot->chunk.size > 0)
    self->funcs->scan (&slot->chunk, self->data);

  g_mutex_lock (&self->mutex);
  slot->ready = TRUE;
  wake (self);
}

static gboolean
apply_slot (Ring *self, Slot *slot, GError **error)
{
  if (slot->error != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&slot->error));
      return FALSE;
    }

  if (slot->line_too_long)
    {
      mg_input_fail (self->input, self->n_lines + 1, error,
                     _ ("The line is longer than the limit of %d MiB"), MG_MAX_LINE_LENGTH >> 20);
      (*error)->code = MG_ERROR_LIMIT;
      return FALSE;
    }

  mg_builder_set_share_read (self->builder, slot->share_read);
  if (slot->chunk.size > 0 && !self->funcs->apply (&slot->chunk, &self->n_lines, self->data, error))
    return FALSE;
  return mg_importer_check (self->input, self->builder, self->progress, error);
}

static void
apply_next (Ring *self, Slot *slot)
{
  gboolean applied;

  g_mutex_unlock (&self->mutex);
  applied = apply_slot (self, slot, &self->error);

  g_mutex_lock (&self->mutex);
  slot->ready = FALSE;
  self->at_end |= !applied;
  self->n_applied = applied ? self->n_applied + 1 : self->n_read;
  /* Waking costs this thread, which is the busiest when the ring is full: do it seldom. */
  if (self->n_read - self->n_applied <= self->n_slots / 2)
    wake (self);
}

/* Takes page faults off the thread that applies. */
static gboolean
warm (Ring *self)
{
  gboolean has_more;

  g_mutex_unlock (&self->mutex);
  has_more = mg_builder_warm (self->builder);
  g_mutex_lock (&self->mutex);
  return has_more;
}

static void
work (gsize index, guint worker, gpointer data)
{
  Ring *self = data;
  gboolean applies = index == 0;
  gboolean may_warm = FALSE;

  g_mutex_lock (&self->mutex);
  while (!self->at_end || (applies && self->n_applied < self->n_read))
    {
      Slot *next = &self->slots[self->n_applied % self->n_slots];

      if (applies && next->ready)
        apply_next (self, next);
      else if (!self->at_end && !self->reading && self->n_read < self->n_applied + self->n_slots)
        {
          scan_next (self);
          may_warm = !applies;
        }
      else if (may_warm)
        may_warm = warm (self);
      else
        wait_for_change (self);
    }
  g_mutex_unlock (&self->mutex);
}

gboolean
mg_chunks_read (MgInput *input, MgBuilder *builder, const MgChunkFuncs *funcs, gpointer data,
                MgProgress *progress, GError **error)
{
  guint n_workers = MIN (mg_parallel_get_n_threads (), MAX_READERS);
  guint n_slots = n_workers * SLOTS_PER_READER;
  g_autoptr (GByteArray) partial_line = g_byte_array_new ();
  g_autofree Slot *slots = g_new0 (Slot, n_slots);
  Ring ring = { input,    builder,      funcs,          data,
                progress, partial_line, .slots = slots, .n_slots = n_slots };

  g_mutex_init (&ring.mutex);
  g_cond_init (&ring.changed);
  mg_parallel_for (n_workers, n_workers, work, &ring);
  g_mutex_clear (&ring.mutex);
  g_cond_clear (&ring.changed);

  for (guint i = 0; i < n_slots; i++)
    {
      g_free (slots[i].buffer);
      g_clear_pointer (&slots[i].chunk.scanned, funcs->free_scan);
      g_clear_error (&slots[i].error);
    }

  if (ring.error != NULL)
    {
      g_propagate_error (error, ring.error);
      return FALSE;
    }
  if (mg_input_get_damage (input) != NULL)
    mg_builder_note (builder, MG_REPAIR_TRUNCATED, ring.n_lines, mg_input_get_damage (input));
  return TRUE;
}
