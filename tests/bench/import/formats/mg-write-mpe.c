/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <string.h>

#include "bench/import/formats/mg-write.h"
#include "support/mg-test.h"

#define BACKWARD (MG_WRITTEN_MESSAGE + 1)

static const char *const colors[] = { "red", "Green1:dimple3", "blue", "white", "grey" };

/* Writes a big-endian number of @size bytes at @offset. */
static void
patch (GString *out, gsize offset, guint64 number, int size)
{
  for (int i = 0; i < size; i++)
    out->str[offset + i] = size - i <= 8 ? number >> (8 * (size - 1 - i)) : 0;
}

static void
put (GString *out, guint64 number, int size)
{
  g_string_set_size (out, out->len + size);
  patch (out, out->len - size, number, size);
}

static void
put_seconds (GString *out, gint64 microseconds)
{
  union
  {
    double number;
    guint64 bits;
  } both = { microseconds / 1e6 };

  put (out, both.bits, 8);
}

static void
put_padded (GString *out, const char *text, int size)
{
  g_string_append (out, text);
  put (out, 0, size - strlen (text));
}

static char *
save (GString *out, const char *name)
{
  char *path = mg_test_write_file (name, out->str, out->len);

  g_string_free (out, TRUE);
  return path;
}

static void
put_slog1_entry (GString *out, guint type, guint bebits)
{
  gboolean is_message = type >= MG_WRITTEN_MESSAGE;
  const char *cells[] = {
    (char[]){ '0' + type, 0 },
    (char[]){ '0' + bebits, 0 },
    is_message ? "Message" : "state",
    !is_message        ? mg_written_names[type]
    : type == BACKWARD ? "Backward Arrow"
                       : "Forward Arrow",
    colors[type],
    is_message ? "1" : "0",
    "2",
    "tag",
    "size",
  };

  for (int i = 0; i < (is_message ? 9 : 6); i++)
    {
      put_padded (out, cells[i], 34);
      g_string_append_c (out, '\t');
    }
  g_string_append_c (out, '\n');
}

static void
put_slog1_record (GString *out, const MgWritten *record)
{
  gboolean is_message = record->kind == MG_WRITTEN_MESSAGE;
  gboolean is_backward = record->end < record->start;

  put (out, is_message ? 53 : 34, 2);
  put (out, is_message ? 192 : 64, 2);
  put (out, record->kind + is_backward, 2);
  put (out, 3 - record->lacks_start - 2 * record->lacks_end, 1);
  put_seconds (out, MIN (record->start, record->end));
  put_seconds (out, ABS (record->end - record->start));
  for (int i = 0; i <= is_message; i++)
    {
      /* Nodes are not ranks, and hold one each. */
      put (out, 10 + (i == is_backward ? record->rank : record->peer), 2);
      put (out, record->cpu, 1);
      put (out, i == is_backward ? record->thread : 0, 4);
    }
  put (out, 0, 4);
  if (is_message)
    {
      put (out, 0xA550C, 4);
      put (out, MG_WRITTEN_TAG, 4);
      put (out, MG_WRITTEN_SIZE, 4);
    }
}

/* The first record of each frame comes in from the frame before, which has a copy of it. */
static void
put_slog1_frame (GString *out, const MgRun *run, gsize first)
{
  gsize last = MIN (first + run->block_length, run->n_records);
  gsize bounds[4][2] = {
    { first + (first > 0), last },
    { first, first + (first > 0) },
    { 0, 0 },
    { last, MIN (last + 1, run->n_records) },
  };
  gsize header = out->len;

  put (out, 0, 32);
  for (int sector = 0; sector < 4; sector++)
    {
      gsize start = out->len;

      for (gsize i = bounds[sector][0]; i < bounds[sector][1]; i++)
        put_slog1_record (out, &run->records[i]);
      patch (out, header + 8 * sector, out->len - start, 4);
      patch (out, header + 8 * sector + 4, bounds[sector][1] - bounds[sector][0], 4);
    }
}

char *
mg_write_slog1 (const MgRun *run, const char *name)
{
  gsize n_frames = (run->n_records + run->block_length - 1) / run->block_length;
  GString *out = g_string_new (NULL);
  gsize slots;

  put (out, 9, 8);
  put (out, 65536, 4);
  put (out, 1, 12);
  put (out, 0, 50);

  patch (out, 42, out->len, 8);
  put (out, BACKWARD + 1, 4);
  for (guint type = 0; type <= BACKWARD; type++)
    put_slog1_entry (out, type, 3);

  patch (out, 50, out->len, 8);
  put (out, run->n_ranks * run->n_threads, 4);
  for (guint i = 0; i < run->n_ranks * run->n_threads; i++)
    {
      put (out, 10 + i / run->n_threads, 2);
      put (out, i % run->n_threads, 4);
      put (out, i / run->n_threads, 12);
    }

  patch (out, 58, out->len, 8);
  put (out, 2, 4);
  for (guint64 type = MG_WRITTEN_MESSAGE; type <= BACKWARD; type++)
    put (out, type << 40 | G_GUINT64_CONSTANT (0x0300010002), 7);

  patch (out, 66, out->len, 8);
  put (out, n_frames, 20);
  slots = out->len;
  put (out, 0, 24 * n_frames);
  for (gsize i = 0; i < n_frames; i++)
    {
      patch (out, slots + 24 * i, out->len, 8);
      put_slog1_frame (out, run, i * run->block_length);
    }
  return save (out, name);
}

static void
put_string (GString *out, const char *text)
{
  put (out, strlen (text), 2);
  g_string_append (out, text);
}

/* Makes the reference at @offset point at what was written since @start. */
static void
close_block (GString *out, gsize offset, gsize start)
{
  patch (out, offset, start, 8);
  patch (out, offset + 8, out->len - start, 4);
}

static void
put_slog2_categories (GString *out)
{
  put (out, MG_WRITTEN_MESSAGE + 1, 4);
  for (guint kind = 0; kind <= MG_WRITTEN_MESSAGE; kind++)
    {
      gboolean is_message = kind == MG_WRITTEN_MESSAGE;

      put (out, 100 * kind, 4);
      put_string (out, is_message ? "message " : mg_written_names[kind]);
      put (out, is_message ? 2 : 1, 4);
      put (out, 0xFF000000 | 0xFF0000 >> 8 * kind, 4);
      put (out, 0, 2);
      put (out, is_message ? 2 : 0, 2);
      if (is_message)
        {
          put_string (out, "msg_tag=");
          put_string (out, ", msg_size=");
        }
      put_string (out, is_message ? "dl" : "");
      put (out, 0, 18);
    }
}

/* Each rank has two lines, as if it had two communicators. */
static void
put_slog2_maps (GString *out, const MgRun *run)
{
  put (out, 2, 4);
  for (int is_identity = 0; is_identity < 2; is_identity++)
    {
      put_string (out, is_identity ? "Identity Map" : "Process View");
      put (out, 1, 4);
      put_string (out, is_identity ? "LineID" : "world_rank");
      put (out, 2 * run->n_ranks, 4);
      for (guint line = 0; line < 2 * run->n_ranks; line++)
        put (out, (guint64) line << 32 | (is_identity ? line : line / 2), 8);
      put (out, 0, 2);
    }
}

static void
put_slog2_drawable (GString *out, const MgWritten *record)
{
  gboolean is_message = record->kind == MG_WRITTEN_MESSAGE;
  gboolean is_composite = record->kind == MG_WRITTEN_COMPUTE;
  guint line = 2 * record->rank + (record->kind == MG_WRITTEN_WAIT);

  put (out, is_composite, 1);
  if (is_composite)
    put (out, 1, 8);
  put (out, 100 * record->kind, 4);
  put (out, is_message ? 12 : 0, 2);
  if (is_message)
    {
      put (out, MG_WRITTEN_TAG, 4);
      put (out, MG_WRITTEN_SIZE, 8);
    }
  put (out, 2, 2);
  put_seconds (out, record->start);
  put (out, line, 4);
  put_seconds (out, record->end);
  put (out, is_message ? 2 * record->peer : line, 4);
}

static void
put_slog2_node (GString *out, const MgRun *run, gsize first)
{
  put (out, 0, 34);
  for (int of_states = 0; of_states < 2; of_states++)
    {
      gsize count = out->len;
      gsize n = 0;

      put (out, 0, 4);
      for (gsize i = first; i < MIN (first + run->block_length, run->n_records); i++)
        if ((run->records[i].kind != MG_WRITTEN_MESSAGE) == of_states)
          {
            put_slog2_drawable (out, &run->records[i]);
            n++;
          }
      patch (out, count, n, 4);
    }
}

char *
mg_write_slog2 (const MgRun *run, const char *name)
{
  gsize n_nodes = (run->n_records + run->block_length - 1) / run->block_length;
  GString *out = g_string_new (NULL);
  gsize start, directory;

  put_string (out, "SLOG 2.0.6");
  put (out, 0, 96);
  start = out->len;
  put_slog2_categories (out);
  close_block (out, 24, start);
  start = out->len;
  put_slog2_maps (out, run);
  close_block (out, 48, start);

  directory = out->len;
  put (out, n_nodes, 4);
  put (out, 0, 34 * n_nodes);
  close_block (out, 72, directory);
  for (gsize i = 0; i < n_nodes; i++)
    {
      start = out->len;
      put_slog2_node (out, run, i * run->block_length);
      close_block (out, directory + 4 + 34 * i + 22, start);
    }
  return save (out, name);
}

typedef struct
{
  GString *out;
  gsize block_size;
} Clog2;

#define CLOG2_PREAMBLE_SIZE 1024
#define CLOG2_LONGEST_RECORD 136
#define CLOG2_HEADER_SIZE 24

static void
put_clog2_header (Clog2 *self, gint64 time, guint communicator, guint rank, guint thread,
                  guint type)
{
  gsize room = self->block_size - (self->out->len - CLOG2_PREAMBLE_SIZE) % self->block_size;

  if (room < CLOG2_LONGEST_RECORD + CLOG2_HEADER_SIZE)
    {
      put (self->out, 1, CLOG2_HEADER_SIZE);
      put (self->out, 0, room - CLOG2_HEADER_SIZE);
    }
  put_seconds (self->out, time);
  put (self->out, communicator, 4);
  put (self->out, rank, 4);
  put (self->out, thread, 4);
  put (self->out, type, 4);
}

/* Waits and messages are logged in communicator 1, which has the ranks in reverse. */
static void
put_clog2_edge (Clog2 *self, const MgRun *run, const MgEdge *edge)
{
  const MgWritten *record = edge->record;
  guint own = run->n_ranks - 1 - record->rank;
  guint peer = run->n_ranks - 1 - record->peer;
  gboolean has_data = record->kind == MG_WRITTEN_STEP && edge->is_end;

  if (record->kind == MG_WRITTEN_MESSAGE)
    {
      put_clog2_header (self, edge->time, 1, edge->is_end ? peer : own,
                        edge->is_end ? 0 : record->thread, 7);
      put (self->out, edge->is_end ? -102 : -101, 4);
      put (self->out, 1, 4);
      put (self->out, edge->is_end ? own : peer, 4);
      put (self->out, MG_WRITTEN_TAG, 4);
      put (self->out, (guint64) (edge->is_end ? 0 : MG_WRITTEN_SIZE) << 32, 8);
      return;
    }

  put_clog2_header (self, edge->time, record->kind == MG_WRITTEN_WAIT,
                    record->kind == MG_WRITTEN_WAIT ? own : record->rank, record->thread,
                    has_data ? 6 : 5);
  put (self->out, (guint64) (600 + 2 * record->kind + edge->is_end) << 32, 8);
  if (has_data)
    {
      put (self->out, -3, 4);
      put (self->out, 2, 2);
      put_padded (self->out, "ok", 26);
    }
}

char *
mg_write_clog2 (const MgRun *run, const char *name)
{
  Clog2 self = { g_string_new (NULL), 200 + 40 * run->block_length };
  g_autofree MgEdge *edges = mg_run_dup_edges (run);

  g_string_printf (self.out,
                   "CLOG-02.44|is_big_endian=|TRUE |is_finalzed=|TRUE |block_size=|%zu|"
                   "known_eventID_start=|0|user_eventID_start=|600|user_solo_eventID_start=|5000|",
                   self.block_size);
  g_strdelimit (self.out->str, "|", '\0');
  put (self.out, 0, CLOG2_PREAMBLE_SIZE - self.out->len);

  for (guint i = 0; i < 2 * run->n_ranks; i++)
    {
      put_clog2_header (&self, 0, 0, i / 2, 0, 9);
      put (self.out, i % 2, 8);
      put (self.out, i % 2 ? run->n_ranks - 1 - i / 2 : i / 2, 4);
      put (self.out, i / 2, 4);
      put (self.out, 0, 32);
    }
  for (gsize i = 0; i < 2 * run->n_records; i++)
    put_clog2_edge (&self, run, &edges[i]);
  for (guint kind = 0; kind < MG_WRITTEN_MESSAGE; kind++)
    {
      put_clog2_header (&self, 0, 0, 0, 0, 2);
      put (self.out, 600 + 2 * kind, 8);
      put (self.out, (guint64) (601 + 2 * kind) << 32, 8);
      put_padded (self.out, colors[kind], 24);
      put_padded (self.out, mg_written_names[kind], 32);
      put_padded (self.out, kind == MG_WRITTEN_STEP ? "i=%d, result=%s" : "", 40);
    }
  put_clog2_header (&self, 0, 0, 0, 0, 0);
  return save (self.out, name);
}
