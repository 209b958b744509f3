/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Real traces, against what other readers make of them. */

#include <json-glib/json-glib.h>

#include "import/formats/mg-expect.h"

#define TOLERANCE 1e-9

typedef void (*FileFunc) (const char *path);

static void
walk (const char *folder, FileFunc func)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  const char *name;

  while ((name = g_dir_read_name (dir)) != NULL)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);

      if (g_file_test (path, G_FILE_TEST_IS_DIR))
        walk (path, func);
      else
        func (path);
    }
}

static void
walk_corpus (const char *relative, FileFunc func)
{
  g_autofree char *folder = mg_test_dup_corpus_path (relative);

  if (folder != NULL)
    walk (folder, func);
}

static guint
count_timelines (const MgTrace *trace)
{
  guint n = 0;

  for (guint32 i = 1; i < trace->n_containers; i++)
    n += trace->containers[i].subtree_end == i + 1;
  return n;
}

static void
check_states (const MgTrace *trace, JsonObject *log, const char *count, const char *totals)
{
  JsonObjectIter iter;
  const char *name;
  JsonNode *node;

  g_assert_cmpuint (trace->n_records[MG_KIND_STATE], ==, json_object_get_int_member (log, count));
  json_object_iter_init (&iter, json_object_get_object_member (log, totals));
  while (json_object_iter_next (&iter, &name, &node))
    {
      MgTotal total = mg_expect_sum (trace, MG_KIND_STATE, name);
      double seconds =
          json_object_get_double_member (json_node_get_object (node), "total_duration");

      g_assert_cmpuint (total.count, ==,
                        json_object_get_int_member (json_node_get_object (node), "count"));
      g_assert_cmpfloat_with_epsilon (total.seconds, seconds, seconds * TOLERANCE);
    }
}

static void
check_log (const MgTrace *trace, JsonObject *log)
{
  JsonArray *range = json_object_get_array_member (log, "time_range");
  JsonObjectIter iter;
  const char *name;
  JsonNode *node;

  check_states (trace, log, "state_count", "states");
  g_assert_cmpfloat_with_epsilon (mg_clock_to_units (&trace->clock, trace->start),
                                  json_array_get_double_element (range, 0), 1e-12);
  g_assert_cmpfloat_with_epsilon (mg_clock_to_units (&trace->clock, trace->end),
                                  json_array_get_double_element (range, 1), 1e-12);
  g_assert_cmpuint (trace->n_records[MG_KIND_LINK], ==, json_object_get_int_member (log, "arrows"));
  g_assert_cmpuint (trace->repairs[MG_REPAIR_BACKWARD_LINK].count, ==,
                    json_object_get_int_member (log, "backward_arrows"));
  g_assert_cmpuint (trace->n_records[MG_KIND_EVENT], ==,
                    json_object_get_int_member (log, "events"));
  json_object_iter_init (&iter, json_object_get_object_member (log, "events_by_name"));
  while (json_object_iter_next (&iter, &name, &node))
    g_assert_cmpuint (mg_expect_sum (trace, MG_KIND_EVENT, name).count, ==,
                      json_node_get_int (node));
}

static void
check_mpe (const char *path, JsonObject *log)
{
  JsonObjectIter iter;
  const char *rows;
  JsonNode *node;

  if (json_object_has_member (log, "unsupported"))
    {
      mg_expect_refusal (path, MG_ERROR_INVALID,
                         g_str_has_suffix (path, ".clog") ? "*CLOG version 1*" : "*SLOG 2.0.3*");
      return;
    }

  json_object_iter_init (&iter, json_object_get_object_member (log, "timelines"));
  while (json_object_iter_next (&iter, &rows, &node))
    {
      g_autoptr (MgTrace) trace = mg_expect_trace (path, rows, TRUE);

      g_assert_cmpuint (count_timelines (trace), ==, json_node_get_int (node));
      check_log (trace, log);
    }

  if (json_object_has_member (log, "connected_states"))
    {
      g_autoptr (MgTrace) trace = mg_test_trace_load (path);

      check_states (trace, log, "connected_state_count", "connected_states");
      g_assert_cmpuint (trace->repairs[MG_REPAIR_BEGIN_WITHOUT_END].count, ==,
                        json_object_get_int_member (log, "connected_incomplete"));
    }
}

static void
test_mpe (void)
{
  g_autofree char *list = mg_test_dup_corpus_path ("traces/mpe/expected.json");
  g_autoptr (JsonParser) parser = json_parser_new ();
  g_autofree char *folder = NULL;
  JsonObjectIter iter;
  const char *name;
  JsonNode *node;

  if (list == NULL)
    return;
  folder = g_path_get_dirname (list);
  g_assert_true (json_parser_load_from_file (parser, list, NULL));
  json_object_iter_init (&iter, json_node_get_object (json_parser_get_root (parser)));
  while (json_object_iter_next (&iter, &name, &node))
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);

      g_test_message ("%s", name);
      check_mpe (path, json_node_get_object (node));
    }
}

static void
check_opens (const char *path)
{
  g_autoptr (MgTrace) trace = NULL;

  if (g_str_has_suffix (path, ".pcf") || g_str_has_suffix (path, ".row") ||
      g_str_has_suffix (path, "entities.csv"))
    {
      mg_expect_refusal (path, MG_ERROR_INVALID, "*; open the *");
      return;
    }

  g_test_message ("%s", path);
  trace = mg_test_trace_load (path);
  g_assert_nonnull (strstr (path, trace->format));
  g_assert_cmpuint (trace->repairs[MG_REPAIR_BAD_RECORD].count, ==, 0);
  g_assert_cmpuint (trace->repairs[MG_REPAIR_UNKNOWN_RECORD].count, ==, 0);
  g_assert_cmpuint (trace->repairs[MG_REPAIR_TRUNCATED].count, ==, 0);
  g_assert_cmpuint (trace->repairs[MG_REPAIR_AMBIGUOUS].count, ==, 0);
}

static void
test_opens (gconstpointer folder)
{
  walk_corpus (folder, check_opens);
}

/* As the corpus lists them; states are those of the first type. */
static void
test_counts (void)
{
  static const struct
  {
    const char *path;
    guint64 n_states;
    guint64 n_links;
  } traces[] = {
    { "traces/paraver/kernel-qsort.prv", 292, 33 },
    { "traces/paraver/profet-lulesh-cut.prv", 1704, 160 },
    { "traces/paraver/pypop-epoch-1proc.prv.gz", 3468, 576 },
    { "traces/pjdump/nemo-128tasks.pjdump.gz", 47798, 0 },
    { "traces/chrome/catapult/big_trace.json", 933, 0 },
    { "traces/chrome/clang-19.json", 531 - 148, 0 },
    { "traces/chrome/pytorch-alexnet.json.gz", 868, 139 },
    { "traces/chrome/tensorflow-cpu-merged.json", 335, 134 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (traces); i++)
    {
      g_autofree char *path = mg_test_dup_corpus_path (traces[i].path);
      g_autoptr (MgTrace) trace = path != NULL ? mg_test_trace_load (path) : NULL;

      if (trace == NULL)
        return;
      g_assert_cmpuint (trace->types[0].n_records, ==, traces[i].n_states);
      g_assert_cmpuint (trace->n_records[MG_KIND_LINK], ==, traces[i].n_links);
    }
}

#ifdef HAVE_OTF2
/* The time in all regions is the sum of their Leave times less that of their Enter times. */
static void
check_against_otf2_print (const char *path)
{
  const char *words[] = { "otf2-print", path, NULL };
  g_autoptr (MgTrace) trace = NULL;
  g_autofree char *listing = NULL;
  guint64 n_states = 0, n_receives = 0, ticks = 0;

  if (!g_str_has_suffix (path, ".otf2"))
    return;
  trace = mg_test_trace_load (path);
  if (!g_spawn_sync (NULL, (char **) words, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL,
                     NULL, NULL, &listing, NULL, NULL, NULL))
    {
      g_test_skip ("otf2-print is not installed");
      return;
    }

  for (char *rest = listing, *line; (line = strsep (&rest, "\n")) != NULL;)
    {
      int sign = g_str_has_prefix (line, "LEAVE ") - g_str_has_prefix (line, "ENTER ");

      n_receives += g_str_has_prefix (line, "MPI_RECV ") || g_str_has_prefix (line, "MPI_IRECV ");
      n_states += sign < 0;
      if (sign != 0 && g_ascii_strtoull (line + strlen ("ENTER"), &line, 10) < G_MAXUINT64)
        ticks += sign * g_ascii_strtoull (line, NULL, 10);
    }

  for (const MgLane *lane = trace->lanes; lane < trace->lanes + trace->n_lanes; lane++)
    for (guint32 depth = 0; depth < lane->n_tracks; depth++)
      for (gsize i = 0; i < lane->tracks[depth].n_states; i++)
        ticks -= mg_state_get_end (&lane->tracks[depth].states[i]) -
                 mg_state_get_start (&lane->tracks[depth].states[i]);
  g_assert_cmpuint (ticks, ==, 0);
  g_assert_cmpuint (trace->n_records[MG_KIND_STATE], ==, n_states);
  g_assert_cmpuint (trace->n_records[MG_KIND_LINK], ==, n_receives);
}

static void
test_otf2 (void)
{
  walk_corpus ("traces/otf2", check_against_otf2_print);
}
#endif

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/corpus/mpe", test_mpe);
  g_test_add_data_func ("/corpus/chrome", "traces/chrome", test_opens);
  g_test_add_data_func ("/corpus/paraver", "traces/paraver", test_opens);
  g_test_add_data_func ("/corpus/pjdump", "traces/pjdump", test_opens);
  g_test_add_func ("/corpus/counts", test_counts);
#ifdef HAVE_OTF2
  g_test_add_func ("/corpus/otf2", test_otf2);
#endif
  return g_test_run ();
}
