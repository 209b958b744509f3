/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "trace/mg-builder.h"
#include "util/mg-table.h"

/* The events of one file, decoded. They come in no order, and what names their threads and settles
 * their clock may come last, so they all wait here until every file is parsed. */

typedef enum
{
  MG_CHROME_SLICE,
  MG_CHROME_OPEN_SLICE, /* it had not ended when tracing stopped */
  MG_CHROME_BEGIN,
  MG_CHROME_END,
  MG_CHROME_INSTANT,
  MG_CHROME_SAMPLE,
  MG_CHROME_OBJECT,
  MG_CHROME_COUNTER,
  MG_CHROME_ASYNC_BEGIN,
  MG_CHROME_ASYNC_END,
  MG_CHROME_FLOW_START,
  MG_CHROME_FLOW_STEP,
  MG_CHROME_FLOW_END,
} MgChromePhase;

typedef struct
{
  gint64 time; /* in nanoseconds, and then in ticks */
  union
  {
    gint64 end;
    guint64 id; /* a hash of all that pairs the ends of an async slice or a flow */
    double amount;
  };
  MgFields fields;
  guint32 line;
  guint32 name;
  guint32 track;
  MgChromePhase phase;
} MgChromeRecord;

/* The file itself, which is track 0, a process or a thread. */
typedef struct
{
  char *id;
  char *name;
  char *labels;
  guint32 parent;
  guint32 container;
  MgLaneBuilder *slices;
} MgChromeTrack;

/* Records that are paired in the same way are kept together. */
typedef enum
{
  MG_CHROME_LIST_WHOLE,
  MG_CHROME_LIST_STACKED,
  MG_CHROME_LIST_ASYNC,
  MG_CHROME_LIST_FLOWS,
  MG_CHROME_N_LISTS
} MgChromeList;

typedef struct
{
  MgBuilder *builder;
  MgStore *store;
  MgColumn lists[MG_CHROME_N_LISTS];
  GArray *tracks;
  MgTable track_of_id;
  GPtrArray *names; /* the first is "" */
  MgTable name_of_text;
  gint64 first_time;
  gint64 last_time;
  gint64 base_time; /* what the file's times count from, since 1970; 0 if it does not say */
  char *rank;
} MgChromeFile;

MgChromeFile *mg_chrome_file_new (MgBuilder *builder, MgStore *store, const char *path);
void mg_chrome_file_free (MgChromeFile *self);

guint32 mg_chrome_file_get_name (MgChromeFile *self, const char *text, gsize length);
/* The process with @id when @parent is 0, and otherwise a thread of that process. */
guint32 mg_chrome_file_get_track (MgChromeFile *self, guint32 parent, const char *id, gsize length);
void mg_chrome_file_add (MgChromeFile *self, const MgChromeRecord *record);

/* Made when first asked for, with those above it, so that only tracks with records have one. */
guint32 mg_chrome_file_get_container (MgChromeFile *self, guint32 index);

static inline MgChromeTrack *
mg_chrome_file_peek_track (MgChromeFile *self, guint32 track)
{
  return &g_array_index (self->tracks, MgChromeTrack, track);
}
