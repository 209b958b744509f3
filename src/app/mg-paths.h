/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Where the program's own files are: in the build folder when it runs from there, and otherwise
 * where they were installed. */
char *mg_paths_dup_samples (void);
char *mg_paths_dup_schemas (void);
char *mg_paths_dup_locales (void);
/* Something in the data folder, such as "lessons". */
char *mg_paths_dup_data (const char *name);

/* Whether @path is standard input or a pipe, which can be read only once. */
gboolean mg_paths_is_stream (const char *path);

/* The last part of @path, and its folder with "~" for home, as text that is safe to show. */
char *mg_paths_dup_display_name (const char *path);
char *mg_paths_dup_display_folder (const char *path);
