/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "import/otf2/mg-otf2-definitions.h"
#include "util/mg-progress.h"

/* One end of a message. */
typedef struct
{
  MgTime posted; /* MPI matches in the order of posting, which is not that of completion */
  MgTime time;
  guint64 size;
  OTF2_CommRef communicator;
  guint32 peer; /* a rank in the communicator */
  guint32 tag;
  guint32 location : 31; /* its index */
  guint32 sends : 1;
} MgOtf2MessageEnd;

/* The readings of one member of one metric. */
typedef struct
{
  const MgOtf2Metric *metric;
  const MgOtf2Member *member;
  MgColumn samples;
} MgOtf2Series;

/* Reads the events of one location. Its regions go straight to its lane; the rest needs all of the
 * builder, and waits here for one thread to add it. */
typedef struct
{
  const MgOtf2Definitions *definitions;
  MgOtf2Place *location;
  MgLaneBuilder *lane; /* NULL for a sensor */
  MgStore *store;
  MgProgress *progress;
  guint shift;  /* the archive's ticks are halved this many times, so that they fit */
  guint64 size; /* of the file */
  gboolean is_cut;

  MgColumn message_ends;
  MgColumn series;
  MgColumn samples; /* an MgEvent for each, whose value is the id of a region */
} MgOtf2Events;

/* FALSE if the file could not be read to its end. @scratch is the calling thread's own. */
gboolean mg_otf2_events_read (MgOtf2Events *self, OTF2_Reader *reader, OTF2_EvtReader *file,
                              MgColumn *scratch);
void mg_otf2_events_clear (MgOtf2Events *self);

/* Each takes what the @n @locations have left. */
void mg_otf2_add_messages (MgOtf2Definitions *definitions, MgOtf2Events *locations, gsize n);
void mg_otf2_add_metrics (MgOtf2Definitions *definitions, MgOtf2Events *locations, gsize n);
