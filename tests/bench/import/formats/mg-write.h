/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Writes one list of records in each format, for tests, fuzzers and benchmarks. */

typedef enum
{
  MG_WRITTEN_STEP, /* the three states, which are red, green and blue */
  MG_WRITTEN_COMPUTE,
  MG_WRITTEN_WAIT,
  MG_WRITTEN_MESSAGE, /* of 64 bytes, with tag 7 */
} MgWrittenKind;

#define MG_WRITTEN_SIZE 64
#define MG_WRITTEN_TAG 7

extern const char *const mg_written_names[MG_WRITTEN_MESSAGE];

/* Times are microseconds. A message that ends before it starts is a backward one. */
typedef struct
{
  MgWrittenKind kind;
  gint64 start;
  gint64 end;
  guint rank;
  guint thread;
  guint peer; /* a message's receiver, whose thread 0 takes it */
  /* For SLOG-1 alone. */
  guint cpu;
  gboolean lacks_start;
  gboolean lacks_end;
} MgWritten;

typedef struct
{
  const MgWritten *records; /* outer states before inner ones */
  gsize n_records;
  guint n_ranks;
  guint n_threads;
  gsize block_length; /* records in a frame, node or block */
} MgRun;

/* In each millisecond, each rank takes a step of 900 µs, in which it computes for 490 and waits for
 * 300, and sends to the next rank. Free its records with g_free(). */
MgRun mg_run_make (guint n_ranks, guint n_iterations, gsize block_length);

/* The start or the end of a record, for formats that log them apart. */
typedef struct
{
  gint64 time;
  const MgWritten *record;
  gboolean is_end;
} MgEdge;

/* Twice as many as there are records, in order of time. */
MgEdge *mg_run_dup_edges (const MgRun *self);

/* Each writes scratch files whose names start with @name, and returns the path to open. */
typedef char *(*MgWriteFunc) (const MgRun *run, const char *name);

char *mg_write_slog1 (const MgRun *run, const char *name);
char *mg_write_slog2 (const MgRun *run, const char *name);
char *mg_write_clog2 (const MgRun *run, const char *name);
char *mg_write_chrome (const MgRun *run, const char *name);
char *mg_write_paraver (const MgRun *run, const char *name);
char *mg_write_pjdump (const MgRun *run, const char *name);
char *mg_write_otf2 (const MgRun *run, const char *name);

typedef struct
{
  const char *format;
  MgWriteFunc write;
} MgFormatWriter;

/* Ends with an empty one. */
extern const MgFormatWriter mg_format_writers[];
