/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "import/paje/mg-paje-containers.h"

typedef struct
{
  const char *name;
  const MgPajeType *type; /* NULL while it is only used */
  guint32 namesake;       /* an earlier container of the same name, or MG_NONE */
  guint64 first_line;
  MgDecimal start;
  MgDecimal end;
  guint8 destroyed;
  guint8 found_by_name;
} Container;

struct _MgPajeContainers
{
  MgBuilder *builder;
  MgPajeTypes *types;
  GArray *containers;
  GHashTable *by_alias; /* both give the latest container of a word */
  GHashTable *by_name;
  GStringChunk *words;
};

static Container *
get (MgPajeContainers *self, guint32 id)
{
  return &g_array_index (self->containers, Container, id);
}

MgPajeContainers *
mg_paje_containers_new (MgBuilder *builder, MgPajeTypes *types)
{
  MgPajeContainers *self = g_new (MgPajeContainers, 1);
  Container root = { "0", mg_paje_types_get_root (types), MG_NONE };

  self->builder = builder;
  self->types = types;
  self->containers = g_array_new (FALSE, FALSE, sizeof (Container));
  self->by_alias = g_hash_table_new (g_str_hash, g_str_equal);
  self->by_name = g_hash_table_new (g_str_hash, g_str_equal);
  self->words = g_string_chunk_new (4096);
  g_array_append_val (self->containers, root);
  g_hash_table_insert (self->by_alias, (gpointer) "0", GUINT_TO_POINTER (MG_ROOT));
  g_hash_table_insert (self->by_name, (gpointer) "/", GUINT_TO_POINTER (MG_ROOT));
  return self;
}

void
mg_paje_containers_free (MgPajeContainers *self)
{
  g_array_unref (self->containers);
  g_hash_table_unref (self->by_alias);
  g_hash_table_unref (self->by_name);
  g_string_chunk_free (self->words);
  g_free (self);
}

/* Drops destroyed containers from the front of a list of namesakes, so that it stays short. */
static guint32
skip_destroyed (MgPajeContainers *self, guint32 *link)
{
  while (*link != MG_NONE && get (self, *link)->destroyed)
    *link = get (self, *link)->namesake;
  return *link;
}

static guint32
choose_namesake (MgPajeContainers *self, guint32 latest)
{
  guint32 first = latest;

  get (self, latest)->found_by_name = TRUE;
  if (get (self, latest)->destroyed)
    first = skip_destroyed (self, &get (self, latest)->namesake);
  if (first == MG_NONE)
    return latest;
  return skip_destroyed (self, &get (self, first)->namesake) == MG_NONE ? first : MG_NONE;
}

static guint32
add (MgPajeContainers *self, const char *word, guint64 line)
{
  Container container = { g_string_chunk_insert (self->words, word), NULL, MG_NONE, line };

  g_array_append_val (self->containers, container);
  return mg_builder_add_container (self->builder, MG_ROOT, word, "");
}

guint32
mg_paje_containers_find (MgPajeContainers *self, const char *word, guint64 line)
{
  guint32 id = mg_paje_look_up_id (self->by_alias, word);

  if (id != MG_NONE)
    return id;
  id = mg_paje_look_up_id (self->by_name, word);
  if (id != MG_NONE)
    return choose_namesake (self, id);

  id = add (self, word, line);
  g_hash_table_insert (self->by_alias, (gpointer) get (self, id)->name, GUINT_TO_POINTER (id));
  return id;
}

const MgPajeType *
mg_paje_containers_get_type (MgPajeContainers *self, guint32 container)
{
  return get (self, container)->type;
}

/* The container that has held the records for @word so far, if there is one. */
static guint32
adopt (MgPajeContainers *self, const char *word)
{
  guint32 id = mg_paje_look_up_id (self->by_alias, word);

  if (id == MG_NONE || get (self, id)->type != NULL)
    return MG_NONE;
  mg_builder_note (self->builder, MG_REPAIR_EARLY_USE, get (self, id)->first_line, word);
  g_hash_table_remove (self->by_alias, word);
  return id;
}

static gboolean
was_found_by_name (MgPajeContainers *self, const char *word)
{
  guint32 id = mg_paje_look_up_id (self->by_name, word);

  return id != MG_NONE && get (self, id)->found_by_name;
}

gboolean
mg_paje_containers_create (MgPajeContainers *self, guint32 parent,
                           const MgPajeDefinition *definition, MgDecimal time)
{
  const char *name = definition->name;
  gboolean has_alias = definition->alias != name;
  guint32 holder = has_alias || g_str_equal (name, "0")
                       ? mg_paje_look_up_id (self->by_alias, definition->alias)
                       : MG_NONE;
  gboolean changed = holder != MG_NONE || was_found_by_name (self, definition->alias) ||
                     was_found_by_name (self, name);
  guint32 id = adopt (self, definition->alias);
  Container *container;

  if (id == MG_NONE && holder != MG_NONE && holder != MG_ROOT && !get (self, holder)->destroyed)
    {
      mg_builder_note (self->builder, MG_REPAIR_REDEFINED, definition->line, definition->alias);
      return FALSE;
    }
  if (id == MG_NONE)
    id = adopt (self, name);
  if (id == MG_NONE)
    id = add (self, name, definition->line);

  container = get (self, id);
  if (!g_str_equal (container->name, name))
    container->name = g_string_chunk_insert (self->words, name);
  container->type = mg_paje_types_find (self->types, MG_PAJE_KIND_CONTAINER, definition->type,
                                        get (self, parent)->type, definition->line);
  /* A rank that is called 0 takes the root's word, but does not become the parent of its peers. */
  if (container->type->parent == get (self, MG_ROOT)->type &&
      parent == mg_paje_look_up_id (self->by_alias, "0"))
    parent = MG_ROOT;
  container->start = time;
  container->namesake = mg_paje_look_up_id (self->by_name, name);
  mg_builder_redefine_container (self->builder, id, parent, name, container->type->name);

  g_hash_table_insert (self->by_name, (gpointer) container->name, GUINT_TO_POINTER (id));
  if (has_alias || holder == MG_ROOT)
    g_hash_table_insert (self->by_alias, g_string_chunk_insert (self->words, definition->alias),
                         GUINT_TO_POINTER (id));
  return changed;
}

void
mg_paje_containers_destroy (MgPajeContainers *self, guint32 container, MgDecimal time)
{
  get (self, container)->destroyed = TRUE;
  get (self, container)->end = time;
}

void
mg_paje_containers_list_words (MgPajeContainers *self, GPtrArray *tables)
{
  g_ptr_array_add (tables, self->by_alias);
  g_ptr_array_add (tables, self->by_name);
}

void
mg_paje_containers_finish (MgPajeContainers *self)
{
  const MgClock *clock = mg_builder_get_clock (self->builder);

  for (guint32 id = 0; id < self->containers->len; id++)
    {
      const Container *container = get (self, id);

      if (container->type == NULL)
        mg_builder_note (self->builder, MG_REPAIR_UNDEFINED, container->first_line,
                         container->name);
      else if (id != MG_ROOT)
        mg_builder_start_container (self->builder, id,
                                    mg_clock_from_decimal (clock, container->start));
      if (container->destroyed)
        mg_builder_end_container (self->builder, id, mg_clock_from_decimal (clock, container->end));
    }
}
