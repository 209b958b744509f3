/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "import/pjdump/mg-pjdump-columns.h"

static int
count_open_brackets (const MgPjdumpColumn *column)
{
  int n = 0;

  for (const char *p = column->text; p < column->text + column->length; p++)
    n += (*p == '(' || *p == '[' || *p == '{' || *p == '<') -
         (*p == ')' || *p == ']' || *p == '}' || *p == '>');
  return n;
}

static gboolean
is_setting (const MgPjdumpColumn *column)
{
  return memchr (column->text, '=', column->length) != NULL;
}

/* User-defined fields nearly always hold a size or an id, and names seldom have a part that is one.
 */
static gboolean
is_field (const MgPjdumpColumn *column)
{
  double number;

  return column->quoted || column->length == 0 ||
         (column->length == 2 && memcmp (column->text, "NA", 2) == 0) ||
         mg_decimal_parse_double (column->text, column->length, &number);
}

guint
mg_pjdump_columns_measure_name (const MgPjdumpColumn *columns, guint n, guint n_after,
                                gboolean *is_guess)
{
  guint length = 1;
  int n_open = 0;

  *is_guess = FALSE;
  if (n <= n_after + 1 || columns[0].quoted)
    return 1;

  /* "f(a, b)" and "src=0, dest=1" are names. */
  for (guint i = 0; i < n && !columns[i].quoted; i++)
    {
      if (i > 0 && n_open <= 0 && !(is_setting (&columns[i - 1]) && is_setting (&columns[i])))
        break;
      n_open += count_open_brackets (&columns[i]);
      if (n_open <= 0)
        length = i + 1;
    }
  if (length + n_after >= n)
    return length;

  for (guint i = length; i < n; i++)
    if (columns[i].quoted || (i >= length + n_after && is_field (&columns[i])))
      return length;
  *is_guess = TRUE;
  return n - n_after;
}
