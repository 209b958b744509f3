/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The libFuzzer program for the parser that TARGET names; docs/formats.md tells how to run it. */

#include <stdint.h>

#include "fuzz/mg-fuzz.h"
#include "util/mg-parallel.h"

int LLVMFuzzerInitialize (int *argc, char ***argv);
int LLVMFuzzerTestOneInput (const uint8_t *data, size_t size);

/* Puts the seeds in the folder of inputs, which is the last argument. */
int
LLVMFuzzerInitialize (int *argc, char ***argv)
{
  g_autoptr (GPtrArray) seeds = mg_fuzz_dup_seeds (mg_fuzz_find (TARGET), TESTS);
  const char *folder = (*argv)[*argc - 1];

  g_log_set_always_fatal (G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
  mg_parallel_set_n_threads (1);
  for (guint i = 0; i < seeds->len && g_file_test (folder, G_FILE_TEST_IS_DIR); i++)
    {
      g_autofree char *path = g_strdup_printf ("%s/seed-%u", folder, i);
      gsize size;
      const char *data = g_bytes_get_data (seeds->pdata[i], &size);

      g_file_set_contents (path, data, size, NULL);
    }
  return 0;
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  mg_fuzz_run (mg_fuzz_find (TARGET), size > 0 ? (const char *) data : "", size);
  return 0;
}
