/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "support/mg-test-trace.h"
#include "support/mg-test.h"
#include "util/mg-error.h"

#define MG_SAMPLES "import/formats/samples"

MgTrace *mg_expect_trace (const char *path, const char *rows, gboolean disconnected);

/* Asserts that reading fails with @code and a message that matches the glob @pattern. */
void mg_expect_refusal_of (const char *const *paths, const char *rows, MgError code,
                           const char *pattern);
void mg_expect_refusal (const char *path, MgError code, const char *pattern);

/* The records of @trace and its repairs. */
char *mg_expect_describe (const MgTrace *trace);
void mg_expect_description (const MgTrace *trace, const char *expected);

typedef struct
{
  guint64 count;
  double seconds;
} MgTotal;

/* Of the records whose value is called @name, in any type of @kind. */
MgTotal mg_expect_sum (const MgTrace *trace, MgKind kind, const char *name);

GString *mg_expect_contents (const char *path);
