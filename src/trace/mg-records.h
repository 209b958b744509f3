/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Ticks of the trace's clock since its origin. Records stay within MG_TIME_LIMIT of the origin, so
 * that times and durations are exact as doubles too. */
typedef gint64 MgTime;

#define MG_TIME_LIMIT ((G_GINT64_CONSTANT (1) << 51) - 1)

/* No container, type or value. */
#define MG_NONE G_MAXUINT32

/* Where a record's user-defined fields are kept; 0 when it has none. */
typedef guint64 MgFields;

/* Two times of 52 bits, a value of 23 bits and a flag; read it with the functions below. */
typedef struct
{
  gint64 head;
  gint64 tail;
} MgState;

#define MG_STATE_SPARE_BITS 12
#define MG_STATE_SPARE_MASK 0xFFF
#define MG_STATE_CONTINUES 0x800

static inline MgState
mg_state_make (MgTime start, MgTime end, guint32 value, gboolean continues)
{
  return (MgState){
    start * (1 << MG_STATE_SPARE_BITS) + (value & MG_STATE_SPARE_MASK),
    end * (1 << MG_STATE_SPARE_BITS) + (value >> MG_STATE_SPARE_BITS) +
        (continues ? MG_STATE_CONTINUES : 0),
  };
}

static inline MgTime
mg_state_get_start (const MgState *self)
{
  return self->head >> MG_STATE_SPARE_BITS;
}

static inline MgTime
mg_state_get_end (const MgState *self)
{
  return self->tail >> MG_STATE_SPARE_BITS;
}

static inline guint32
mg_state_get_value (const MgState *self)
{
  return (self->head & MG_STATE_SPARE_MASK) | (self->tail & (MG_STATE_CONTINUES - 1))
                                                  << MG_STATE_SPARE_BITS;
}

/* A state that outlasts the one it began in is cut there, so that states always nest. The later
 * pieces "continue": they hold time, but are not states of their own when counting. */
static inline gboolean
mg_state_continues (const MgState *self)
{
  return (self->tail & MG_STATE_CONTINUES) != 0;
}

typedef struct
{
  MgTime time;
  MgFields fields;
  guint32 value;
} MgEvent;

/* A variable has this amount from @time until its next sample, or else until its lane's end. */
typedef struct
{
  MgTime time;
  double amount;
} MgSample;

/* Clock skew can put @end before @start. */
typedef struct
{
  MgTime start;
  MgTime end;
  MgFields fields;
  guint32 from;
  guint32 to;
  guint32 container; /* the one that the link was declared in */
  guint32 value;
} MgLink;
