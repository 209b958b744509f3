/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "import/mg-source.h"
#include "trace/mg-builder.h"

#define MG_PAJE_MAX_FIELDS 255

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

/* What a %EventDef block says. Fields are numbered from 1, after the event's number; field 0 stands
 * for one that the block lacks. */
typedef struct
{
  guint32 number;
  MgPajeAction action;
  guint8 n_fields;
  guint8 n_needed; /* a record may leave out the fields after these */
  guint8 time_field;
  guint8 n_standard; /* of the tokens */
  guint16 n_tokens;
  guint8 field_of_token[MG_PAJE_MAX_FIELDS + MG_PAJE_KEY + 1];
  guint16 name_of_token[MG_PAJE_MAX_FIELDS + MG_PAJE_KEY + 1]; /* the builder's field name */
  char name[64];
} MgPajeEvent;

#define MG_PAJE_EVENT_SLOTS 4096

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
                                  MgSource *source, MgBuilder *builder, GError **error);

static inline const MgPajeEvent *
mg_paje_header_find (const MgPajeHeader *self, guint32 number)
{
  for (guint32 i = number;; i++)
    {
      const MgPajeEvent *event =
          __atomic_load_n (&self->slots[i % MG_PAJE_EVENT_SLOTS], __ATOMIC_ACQUIRE);

      if (event == NULL || event->number == number)
        return event;
    }
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MgPajeHeader, mg_paje_header_free)
