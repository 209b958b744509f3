/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <json-glib/json-glib.h>

#include "model/mg-test-paje.h"
#include "support/mg-test.h"

typedef struct
{
  int status;
  char *output;
  char *messages;
} MgCliResult;

/* Runs a line of shell in the scratch folder, with the built margay-cli first on the path. */
MgCliResult *mg_cli_run (const char *format, ...) G_GNUC_PRINTF (1, 2);
void mg_cli_result_free (MgCliResult *self);

/* These assert that the line succeeds. */
char *mg_cli_dup_output (const char *format, ...) G_GNUC_PRINTF (1, 2);
JsonObject *mg_cli_dup_json (const char *format, ...) G_GNUC_PRINTF (1, 2);

/* Element @index of the array @member. */
JsonObject *mg_cli_get_row (JsonObject *object, const char *member, guint index);
guint mg_cli_count_rows (JsonObject *object, const char *member);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MgCliResult, mg_cli_result_free)
