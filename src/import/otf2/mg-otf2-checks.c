/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "import/otf2/mg-otf2-checks.h"

#include <stdio.h>
#include <string.h>

#define LITTLE_ENDIAN_MARK 0x42
/* The machine's name, the creator and a description; then the number of properties. */
#define TEXTS_OFFSET 46
#define N_TEXTS 3
#define CLOSING_MARKS "\x02\x01"

gboolean
mg_otf2_check_anchor (const char *bytes, gsize size)
{
  gsize offset = TEXTS_OFFSET;
  guint32 n_properties;

  for (int i = 0; i < N_TEXTS && offset < size; i++)
    offset += strnlen (bytes + offset, size - offset) + 1;
  if (offset + sizeof n_properties > size)
    return FALSE;

  memcpy (&n_properties, bytes + offset, sizeof n_properties);
  return (bytes[1] == LITTLE_ENDIAN_MARK ? GUINT32_FROM_LE (n_properties)
                                         : GUINT32_FROM_BE (n_properties)) < size;
}

gboolean
mg_otf2_check_end (const char *path)
{
  FILE *file = fopen (path, "rbe");
  char marks[sizeof CLOSING_MARKS - 1];
  gboolean is_whole;

  if (file == NULL)
    return FALSE;
  is_whole = fseek (file, -(long) sizeof marks, SEEK_END) == 0 &&
             fread (marks, sizeof marks, 1, file) == 1 &&
             memcmp (marks, CLOSING_MARKS, sizeof marks) == 0;
  fclose (file);
  return is_whole;
}
