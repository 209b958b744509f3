/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "import/paraver/mg-paraver-scanner.h"

#define ZEROS G_GUINT64_CONSTANT (0x3030303030303030)
#define MAX_SAFE_DIGITS 19

gpointer
mg_paraver_scan_new (void)
{
  return g_new0 (MgParaverScan, 1);
}

void
mg_paraver_scan_free (gpointer data)
{
  MgParaverScan *self = data;

  g_free (self->lines);
  g_free (self->numbers);
  g_free (self->negative);
  g_free (self);
}

/* From 1 to 8 digits. */
static inline guint64
join_digits (const char *p, gsize n)
{
  guint64 digits = (mg_hash_load (p) ^ ZEROS) << (64 - 8 * n);

  digits = (digits * (10 << 8 | 1)) >> 8 & 0x00FF00FF00FF00FF;
  digits = (digits * (100 << 16 | 1)) >> 16 & 0x0000FFFF0000FFFF;
  return (digits * (G_GUINT64_CONSTANT (10000) << 32 | 1)) >> 32;
}

/* From 1 to MAX_SAFE_DIGITS digits. */
static inline guint64
read_digits (const char *p, gsize n)
{
  gsize n_first = (n - 1) % 8 + 1;
  guint64 number = join_digits (p, n_first);

  for (gsize i = n_first; i < n; i += 8)
    number = number * 100000000 + join_digits (p + i, 8);
  return number;
}

/* Digits and colons alone, as tracers write them. Returns how many numbers there are and sets
 * @next to the next line, or returns 0. */
static inline gsize
scan_plain_line (const char *line, guint64 *numbers, const char **next)
{
  const char *start = line;
  gsize n = 0;

  for (const char *block = line;; block += MG_BYTES_WIDTH)
    for (guint64 stops = ~mg_bytes_between (block, '0', '9'); stops != 0; stops &= stops - 1)
      {
        const char *stop = block + __builtin_ctzll (stops);

        if ((gsize) (stop - start - 1) >= MAX_SAFE_DIGITS)
          return 0;
        numbers[n++] = read_digits (start, stop - start);
        start = stop + 1;
        if (*stop != ':')
          {
            *next = start;
            return *stop == '\n' ? n : 0;
          }
      }
}

/* With blanks, signs and numbers of full length. */
static gsize
scan_any_line (const char *p, guint64 *numbers, guint8 *negative)
{
  for (gsize n = 0;; p++)
    {
      guint64 number = 0;
      gboolean has_sign;

      p += strspn (p, " \t");
      has_sign = *p == '-';
      p += has_sign;
      if (!g_ascii_isdigit (*p))
        return 0;
      for (; g_ascii_isdigit (*p); p++)
        if (__builtin_mul_overflow (number, 10, &number) ||
            __builtin_add_overflow (number, *p - '0', &number))
          return 0;
      negative[n] = has_sign;
      numbers[n++] = has_sign ? -number : number;

      p += strspn (p, " \t\r");
      if (*p != ':')
        return *p == '\n' ? n : 0;
    }
}

MG_BYTES_CLONES static void
scan_lines (MgParaverScan *self, const char *text, gsize size)
{
  gsize n_numbers = 0;
  gsize n_lines = 0;

  for (const char *line = text, *next; line < text + size; line = next)
    {
      gsize n = scan_plain_line (line, self->numbers + n_numbers, &next);

      if (G_UNLIKELY (n == 0))
        {
          next = (const char *) memchr (line, '\n', text + size - line) + 1;
          n = scan_any_line (line, self->numbers + n_numbers, self->negative + n_numbers);
          if (n == 0)
            memset (self->negative + n_numbers, FALSE, (next - line) / 2);
        }
      self->lines[n_lines++] = (MgParaverLine){ line - text, n };
      n_numbers += n;
    }
  self->n_lines = n_lines;
}

void
mg_paraver_scan_run (MgChunk *chunk, gpointer data)
{
  MgParaverScan *self = chunk->scanned;

  /* A line takes a byte at least, and a number two. */
  if (chunk->size > self->capacity)
    {
      self->capacity = chunk->size + chunk->size / 8;
      self->lines = g_renew (MgParaverLine, self->lines, self->capacity);
      self->numbers = g_renew (guint64, self->numbers, self->capacity / 2 + 1);
      self->negative = g_renew (guint8, self->negative, self->capacity / 2 + 1);
    }
  memset (self->negative, FALSE, chunk->size / 2 + 1);
  scan_lines (self, chunk->text, chunk->size);
}
