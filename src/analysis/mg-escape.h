/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Gives @text when it is safe to print, and otherwise a new @copy that is. */
const char *mg_escape_controls (const char *text, char **copy);

/* These append printable text as one value. */
void mg_escape_json (GString *json, const char *text);
/* Quotes it where that is needed, and keeps spreadsheets from running it. */
void mg_escape_csv (GString *line, const char *text);
/* Always quotes it, in the way of CSV, with @prefix inside the quotes. */
void mg_escape_quoted (GString *line, const char *prefix, const char *text);
