/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "analysis/mg-request.h"

typedef enum
{
  MG_OPTION_FLAG,      /* gboolean */
  MG_OPTION_COUNT,     /* guint */
  MG_OPTION_CHOICE,    /* an enum, whose names are those between the bars of the placeholder */
  MG_OPTION_P,         /* double */
  MG_OPTION_TEXT,      /* char * */
  MG_OPTION_TEXTS,     /* GStrv; the option may repeat */
  MG_OPTION_PRODUCERS, /* MgProducerSet *; the option may repeat */
} MgOptionKind;

/* One field of a request. */
typedef struct
{
  const char *name; /* of the long option, and of the key in a saved analysis */
  MgOptionKind kind;
  MgOptionTopic topic;
  gsize offset;
  const char *description; /* marked with N_() */
  const char *placeholder;
  guint min; /* of a count */
  guint max;
  gboolean (*check) (const char *text, GError **error);
  gboolean is_local; /* about this machine rather than the result: not saved or passed on */
} MgOption;

/* The list ends with an entry that has no name. */
extern const MgOption mg_option_table[];

const MgOption *mg_option_find (const char *name);

/* The field as the texts that the option would be given, or NULL when it is the default. A flag
 * has one, "true". */
GStrv mg_option_dup_texts (const MgOption *self, const MgRequest *request);

/* The reverse. Of several @texts for an option that does not repeat, the last counts. Fails with
 * MG_ERROR_USAGE, in a message that names the option. */
gboolean mg_option_set_texts (const MgOption *self, MgRequest *request, const char *const *texts,
                              GError **error);

static inline gpointer
mg_option_get_field (const MgOption *self, const MgRequest *request)
{
  return G_STRUCT_MEMBER_P (request, self->offset);
}
