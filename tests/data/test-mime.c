/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Asks GIO, as a file manager would, with Margay's types beside the system's. */

#include "support/mg-test.h"

#include <gio/gio.h>

typedef struct
{
  const char *name;
  const char *head;
  gsize length;
  const char *type;
} Case;

#define HEAD(bytes) bytes, sizeof (bytes) - 1

static const Case ours[] = {
  { "run.paje", HEAD (""), "x-paje-trace" },
  { "paje.trace", HEAD (""), "x-paje-trace" },
  { "run.trace", HEAD ("# SimGrid\n%EventDef PajeDefineContainerType 0\n"), "x-paje-trace" },
  { "run.trace", HEAD ("%EventDef\tPajePushState\t11\r\n"), "x-paje-trace" },
  { "run", HEAD ("Container, 0, 0, 0, 4.03, 4.03, 0\n"), "x-pjdump" },
  { "run", HEAD ("#Paraver (26/01/04 at 16:00):10:1(1):1:1(1:1)\n"), "x-paraver-trace" },
  { "run", HEAD ("{\n  \"traceEvents\": [\n"), "x-chrome-trace+json" },
  { "worker0.pt.trace.json", HEAD ("{}"), "x-chrome-trace+json" },
  { "run.prv.gz", HEAD ("\037\213\010"), "x-gzip-compressed-trace" },
  { "run.paje.bz2", HEAD ("BZh9"), "x-bzip2-compressed-trace" },
  { "worker0.pt.trace.json.zst", HEAD ("\050\265\057\375"), "x-zstd-compressed-trace" },
  { "run", HEAD ("\003BOTF2\000\003\002"), "x-otf2-anchor" },
  { "run.slog", HEAD ("\0\0\0\0\0\0\0\011"), "x-mpe-slog" },
  { "run", HEAD ("\0\nSLOG 2.0.6\0"), "x-mpe-slog2" },
  { "run", HEAD ("CLOG-02.44\0is_big_endian"), "x-mpe-clog2" },
  { "view.margay", HEAD ("{}"), "x-margay-analysis+json" },
  { "run.margay-model", HEAD (""), "x-margay-model" },
};

static const Case others[] = {
  { "package.json", HEAD ("{ \"name\": \"x\" }"), "application/json" },
  { "table.csv", HEAD ("a,b\n"), "text/csv" },
  { "calls.trace", HEAD ("execve(\"/bin/true\")\n"), "text/plain" },
  { "writer.c", HEAD ("puts (\"%EventDef PajeSetState 1\");\n"), "text/x-csrc" },
  { "notes.gz", HEAD ("\037\213\010"), "application/gzip" },
};

static char *
guess (const Case *file)
{
  return g_content_type_guess (file->name, (const guchar *) file->head, file->length, NULL);
}

static void
test_ours (void)
{
  for (gsize i = 0; i < G_N_ELEMENTS (ours); i++)
    {
      g_autofree char *expected = g_strconcat ("application/", ours[i].type, NULL);
      g_autofree char *type = guess (&ours[i]);

      g_assert_cmpstr (type, ==, expected);
    }
}

static void
test_others (void)
{
  for (gsize i = 0; i < G_N_ELEMENTS (others); i++)
    {
      g_autofree char *type = guess (&others[i]);

      g_assert_cmpstr (type, ==, others[i].type);
    }
}

static void
install_types (const char *source)
{
  g_autofree char *data_home = mg_test_dup_scratch_path ("share");
  g_autofree char *database = g_build_filename (data_home, "mime", NULL);
  g_autofree char *packages = g_build_filename (database, "packages", NULL);
  g_autoptr (GFile) from = g_file_new_for_path (source);
  g_autoptr (GFile) to = g_file_new_build_filename (packages, "margay.xml", NULL);
  const char *argv[] = { "update-mime-database", database, NULL };
  g_autofree char *complaints = NULL;
  int status;

  g_setenv ("XDG_DATA_HOME", data_home, TRUE);
  g_assert_no_errno (g_mkdir_with_parents (packages, 0700));
  g_assert_true (g_file_copy (from, to, G_FILE_COPY_NONE, NULL, NULL, NULL, NULL));
  g_assert_true (g_spawn_sync (NULL, (char **) argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL,
                               &complaints, &status, NULL));
  g_assert_cmpstr (complaints, ==, "");
  g_assert_cmpint (status, ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_assert_cmpint (argc, ==, 2);
  install_types (argv[1]);

  g_test_add_func ("/mime/ours", test_ours);
  g_test_add_func ("/mime/others", test_others);
  return g_test_run ();
}
