/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "import/mg-input.h"
#include "trace/mg-builder.h"

#define MG_PAJE_MAX_FIELDS 255
#define MG_PAJE_MAX_TOKENS (MG_PAJE_MAX_FIELDS + MG_PAJE_KEY + 1)

typedef enum
{
  MG_PAJE_SET_STATE = MG_STEP_SET,
  MG_PAJE_PUSH_STATE = MG_STEP_PUSH,
  MG_PAJE_POP_STATE = MG_STEP_POP,
  MG_PAJE_RESET_STATE = MG_STEP_RESET,
  MG_PAJE_NEW_EVENT,
  MG_PAJE_SET_VARIABLE,
  MG_PAJE_ADD_VARIABLE,
  MG_PAJE_SUB_VARIABLE,
  MG_PAJE_START_LINK,
  MG_PAJE_END_LINK,
  MG_PAJE_CREATE_CONTAINER,
  MG_PAJE_DESTROY_CONTAINER,
  MG_PAJE_DEFINE_CONTAINER_TYPE,
  MG_PAJE_DEFINE_STATE_TYPE,
  MG_PAJE_DEFINE_EVENT_TYPE,
  MG_PAJE_DEFINE_VARIABLE_TYPE,
  MG_PAJE_DEFINE_LINK_TYPE,
  MG_PAJE_DEFINE_VALUE,
  MG_PAJE_TRACE_FILE,
  MG_PAJE_UNKNOWN,
} MgPajeAction;

/* The places of a record's tokens, whatever order the file writes them in. An action uses the first
 * few, and its user-defined fields follow those. */
enum
{
  MG_PAJE_TYPE,
  MG_PAJE_CONTAINER,
  MG_PAJE_VALUE,
  MG_PAJE_PEER,
  MG_PAJE_KEY,
};

enum
{
  MG_PAJE_COLOR = MG_PAJE_CONTAINER,
  MG_PAJE_NAME,
  MG_PAJE_ALIAS,
};

/* What a %EventDef block says. Every thread reads it for each line, so it shares no cache line with
 * memory that is written. */
typedef struct
{
  _Alignas(128) guint64 number; /* its text, packed */
  MgPajeAction action;
  gboolean timed;
  guint n_fields;
  guint n_needed; /* a record may leave out the fields after these */
  guint n_places; /* the fields, and after them the optional ones that the block lacks */
  guint n_tokens; /* the time is not among them: its place is the next one */
  guint n_standard;
  guint n_keyed; /* the tokens that are looked up */
  guint16 token_of_field[MG_PAJE_MAX_TOKENS];
  guint16 name_of_token[MG_PAJE_MAX_TOKENS]; /* the builder's field name */
  char name[64];
} MgPajeEvent;

#define MG_PAJE_EVENT_BITS 13
#define MG_PAJE_EVENT_SLOTS (1 << MG_PAJE_EVENT_BITS)

/* One thread adds lines, while any may look events up. */
typedef struct
{
  const MgPajeEvent *slots[MG_PAJE_EVENT_SLOTS];
  guint generation; /* rises when a number changes its meaning */
  GPtrArray *events;
  GPtrArray *open_block; /* the event's name and number, then its fields' names */
} MgPajeHeader;

MgPajeHeader *mg_paje_header_new (void);
void mg_paje_header_free (MgPajeHeader *self);

/* @text is a line that starts with "%". */
gboolean mg_paje_header_add_line (MgPajeHeader *self, const char *text, guint64 line,
                                  MgInput *input, MgBuilder *builder, GError **error);

static inline guint
mg_paje_header_get_home (guint64 number)
{
  return number * 0x9E3779B97F4A7C15 >> (64 - MG_PAJE_EVENT_BITS);
}

static inline const MgPajeEvent *
mg_paje_header_find (const MgPajeHeader *self, guint64 number)
{
  for (guint i = mg_paje_header_get_home (number);; i++)
    {
      const MgPajeEvent *event =
          __atomic_load_n (&self->slots[i % MG_PAJE_EVENT_SLOTS], __ATOMIC_ACQUIRE);

      if (event == NULL || event->number == number)
        return event;
    }
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MgPajeHeader, mg_paje_header_free)
