/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <json-glib/json-glib.h>

/* What the files that users keep have in common: each names its format and its version. */

/* Fails, saying so, when @version is not one that this release reads. */
gboolean mg_stored_file_check_version (const char *path, gint64 version, gint64 newest,
                                       GError **error);

/* Whether @path is a regular file with @mark among its first bytes. A pipe is left untouched. */
gboolean mg_stored_file_sniff (const char *path, const char *mark, gboolean at_start);

JsonObject *mg_stored_json_new (const char *format, int version);
gboolean mg_stored_json_save (JsonObject *object, const char *path, GError **error);

/* Parses @text, which came from @path, as one JSON object. */
JsonObject *mg_stored_json_parse (const char *path, const char *text, GError **error);
/* Fails unless @object is of @format and of a version up to @newest. */
gboolean mg_stored_json_check (JsonObject *object, const char *path, const char *format, int newest,
                               GError **error);

/* These give NULL for a member that is missing or of another type. */
const char *mg_json_get_text (JsonObject *object, const char *member);
JsonObject *mg_json_get_object (JsonObject *object, const char *member);
JsonArray *mg_json_get_array (JsonObject *object, const char *member);
JsonObject *mg_json_get_object_at (JsonArray *array, guint index);

/* The texts of a string, number or truth value, or of an array of those; otherwise NULL. */
GStrv mg_json_dup_texts (JsonNode *node);
JsonArray *mg_json_array_new_from_texts (const char *const *texts);
