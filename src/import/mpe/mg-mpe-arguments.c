/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "import/mpe/mg-mpe-arguments.h"

#include "import/mg-fields.h"

guint
mg_mpe_arguments_add_name (MgBuilder *builder, const char *label, guint index)
{
  static const char *const sizes[] = { "msg_size", "size", "msgsize", "bytes", NULL };
  g_autofree char *name = g_strstrip (g_strdelimit (g_strdup (label), ",;:=\n", ' '));
  g_autofree char *lower = g_ascii_strdown (name, -1);

  if (name[0] == '\0')
    {
      g_free (name);
      name = g_strdup_printf ("Argument %u", index + 1);
    }
  return mg_builder_add_field_name (builder, g_strv_contains (sizes, lower) ? MG_FIELD_SIZE : name);
}

GArray *
mg_mpe_arguments_parse (MgBuilder *builder, const char *format)
{
  GArray *arguments = g_array_new (FALSE, FALSE, sizeof (MgMpeArgument));

  for (const char *sign; (sign = strchr (format, '%')) != NULL && sign[1] != '\0';
       format = sign + 2)
    {
      g_autofree char *label = g_strndup (format, sign - format);
      MgMpeArgument argument = { mg_mpe_arguments_add_name (builder, label, arguments->len),
                                 sign[1] };

      g_array_append_val (arguments, argument);
    }
  return arguments;
}

static MgCursor
take_value (MgCursor *bytes, char letter)
{
  switch (letter)
    {
    case 'h':
      return mg_cursor_take (bytes, 2);
    case 'd':
    case 'e':
    case 'x':
      return mg_cursor_take (bytes, 4);
    case 'l':
    case 'E':
    case 'X':
      return mg_cursor_take (bytes, 8);
    case 's':
      return mg_cursor_take_counted (bytes);
    default:
      return (MgCursor){ .failed = TRUE };
    }
}

static void
add_value (MgBuilder *builder, const MgMpeArgument *argument, MgCursor value)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  union
  {
    guint32 bits;
    float number;
  } single;

  switch (argument->letter)
    {
    case 'h':
      mg_fields_add_signed (builder, argument->name, (gint16) mg_cursor_u16 (&value));
      return;
    case 'd':
      mg_fields_add_signed (builder, argument->name, (gint32) mg_cursor_u32 (&value));
      return;
    case 'l':
      mg_fields_add_signed (builder, argument->name, (gint64) mg_cursor_u64 (&value));
      return;
    case 's':
      mg_builder_add_field (builder, argument->name, (const char *) value.next, value.size);
      return;
    case 'e':
      single.bits = mg_cursor_u32 (&value);
      g_ascii_formatd (text, sizeof text, "%.7g", single.number);
      break;
    case 'E':
      g_ascii_formatd (text, sizeof text, "%.15g", mg_cursor_f64 (&value));
      break;
    default:
      g_snprintf (text, sizeof text, "0x%" G_GINT64_MODIFIER "x",
                  value.size == 4 ? mg_cursor_u32 (&value) : mg_cursor_u64 (&value));
    }
  mg_builder_add_field (builder, argument->name, text, strlen (text));
}

MgFields
mg_mpe_arguments_decode (MgBuilder *builder, const GArray *arguments, MgCursor bytes)
{
  for (guint i = 0; i < arguments->len; i++)
    {
      const MgMpeArgument *argument = &g_array_index (arguments, MgMpeArgument, i);
      MgCursor value = take_value (&bytes, argument->letter);

      if (value.failed)
        break;
      add_value (builder, argument, value);
    }
  return mg_builder_take_fields (builder);
}
