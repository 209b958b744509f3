/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "analysis/mg-request.h"

#define MG_SAVED_ANALYSIS_SUFFIX ".margay"

/* Tells by content; FALSE for whatever cannot be read, and for pipes, which it leaves untouched. */
gboolean mg_saved_analysis_sniff (const char *path);

/* Writes @request with a fingerprint of its trace, whose path is relative where it can be. */
gboolean mg_saved_analysis_save (const MgRequest *request, const char *path, GError **error);

/* Fails with MG_ERROR_CHANGED when the trace has moved or changed. Let the user locate it, and call
 * again with @trace_paths, which are then taken on trust; otherwise pass NULL. */
MgRequest *mg_saved_analysis_load (const char *path, const char *const *trace_paths,
                                   GError **error);
