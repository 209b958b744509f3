/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "analysis/mg-request.h"

/* What a command line asks of the window. */
typedef struct
{
  GPtrArray *requests; /* one for each trace to open */
  gboolean plain;      /* it names files and nothing else */
  gboolean compare;    /* the two traces go in a comparison */
  gboolean new_window;
  gboolean version;
} MgArguments;

/* Relative paths are taken from @directory. For --help it prints and exits, so the process that was
 * started parses its own line before it hands it to a running one. */
MgArguments *mg_arguments_parse (const char *const *argv, const char *directory, GError **error);
void mg_arguments_free (MgArguments *self);

/* Whether a trace is a pipe or standard input, which only this process can read. */
gboolean mg_arguments_name_stream (const MgArguments *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MgArguments, mg_arguments_free)
