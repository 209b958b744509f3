/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "trace/mg-clock.h"
#include "trace/mg-repair.h"
#include "trace/mg-store.h"

/* A loaded trace. It never changes, so any thread may read it. Ids are indices into its arrays.
 * Every name is valid UTF-8 with no control character, but still needs escaping in markup. */

typedef enum
{
  MG_KIND_STATE,
  MG_KIND_EVENT,
  MG_KIND_VARIABLE,
  MG_KIND_LINK,
  MG_N_KINDS
} MgKind;

/* 0xRRGGBB, or MG_NO_COLOR when the trace gives none. */
typedef guint32 MgColor;

#define MG_NO_COLOR G_MAXUINT32

/* Containers are numbered depth first from the root, 0, with children in natural order. So the
 * subtree of container c is the ids from c to subtree_end - 1; its first child is c + 1, and the
 * sibling after a child is that child's subtree_end. */
typedef struct
{
  const char *name;
  const char *type_name;
  guint32 parent; /* MG_NONE for the root */
  guint32 subtree_end;
  guint32 depth;
  guint32 namesakes; /* how many earlier siblings have the same name */
  guint32 first_lane;
  guint32 n_lanes;
  MgTime start; /* these two can lie beyond the records, and beyond MG_TIME_LIMIT */
  MgTime end;
} MgContainer;

typedef struct
{
  const char *name;
  MgKind kind;
  guint64 n_records;
  /* A variable type has one value, of its own name and colour; MG_NONE for other kinds. */
  guint32 value;
  /* For a link type: its n_records links, by start, and the bounds of their end - start. */
  const MgLink *links;
  MgTime shortest_link;
  MgTime longest_link;
} MgType;

/* A (type, name) pair. One that is defined but never used has no records. */
typedef struct
{
  const char *name;
  guint32 type;
  MgColor color;
  guint64 n_records;
} MgValue;

/* The states of one lane at one depth: sorted, never overlapping, and each inside a state of the
 * track above. Some may have no length. */
typedef struct
{
  const MgState *states;
  const MgFields *fields; /* one a state, or NULL when none has any */
  gsize n_states;
} MgTrack;

/* The states, events or samples of one type in one container; never empty. */
typedef struct
{
  guint32 container;
  guint32 type;
  MgKind kind;
  gsize n_records;
  MgTime start;
  MgTime end;

  const guint32 *values; /* those that occur, rising */
  guint32 n_values;

  const MgTrack *tracks; /* outermost first */
  guint32 n_tracks;
  const MgEvent *events;   /* by time */
  const MgSample *samples; /* by time, one an instant */

  /* Running totals, for MgMeter alone. */
  const double *checkpoints;
  gsize n_checkpoints;
} MgLane;

typedef struct
{
  char *format; /* the reader's name */
  MgClock clock;
  MgTime start; /* the first and last time of any state, event, variable or link */
  MgTime end;
  guint64 n_records[MG_N_KINDS];
  MgRepair repairs[MG_N_REPAIR_KINDS];

  /* The other ways in which the file can be read; see MgImportOptions. */
  GPtrArray *row_choices; /* names; empty for most formats */
  const char *rows;       /* the one in use, or NULL */
  gboolean can_disconnect;

  MgContainer *containers;
  guint32 n_containers; /* with the root */
  MgType *types;
  guint32 n_types;
  MgValue *values;
  guint32 n_values;
  MgLane *lanes; /* by container, then type */
  guint32 n_lanes;

  /*< private >*/
  GPtrArray *field_names;
  const char *field_text;
  gsize field_text_size;
  GStringChunk *names;
  MgStore *store; /* owns the columns */
} MgTrace;

MgTrace *mg_trace_ref (MgTrace *self);
void mg_trace_unref (MgTrace *self);

/* The names from below the root down to @container, joined by "/". Where siblings share a name,
 * the later ones get " (2)" and so on, so that a path tells one container. */
char *mg_trace_dup_path (const MgTrace *self, guint32 container);

/* The first state that ends after @time, or n_states. */
gsize mg_track_find (const MgTrack *self, MgTime time);

/* The first event, sample or link that is at, or starts at, @time or later; or n_records. */
gsize mg_lane_find (const MgLane *self, MgTime time);
gsize mg_type_find_link (const MgType *self, MgTime time);

/* Fields that readers give a meaning to: what paired a link's ends, and a message's bytes. */
#define MG_FIELD_KEY "Key"
#define MG_FIELD_SIZE "Size"

/* Steps @cursor, at first a record's fields, to the next one; FALSE when none is left. @text is
 * as the file had it: pass it through mg_text_dup_printable() to show it. */
gboolean mg_trace_next_field (const MgTrace *self, MgFields *cursor, const char **name,
                              const char **text);
const char *mg_trace_find_field (const MgTrace *self, MgFields fields, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MgTrace, mg_trace_unref)
