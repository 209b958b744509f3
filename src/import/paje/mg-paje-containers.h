/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "import/paje/mg-paje-types.h"

/* The containers of a Pajé trace, by the words that records use for them. Ids are the builder's. */
typedef struct _MgPajeContainers MgPajeContainers;

MgPajeContainers *mg_paje_containers_new (MgBuilder *builder, MgPajeTypes *types);
void mg_paje_containers_free (MgPajeContainers *self);

/* An unknown word gets a container to hold its records until it is created. A name that several
 * living containers share gives MG_NONE. */
guint32 mg_paje_containers_find (MgPajeContainers *self, const char *word, guint64 line);
/* NULL until it is created. */
const MgPajeType *mg_paje_containers_get_type (MgPajeContainers *self, guint32 container);

/* Returns whether a word that was looked up may now mean something else. */
gboolean mg_paje_containers_create (MgPajeContainers *self, guint32 parent,
                                    const MgPajeDefinition *definition, MgDecimal time);
void mg_paje_containers_destroy (MgPajeContainers *self, guint32 container, MgDecimal time);

/* The tables whose keys are the words for containers. */
void mg_paje_containers_list_words (MgPajeContainers *self, GPtrArray *tables);

/* Hands their times to the builder, whose clock is settled by now. */
void mg_paje_containers_finish (MgPajeContainers *self);
