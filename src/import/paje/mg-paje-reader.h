/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "import/mg-text-clock.h"
#include "import/paje/mg-paje-containers.h"
#include "import/paje/mg-paje-scanner.h"
#include "util/mg-table.h"

/* The state of reading one Pajé trace. Scanning threads touch only @header. */
typedef struct
{
  MgPajeHeader *header;
  MgInput *input;
  MgBuilder *builder;
  MgPajeTypes *types;
  MgPajeContainers *containers;
  MgTextClock clock;
  MgDecimal last_creation;

  /* What words were found to mean, by their keys, so that text is looked up only once. */
  MgTable places[MG_N_KINDS]; /* a type and a container */
  MgTable values;
  MgTable peers;

  /* The chunk being applied, and the lines before its scan. */
  char *text;
  guint64 n_lines;
  MgFields first_fields;
  const MgPajeExtra *next_extra;

  /* The last record whose text was needed. */
  const MgPajeRecord *split_record;
  const MgPajeEvent *split_event;
  MgPajeWord split_words[MG_PAJE_N_ROLES];
} MgPajeReader;

/* mg-paje-records.c */
gboolean mg_paje_apply_records (MgPajeReader *self, const MgPajeScan *scan, GError **error);
void mg_paje_forget_words (MgPajeReader *self);
const MgPajeEvent *mg_paje_get_event (MgPajeReader *self, const MgPajeRecord *record);
/* Ends the word with a NUL, in place of the blank or quote after it. An absent one is empty. */
const char *mg_paje_get_word (MgPajeReader *self, const MgPajeRecord *record, guint role);
guint32 mg_paje_find_container (MgPajeReader *self, const char *word, guint64 line, GError **error);
gboolean mg_paje_fail_far_time (MgPajeReader *self, guint64 line, GError **error);

/* mg-paje-definitions.c: the records that are not states, events, variables or links */
gboolean mg_paje_apply_definition (MgPajeReader *self, const MgPajeRecord *record, guint64 line,
                                   GError **error);
