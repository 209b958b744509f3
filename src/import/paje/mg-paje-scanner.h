/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "import/mg-chunks.h"
#include "import/paje/mg-paje-header.h"

/* A field's text within its chunk. An absent one has offset 0. */
typedef struct
{
  union
  {
    /* Stands for the text: its own bytes when they fit, or else their hash. Among a million long
     * names, the odds that two share one are 1 in 30 million. */
    guint64 key;
    double amount; /* for the value of a variable */
  };
  guint32 offset;
  guint32 length;
} MgPajeToken;

typedef struct
{
  const MgPajeEvent *event;
  MgDecimal time;
  guint32 line; /* counted from the start of the scan, from 1 */
  MgPajeToken tokens[];
} MgPajeRecord;

/* Why a scan stopped, if it stopped before the end of its chunk. */
typedef enum
{
  MG_PAJE_STOP_NONE,
  MG_PAJE_STOP_HEADER,
  MG_PAJE_STOP_UNKNOWN_EVENT,
  MG_PAJE_STOP_OPEN_QUOTE,
  MG_PAJE_STOP_FEW_FIELDS,
  MG_PAJE_STOP_MANY_FIELDS,
  MG_PAJE_STOP_BAD_TIME,
  MG_PAJE_STOP_BAD_AMOUNT,
} MgPajeStop;

typedef struct
{
  char *records;
  gsize size;
  gsize capacity;
  guint generation;   /* of the header that they were read by */
  gboolean ran_ahead; /* of the chunks before it, and any definitions that they hold */
  guint32 n_lines;    /* before the one that it stopped at */

  MgPajeStop stop;
  gsize stop_offset;
  const MgPajeEvent *stop_event;
  const char *stop_text; /* the word at fault */
  gsize stop_length;
} MgPajeScan;

MgPajeScan *mg_paje_scan_new (void);
void mg_paje_scan_free (MgPajeScan *self);

/* Splits the lines from @offset on into records, until one that takes more than that. */
void mg_paje_scan_run (MgPajeScan *self, const MgChunk *chunk, gsize offset,
                       const MgPajeHeader *header);

static inline gsize
mg_paje_record_size (const MgPajeEvent *event)
{
  return sizeof (MgPajeRecord) + event->n_tokens * sizeof (MgPajeToken);
}
