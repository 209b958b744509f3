/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>
#include <string.h>

/* How a record's fields are kept: each is its name's number, its text and a NUL, and this number
 * comes after the last. */
typedef guint16 MgFieldName;

#define MG_END_OF_FIELDS G_MAXUINT16

#define MG_FIELD_FRAME_SIZE (sizeof (MgFieldName) + 1)

static inline char *
mg_field_text_get_content (char *field)
{
  return field + sizeof (MgFieldName);
}

/* Completes a field whose content, which holds no NUL, is in place. Returns its end. */
static inline char *
mg_field_text_frame (char *field, MgFieldName name, gsize length)
{
  memcpy (field, &name, sizeof name);
  field[sizeof name + length] = '\0';
  return field + MG_FIELD_FRAME_SIZE + length;
}

static inline char *
mg_field_text_end (char *place)
{
  MgFieldName end = MG_END_OF_FIELDS;

  return mempcpy (place, &end, sizeof end);
}
