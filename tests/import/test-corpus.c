/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Pajé traces of real tracers, and the awkward cases, from the reference corpus. */

#include <json-glib/json-glib.h>

#include "support/mg-test-trace.h"
#include "support/mg-test.h"
#include "trace/mg-meter.h"

/* Containers with the root, then states, events, samples and links. They are pj_dump's counts where
 * it reads the file and is right, and otherwise those of the file's records. */
static const struct
{
  const char *path;
  guint32 n_containers;
  guint64 n_records[MG_N_KINDS];
} traces[] = {
  { "paje/akypuera-draco.paje", 66, { 448, 0, 0, 252 } },
  { "paje/batsim-easy-bf.trace", 14, { 962, 586, 0, 0 } },
  { "paje/eztrace-mpi-ring-2p.trace", 6, { 64, 20, 0, 42 } },
  { "paje/eztrace-ring-multifile/main.trace", 6, { 0 } },
  { "paje/paje-javatest.trace", 18, { 63, 13, 0, 1 } },
  { "paje/pajeng/g5k.trace", 4798, { 0, 0, 7812, 6314 } },
  { "paje/pajeng/ms.trace", 16, { 0, 2, 384, 17 } },
  { "paje/pajeng/multiple_files/root.trace", 1, { 0 } },
  { "paje/pajeng/native_paje.trace", 34, { 66, 2, 1553, 0 } },
  { "paje/pajeng/native_sample.trace", 14, { 3318, 2, 880, 0 } },
  { "paje/pajeng/simgrid-fg126.trace", 7, { 0, 0, 12, 6 } },
  { "paje/pajeng/simu-mardi.trace", 307, { 13620, 0, 507, 405 } },
  { "paje/starpu-pajengr-buggy.trace", 47, { 3564, 40, 1946, 0 } },
  { "simgrid/stencil16-sizes.trace", 17, { 881, 0, 0, 715 } },
  { "simgrid/stencil16-utilisation.trace", 25, { 2513, 0, 1077, 970 } },
  { "simgrid/stencil64-grouped.trace", 97, { 13313, 0, 0, 5256 } },
};

static void
test_counts (void)
{
  g_autofree char *folder = mg_test_dup_corpus_path ("traces");

  for (gsize i = 0; folder != NULL && i < G_N_ELEMENTS (traces); i++)
    {
      g_autofree char *path = g_build_filename (folder, traces[i].path, NULL);
      g_autoptr (MgTrace) trace = mg_test_trace_load (path);

      g_test_message ("%s", traces[i].path);
      g_assert_cmpuint (trace->n_containers, ==, traces[i].n_containers);
      for (MgKind kind = 0; kind < MG_N_KINDS; kind++)
        g_assert_cmpuint (trace->n_records[kind], ==, traces[i].n_records[kind]);
    }
}

static double
sum_exclusive (const MgTrace *trace, const char *name)
{
  g_autoptr (MgSlicing) whole = mg_slicing_new (trace->start, trace->end, 1);
  g_autoptr (MgMeter) meter = mg_meter_new (trace);
  g_autofree double *cells = g_new (double, trace->n_values);
  double ticks = 0;

  for (const MgLane *lane = trace->lanes; lane < trace->lanes + trace->n_lanes; lane++)
    {
      mg_meter_measure (meter, lane, MG_MEASURE_INNERMOST, whole, cells);
      for (guint32 row = 0; row < lane->n_values; row++)
        ticks += g_str_equal (trace->values[lane->values[row]].name, name) ? cells[row] : 0;
    }
  return mg_clock_get_duration (&trace->clock, ticks);
}

static double
integrate (const MgTrace *trace, const MgLane *lane)
{
  double sum = 0;

  for (gsize i = 0; i < lane->n_records; i++)
    sum +=
        lane->samples[i].amount *
        ((i + 1 < lane->n_records ? lane->samples[i + 1].time : lane->end) - lane->samples[i].time);
  return mg_clock_get_duration (&trace->clock, sum);
}

static void
check_exclusive (JsonObject *object, const char *name, JsonNode *node, gpointer trace)
{
  g_assert_cmpfloat_with_epsilon (sum_exclusive (trace, name) / json_node_get_double (node), 1,
                                  1e-12);
}

static void
check_case (JsonObject *cases, const char *name, JsonNode *node, gpointer folder)
{
  JsonObject *expected = json_node_get_object (node);
  g_autofree char *path = g_build_filename (folder, name, NULL);
  g_autoptr (MgTrace) trace = mg_test_trace_load (path);
  g_autofree char *repairs = mg_test_trace_describe_repairs (trace);
  gboolean warns = repairs[0] != '\0';

  g_test_message ("%s", name);
  g_assert_cmpint (warns, ==,
                   json_object_get_boolean_member_with_default (expected, "warns", warns));
  g_assert_cmpuint (trace->n_records[MG_KIND_LINK], ==,
                    json_object_get_int_member_with_default (expected, "links", 0));
  if (json_object_has_member (expected, "integral"))
    g_assert_cmpfloat_with_epsilon (integrate (trace, &trace->lanes[0]),
                                    json_object_get_double_member (expected, "integral"), 1e-12);
  else
    json_object_foreach_member (json_object_get_object_member (expected, "exclusive"),
                                check_exclusive, trace);
}

static void
test_cases (void)
{
  g_autofree char *path = mg_test_dup_corpus_path ("cases/paje/expected.json");
  g_autoptr (JsonParser) parser = json_parser_new ();
  g_autofree char *folder = NULL;

  if (path == NULL)
    return;
  folder = g_path_get_dirname (path);
  g_assert_true (json_parser_load_from_file (parser, path, NULL));
  json_object_foreach_member (json_node_get_object (json_parser_get_root (parser)), check_case,
                              folder);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/corpus/counts", test_counts);
  g_test_add_func ("/corpus/cases", test_cases);
  return g_test_run ();
}
