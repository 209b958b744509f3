/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The generator's text: turns records into the lines of a dialect. */

#pragma once

#include "mg-generator.h"

typedef enum
{
  MG_GENERATED_PUSH,
  MG_GENERATED_POP,
  MG_GENERATED_SET,
  MG_GENERATED_SEND,
  MG_GENERATED_RECEIVE,
  MG_GENERATED_VARIABLE,
  MG_GENERATED_EVENT,
} MgGeneratedKind;

enum
{
  MG_GENERATED_EXCHANGE,
  MG_GENERATED_WAIT,
  MG_GENERATED_FIRST_COMPUTE,
};

typedef struct
{
  guint64 time_ns;
  guint64 number; /* a state's value, a link's key, a variable's level or a task's id */
  guint rank;
  MgGeneratedKind kind;
} MgGeneratedRecord;

typedef struct _MgPajeWriter MgPajeWriter;

/* Writes the header, the types and the containers. @fan_outs, of guint, ends with the ranks'. */
MgPajeWriter *mg_paje_writer_new (const MgGeneratorParams *params, GArray *fan_outs, FILE *file);
void mg_paje_writer_free (MgPajeWriter *self);

/* These return FALSE, with errno set, when the file refuses the text. */
gboolean mg_paje_writer_add (MgPajeWriter *self, const MgGeneratedRecord *records, gsize n_records);
gboolean mg_paje_writer_finish (MgPajeWriter *self, guint64 end_ns);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MgPajeWriter, mg_paje_writer_free)
