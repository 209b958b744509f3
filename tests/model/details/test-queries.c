/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Queries, the search, histograms, traffic and samples of links, against naive versions. */

#include <math.h>

#include "model/details/mg-histogram.h"
#include "model/details/mg-link-sample.h"
#include "model/details/mg-search.h"
#include "model/details/mg-traffic.h"
#include "model/mg-random-trace.h"
#include "support/mg-test.h"
#include "trace/mg-builder.h"
#include "util/mg-parallel.h"

#define N_ROUNDS 60

static MgQuery *
query_all (MgTrace *trace)
{
  g_autoptr (MgSelection) selection = mg_selection_new_lenient (trace, &(MgFilter){ 0 }, NULL);

  return mg_query_new (selection);
}

static MgQuery *
finish (MgBuilder *builder)
{
  g_autoptr (MgTrace) trace = mg_builder_finish (builder, NULL, NULL);

  return query_all (trace);
}

static gboolean
is_wanted (const MgQuery *query, const MgPlainRecord *record)
{
  gboolean starts_within = record->start >= query->start && record->start <= query->end;
  gboolean overlaps = record->start < query->end && record->end > query->start;

  if (record->kind == MG_KIND_VARIABLE ||
      !mg_query_takes (query, record->value, record->end - record->start))
    return FALSE;
  if (record->kind == MG_KIND_LINK)
    return starts_within && (query->containers[record->container] || query->containers[1]);
  return query->containers[record->container] &&
         (record->kind == MG_KIND_STATE && record->start < record->end ? overlaps : starts_within);
}

static int
compare_starts (gconstpointer a, gconstpointer b)
{
  return ((const MgPlainRecord *) a)->start - ((const MgPlainRecord *) b)->start;
}

/* A random query on a random trace. Leaves in @records, by start, those that it should find. */
static MgQuery *
make_query (GRand *rand, GArray *records)
{
  g_autoptr (MgTrace) trace = mg_random_trace_new (rand, records);
  MgQuery *query = query_all (trace);

  mg_parallel_set_n_threads (g_rand_int_range (rand, 1, 5));
  query->start = g_rand_int_range (rand, 0, trace->end / 2);
  query->end = g_rand_int_range (rand, query->start + 1, trace->end + 1);
  query->containers[g_rand_int_range (rand, 0, trace->n_containers)] = FALSE;
  query->values[g_rand_int_range (rand, 0, trace->n_values)] = FALSE;
  if (g_rand_boolean (rand))
    {
      query->shortest = g_rand_int_range (rand, 0, 5);
      query->longest = g_rand_int_range (rand, 5, 40);
    }
  for (guint i = records->len; i-- > 0;)
    if (!is_wanted (query, &g_array_index (records, MgPlainRecord, i)))
      g_array_remove_index_fast (records, i);
  g_array_sort (records, compare_starts);
  return query;
}

static MgMatch
step (const MgQuery *query, MgSearchWay way, MgInstance from)
{
  MgMatch match;

  g_assert_true (mg_search (query, way, &from, &match, NULL, NULL));
  return match;
}

static void
test_search (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (MG_TEST_SEED);

  for (guint round = 0; round < N_ROUNDS; round++)
    {
      g_autoptr (GArray) records = g_array_new (FALSE, FALSE, sizeof (MgPlainRecord));
      g_autoptr (MgQuery) query = make_query (rand, records);
      const MgPlainRecord *expected = (const MgPlainRecord *) records->data;
      MgMatch match = step (query, MG_SEARCH_PREVIOUS, mg_search_place_before (-1));
      guint longest = 0;

      g_assert_cmpuint (match.n_matches, ==, records->len);
      if (records->len == 0)
        continue;
      g_assert_cmpuint (match.position, ==, records->len - 1);
      for (guint i = 0; i < MIN (records->len, 40); i++)
        {
          MgMatch next = step (query, MG_SEARCH_NEXT, match.instance);

          g_assert_cmpuint (next.position, ==, i);
          g_assert_cmpint (next.instance.start, ==, expected[i].start);
          g_assert_cmpuint (step (query, MG_SEARCH_PREVIOUS, next.instance).position, ==,
                            match.position);
          match = next;
        }

      for (guint i = 0; i < records->len; i++)
        if (expected[i].end - expected[i].start > expected[longest].end - expected[longest].start)
          longest = i;
      match = step (query, MG_SEARCH_LONGEST, match.instance);
      g_assert_cmpint (match.instance.start, ==, expected[longest].start);
      g_assert_cmpint (match.instance.end, ==, expected[longest].end);
      g_assert_cmpint (expected[match.position].start, ==, match.instance.start);
    }
}

static void
check_histogram (const MgHistograms *all, const MgHistogram *histogram, const MgTrace *trace,
                 GArray *records, gboolean logarithmic)
{
  gboolean is_link = trace->types[trace->values[histogram->value].type].kind == MG_KIND_LINK;
  guint64 counts[MG_MAX_BINS] = { 0 };
  double total = 0;

  for (guint i = 0; i < records->len; i++)
    {
      const MgPlainRecord *record = &g_array_index (records, MgPlainRecord, i);
      double duration = record->end - record->start;
      double place = logarithmic ? log (duration / all->low) / log (all->high / all->low)
                                 : (duration - all->low) / (all->high - all->low);
      guint bin = fmax (0, place * all->n_bins + 1e-9);

      if (is_link ? record->kind != MG_KIND_LINK : record->value != histogram->value)
        continue;
      /* A duration on the very edge of a bin may round to either side. */
      bin -= bin > 0 && fabs (place * all->n_bins - bin) < 1e-9 &&
             histogram->bins[bin - 1].longest == duration;
      g_assert_cmpint (histogram->bins[bin].shortest, <=, duration);
      g_assert_cmpint (histogram->bins[bin].longest, >=, duration);
      counts[bin]++;
      total += duration;
    }
  g_assert_cmpfloat (histogram->all.total, ==, total);
  for (guint bin = 0; bin < all->n_bins; bin++)
    g_assert_cmpuint (histogram->bins[bin].count, ==, counts[bin]);
}

static void
test_histograms (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (MG_TEST_SEED);

  for (guint round = 0; round < N_ROUNDS; round++)
    {
      g_autoptr (GArray) records = g_array_new (FALSE, FALSE, sizeof (MgPlainRecord));
      g_autoptr (MgQuery) query = make_query (rand, records);
      g_autoptr (MgHistograms) all =
          mg_histograms_new (query, 100, g_rand_int_range (rand, 1, 300), round % 2, NULL, NULL);
      g_autoptr (MgHistograms) few = mg_histograms_new (query, 2, 10, FALSE, NULL, NULL);
      guint64 count = 0;

      for (guint i = 0; i < all->n_histograms; i++)
        {
          check_histogram (all, &all->histograms[i], query->trace, records, round % 2);
          g_assert_true (i == 0 ||
                         all->histograms[i].all.total <= all->histograms[i - 1].all.total);
          count += all->histograms[i].all.count;
        }
      g_assert_cmpuint (count, ==, records->len);
      g_assert_cmpuint (few->n_histograms + few->n_left_out, ==, all->n_histograms);
    }
}

/* Bins are then many ticks wide, so that their floors fall between the steps of any table. */
static void
test_long_durations (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (MG_TEST_SEED);

  for (guint round = 0; round < 12; round++)
    {
      g_autoptr (GArray) records = g_array_new (FALSE, FALSE, sizeof (MgPlainRecord));
      g_autoptr (MgBuilder) builder = mg_builder_new ("test");
      guint32 type = mg_builder_add_type (builder, MG_KIND_STATE, "State", MG_NO_COLOR);
      MgLaneBuilder *lane = mg_builder_get_lane (
          builder, mg_builder_add_container (builder, MG_ROOT, "a", "Rank"), type);
      MgPlainRecord record = { .kind = MG_KIND_STATE };
      double least_bits = g_rand_double_range (rand, 0, 36);
      g_autoptr (MgQuery) query = NULL;
      g_autoptr (MgHistograms) all = NULL;

      record.value = mg_builder_add_value (builder, type, "Work", MG_NO_COLOR);
      for (guint i = 0; i < 10000; i++)
        {
          record.start = record.end;
          record.end += (MgTime) exp2 (g_rand_double_range (rand, least_bits, 36));
          mg_lane_builder_add_state (lane, record.start, record.end, record.value, 0, 0);
          g_array_append_val (records, record);
        }
      query = finish (builder);
      all = mg_histograms_new (query, 1, MG_MAX_BINS, round % 2, NULL, NULL);
      check_histogram (all, all->histograms, query->trace, records, round % 2);
    }
}

static void
test_names_and_cut_states (void)
{
  g_autoptr (MgBuilder) builder = mg_builder_new ("test");
  guint32 type = mg_builder_add_type (builder, MG_KIND_STATE, "State", MG_NO_COLOR);
  MgLaneBuilder *lane =
      mg_builder_get_lane (builder, mg_builder_add_container (builder, MG_ROOT, "a", "Rank"), type);
  g_autoptr (MgQuery) exact = NULL;
  g_autoptr (MgQuery) partial = NULL;
  MgMatch match;

  mg_lane_builder_add_state (lane, 0, 10,
                             mg_builder_add_value (builder, type, "Envoyé", MG_NO_COLOR), 0, 0);
  mg_lane_builder_add_state (lane, 6, 30,
                             mg_builder_add_value (builder, type, "Envoyé2", MG_NO_COLOR), 0, 0);
  exact = finish (builder);
  partial = query_all (exact->trace);

  g_assert_true (mg_query_keep_named (exact, "Envoyé"));
  g_assert_cmpuint (step (exact, MG_SEARCH_NEXT, mg_search_place_before (0)).n_matches, ==, 1);
  g_assert_true (mg_query_keep_named (partial, "OYÉ"));
  match = step (partial, MG_SEARCH_LONGEST, mg_search_place_before (0));
  g_assert_cmpuint (match.n_matches, ==, 2);
  g_assert_cmpint (match.instance.start, ==, 6);
  g_assert_cmpint (match.instance.end, ==, 30);
  g_assert_false (mg_query_keep_named (partial, "\xff"));
}

/* Hosts of four ranks. In each round, every rank but the last sends 100 bytes to the next, which
 * takes 3 ticks. There is a link that describes the network too. */
static MgQuery *
make_chain (guint n_hosts, guint n_rounds)
{
  g_autoptr (MgBuilder) builder = mg_builder_new ("test");
  guint32 message = mg_builder_add_value (
      builder, mg_builder_add_type (builder, MG_KIND_LINK, "Message", MG_NO_COLOR), "sent",
      MG_NO_COLOR);
  guint32 wire = mg_builder_add_value (
      builder, mg_builder_add_type (builder, MG_KIND_LINK, "Network", MG_NO_COLOR), "topology",
      MG_NO_COLOR);
  guint size = mg_builder_add_field_name (builder, MG_FIELD_SIZE);
  guint32 host = MG_ROOT, previous = MG_NONE;

  for (guint i = 0; i < 4 * n_hosts; i++)
    {
      g_autofree char *name = g_strdup_printf ("%u", i);
      guint32 rank;

      host = i % 4 == 0 ? mg_builder_add_container (builder, MG_ROOT, name, "Host") : host;
      rank = mg_builder_add_container (builder, host, name, "Rank");
      for (MgTime start = 0; start < 10 * n_rounds && previous != MG_NONE; start += 10)
        {
          mg_builder_add_field (builder, size, "100", 3);
          mg_builder_add_link (builder,
                               &(MgLink){ start, start + 3, mg_builder_take_fields (builder),
                                          previous, rank, MG_ROOT, message },
                               0);
        }
      previous = rank;
    }
  mg_builder_add_link (builder, &(MgLink){ 0, 0, 0, host, previous, MG_ROOT, wire }, 0);
  return finish (builder);
}

static void
test_traffic (void)
{
  g_autoptr (MgQuery) query = make_chain (6, 5);
  g_autoptr (MgTraffic) ranks = mg_traffic_new (query, 0, 24, NULL, NULL);
  g_autoptr (MgTraffic) hosts = mg_traffic_new (query, 0, 23, NULL, NULL);
  g_autoptr (MgTraffic) pairs = mg_traffic_new (query, 2, 12, NULL, NULL);

  g_assert_cmpuint (ranks->n_parties, ==, 24);
  g_assert_cmpuint (ranks->n_levels, ==, 2);
  for (guint i = 0; i < 24 * 24; i++)
    g_assert_cmpuint (ranks->flows[i].n_messages, ==, i % 24 == i / 24 + 1 ? 5 : 0);
  g_assert_cmpfloat (ranks->flows[1].bytes, ==, 500);
  g_assert_cmpfloat (ranks->flows[1].ticks, ==, 15);

  g_assert_cmpuint (hosts->n_parties, ==, 6);
  g_assert_cmpuint (hosts->level, ==, 1);
  g_assert_cmpstr (query->trace->containers[hosts->parties[2].first].type_name, ==, "Host");
  g_assert_cmpuint (hosts->flows[0].n_messages, ==, 15);
  g_assert_cmpuint (hosts->flows[1].n_messages, ==, 5);

  g_assert_cmpuint (pairs->n_parties, ==, 12);
  g_assert_cmpuint (pairs->parties[0].n_producers, ==, 2);
  g_assert_cmpuint (pairs->total.n_messages, ==, 23 * 5);
}

static double
cost_one (const MgLink *link, gpointer data)
{
  return 1;
}

static void
test_link_sample (void)
{
  g_autoptr (MgQuery) query = make_chain (2, 20000);
  MgLinkSample crowd = mg_link_sample_take (query, 1000, cost_one, NULL);
  MgLinkSample few, panned;
  guint senders = 0, n_kept = 0;

  g_assert_true (crowd.is_estimate);
  g_assert_cmpfloat_with_epsilon (crowd.n_in_view, 140000, 100);
  g_assert_cmpuint (crowd.links->len, >, 100);
  g_assert_cmpuint (crowd.links->len, <, 1000);
  for (guint i = 0; i < crowd.links->len; i++)
    senders |= 1U << ((const MgLink *) crowd.links->pdata[i])->from;
  g_assert_cmpint (__builtin_popcount (senders), ==, 7);
  g_ptr_array_unref (crowd.links);

  /* Those that began before the bounds count too. */
  query->start = 102;
  query->end = 115;
  few = mg_link_sample_take (query, 1000, cost_one, NULL);
  g_assert_cmpuint (few.n_in_view, ==, 14);
  g_assert_cmpuint (few.links->len, ==, 14);
  g_ptr_array_unref (few.links);

  query->end = query->start + 10000;
  crowd = mg_link_sample_take (query, 1000, cost_one, NULL);
  query->start += 100;
  query->end += 100;
  panned = mg_link_sample_take (query, 1000, cost_one, NULL);
  for (guint i = 0; i < panned.links->len; i++)
    n_kept += g_ptr_array_find (crowd.links, panned.links->pdata[i], NULL);
  g_assert_cmpuint (n_kept, >, 0.95 * crowd.links->len);
  g_ptr_array_unref (crowd.links);
  g_ptr_array_unref (panned.links);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/queries/search", test_search);
  g_test_add_func ("/queries/histograms", test_histograms);
  g_test_add_func ("/queries/long-durations", test_long_durations);
  g_test_add_func ("/queries/names-and-cut-states", test_names_and_cut_states);
  g_test_add_func ("/queries/traffic", test_traffic);
  g_test_add_func ("/queries/link-sample", test_link_sample);
  return g_test_run ();
}
