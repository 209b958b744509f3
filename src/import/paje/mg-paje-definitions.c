/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "import/paje/mg-paje-reader.h"

#include <math.h>

#define HEX_DIGITS "0123456789abcdefABCDEF"

/* Three numbers from 0 to 1, or to 255 when one is above 1; or six hexadecimal digits. */
static gboolean
parse_color (const char *text, MgColor *color)
{
  /* With no blank to part the numbers, commas do; otherwise they are decimal commas. */
  const char *separators = strpbrk (text, " \t") != NULL ? " \t" : ",";
  const char *hex = text + (text[0] == '#');
  double channels[3];
  double scale = 255;

  if (strlen (hex) == 6 && strspn (hex, HEX_DIGITS) == 6)
    {
      *color = g_ascii_strtoull (hex, NULL, 16);
      return TRUE;
    }

  for (guint i = 0; i < G_N_ELEMENTS (channels); i++)
    {
      const char *start = text + strspn (text, separators);

      text = start + strcspn (start, separators);
      if (text == start ||
          !mg_decimal_parse_double (start, text - start - (text[-1] == ','), &channels[i]) ||
          !(channels[i] >= 0))
        return FALSE;
      if (channels[i] > 1)
        scale = 1;
    }

  *color = 0;
  for (guint i = 0; i < G_N_ELEMENTS (channels); i++)
    *color = *color << 8 | lround (MIN (channels[i] * scale, 255));
  return TRUE;
}

static MgPajeDefinition
describe (MgPajeReader *self, const MgPajeRecord *record, guint64 line)
{
  const char *name = mg_paje_get_word (self, record, MG_PAJE_NAME);
  const char *alias = mg_paje_get_word (self, record, MG_PAJE_ALIAS);
  MgPajeDefinition definition = { mg_paje_get_word (self, record, MG_PAJE_TYPE), name,
                                  alias[0] != '\0' ? alias : name, MG_NO_COLOR, line };

  if (mg_paje_record_get_action (record) != MG_PAJE_CREATE_CONTAINER)
    {
      const char *color = mg_paje_get_word (self, record, MG_PAJE_COLOR);

      if (color[0] != '\0' && !parse_color (color, &definition.color))
        mg_builder_note (self->builder, MG_REPAIR_BAD_COLOR, line, color);
    }
  return definition;
}

static gboolean
apply_container (MgPajeReader *self, const MgPajeRecord *record, guint64 line, GError **error)
{
  guint32 container = mg_paje_find_container (
      self, mg_paje_get_word (self, record, MG_PAJE_CONTAINER), line, error);
  MgPajeDefinition definition;

  if (container == MG_NONE)
    return FALSE;

  if (mg_paje_record_get_action (record) == MG_PAJE_DESTROY_CONTAINER)
    {
      mg_paje_containers_destroy (self->containers, container, record->time);
      return mg_text_clock_fit (&self->clock, record->time) ||
             mg_paje_fail_far_time (self, line, error);
    }

  definition = describe (self, record, line);
  self->last_creation = record->time;
  if (mg_paje_containers_create (self->containers, container, &definition, record->time))
    mg_paje_forget_words (self);
  return TRUE;
}

static void
note_other_file (MgPajeReader *self, const char *path, guint64 line)
{
  g_autofree char *other = g_path_get_basename (path);
  g_autofree char *own = g_path_get_basename (mg_input_get_path (self->input));

  /* A trace may not make Margay open files that the user did not choose. */
  if (!g_str_equal (other, own))
    mg_builder_note (self->builder, MG_REPAIR_MISSING_FILE, line, path);
}

gboolean
mg_paje_apply_definition (MgPajeReader *self, const MgPajeRecord *record, guint64 line,
                          GError **error)
{
  static const MgKind kinds[] = { MG_PAJE_KIND_CONTAINER, MG_KIND_STATE, MG_KIND_EVENT,
                                  MG_KIND_VARIABLE, MG_KIND_LINK };
  MgPajeAction action = mg_paje_record_get_action (record);
  MgPajeDefinition definition;

  if (action == MG_PAJE_CREATE_CONTAINER || action == MG_PAJE_DESTROY_CONTAINER)
    return apply_container (self, record, line, error);

  if (action == MG_PAJE_UNKNOWN)
    {
      mg_builder_note (self->builder, MG_REPAIR_UNKNOWN_RECORD, line,
                       mg_paje_get_event (self, record)->name);
    }
  else if (action == MG_PAJE_TRACE_FILE)
    {
      note_other_file (self, mg_paje_get_word (self, record, 0), line);
    }
  else if (action != MG_PAJE_NOTHING)
    {
      definition = describe (self, record, line);
      if (action == MG_PAJE_DEFINE_VALUE
              ? mg_paje_types_define_value (self->types, &definition)
              : mg_paje_types_define (self->types, kinds[action - MG_PAJE_DEFINE_CONTAINER_TYPE],
                                      &definition))
        mg_paje_forget_words (self);
    }
  return TRUE;
}
