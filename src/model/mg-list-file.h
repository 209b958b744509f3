/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

#define MG_MAX_LIST_FILE_SIZE (256 << 20)

/* The text of a file or pipe that lists names, without its byte order mark. Fails when it is not
 * UTF-8 or is larger than the limit. */
char *mg_list_file_read (const char *path, GError **error);

/* Steps @cursor, at first that text, to the next line that is neither blank nor a comment, and
 * gives it, trimmed in place; NULL at the end. @line_number starts at 0. */
char *mg_list_file_next_line (char **cursor, guint *line_number);
