/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "cli/mg-test-cli.h"

#include <sys/wait.h>

static MgCliResult *
run_formatted (const char *format, va_list arguments)
{
  g_autofree char *line = g_strdup_vprintf (format, arguments);
  g_autofree char *folder = mg_test_dup_scratch_path (".");
  g_autofree char *programs = g_test_build_filename (G_TEST_BUILT, "..", "src", "cli", NULL);
  g_autofree char *path = g_strconcat (programs, ":", g_getenv ("PATH"), NULL);
  g_auto (GStrv) environment = g_environ_setenv (g_get_environ (), "PATH", path, TRUE);
  g_autoptr (GError) error = NULL;
  MgCliResult *result = g_new0 (MgCliResult, 1);

  g_test_message ("%s", line);
  g_spawn_sync (folder, MG_TEST_NAMES ("/bin/sh", "-c", line), environment, G_SPAWN_DEFAULT, NULL,
                NULL, &result->output, &result->messages, &result->status, &error);
  g_assert_no_error (error);
  g_assert_true (WIFEXITED (result->status));
  result->status = WEXITSTATUS (result->status);
  return result;
}

MgCliResult *
mg_cli_run (const char *format, ...)
{
  MgCliResult *result;
  va_list arguments;

  va_start (arguments, format);
  result = run_formatted (format, arguments);
  va_end (arguments);
  return result;
}

void
mg_cli_result_free (MgCliResult *self)
{
  g_free (self->output);
  g_free (self->messages);
  g_free (self);
}

static char *
dup_output_formatted (const char *format, va_list arguments)
{
  g_autoptr (MgCliResult) result = run_formatted (format, arguments);

  if (result->status != 0)
    g_error ("Status %d: %s", result->status, result->messages);
  return g_steal_pointer (&result->output);
}

char *
mg_cli_dup_output (const char *format, ...)
{
  va_list arguments;
  char *output;

  va_start (arguments, format);
  output = dup_output_formatted (format, arguments);
  va_end (arguments);
  return output;
}

JsonObject *
mg_cli_dup_json (const char *format, ...)
{
  g_autofree char *output = NULL;
  g_autoptr (JsonNode) root = NULL;
  g_autoptr (GError) error = NULL;
  va_list arguments;

  va_start (arguments, format);
  output = dup_output_formatted (format, arguments);
  va_end (arguments);

  root = json_from_string (output, &error);
  g_assert_no_error (error);
  return json_node_dup_object (root);
}

JsonObject *
mg_cli_get_row (JsonObject *object, const char *member, guint index)
{
  return json_array_get_object_element (json_object_get_array_member (object, member), index);
}

guint
mg_cli_count_rows (JsonObject *object, const char *member)
{
  return json_array_get_length (json_object_get_array_member (object, member));
}
