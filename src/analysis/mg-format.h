/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "trace/mg-clock.h"

/* Numbers as people read them, in their locale. The text comes by value, so that a call can stand
 * as an argument: mg_format_number (x).text lasts to the end of the full expression. */
typedef struct
{
  char text[128];
} MgPhrase;

/* A clock, with what the user has said about its unit. */
typedef struct
{
  MgClock clock;
  gboolean has_unit;
  int exponent; /* the clock's unit is 10^exponent seconds */
  gboolean is_fixed;
  int fixed_exponent; /* of the unit that the user wants to see */
} MgTimeFormat;

/* @unit is as in MgLook. */
MgTimeFormat mg_time_format_make (const MgClock *clock, const char *unit);
/* The unit that suits @magnitude, an amount of the clock's units; when it has none, NULL or
 * for tiny amounts a power of ten. Amounts are to be multiplied by 10^@shift. */
const char *mg_time_format_choose_unit (const MgTimeFormat *self, double magnitude, int *shift);

const char *mg_time_format_get_own_unit (const MgTimeFormat *self);

MgPhrase mg_phrase_printf (const char *format, ...) G_GNUC_PRINTF (1, 2);
/* @unit may be NULL. */
MgPhrase mg_format_with_unit (const char *number, const char *unit);

/* The title of an axis; @unit may be NULL. */
MgPhrase mg_format_title (const char *name, const char *unit);
/* The end of a list that is cut short. */
MgPhrase mg_format_rest (guint n_left_out);

MgPhrase mg_format_fixed (double number, int decimals);
MgPhrase mg_format_count (guint64 count);
/* Three significant digits. */
MgPhrase mg_format_number (double number);
/* The same, with an SI prefix where that is shorter. @unit may be NULL. */
MgPhrase mg_format_amount (double amount, const char *unit);
/* The SI prefix for @magnitude; amounts are to be multiplied by 10^@shift. */
const char *mg_format_choose_prefix (double magnitude, int *shift);
/* Never rounds to none or all of it. */
MgPhrase mg_format_percent (double share);
MgPhrase mg_format_percent_fixed (double share, int decimals);

/* @duration is in the clock's units. */
MgPhrase mg_format_duration (const MgTimeFormat *format, double duration);
/* With enough digits to tell it from a time @precision ticks away. */
MgPhrase mg_format_time (const MgTimeFormat *format, MgTime time, double precision);
MgPhrase mg_format_span_to (const MgTimeFormat *format, MgTime start, MgTime end, double precision);
/* To a hundredth of the span. */
MgPhrase mg_format_span (const MgTimeFormat *format, MgTime start, MgTime end);
/* mg_clock_format() for people. */
MgPhrase mg_format_clock (const MgClock *clock, MgTime time, int decimals);
