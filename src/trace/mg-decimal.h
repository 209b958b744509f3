/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

#define MG_DECIMAL_DIGITS 18
#define MG_DECIMAL_ONE G_GINT64_CONSTANT (1000000000000000000)

/* A time as text gives it, with more digits than a double holds: whole + fraction / ONE. */
typedef struct
{
  gint64 whole;
  gint64 fraction; /* from 0 to MG_DECIMAL_ONE - 1, for negative numbers too */
} MgDecimal;

/* Both read all of @text, with a decimal point or comma and any exponent, in every locale. */
gboolean mg_decimal_parse (const char *text, gsize length, MgDecimal *decimal);
gboolean mg_decimal_parse_double (const char *text, gsize length, double *number);
