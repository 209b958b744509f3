/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "import/mg-import.h"

#include <glib/gstdio.h>

#define MAX_TOTAL_BYTES 5000000

static const char *folder;

static MgTrace *
load (const char *name)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);
  const MgImportOptions options = { .strict = TRUE, .no_cache = TRUE };
  g_autoptr (GError) error = NULL;
  MgTrace *trace = mg_import_load ((const char *[]){ path, NULL }, &options, NULL, &error);

  g_assert_no_error (error);
  return trace;
}

static void
test_index (void)
{
  g_autofree char *index_path = g_build_filename (folder, "index.ini", NULL);
  g_autoptr (GKeyFile) index = g_key_file_new ();
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  g_auto (GStrv) listed = NULL;
  gsize n_found = 0, total_bytes = 0;
  const char *name;

  g_assert_true (g_key_file_load_from_file (index, index_path, G_KEY_FILE_NONE, NULL));
  while ((name = g_dir_read_name (dir)) != NULL)
    if (g_str_has_suffix (name, ".paje"))
      {
        g_autofree char *path = g_build_filename (folder, name, NULL);
        g_autoptr (MgTrace) trace = load (name);
        GStatBuf status;

        g_assert_cmpuint (trace->n_records[MG_KIND_STATE], >, 0);
        g_assert_true (g_key_file_has_key (index, name, "Name", NULL));
        g_assert_true (g_key_file_has_key (index, name, "Comment", NULL));
        g_assert_no_errno (g_stat (path, &status));
        total_bytes += status.st_size;
        n_found++;
      }

  listed = g_key_file_get_groups (index, NULL);
  g_assert_cmpuint (n_found, ==, g_strv_length (listed));
  g_assert_cmpuint (total_bytes, <, MAX_TOTAL_BYTES);
}

typedef struct
{
  const char *name;
  double usual_s; /* the longest computation of a sound host */
  const char *host;
  double start_s;
  double end_s;
} SlowHost;

static void
test_slow_host (gconstpointer data)
{
  const SlowHost *truth = data;
  g_autoptr (MgTrace) trace = load (truth->name);
  double first_s = G_MAXDOUBLE, last_s = 0;

  for (const MgLane *lane = trace->lanes; lane < trace->lanes + trace->n_lanes; lane++)
    for (gsize i = 0; i < lane->tracks[0].n_states; i++)
      {
        const MgState *state = &lane->tracks[0].states[i];
        double start_s = mg_clock_to_units (&trace->clock, mg_state_get_start (state));
        double end_s = mg_clock_to_units (&trace->clock, mg_state_get_end (state));
        guint32 host = trace->containers[lane->container].parent;

        if (!g_str_equal (trace->values[mg_state_get_value (state)].name, "computing") ||
            end_s - start_s < 1.1 * truth->usual_s)
          continue;
        g_assert_cmpstr (trace->containers[host].name, ==, truth->host);
        first_s = MIN (first_s, start_s);
        last_s = MAX (last_s, end_s);
      }

  g_assert_cmpfloat_with_epsilon (first_s, truth->start_s, 0.05);
  g_assert_cmpfloat_with_epsilon (last_s, truth->end_s, 0.05);
}

int
main (int argc, char **argv)
{
  static const SlowHost heat = { "heat.paje", 0.025, "node-5", 5.0, 6.8 };
  static const SlowHost slow_host = { "slow-host.paje", 0.02, "node-2", 2.0, 3.2 };

  g_test_init (&argc, &argv, NULL);
  g_assert_cmpint (argc, ==, 2);
  folder = argv[1];

  g_test_add_func ("/samples/index", test_index);
  g_test_add_data_func ("/samples/slow-host/heat", &heat, test_slow_host);
  g_test_add_data_func ("/samples/slow-host/lesson", &slow_host, test_slow_host);
  return g_test_run ();
}
