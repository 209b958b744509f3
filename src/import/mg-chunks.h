/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "import/mg-input.h"
#include "trace/mg-builder.h"

#define MG_MAX_LINE_LENGTH (16 << 20)

/* Bytes that may be read before and after a chunk. */
#define MG_CHUNK_PADDING 64

/* Whole lines of text; the last one too ends in a newline. */
typedef struct
{
  char *text;
  gsize size;
  gboolean unterminated; /* it is the file's last line alone, which had no newline and may be cut */
  gpointer scanned;      /* from new_scan(); used again for a later chunk */
} MgChunk;

typedef struct
{
  gpointer (*new_scan) (void);
  GDestroyNotify free_scan;
  /* Runs on any thread, at the same time as other scans and as apply(). */
  void (*scan) (MgChunk *chunk, gpointer data);
  /* Runs for one chunk after another. Adds the chunk's lines to @n_lines. */
  gboolean (*apply) (MgChunk *chunk, guint64 *n_lines, gpointer data, GError **error);
} MgChunkFuncs;

/* Reads a text format on all threads. Stops at an error, at a limit of @builder or on cancellation.
 */
gboolean mg_chunks_read (MgInput *input, MgBuilder *builder, const MgChunkFuncs *funcs,
                         gpointer data, MgProgress *progress, GError **error);
