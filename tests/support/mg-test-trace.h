/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "import/mg-import.h"

/* Loads a trace with no cache, and asserts that it can. */
MgTrace *mg_test_trace_load (const char *path);

/* All that a trace holds but its repairs, a line a record, to compare with an expected text. */
char *mg_test_trace_describe (const MgTrace *trace);
/* A line for each kind of repair. */
char *mg_test_trace_describe_repairs (const MgTrace *trace);
