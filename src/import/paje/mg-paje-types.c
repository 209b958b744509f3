/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "import/paje/mg-paje-types.h"

/* Look-ups go through every type that shares a word; past this many, the rest are out of reach. */
#define MAX_HOMONYMS 1024

struct _MgPajeTypes
{
  MgBuilder *builder;
  GPtrArray *types;
  GHashTable *by_alias; /* each word to the array of its types */
  GHashTable *by_name;
  GStringChunk *words;
  GHashTable *defined_values;
};

static void
type_free (gpointer data)
{
  MgPajeType *type = data;

  g_hash_table_unref (type->values);
  g_free (type);
}

static void
file_under (MgPajeTypes *self, GHashTable *table, const char *word, MgPajeType *type)
{
  GPtrArray *homonyms = g_hash_table_lookup (table, word);

  if (homonyms == NULL)
    {
      homonyms = g_ptr_array_new ();
      g_hash_table_insert (table, g_string_chunk_insert (self->words, word), homonyms);
    }
  if (homonyms->len < MAX_HOMONYMS)
    g_ptr_array_add (homonyms, type);
}

/* The type of that word and kind under @parent, or else the first of that word and kind. */
static MgPajeType *
look_up (GHashTable *table, MgKind kind, const char *word, const MgPajeType *parent)
{
  GPtrArray *homonyms = g_hash_table_lookup (table, word);
  MgPajeType *first = NULL;

  for (guint i = 0; homonyms != NULL && i < homonyms->len; i++)
    {
      MgPajeType *type = g_ptr_array_index (homonyms, i);

      if (type->kind == kind && type->parent == parent)
        return type;
      if (type->kind == kind && first == NULL)
        first = type;
    }
  return first;
}

static MgPajeType *
add_type (MgPajeTypes *self, MgKind kind, MgPajeType *parent, const MgPajeDefinition *definition)
{
  MgPajeType *namesake = look_up (self->by_name, kind, definition->name, parent);
  MgPajeType *type = g_new (MgPajeType, 1);

  *type = (MgPajeType){ g_string_chunk_insert (self->words, definition->name), kind,
                        self->types->len, MG_NONE, parent };
  type->values = g_hash_table_new (g_str_hash, g_str_equal);

  /* People mean one thing by one name, but two types in the same containers have two stacks. */
  if (namesake != NULL && namesake->parent != parent)
    type->id = namesake->id;
  else if (kind != MG_PAJE_KIND_CONTAINER)
    type->id = mg_builder_add_type (self->builder, kind, definition->name, definition->color);

  g_ptr_array_add (self->types, type);
  file_under (self, self->by_alias, definition->alias, type);
  file_under (self, self->by_name, definition->name, type);
  return type;
}

MgPajeTypes *
mg_paje_types_new (MgBuilder *builder)
{
  MgPajeTypes *self = g_new (MgPajeTypes, 1);
  GDestroyNotify free_array = (GDestroyNotify) g_ptr_array_unref;

  self->builder = builder;
  self->types = g_ptr_array_new_with_free_func (type_free);
  self->by_alias = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, free_array);
  self->by_name = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, free_array);
  self->words = g_string_chunk_new (4096);
  self->defined_values = g_hash_table_new (NULL, NULL);
  add_type (self, MG_PAJE_KIND_CONTAINER, NULL, &(MgPajeDefinition){ .name = "0", .alias = "0" });
  file_under (self, self->by_name, "/", mg_paje_types_get_root (self));
  return self;
}

void
mg_paje_types_free (MgPajeTypes *self)
{
  g_ptr_array_unref (self->types);
  g_hash_table_unref (self->by_alias);
  g_hash_table_unref (self->by_name);
  g_string_chunk_free (self->words);
  g_hash_table_unref (self->defined_values);
  g_free (self);
}

MgPajeType *
mg_paje_types_get_root (MgPajeTypes *self)
{
  return g_ptr_array_index (self->types, 0);
}

MgPajeType *
mg_paje_types_find (MgPajeTypes *self, MgKind kind, const char *word, const MgPajeType *parent,
                    guint64 line)
{
  MgPajeType *type = look_up (self->by_alias, kind, word, parent);

  if (type == NULL)
    type = look_up (self->by_name, kind, word, parent);
  if (type == NULL)
    {
      mg_builder_note (self->builder, MG_REPAIR_UNDEFINED, line, word);
      type = add_type (self, kind, NULL, &(MgPajeDefinition){ NULL, word, word, MG_NO_COLOR });
      type->made_up = TRUE;
    }
  return type;
}

gboolean
mg_paje_types_define (MgPajeTypes *self, MgKind kind, const MgPajeDefinition *definition)
{
  MgPajeType *parent =
      mg_paje_types_find (self, MG_PAJE_KIND_CONTAINER, definition->type, NULL, definition->line);
  MgPajeType *old = look_up (self->by_alias, kind, definition->alias, parent);
  gboolean shadows =
      old != NULL || look_up (self->by_name, kind, definition->alias, parent) != NULL;

  if (old == NULL || (!old->made_up && old->parent != parent))
    {
      add_type (self, kind, parent, definition);
      return shadows;
    }

  if (!old->made_up && !g_str_equal (old->name, definition->name))
    mg_builder_note (self->builder, MG_REPAIR_REDEFINED, definition->line, definition->alias);
  return FALSE;
}

static gboolean
define_value (MgPajeTypes *self, MgPajeType *type, const MgPajeDefinition *definition)
{
  guint32 old = mg_paje_look_up_id (type->values, definition->alias);
  guint32 used = mg_builder_find_value (self->builder, type->id, definition->alias);
  guint32 id;

  if (old == MG_NONE && used != MG_NONE &&
      !g_hash_table_contains (self->defined_values, GUINT_TO_POINTER (used)))
    mg_builder_rename_value (self->builder, used, definition->name);
  id = mg_builder_add_value (self->builder, type->id, definition->name, definition->color);

  if (old != MG_NONE)
    {
      if (id != old)
        mg_builder_note (self->builder, MG_REPAIR_REDEFINED, definition->line, definition->alias);
      return FALSE;
    }
  g_hash_table_add (self->defined_values, GUINT_TO_POINTER (id));
  g_hash_table_insert (type->values, g_string_chunk_insert (self->words, definition->alias),
                       GUINT_TO_POINTER (id));
  return used != MG_NONE && used != id;
}

gboolean
mg_paje_types_define_value (MgPajeTypes *self, const MgPajeDefinition *definition)
{
  GPtrArray *homonyms[] = {
    g_hash_table_lookup (self->by_alias, definition->type),
    g_hash_table_lookup (self->by_name, definition->type),
  };
  gboolean changed = FALSE;
  gboolean found = FALSE;

  /* Nothing tells which of the types that share a word is meant, so the value goes to all. */
  for (guint table = 0; table < G_N_ELEMENTS (homonyms) && !found; table++)
    for (guint i = 0; homonyms[table] != NULL && i < homonyms[table]->len; i++)
      {
        MgPajeType *type = g_ptr_array_index (homonyms[table], i);

        if (type->kind == MG_PAJE_KIND_CONTAINER || type->kind == MG_KIND_VARIABLE)
          continue;
        changed |= define_value (self, type, definition);
        found = TRUE;
      }

  if (homonyms[0] == NULL && homonyms[1] == NULL)
    define_value (
        self, mg_paje_types_find (self, MG_KIND_STATE, definition->type, NULL, definition->line),
        definition);
  return changed;
}

guint32
mg_paje_types_get_id (MgPajeTypes *self, guint32 type_index)
{
  return ((const MgPajeType *) g_ptr_array_index (self->types, type_index))->id;
}

guint32
mg_paje_types_find_value (MgPajeTypes *self, guint32 type_index, const char *word)
{
  MgPajeType *type = g_ptr_array_index (self->types, type_index);
  guint32 id = mg_paje_look_up_id (type->values, word);

  return id != MG_NONE ? id : mg_builder_add_value (self->builder, type->id, word, MG_NO_COLOR);
}

void
mg_paje_types_list_words (MgPajeTypes *self, GPtrArray *tables)
{
  g_ptr_array_add (tables, self->by_alias);
  g_ptr_array_add (tables, self->by_name);
  for (guint i = 0; i < self->types->len; i++)
    g_ptr_array_add (tables, ((MgPajeType *) g_ptr_array_index (self->types, i))->values);
}
