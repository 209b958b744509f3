/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "import/mg-chunks.h"
#include "import/paje/mg-paje-layouts.h"

#define MG_PAJE_ACTION_BITS 5

/* One for each line, and small, since it passes from one core to another. Its words are known by
 * their keys; for their text, the line is split again. */
typedef struct
{
  MgDecimal time;
  union
  {
    guint64 keys[MG_PAJE_N_KEYED];
    double amounts[MG_PAJE_N_KEYED]; /* for the value of a variable */
  };
  guint32 place;  /* the line's offset, then its action */
  guint32 fields; /* 1 + their offset in the scan's text of fields, or 0 */
} MgPajeRecord;

/* What the record of an event, or of a link's start or end, has no room for. */
typedef struct
{
  guint32 record;
  MgPajeWord word; /* an event's value, or a link's key */
  guint64 peer;
} MgPajeExtra;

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
  MgPajeRecord *records; /* of the lines before the one that it stopped at */
  gsize n_records;
  gsize capacity;
  MgPajeExtra *extras;
  gsize n_extras;
  char *fields;
  gsize fields_size;
  gsize fields_capacity;

  guint generation;   /* of the header that they were read by */
  gboolean ran_ahead; /* of the chunks before it, and any definitions that they hold */
  MgPajeStop stop;
  gsize stop_offset;
  const MgPajeEvent *stop_event;
  const char *stop_text; /* the word at fault */
  gsize stop_length;

  /*< private >*/
  MgPajeLayouts *layouts;
} MgPajeScan;

MgPajeScan *mg_paje_scan_new (void);
void mg_paje_scan_free (MgPajeScan *self);

/* Splits the lines from @offset on into records, until one that takes more than that. A chunk is
 * first scanned from 0. */
void mg_paje_scan_run (MgPajeScan *self, const MgChunk *chunk, gsize offset,
                       const MgPajeHeader *header);

static inline MgPajeAction
mg_paje_record_get_action (const MgPajeRecord *self)
{
  return self->place % (1 << MG_PAJE_ACTION_BITS);
}

static inline gsize
mg_paje_record_get_offset (const MgPajeRecord *self)
{
  return self->place >> MG_PAJE_ACTION_BITS;
}
