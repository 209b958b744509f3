/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Every random test starts from this, so that a failure can be repeated. */
#define MG_TEST_SEED 20140922

/* A file of the reference corpus, which is $MARGAY_CORPUS or else a folder "shared" beside the
 * checkout. Where there is none, skips the running test and returns NULL. */
char *mg_test_dup_corpus_path (const char *relative);

/* A path in a folder that is removed when the program ends. */
char *mg_test_dup_scratch_path (const char *name);

/* Writes a scratch file and returns its path. @length is -1 when @contents ends in a NUL. */
char *mg_test_write_file (const char *name, const char *contents, gssize length);

/* Sanitizers reserve terabytes of address space, and cannot run under a limit on memory. */
static inline gboolean
mg_test_is_sanitized (void)
{
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
  return TRUE;
#else
  return FALSE;
#endif
}
