/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "trace/mg-builder.h"

/* The kind of a type of containers. */
#define MG_PAJE_KIND_CONTAINER MG_N_KINDS

typedef struct _MgPajeType MgPajeType;

struct _MgPajeType
{
  const char *name;
  MgKind kind;
  guint32 index;
  guint32 id;         /* the builder's, shared by types of one name in different places */
  MgPajeType *parent; /* the type of the containers that it belongs in */

  /*< private >*/
  GHashTable *values; /* each alias to its value's id */
  gboolean made_up;
};

/* The types and values of a Pajé trace. An alias is looked up before a name, and what is used but
 * not defined is made up, so that no record is lost. */
typedef struct _MgPajeTypes MgPajeTypes;

typedef struct
{
  const char *type; /* the parent of a type, or the type of a value or container */
  const char *name;
  const char *alias; /* the name, when there is none */
  MgColor color;
  guint64 line;
} MgPajeDefinition;

/* The id that a table of words holds for @word, or MG_NONE. */
static inline guint32
mg_paje_look_up_id (GHashTable *table, const char *word)
{
  gpointer id;

  return g_hash_table_lookup_extended (table, word, NULL, &id) ? GPOINTER_TO_UINT (id) : MG_NONE;
}

MgPajeTypes *mg_paje_types_new (MgBuilder *builder);
void mg_paje_types_free (MgPajeTypes *self);

/* Both return whether a word that was looked up may now mean something else. */
gboolean mg_paje_types_define (MgPajeTypes *self, MgKind kind, const MgPajeDefinition *definition);
gboolean mg_paje_types_define_value (MgPajeTypes *self, const MgPajeDefinition *definition);

MgPajeType *mg_paje_types_get_root (MgPajeTypes *self);
/* Among types that share @word, takes the one under @parent, which may be NULL. */
MgPajeType *mg_paje_types_find (MgPajeTypes *self, MgKind kind, const char *word,
                                const MgPajeType *parent, guint64 line);
guint32 mg_paje_types_get_id (MgPajeTypes *self, guint32 type_index);
guint32 mg_paje_types_find_value (MgPajeTypes *self, guint32 type_index, const char *word);

/* The tables whose keys are the words for types and the aliases of values. */
void mg_paje_types_list_words (MgPajeTypes *self, GPtrArray *tables);
