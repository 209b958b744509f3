/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "trace/mg-trace.h"
#include "util/mg-progress.h"

/* Turns decoded records, in any order, into a trace: it pairs, nests, sorts and repairs.
 *
 * No call fails. When a limit is passed, the builder remembers the error and goes on handing out
 * ids that are safe to use; readers call mg_builder_check() now and then to stop early.
 *
 * One thread at a time may use it, except where a function says otherwise. */
typedef struct _MgBuilder MgBuilder;

/* The records of one type in one container. It lives as long as its builder. */
typedef struct _MgLaneBuilder MgLaneBuilder;

#define MG_ROOT 0

#define MG_MAX_CONTAINERS 4000000
#define MG_MAX_TREE_DEPTH 20000
#define MG_MAX_NESTING 20000
#define MG_MAX_TYPES 1000000
#define MG_MAX_VALUES 8000000
#define MG_MAX_FIELD_NAMES 65000

/* The clock starts as nanoseconds from 0. */
MgBuilder *mg_builder_new (const char *format);
void mg_builder_free (MgBuilder *self);

/* Gives the trace; the builder can then only be freed. */
MgTrace *mg_builder_finish (MgBuilder *self, MgProgress *progress, GError **error);
gboolean mg_builder_check (MgBuilder *self, GError **error);

/* Optional: from 0 to 1. It lets columns make room for what is to come. */
void mg_builder_set_share_read (MgBuilder *self, double share);
/* As mg_store_warm(). Any thread may call it. */
gboolean mg_builder_warm (MgBuilder *self);

const MgClock *mg_builder_get_clock (MgBuilder *self);
/* Says what ticks mean, for records before and after this call alike. */
void mg_builder_set_clock (MgBuilder *self, const MgClock *clock);
/* Makes ticks a thousand times longer, in the clock and in every record so far. */
void mg_builder_coarsen (MgBuilder *self);

/* Counts a repair. @line is 0 in binary formats, and @detail may be NULL. Any thread may call it.
 */
void mg_builder_note (MgBuilder *self, MgRepairKind kind, guint64 line, const char *detail);

/* Tell of the other ways in which the file can be read. */
void mg_builder_add_row_choice (MgBuilder *self, const char *name, gboolean chosen);
void mg_builder_offer_disconnected (MgBuilder *self);

/* Definitions. Names are copied and may hold any bytes. Types and containers are always new, while
 * a value that its type already has is found again, and keeps its first colour. */
guint32 mg_builder_add_type (MgBuilder *self, MgKind kind, const char *name, MgColor color);
guint32 mg_builder_add_value (MgBuilder *self, guint32 type, const char *name, MgColor color);
guint32 mg_builder_add_container (MgBuilder *self, guint32 parent, const char *name,
                                  const char *type_name);
/* A hint that this value is soon to be added. */
void mg_builder_expect_value (MgBuilder *self, guint32 type, const char *name, gsize length);
/* MG_NONE when @type has no value of that name. */
guint32 mg_builder_find_value (MgBuilder *self, guint32 type, const char *name);
guint32 mg_builder_count_values (MgBuilder *self);
const char *mg_builder_get_value_name (MgBuilder *self, guint32 value);
/* For a value that was used before it was described. Does nothing if the new name is taken. */
void mg_builder_rename_value (MgBuilder *self, guint32 value, const char *name);
/* For a container that was used before it was described. A cycle is an error at the end. */
void mg_builder_redefine_container (MgBuilder *self, guint32 container, guint32 parent,
                                    const char *name, const char *type_name);
/* Unless told, a container lasts as long as its parent, and the root as long as the trace. */
void mg_builder_start_container (MgBuilder *self, guint32 container, MgTime time);
void mg_builder_end_container (MgBuilder *self, guint32 container, MgTime time);

/* User-defined fields: add each, then take them as one for a record. */
guint mg_builder_add_field_name (MgBuilder *self, const char *name);
void mg_builder_add_field (MgBuilder *self, guint name, const char *text, gsize length);
MgFields mg_builder_take_fields (MgBuilder *self);
/* Or the fields of many records at once, laid out as in mg-field-text.h. Those of one are then the
 * result plus their offset in @text. */
MgFields mg_builder_add_field_text (MgBuilder *self, const char *text, gsize size);

/* A hash look-up: keep the result. @type is not a link type. */
MgLaneBuilder *mg_builder_get_lane (MgBuilder *self, guint32 container, guint32 type);

/* Lanes share nothing, so threads may fill different ones at once. Records of one instant keep
 * their order; @line is for counting repairs. */
typedef enum
{
  MG_STEP_SET,   /* closes every open state and opens @value */
  MG_STEP_PUSH,  /* opens @value inside the open states */
  MG_STEP_POP,   /* closes the innermost state; takes no value or fields */
  MG_STEP_RESET, /* closes every open state; takes no value or fields */
} MgStep;

void mg_lane_builder_step (MgLaneBuilder *self, MgStep step, MgTime time, guint32 value,
                           MgFields fields, guint64 line);

typedef struct
{
  MgLaneBuilder *lane;
  MgTime time;
  MgFields fields;
  guint64 line;
  guint32 value;
  MgStep step;
} MgLaneStep;

/* The same for a few dozen steps of any lanes, whose misses of the processor's cache then overlap.
 */
void mg_lane_builder_step_all (const MgLaneStep *steps, gsize n);
/* A state whose end is known. Its depth comes from what contains it, steps included; of two with
 * the same bounds, the earlier call is the outer one. */
void mg_lane_builder_add_state (MgLaneBuilder *self, MgTime start, MgTime end, guint32 value,
                                MgFields fields, guint64 line);
void mg_lane_builder_add_event (MgLaneBuilder *self, MgTime time, guint32 value, MgFields fields,
                                guint64 line);
void mg_lane_builder_set_amount (MgLaneBuilder *self, MgTime time, double amount, guint64 line);
void mg_lane_builder_add_amount (MgLaneBuilder *self, MgTime time, double amount, guint64 line);
/* For formats whose records come in no order: sorting this lane is then no repair. */
void mg_lane_builder_expect_disorder (MgLaneBuilder *self);
/* For a lane that several threads share by request: cutting its states is then no repair. */
void mg_lane_builder_expect_overlap (MgLaneBuilder *self);

/* One end of a link. Ends of one type, container and key pair up first in, first out, whichever
 * side comes first. The link takes its start's value, and its fields unless it has none. */
typedef struct
{
  gboolean is_start;
  MgTime time;
  guint32 value;     /* its type is the link's */
  guint32 peer;      /* the sender or the receiver */
  guint32 container; /* the one that the link is declared in, often MG_ROOT */
  MgFields fields;
  const void *key;
  gsize key_size;
  guint64 line;
} MgLinkEnd;

void mg_builder_add_link_end (MgBuilder *self, const MgLinkEnd *end);
void mg_builder_add_link (MgBuilder *self, const MgLink *link, guint64 line);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MgBuilder, mg_builder_free)
