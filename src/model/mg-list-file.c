/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "model/mg-list-file.h"

#include <errno.h>
#include <gio/gio.h>
#include <glib/gi18n.h>
#include <stdio.h>
#include <string.h>

#include "util/mg-error.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

static gboolean
read_text (const char *path, GString *text, GError **error)
{
  FILE *file = fopen (path, "re");
  int failure = file == NULL ? errno : 0;
  char buffer[16384];

  while (failure == 0 && text->len <= MG_MAX_LIST_FILE_SIZE && !feof (file))
    {
      gsize length = fread (buffer, 1, sizeof buffer, file);

      failure = ferror (file) ? errno : 0;
      g_string_append_len (text, buffer, length);
    }
  if (file != NULL)
    fclose (file);

  if (failure != 0)
    g_set_error (error, G_IO_ERROR, g_io_error_from_errno (failure), "%s: %s", path,
                 g_strerror (failure));
  return failure == 0;
}

char *
mg_list_file_read (const char *path, GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);
  const char *valid_end;
  guint line_number = 1;

  if (!read_text (path, text, error))
    return NULL;
  if (text->len > MG_MAX_LIST_FILE_SIZE)
    {
      g_set_error (error, MG_ERROR, MG_ERROR_LIMIT, _ ("%s: the file is larger than %d MiB."), path,
                   MG_MAX_LIST_FILE_SIZE >> 20);
      return NULL;
    }
  if (!g_utf8_validate_len (text->str, text->len, &valid_end))
    {
      for (const char *p = text->str; p < valid_end; p++)
        line_number += *p == '\n';
      g_set_error (error, MG_ERROR, MG_ERROR_INVALID,
                   _ ("%s:%u: this is not UTF-8 text. Save the file as UTF-8."), path, line_number);
      return NULL;
    }

  if (g_str_has_prefix (text->str, BYTE_ORDER_MARK))
    g_string_erase (text, 0, strlen (BYTE_ORDER_MARK));
  return g_string_free (g_steal_pointer (&text), FALSE);
}

char *
mg_list_file_next_line (char **cursor, guint *line_number)
{
  while (**cursor != '\0')
    {
      char *line = *cursor;
      char *end = line + strcspn (line, "\r\n");

      *cursor = end + (end[0] != '\0') + (end[0] == '\r' && end[1] == '\n');
      *end = '\0';
      (*line_number)++;
      g_strstrip (line);
      if (line[0] != '\0' && line[0] != '#')
        return line;
    }
  return NULL;
}
