/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "analysis/mg-escape.h"

#include <string.h>

#include "util/mg-text.h"

const char *
mg_escape_controls (const char *text, char **copy)
{
  for (const char *p = text; *p != '\0'; p++)
    if (*p < ' ' || *p > '~')
      return *copy = mg_text_dup_printable (text, -1);
  return text;
}

/* Appends @text and a closing quote, with @escape before each character that is in @special. */
static void
close_quoted (GString *line, const char *text, const char *special, char escape)
{
  for (gsize n; text[n = strcspn (text, special)] != '\0'; text += n + 1)
    {
      g_string_append_len (line, text, n);
      g_string_append_c (line, escape);
      g_string_append_c (line, text[n]);
    }
  g_string_append (line, text);
  g_string_append_c (line, '"');
}

void
mg_escape_json (GString *json, const char *text)
{
  g_string_append_c (json, '"');
  close_quoted (json, text, "\"\\", '\\');
}

void
mg_escape_quoted (GString *line, const char *prefix, const char *text)
{
  g_string_append (g_string_append_c (line, '"'), prefix);
  close_quoted (line, text, "\"", '"');
}

void
mg_escape_csv (GString *line, const char *text)
{
  const char *start = text + strspn (text, " ");
  /* A spreadsheet would run it as a formula; a plain signed number is harmless. */
  gboolean is_formula =
      *start != '\0' && strchr ("=+-@", *start) != NULL &&
      (strchr ("=@", *start) != NULL || start[1 + strspn (start + 1, "0123456789.")] != '\0');

  /* Where the decimal mark is a comma, spreadsheets split at semicolons. */
  if (start != text || strpbrk (text, ",;\"") != NULL)
    mg_escape_quoted (line, is_formula ? "'" : "", text);
  else
    g_string_append (is_formula ? g_string_append_c (line, '\'') : line, text);
}
