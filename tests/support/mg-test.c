/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "support/mg-test.h"

#include <ftw.h>
#include <glib/gstdio.h>
#include <stdio.h>
#include <stdlib.h>

static char *scratch_folder;

char *
mg_test_dup_corpus_path (const char *relative)
{
  const char *folder = g_getenv ("MARGAY_CORPUS");
  g_autofree char *path =
      folder != NULL ? g_build_filename (folder, relative, NULL)
                     : g_test_build_filename (G_TEST_DIST, "..", "..", "shared", relative, NULL);

  if (g_file_test (path, G_FILE_TEST_EXISTS))
    return g_steal_pointer (&path);

  g_test_skip ("the reference corpus is absent");
  return NULL;
}

static int
remove_entry (const char *path, const struct stat *status, int type, struct FTW *position)
{
  return remove (path);
}

static void
remove_scratch_folder (void)
{
  nftw (scratch_folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
  g_clear_pointer (&scratch_folder, g_free);
}

char *
mg_test_dup_scratch_path (const char *name)
{
  if (scratch_folder == NULL)
    {
      scratch_folder = g_dir_make_tmp ("margay-test-XXXXXX", NULL);
      g_assert_nonnull (scratch_folder);
      atexit (remove_scratch_folder);
    }

  return g_build_filename (scratch_folder, name, NULL);
}

char *
mg_test_write_file (const char *name, const char *contents, gssize length)
{
  g_autoptr (GError) error = NULL;
  char *path = mg_test_dup_scratch_path (name);

  /* Replacing a file would wait for the disk, and writing over one would keep its tail. */
  g_unlink (path);
  g_file_set_contents_full (path, contents, length, G_FILE_SET_CONTENTS_NONE, 0600, &error);
  g_assert_no_error (error);
  return path;
}
