/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "import/pjdump/mg-pjdump-containers.h"

#include "import/mg-names.h"

/* A dump lists each container's records right after it, so a name that several share means the
 * latest of them. Links are the exception, and get the first. */
enum
{
  LATEST,
  FIRST
};

typedef struct
{
  char *name;
  MgDecimal start;
  MgDecimal end;
  MgDecimal last_end; /* of any record */
  guint64 first_line;
  guint64 link_line;
  gboolean declared;
  gboolean has_namesake;
  gboolean has_variables;
} Container;

struct _MgPjdumpContainers
{
  MgBuilder *builder;
  MgTable names;
  GArray *containers; /* by id */
  gboolean any_declared;
};

static void
clear_container (gpointer data)
{
  g_free (((Container *) data)->name);
}

static Container *
get (MgPjdumpContainers *self, guint32 id)
{
  return &g_array_index (self->containers, Container, id);
}

static gboolean
is_before (MgDecimal a, MgDecimal b)
{
  return a.whole != b.whole ? a.whole < b.whole : a.fraction < b.fraction;
}

static gboolean
is_root_name (MgPjdumpColumn name)
{
  return name.length == 1 && name.text[0] == '0';
}

MgPjdumpContainers *
mg_pjdump_containers_new (MgBuilder *builder)
{
  MgPjdumpContainers *self = g_new0 (MgPjdumpContainers, 1);
  Container root = { .last_end = { G_MININT64 } };

  self->builder = builder;
  self->containers = g_array_new (FALSE, FALSE, sizeof (Container));
  g_array_set_clear_func (self->containers, clear_container);
  g_array_append_val (self->containers, root);
  mg_names_get (&self->names, 0, "0", 1)->numbers[LATEST] = MG_ROOT;
  return self;
}

void
mg_pjdump_containers_free (MgPjdumpContainers *self)
{
  mg_table_clear (&self->names);
  g_array_unref (self->containers);
  g_free (self);
}

static guint32
add (MgPjdumpContainers *self, MgPjdumpColumn name, guint64 line)
{
  Container container = { g_strndup (name.text, name.length), .last_end = { G_MININT64 },
                          .first_line = line };

  g_array_append_val (self->containers, container);
  return mg_builder_add_container (self->builder, MG_ROOT, container.name, "Container");
}

static MgTableEntry *
find (MgPjdumpContainers *self, MgPjdumpColumn name, guint64 line)
{
  MgTableEntry *entry = mg_names_get (&self->names, 0, name.text, name.length);

  if (entry->numbers[LATEST] == MG_NONE)
    entry->numbers[LATEST] = entry->numbers[FIRST] = add (self, name, line);
  return entry;
}

/* The id for a container that is declared now. */
static guint32
claim (MgPjdumpContainers *self, MgPjdumpColumn name, guint32 parent)
{
  MgTableEntry *entry = find (self, name, 0);
  guint32 id = entry->numbers[LATEST];

  if (id != MG_ROOT && id != parent && !get (self, id)->declared)
    return id;

  entry->numbers[LATEST] = add (self, name, 0);
  if (entry->numbers[FIRST] == MG_NONE)
    entry->numbers[FIRST] = entry->numbers[LATEST];
  else
    get (self, entry->numbers[FIRST])->has_namesake = TRUE;
  return entry->numbers[LATEST];
}

void
mg_pjdump_containers_declare (MgPjdumpContainers *self, const MgPjdumpRow *row,
                              const MgPjdumpColumn *columns, MgPjdumpColumn name)
{
  MgPjdumpColumn parent_name = columns[MG_PJDUMP_COLUMN_CONTAINER];
  MgPjdumpColumn type = columns[MG_PJDUMP_COLUMN_TYPE];
  guint32 id = MG_ROOT;

  if (!is_root_name (name) || !is_root_name (type))
    {
      g_autofree char *type_name = g_strndup (type.text, type.length);
      guint32 parent =
          is_root_name (parent_name) ? MG_ROOT : find (self, parent_name, 0)->numbers[LATEST];

      id = claim (self, name, parent);
      mg_builder_redefine_container (self->builder, id, parent, get (self, id)->name, type_name);
    }
  get (self, id)->start = row->start;
  get (self, id)->end = row->end;
  get (self, id)->declared = self->any_declared = TRUE;
}

guint32
mg_pjdump_containers_use (MgPjdumpContainers *self, const MgPjdumpRow *row, MgPjdumpColumn name,
                          guint64 line)
{
  guint32 id = find (self, name, line)->numbers[LATEST];
  Container *container = get (self, id);

  if (is_before (container->last_end, row->end))
    container->last_end = row->end;
  container->has_variables |= row->kind == MG_PJDUMP_VARIABLE;
  return id;
}

guint32
mg_pjdump_containers_refer (MgPjdumpContainers *self, MgPjdumpColumn name, guint64 line)
{
  guint32 id = find (self, name, line)->numbers[FIRST];

  if (id == MG_NONE)
    return MG_ROOT;
  if (get (self, id)->link_line == 0)
    get (self, id)->link_line = line;
  return id;
}

gboolean
mg_pjdump_containers_is_stray (MgPjdumpContainers *self, guint32 container)
{
  return self->any_declared && container != MG_ROOT && !get (self, container)->declared;
}

void
mg_pjdump_containers_finish (MgPjdumpContainers *self, MgTextClock *text_clock)
{
  const MgClock *clock = mg_builder_get_clock (self->builder);

  if (text_clock->ticks_per_unit == 0)
    mg_text_clock_fit (text_clock, get (self, self->containers->len - 1)->end);

  for (guint32 id = 0; id < self->containers->len; id++)
    {
      const Container *container = get (self, id);
      /* A Container row has six significant digits, so the end of a variable is the better one. */
      gboolean ends_with_records =
          container->has_variables ||
          (container->declared && is_before (container->end, container->last_end));

      if (mg_pjdump_containers_is_stray (self, id))
        mg_builder_note (self->builder, MG_REPAIR_UNDEFINED, container->first_line,
                         container->name);
      if (container->has_namesake && container->link_line > 0)
        mg_builder_note (self->builder, MG_REPAIR_REDEFINED, container->link_line, container->name);

      if (container->declared)
        mg_builder_start_container (self->builder, id,
                                    mg_clock_from_decimal (clock, container->start));
      if (container->declared || ends_with_records)
        mg_builder_end_container (self->builder, id,
                                  mg_clock_from_decimal (clock, ends_with_records
                                                                    ? container->last_end
                                                                    : container->end));
    }
}
