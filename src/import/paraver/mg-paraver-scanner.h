/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "import/mg-chunks.h"

/* A line is a list of numbers parted by colons, or else it is text. */
typedef struct
{
  guint32 offset;    /* in the chunk */
  guint32 n_numbers; /* 0 for text */
} MgParaverLine;

typedef struct
{
  MgParaverLine *lines;
  gsize n_lines;
  guint64 *numbers; /* those of all lines, in order */
  guint8 *negative; /* for each number, whether it had a minus sign */
  gsize capacity;
} MgParaverScan;

gpointer mg_paraver_scan_new (void);
void mg_paraver_scan_free (gpointer data);
void mg_paraver_scan_run (MgChunk *chunk, gpointer data);
