/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "import/mg-fields.h"

/* Past this many kinds of message, a look-up costs more than it saves. */
#define MAX_KNOWN 4096

static void
add_number (MgBuilder *builder, guint name, guint64 magnitude, gboolean negative)
{
  char buffer[sizeof "-18446744073709551615"];
  char *end = buffer + sizeof buffer;
  char *start = end;

  do
    *--start = '0' + magnitude % 10;
  while ((magnitude /= 10) > 0);
  if (negative)
    *--start = '-';
  mg_builder_add_field (builder, name, start, end - start);
}

void
mg_fields_add_unsigned (MgBuilder *builder, guint name, guint64 number)
{
  add_number (builder, name, number, FALSE);
}

void
mg_fields_add_signed (MgBuilder *builder, guint name, gint64 number)
{
  add_number (builder, name, number < 0 ? -(guint64) number : (guint64) number, number < 0);
}

void
mg_messages_init (MgMessages *self, MgBuilder *builder)
{
  guint32 type = mg_builder_add_type (builder, MG_KIND_LINK, "Message", MG_NO_COLOR);

  *self = (MgMessages){
    .builder = builder,
    .value = mg_builder_add_value (builder, type, "message", MG_NO_COLOR),
    .size_name = mg_builder_add_field_name (builder, MG_FIELD_SIZE),
    .tag_name = mg_builder_add_field_name (builder, "Tag"),
  };
}

void
mg_messages_clear (MgMessages *self)
{
  mg_table_clear (&self->known);
}

MgFields
mg_messages_get_fields (MgMessages *self, guint64 size, gint64 tag)
{
  const MgTableEntry *entry = mg_table_find (&self->known, size, tag);
  MgFields fields;

  if (entry != NULL)
    return GPOINTER_TO_SIZE (entry->pointer);

  mg_fields_add_unsigned (self->builder, self->size_name, size);
  mg_fields_add_signed (self->builder, self->tag_name, tag);
  fields = mg_builder_take_fields (self->builder);
  if (self->known.n_entries < MAX_KNOWN)
    mg_table_add (&self->known, size, tag)->pointer = GSIZE_TO_POINTER (fields);
  return fields;
}
