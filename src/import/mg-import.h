/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "trace/mg-trace.h"
#include "util/mg-progress.h"

typedef struct
{
  gboolean strict;   /* a repair is an error */
  gboolean no_cache; /* neither read nor write the cache */
  /* For formats that can be read in several ways; NULL gives the default. */
  const char *rows;      /* what a row stands for: a view or a timeline map, by name */
  gboolean disconnected; /* keep the pieces of an interrupted state apart */
} MgImportOptions;

/* Reads the trace at @paths, a NULL-terminated list, telling its format by content. A path is a
 * file, a pipe, "-" for standard input, or the folder of a trace of several files. Several paths
 * make one trace in formats that write a file a process. Errors start with "file:line: ".
 * @options and @progress may be NULL. */
MgTrace *mg_import_load (const char *const *paths, const MgImportOptions *options,
                         MgProgress *progress, GError **error);
