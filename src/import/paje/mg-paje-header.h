/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "import/mg-input.h"
#include "import/paje/mg-paje-words.h"
#include "trace/mg-builder.h"
#include "trace/mg-field-text.h"

/* A line's words are its event's number, then its fields. */
#define MG_PAJE_MAX_FIELDS (MG_PAJE_MAX_WORDS - 1)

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
  MG_PAJE_NOTHING, /* a blank line or a comment */
} MgPajeAction;

/* What a field is to its action, whatever order the file writes them in. */
enum
{
  MG_PAJE_TYPE,
  MG_PAJE_CONTAINER,
  MG_PAJE_VALUE,
  MG_PAJE_PEER,
  MG_PAJE_KEY,
  MG_PAJE_TIME,
  MG_PAJE_N_ROLES
};

enum
{
  MG_PAJE_COLOR = MG_PAJE_CONTAINER,
  MG_PAJE_NAME,
  MG_PAJE_ALIAS,
};

/* What a %EventDef block says. */
typedef struct
{
  guint64 number; /* its text, packed */
  MgPajeAction action;
  guint n_words;
  guint n_needed;                        /* a line may leave out the words after these */
  guint16 word_of_role[MG_PAJE_N_ROLES]; /* 0 for a role that no field has */

  /* The words that stay with the record as its fields. */
  guint n_kept;
  struct
  {
    guint16 word;
    MgFieldName name;
  } kept[MG_PAJE_MAX_FIELDS];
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

/* NULL unless the line starts with an event's number. */
const MgPajeEvent *mg_paje_header_find_event (const MgPajeHeader *self, const char *line,
                                              const MgPajeWords *words);

/* Sorts a line's words by their roles. Those that it lacks are empty, at offset 0. */
void mg_paje_event_cast_words (const MgPajeEvent *self, const MgPajeWords *words,
                               MgPajeWord roles[MG_PAJE_N_ROLES]);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MgPajeHeader, mg_paje_header_free)
