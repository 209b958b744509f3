/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "util/mg-text.h"

#include <string.h>

#define DIGITS "0123456789"
#define CONTROL_PICTURES 0x2400
#define REPLACEMENT_CHARACTER 0xFFFD

int
mg_text_compare_natural (const char *a, const char *b)
{
  const char *p = a;
  const char *q = b;

  while (*p != '\0' || *q != '\0')
    {
      gsize p_length, q_length;
      int order;

      if (!g_ascii_isdigit (*p) || !g_ascii_isdigit (*q))
        {
          if (*p != *q)
            return (guchar) *p - (guchar) *q;
          p++;
          q++;
          continue;
        }

      p += strspn (p, "0");
      q += strspn (q, "0");
      p_length = strspn (p, DIGITS);
      q_length = strspn (q, DIGITS);
      if (p_length != q_length)
        return p_length < q_length ? -1 : 1;
      order = strncmp (p, q, p_length);
      if (order != 0)
        return order;
      p += p_length;
      q += q_length;
    }

  return strcmp (a, b);
}

int
mg_text_compare_elements (gconstpointer a, gconstpointer b)
{
  return mg_text_compare_natural (*(const char *const *) a, *(const char *const *) b);
}

static gunichar
printable (gunichar c)
{
  gboolean reorders_text = (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
  gboolean breaks_xml = c == 0xFFFE || c == 0xFFFF;

  if (c < ' ')
    return CONTROL_PICTURES + c;
  return g_unichar_iscntrl (c) || reorders_text || breaks_xml ? REPLACEMENT_CHARACTER : c;
}

char *
mg_text_dup_printable (const char *text, gssize length)
{
  g_autofree char *valid = g_utf8_make_valid (text, length);
  GString *result = g_string_sized_new (strlen (valid));

  for (const char *p = valid; *p != '\0'; p = g_utf8_next_char (p))
    g_string_append_unichar (result, printable (g_utf8_get_char (p)));
  return g_string_free (result, FALSE);
}
