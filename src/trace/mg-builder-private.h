/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "trace/mg-builder.h"
#include "trace/mg-trace-private.h"
#include "util/mg-table.h"

#define MG_NO_TIME G_MININT64

/* The states at one depth of a lane. */
typedef struct
{
  guint32 open_value;
  MgColumn states;
  MgColumn fields; /* may be shorter than the states: the rest have none */
} MgTrackBuilder;

struct _MgLaneBuilder
{
  /* What each step touches comes first, to share a cache line. */
  MgTime last_time;
  guint64 last_line;
  MgTrackBuilder *tracks;
  MgStore *store;
  guint64 recent_steps; /* the end of @history, until it fills a word */
  guint32 n_recent_steps;
  guint32 n_tracks;
  guint32 depth;   /* how many states are open */
  guint8 deferred; /* steps wait in @records to be sorted */
  guint8 outermost_was_set;
  guint8 expects_disorder;
  guint8 expects_overlap;

  MgBuilder *builder;
  guint32 container;
  guint32 type;
  MgKind kind;
  MgTime first_time; /* of a variable's changes, and the line of that one */
  guint64 first_line;
  MgTime last_set_time;
  MgTime last_interval_end;
  MgColumn history; /* two bits for each step taken, from which they can all be taken again */
  MgColumn records; /* deferred steps, events or changes of a variable */
  MgColumn intervals;
};

/* The links of one type. */
typedef struct
{
  MgColumn links; /* one whose other end is awaited has MG_NONE for that peer */
  MgTable awaited;
} MgLinkBuilder;

typedef struct _MgValueSlot MgValueSlot;

struct _MgBuilder
{
  MgTrace *trace;     /* holds the clock, names, repairs and store from the start */
  GArray *containers; /* of MgContainer, in the order given, with MG_NO_TIME for unknown times */
  GArray *types;
  GArray *values;
  GArray *link_builders; /* one a type */
  GPtrArray *lanes;
  MgTable lane_of_key;
  MgValueSlot *value_slots;
  guint value_slot_bits;
  gsize n_value_slots_used;
  GHashTable *field_name_numbers;
  MgColumn field_text;
  gsize fields_start;

  GMutex mutex; /* guards the repairs and the error */
  GError *error;
};

void mg_builder_fail (MgBuilder *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* A printable copy that lives as long as the trace. */
const char *mg_builder_keep_name (MgBuilder *self, const char *name);

/* Divides @time by the step of mg_builder_coarsen(), noting any digits lost. */
MgTime mg_builder_coarsen_time (MgBuilder *self, MgTime time);
MgState mg_builder_coarsen_state (MgBuilder *self, const MgState *state);

/* mg-state-stack.c: from steps to tracks */
gboolean mg_state_stack_reach (MgLaneBuilder *lane, guint32 depth);
void mg_state_stack_append (MgLaneBuilder *lane, guint32 depth, MgState state, MgFields fields);
void mg_state_stack_coarsen (MgLaneBuilder *lane);
void mg_state_stack_finish (MgLaneBuilder *lane, MgTime end, gboolean end_is_known);
void mg_state_stack_clear (MgLaneBuilder *lane);

/* mg-nesting.c: from intervals to tracks */
void mg_nesting_coarsen (MgLaneBuilder *lane);
void mg_nesting_finish (MgLaneBuilder *lane);

/* mg-variable-builder.c */
void mg_variable_builder_coarsen (MgLaneBuilder *lane);
void mg_variable_builder_finish (MgLaneBuilder *lane);

/* mg-lane-builder.c */
void mg_lane_builder_free (MgLaneBuilder *self);
void mg_lane_builder_coarsen (MgLaneBuilder *self);
void mg_lane_builder_note_disorder (MgLaneBuilder *self, guint64 line);
/* Fills in all of @lane but its container, values and checkpoints. What is still open lasts until
 * @end, which is not before any of its records. */
void mg_lane_builder_finish (MgLaneBuilder *self, MgTime end, gboolean end_is_known, MgLane *lane);

/* mg-link-builder.c */
void mg_link_builder_clear (MgLinkBuilder *self, MgStore *store);
void mg_link_builder_coarsen (MgLinkBuilder *self, MgBuilder *builder);
void mg_link_builder_finish (MgLinkBuilder *self, MgBuilder *builder, const guint32 *new_ids,
                             MgType *type);

/* mg-container-order.c: fills trace->containers and returns the new id of each. */
guint32 *mg_container_order_apply (MgBuilder *builder);
