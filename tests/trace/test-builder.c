/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "support/mg-test.h"
#include "trace/mg-builder.h"
#include "util/mg-error.h"

#define N_KEYS 50

static void
test_links_pair_first_in_first_out (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (MG_TEST_SEED);
  g_autoptr (MgBuilder) builder = mg_builder_new ("test");
  guint32 type = mg_builder_add_type (builder, MG_KIND_LINK, "link", MG_NO_COLOR);
  guint32 value = mg_builder_add_value (builder, type, "message", MG_NO_COLOR);
  static MgTime times[N_KEYS][2][200];
  guint n_ends[N_KEYS][2] = { 0 };
  static MgTime end_of_start[5000];
  g_autoptr (MgTrace) trace = NULL;
  guint n_links = 0;

  for (MgTime time = 0; time < (MgTime) G_N_ELEMENTS (end_of_start); time++)
    {
      guint32 key = g_rand_int_range (random, 0, N_KEYS);
      gboolean is_start = g_rand_boolean (random);

      times[key][is_start][n_ends[key][is_start]++] = time;
      mg_builder_add_link_end (
          builder, &(MgLinkEnd){ is_start, time, value, .key = &key, .key_size = sizeof key });
    }
  for (guint key = 0; key < N_KEYS; key++)
    for (guint i = 0; i < MIN (n_ends[key][0], n_ends[key][1]); i++, n_links++)
      end_of_start[times[key][TRUE][i]] = times[key][FALSE][i];

  trace = mg_builder_finish (builder, NULL, NULL);
  g_assert_cmpuint (trace->types[type].n_records, ==, n_links);
  g_assert_cmpuint (trace->repairs[MG_REPAIR_UNMATCHED_LINK].count, ==,
                    G_N_ELEMENTS (end_of_start) - 2 * n_links);
  for (guint i = 0; i < n_links; i++)
    {
      const MgLink *link = &trace->types[type].links[i];

      g_assert_cmpint (link->end, ==, end_of_start[link->start]);
      g_assert_cmpuint (mg_type_find_link (&trace->types[type], link->start), ==, i);
    }
}

static void
test_container_order (void)
{
  g_autoptr (MgBuilder) builder = mg_builder_new ("test");
  guint32 early = mg_builder_add_container (builder, MG_ROOT, "?", "");
  guint32 ten = mg_builder_add_container (builder, MG_ROOT, "node10", "host");
  guint32 two = mg_builder_add_container (builder, MG_ROOT, "node2", "host");
  const char *paths[] = { "", "node2", "node2/t", "node2/t (2)", "node10", "node10/␛" };
  const guint32 subtree_ends[] = { 6, 4, 3, 4, 6, 6 };
  g_autoptr (MgTrace) trace = NULL;

  mg_builder_add_container (builder, ten, "\033", "thread");
  mg_builder_add_container (builder, two, "t", "thread");
  mg_builder_redefine_container (builder, early, two, "t", "thread");
  trace = mg_builder_finish (builder, NULL, NULL);

  g_assert_cmpuint (trace->n_containers, ==, G_N_ELEMENTS (paths));
  for (guint32 i = 0; i < trace->n_containers; i++)
    {
      g_autofree char *path = mg_trace_dup_path (trace, i);

      g_assert_cmpstr (path, ==, paths[i]);
      g_assert_cmpuint (trace->containers[i].subtree_end, ==, subtree_ends[i]);
    }
}

static void
assert_refused (MgBuilder *builder, const char *words)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (mg_builder_finish (builder, NULL, &error));
  g_assert_error (error, MG_ERROR, MG_ERROR_LIMIT);
  g_assert_nonnull (strstr (error->message, words));
  mg_builder_free (builder);
}

static MgBuilder *
build_deep (guint tree_depth, guint nesting)
{
  MgBuilder *builder = mg_builder_new ("test");
  guint32 type = mg_builder_add_type (builder, MG_KIND_STATE, "type", MG_NO_COLOR);
  guint32 value = mg_builder_add_value (builder, type, "value", MG_NO_COLOR);
  guint32 container = MG_ROOT;

  for (guint i = 0; i < tree_depth; i++)
    container = mg_builder_add_container (builder, container, "level", "level");
  for (guint i = 0; i < nesting; i++)
    mg_lane_builder_step (mg_builder_get_lane (builder, container, type), MG_STEP_PUSH, i, value, 0,
                          0);
  return builder;
}

static void
test_depth_limits (void)
{
  g_autoptr (MgBuilder) builder = build_deep (MG_MAX_TREE_DEPTH, MG_MAX_NESTING);
  g_autoptr (MgTrace) trace = mg_builder_finish (builder, NULL, NULL);
  MgBuilder *cycle = build_deep (2, 1);

  g_assert_cmpuint (trace->lanes[0].n_tracks, ==, MG_MAX_NESTING);
  assert_refused (build_deep (MG_MAX_TREE_DEPTH + 1, 1), "Containers nest");
  assert_refused (build_deep (1, MG_MAX_NESTING + 1), "States nest");
  mg_builder_redefine_container (cycle, 1, 2, "level", "level");
  assert_refused (cycle, "inside itself");
}

static void
test_find_state (void)
{
  const MgState states[] = { mg_state_make (-9, -4, 5000, FALSE), mg_state_make (2, 2, 0, FALSE),
                             mg_state_make (2, 6, 1, TRUE) };
  const MgTrack track = { states, NULL, G_N_ELEMENTS (states) };

  g_assert_cmpuint (mg_track_find (&track, G_MININT64), ==, 0);
  g_assert_cmpuint (mg_track_find (&track, -5), ==, 0);
  g_assert_cmpuint (mg_track_find (&track, -4), ==, 1);
  g_assert_cmpuint (mg_track_find (&track, 2), ==, 2);
  g_assert_cmpuint (mg_track_find (&track, 6), ==, 3);
  g_assert_cmpuint (mg_track_find (&track, G_MAXINT64), ==, 3);
}

static void
test_values_match_a_hash_table (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (MG_TEST_SEED);
  g_autoptr (MgBuilder) builder = mg_builder_new ("test");
  g_autoptr (GHashTable) naive = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  guint32 n_values = 0;

  for (guint turn = 0; turn < 60000; turn++)
    {
      guint32 type = g_rand_int_range (random, 0, 3);
      char *key = g_strdup_printf ("%u%s%d", type, turn % 9 == 0 ? "\xFF" : "",
                                   g_rand_int_range (random, 0, 15000));
      guint32 known = GPOINTER_TO_UINT (g_hash_table_lookup (naive, key)) - 1;
      guint32 value = known != MG_NONE ? known : n_values++;

      g_assert_cmpuint (mg_builder_find_value (builder, type, key + 1), ==, known);
      g_assert_cmpuint (mg_builder_add_value (builder, type, key + 1, MG_NO_COLOR), ==, value);
      if (turn % 100 == 0)
        {
          g_hash_table_remove (naive, key);
          g_free (key);
          key = g_strdup_printf ("%urenamed %u", type, turn);
          mg_builder_rename_value (builder, value, key + 1);
          g_assert_cmpuint (mg_builder_find_value (builder, type, key + 1), ==, value);
        }
      g_hash_table_insert (naive, key, GUINT_TO_POINTER (value + 1));
    }
  g_assert_cmpuint (mg_builder_count_values (builder), ==, n_values);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/builder/links", test_links_pair_first_in_first_out);
  g_test_add_func ("/builder/container-order", test_container_order);
  g_test_add_func ("/builder/depth-limits", test_depth_limits);
  g_test_add_func ("/builder/find-state", test_find_state);
  g_test_add_func ("/builder/values-match-a-hash-table", test_values_match_a_hash_table);
  return g_test_run ();
}
