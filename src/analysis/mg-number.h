/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Numbers as text, whatever the locale, and fast enough to write millions of them. */

#define MG_NUMBER_BUFFER_SIZE 48

/* These two write no NUL, and return the end of what they wrote. */
char *mg_number_write_count (char *buffer, guint64 count);
/* 15 significant digits, without trailing zeros; an exponent only for very large or small ones. */
char *mg_number_write (char *buffer, double number);

/* Like that, with further digits where they are needed to read @number back exactly. */
char *mg_number_dup_exact (double number);

/* Reads all of @text as a finite number, with a point or a comma. */
gboolean mg_number_parse (const char *text, double *number);
