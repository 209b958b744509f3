/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>
#include <string.h>

/* Reads big-endian fields from a range of bytes. Going past the end gives zeros and sets @failed,
 * so that one check after a run of reads is enough. */
typedef struct
{
  const guint8 *next;
  gsize size; /* what is left */
  gboolean failed;
} MgCursor;

/* Takes the next @size bytes as a range of their own. */
static inline MgCursor
mg_cursor_take (MgCursor *self, guint64 size)
{
  MgCursor part = { self->next, size, self->failed };

  if (G_UNLIKELY (size > self->size))
    return *self = (MgCursor){ self->next, 0, TRUE };
  self->next += size;
  self->size -= size;
  return part;
}

/* What is left from @offset on. */
static inline MgCursor
mg_cursor_at (MgCursor self, guint64 offset)
{
  mg_cursor_take (&self, offset);
  return self;
}

static inline void
mg_cursor_copy (MgCursor *self, void *bytes, gsize size)
{
  MgCursor part = mg_cursor_take (self, size);

  if (G_LIKELY (part.size == size))
    memcpy (bytes, part.next, size);
  else
    memset (bytes, 0, size);
}

static inline guint8
mg_cursor_u8 (MgCursor *self)
{
  guint8 number;

  mg_cursor_copy (self, &number, sizeof number);
  return number;
}

static inline guint16
mg_cursor_u16 (MgCursor *self)
{
  guint16 number;

  mg_cursor_copy (self, &number, sizeof number);
  return GUINT16_FROM_BE (number);
}

static inline guint32
mg_cursor_u32 (MgCursor *self)
{
  guint32 number;

  mg_cursor_copy (self, &number, sizeof number);
  return GUINT32_FROM_BE (number);
}

static inline guint64
mg_cursor_u64 (MgCursor *self)
{
  guint64 number;

  mg_cursor_copy (self, &number, sizeof number);
  return GUINT64_FROM_BE (number);
}

static inline double
mg_cursor_f64 (MgCursor *self)
{
  union
  {
    guint64 bits;
    double number;
  } both = { mg_cursor_u64 (self) };

  return both.number;
}

/* Takes a 16-bit length and that many bytes. */
static inline MgCursor
mg_cursor_take_counted (MgCursor *self)
{
  return mg_cursor_take (self, mg_cursor_u16 (self));
}

/* The bytes up to the first NUL, with no spaces around them. */
static inline char *
mg_cursor_dup_text (MgCursor self)
{
  return g_strstrip (g_strndup ((const char *) self.next, self.size));
}
