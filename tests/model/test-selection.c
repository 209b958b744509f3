/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "model/mg-test-paje.h"
#include "support/mg-test.h"

#define N_ROUNDS 200

#define SITES                                                                                      \
  "alias 0 e east 0; container 0 west 0; alias 0 e1 w[1] e; alias 0 e2 w2 e; "                     \
  "alias 0 w1 w[1] west; alias 0 ls /bin/ls west; alias 0 inner east west; set 0 State e boot; "   \
  "set 0 State e1 work; set 0 State e2 MPI_Wait; set 0 State w1 Idle; set 0 State ls work; "       \
  "set 0 State inner work; set 1 State w1 work; set 2 State w1 Idle"

static void
check_producers (MgTrace *trace, const char *const *patterns, const char *expected)
{
  g_autoptr (MgProducerSet) set = mg_producer_set_new (patterns);
  g_autoptr (GError) error = NULL;
  g_autoptr (MgSelection) selection =
      mg_selection_new (trace, &(MgFilter){ .producers = set }, &error);
  g_autoptr (GString) paths = g_string_new (NULL);

  g_assert_no_error (error);
  for (guint32 p = 0; p < selection->n_producers; p++)
    {
      g_autofree char *path = mg_trace_dup_path (trace, selection->producers[p]);

      g_string_append_printf (paths, "%s%s", p > 0 ? " " : "", path);
    }
  g_assert_cmpstr (paths->str, ==, expected);
}

static void
test_patterns (void)
{
  g_autoptr (MgTrace) trace = mg_test_paje_load (SITES);

  check_producers (trace, MG_TEST_LIST ("east"), "east east/w2 east/w[1] west/east");
  check_producers (trace, MG_TEST_LIST ("/east"), "east east/w2 east/w[1]");
  check_producers (trace, MG_TEST_LIST ("/east/."), "east");
  check_producers (trace, MG_TEST_LIST ("w[1]"), "east/w[1] west/w[1]");
  check_producers (trace, MG_TEST_LIST ("w[2-3]"), "east/w2");
  check_producers (trace, MG_TEST_LIST ("west/w*", "w2"), "east/w2 west/w[1]");
  check_producers (trace, MG_TEST_LIST ("/bin/ls"), "west//bin/ls");
}

static void
test_sets_round_trip (void)
{
  g_autoptr (MgTrace) trace = mg_test_paje_load (SITES);
  g_autoptr (GRand) rand = g_rand_new_with_seed (MG_TEST_SEED);
  g_autofree guint8 *holds = mg_trace_dup_holders (trace, NULL);
  g_autofree guint8 *chosen = g_new (guint8, trace->n_containers);

  for (guint round = 0; round < N_ROUNDS; round++)
    {
      g_autoptr (MgProducerSet) set = NULL;
      g_autofree guint8 *matched = NULL;

      for (guint32 c = 0; c < trace->n_containers; c++)
        chosen[c] = round == 0 || g_rand_boolean (rand);
      set = mg_producer_set_new_from_flags (trace, chosen);
      matched = mg_producer_set_match (set, trace, NULL);
      for (guint32 c = 0; c < trace->n_containers; c++)
        g_assert_true (!holds[c] || matched[c] == chosen[c]);
      if (round == 0)
        g_assert_cmpstrv (mg_producer_set_get_patterns (set), MG_TEST_LIST ("/"));
    }
}

static void
test_unknown_names (void)
{
  g_autoptr (MgTrace) trace = mg_test_paje_load (SITES);
  g_autoptr (MgProducerSet) set = mg_producer_set_new (MG_TEST_LIST ("east", "wset"));
  g_autoptr (GError) error = NULL;

  g_assert_null (mg_selection_new (trace, &(MgFilter){ .producers = set }, &error));
  mg_assert_error_has (error, MG_ERROR_NO_MATCH, "“wset”. Nearest names: ");
  g_assert_null (mg_selection_new (trace, &(MgFilter){ .types = MG_TEST_NAMES ("Stat") }, &error));
  mg_assert_error_has (error, MG_ERROR_NO_MATCH, "names: State");
  g_assert_null (mg_selection_new (trace, &(MgFilter){ .idle = MG_TEST_NAMES ("wait") }, &error));
  mg_assert_error_has (error, MG_ERROR_NO_MATCH, "names: MPI_Wait");
  g_assert_null (mg_selection_new (trace, &(MgFilter){ "state-men" }, &error));
  mg_assert_error_has (error, MG_ERROR_NO_MATCH, "names: state-mean");
}

static void
test_nothing_to_measure (void)
{
  g_autoptr (MgTrace) trace =
      mg_test_paje_load (SITES "; container 0 spare 0; event 1 Event spare e");
  g_autoptr (MgProducerSet) set = mg_producer_set_new (MG_TEST_LIST ("spare"));
  g_autoptr (GError) error = NULL;

  g_assert_null (mg_selection_new (trace, &(MgFilter){ "variable" }, &error));
  mg_assert_error_has (error, MG_ERROR_EMPTY, "no variables");
  g_assert_null (
      mg_selection_new (trace, &(MgFilter){ "state-sum", MG_TEST_NAMES ("Event") }, &error));
  mg_assert_error_has (error, MG_ERROR_EMPTY, "chosen types");
  g_assert_null (mg_selection_new (trace, &(MgFilter){ .producers = set }, &error));
  mg_assert_error_has (error, MG_ERROR_EMPTY, "chosen producers");
}

static void
check_defaults (const char *script, const MgFilter *filter, const char *op, const char *types)
{
  g_autoptr (MgTrace) trace = mg_test_paje_load (script);
  g_autoptr (MgSelection) selection = mg_selection_new (trace, filter ?: &(MgFilter){ 0 }, NULL);
  g_auto (GStrv) names = mg_selection_dup_type_names (selection);
  g_autofree char *joined = g_strjoinv (" ", names);

  g_assert_cmpstr (selection->op->name, ==, op);
  g_assert_cmpstr (joined, ==, types);
}

#define LAYERS                                                                                     \
  "states Host; states Lock; states Disk; container 0 host 0; container 0 rank host; "             \
  "container 0 disk 0; set 0 Host host up; set 0 Lock rank free; set 0 Disk disk spin; "           \
  "set 0 State rank a; set 1 State rank b"

static void
test_default_types (void)
{
  g_autoptr (MgProducerSet) host = mg_producer_set_new (MG_TEST_LIST ("/host/."));
  const char *pushpop = "state-sum-type-pushpop";

  check_defaults (LAYERS, NULL, pushpop, "State Disk");
  check_defaults (LAYERS, &(MgFilter){ .producers = host }, pushpop, "Host");
  check_defaults (LAYERS, &(MgFilter){ .types = MG_TEST_NAMES ("Lock", "Host") }, pushpop,
                  "Host Lock");
  check_defaults (LAYERS, &(MgFilter){ "event-count" }, "event-count", "State Host Lock Disk");
}

#define GAUGES                                                                                     \
  "variable size; variable load; container 0 a 0; amount 0 size a 1; amount 0 load a 1; "          \
  "amount 1 load a 2; event 2 Event a e"

static void
test_default_operator (void)
{
  check_defaults (GAUGES, NULL, "variable", "load");
  check_defaults (GAUGES, &(MgFilter){ .types = MG_TEST_NAMES ("Event") }, "event-count", "Event");
  check_defaults ("container 0 a 0; send 0 Link a m k; receive 1 Link a m k", NULL, "event-count",
                  "Link");
}

static void
test_idle (void)
{
  g_autoptr (MgTrace) trace = mg_test_paje_load (SITES);
  g_autoptr (MgSelection) plain = mg_selection_new (trace, &(MgFilter){ "state-sum" }, NULL);
  g_auto (GStrv) likely = mg_selection_dup_likely_idle (plain);
  g_autoptr (MgSelection) told =
      mg_selection_new (trace, &(MgFilter){ "state-sum", .idle = likely }, NULL);

  g_assert_cmpstrv (likely, MG_TEST_LIST ("Idle", "MPI_Wait"));
  g_assert_true (mg_selection_lacks_idle (plain));
  g_assert_false (mg_selection_lacks_idle (told));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/selection/patterns", test_patterns);
  g_test_add_func ("/selection/sets-round-trip", test_sets_round_trip);
  g_test_add_func ("/selection/unknown-names", test_unknown_names);
  g_test_add_func ("/selection/nothing-to-measure", test_nothing_to_measure);
  g_test_add_func ("/selection/default-types", test_default_types);
  g_test_add_func ("/selection/default-operator", test_default_operator);
  g_test_add_func ("/selection/idle", test_idle);
  return g_test_run ();
}
