/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Orders runs of digits by their value, so that rank-2 comes before rank-10, in every locale. */
int mg_text_compare_natural (const char *a, const char *b);
/* The same, for sorting an array of strings. */
int mg_text_compare_elements (gconstpointer a, gconstpointer b);

/* A copy that is safe to show anywhere that takes plain text: valid UTF-8, with a visible stand-in
 * for each control character. @length is -1 when @text ends in a NUL. */
char *mg_text_dup_printable (const char *text, gssize length);
