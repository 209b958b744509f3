/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "import/mpe/mg-slog1-profile.h"

#include <glib/gi18n.h>

#include "import/mpe/mg-mpe-arguments.h"

#define CELL_SIZE 35

static void
free_kind (gpointer data)
{
  MgSlog1Kind *kind = data;

  g_free (kind->name);
  g_array_unref (kind->argument_names);
  g_free (kind);
}

MgSlog1Kind *
mg_slog1_profile_get_kind (MgSlog1Profile *self, guint16 type, guint8 bebits)
{
  const MgTableEntry *entry = mg_table_find (&self->kind_of_key, type, bebits);
  MgSlog1Kind *kind;

  if (entry != NULL)
    return entry->pointer;

  kind = g_new (MgSlog1Kind, 1);
  *kind = (MgSlog1Kind){ .color = MG_NO_COLOR,
                         .argument_names = g_array_new (FALSE, FALSE, sizeof (guint)),
                         .values = { MG_NONE, MG_NONE } };
  g_ptr_array_add (self->kinds, kind);
  return mg_table_add (&self->kind_of_key, type, bebits)->pointer = kind;
}

static MgCursor
take_cell (MgCursor *section)
{
  MgCursor cell = mg_cursor_take (section, CELL_SIZE - 1);

  section->failed |= mg_cursor_u8 (section) != '\t';
  return cell;
}

static guint
take_number (MgCursor *section, guint limit)
{
  g_autofree char *text = mg_cursor_dup_text (take_cell (section));
  guint64 number = 0;

  section->failed |= !g_ascii_string_to_unsigned (text, 10, 0, limit, &number, NULL);
  return number;
}

static void
read_entry (MgSlog1Profile *self, MgCursor *section)
{
  guint16 type = take_number (section, G_MAXUINT16);
  MgSlog1Kind *kind = mg_slog1_profile_get_kind (self, type, take_number (section, MG_SLOG1_WHOLE));
  MgCursor class = take_cell (section);
  g_autofree char *class_name = mg_cursor_dup_text (class);
  g_autofree char *name = mg_cursor_dup_text (take_cell (section));
  MgColor color = mg_mpe_log_parse_color (self->log, take_cell (section));
  guint n_arguments = take_number (section, 1) ? take_number (section, G_MAXUINT16) : 0;

  for (guint i = 0; i < n_arguments && !section->failed; i++)
    {
      g_autofree char *label = mg_cursor_dup_text (take_cell (section));
      guint field = mg_mpe_arguments_add_name (self->log->builder, label, i);

      if (kind->name == NULL)
        g_array_append_val (kind->argument_names, field);
    }
  section->failed |= mg_cursor_u8 (section) != '\n';

  if (kind->name != NULL)
    {
      mg_builder_note (self->log->builder, MG_REPAIR_REDEFINED, 0, name);
      return;
    }
  kind->backward =
      strcasestr (class_name, "message") != NULL && strcasestr (name, "backward") != NULL;
  kind->color = color;
  kind->name = g_steal_pointer (&name);
}

static void
read_definition (MgSlog1Profile *self, MgCursor *section)
{
  guint16 type = mg_cursor_u16 (section);
  MgSlog1Kind *kind =
      mg_slog1_profile_get_kind (self, type, mg_cursor_u8 (section) & MG_SLOG1_WHOLE);

  kind->n_associations = mg_cursor_u16 (section);
  /* The number of arguments, which a record's size gives too. */
  mg_cursor_u16 (section);
}

static gboolean
read_section (MgSlog1Profile *self, guint64 offset, void (*read) (MgSlog1Profile *, MgCursor *))
{
  MgCursor section = mg_cursor_at (self->log->file, offset);

  for (guint32 n = offset > 0 ? mg_cursor_u32 (&section) : 0; n > 0 && !section.failed; n--)
    read (self, &section);
  return !section.failed;
}

gboolean
mg_slog1_profile_read (MgSlog1Profile *self, MgMpeLog *log, guint64 entries, guint64 definitions,
                       GError **error)
{
  *self = (MgSlog1Profile){
    .log = log,
    .link_type = mg_builder_add_type (log->builder, MG_KIND_LINK, "Message", MG_NO_COLOR),
    .kinds = g_ptr_array_new_with_free_func (free_kind),
  };
  if (!read_section (self, entries, read_entry) ||
      !read_section (self, definitions, read_definition))
    return mg_mpe_log_fail (log, _ ("definitions"), error);
  return TRUE;
}

void
mg_slog1_profile_clear (MgSlog1Profile *self)
{
  mg_table_clear (&self->kind_of_key);
  g_clear_pointer (&self->kinds, g_ptr_array_unref);
}

static void
borrow_entry (MgSlog1Profile *self, guint16 type, MgSlog1Kind *kind)
{
  for (int bebits = MG_SLOG1_WHOLE; bebits >= 0; bebits--)
    {
      const MgSlog1Kind *other = mg_slog1_profile_get_kind (self, type, bebits);

      if (other->name == NULL)
        continue;
      kind->name = g_strdup (other->name);
      kind->color = other->color;
      kind->backward = other->backward;
      return;
    }

  kind->name = g_strdup_printf ("type %u", type);
  mg_builder_note (self->log->builder, MG_REPAIR_UNDEFINED, 0, kind->name);
}

MgSlog1Kind *
mg_slog1_profile_describe (MgSlog1Profile *self, guint16 type, guint8 bebits, gboolean is_message)
{
  MgSlog1Kind *kind = mg_slog1_profile_get_kind (self, type, bebits);

  if (kind->name == NULL)
    borrow_entry (self, type, kind);
  if (kind->values[is_message] == MG_NONE)
    kind->values[is_message] = mg_builder_add_value (
        self->log->builder, is_message ? self->link_type : self->log->state_type, kind->name,
        kind->color);
  return kind;
}

guint
mg_slog1_profile_get_argument (MgSlog1Profile *self, MgSlog1Kind *kind, guint index)
{
  while (kind->argument_names->len <= index)
    {
      guint field = mg_mpe_arguments_add_name (self->log->builder, "", kind->argument_names->len);

      g_array_append_val (kind->argument_names, field);
    }
  return g_array_index (kind->argument_names, guint, index);
}
