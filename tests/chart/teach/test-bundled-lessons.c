/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Plays each bundled lesson with answers that are computed from its trace, and checks the figures
 * that it quotes. */

#include <math.h>

#include "mg-test-student.h"

#define COMPUTING "computing"
#define RECV "PMPI_Recv"
#define SEND "PMPI_Send"
#define ALLREDUCE "PMPI_Allreduce"
#define SCAN_STEP 0.02
#define SCAN_WIDTH 0.08

typedef struct
{
  double start;
  double end;
} Span;

/* The first stretch from @after on in which a value's share stays above @least. */
static Span
scan (MgStudent *student, const char *producers, const char *value, double least, double after)
{
  double duration = mg_student_get_duration (student);
  Span span = { -1, duration };

  for (guint i = after / SCAN_STEP; i * SCAN_STEP + SCAN_WIDTH < duration; i++)
    {
      double time = i * SCAN_STEP;
      gboolean is_above =
          mg_student_tally (student, producers, value, time, time + SCAN_WIDTH).share > least;

      if (is_above && span.start < 0)
        span.start = time + SCAN_WIDTH / 2;
      if (!is_above && span.start >= 0)
        return (Span){ span.start, time + SCAN_WIDTH / 2 };
    }
  g_assert_cmpfloat (span.start, >=, 0);
  return span;
}

static void
assert_span (Span span, double start, double end)
{
  g_assert_cmpfloat_with_epsilon (span.start, start, 0.1);
  g_assert_cmpfloat_with_epsilon (span.end, end, 0.1);
}

/* Of the containers named PREFIX-N, those whose share of a value is near the highest. */
static char *
dup_leaders (MgStudent *student, const char *prefix, guint n, const char *value, Span span)
{
  g_autofree double *shares = g_new (double, n);
  GString *names = g_string_new (NULL);
  double highest = 0;

  for (guint i = 0; i < n; i++)
    {
      g_autofree char *name = g_strdup_printf ("%s-%u", prefix, i);

      shares[i] = mg_student_tally (student, name, value, span.start, span.end).share;
      highest = fmax (highest, shares[i]);
    }
  for (guint i = 0; i < n; i++)
    if (shares[i] > 0.9 * highest)
      g_string_append_printf (names, "%s%s-%u", names->len > 0 ? " " : "", prefix, i);
  return g_string_free (names, FALSE);
}

static Span
get_link (MgStudent *student, double after)
{
  const MgTrace *trace = student->source->trace;
  const MgType *type = trace->types;
  const MgLink *link;

  while (type->kind != MG_KIND_LINK || type->n_records == 0)
    type++;
  link = &type->links[mg_type_find_link (type, mg_clock_from_units (&trace->clock, after))];
  return (Span){ mg_clock_to_units (&trace->clock, link->start),
                 mg_clock_to_units (&trace->clock, link->end) };
}

static double
get_total (MgStudent *student, const char *producers, const char *value)
{
  return mg_student_tally (student, producers, value, MG_ALL_TIME).total;
}

static double
get_percent (MgStudent *student, const char *producers, const char *value)
{
  return 100 * mg_student_tally (student, producers, value, MG_ALL_TIME).share;
}

static void
test_first_steps (void)
{
  MgStudent s = mg_student_start ("first-steps");
  g_autofree char *busiest = dup_leaders (&s, "rank", 3, COMPUTING, (Span){ MG_ALL_TIME });
  Span longest = scan (&s, busiest, COMPUTING, 0.5, 0);
  Span first = get_link (&s, 0);
  Span second = get_link (&s, first.start + 0.001);
  const char *largest = COMPUTING;

  mg_student_select (&s, busiest, longest.start, longest.end);
  mg_student_reads (&s, "%s computes for %.1f s", busiest, get_total (&s, busiest, COMPUTING));
  g_assert_cmpfloat_with_epsilon (
      get_total (&s, busiest, COMPUTING) / get_total (&s, "rank-1", COMPUTING), 2, 0.1);

  mg_student_next (&s);
  g_assert_cmpfloat_with_epsilon (second.start, first.end, 0.001);
  g_assert_cmpfloat_with_epsilon (second.end - second.start, first.end - first.start, 0.001);
  mg_student_choose (&s, "Its message leaves later");
  mg_student_reads (&s, "takes %.1f s", first.end - first.start);

  mg_student_next (&s);
  for (guint32 i = 0; i < s.source->trace->n_values; i++)
    if (get_total (&s, NULL, s.source->trace->values[i].name) > get_total (&s, NULL, largest))
      largest = s.source->trace->values[i].name;
  mg_student_choose (&s, "%s", largest);
  mg_student_reads (&s, "%.1f s waiting to receive, and only %.1f s", get_total (&s, NULL, RECV),
                    get_total (&s, NULL, COMPUTING));
  mg_student_next (&s);
  mg_student_finish (&s);
}

static void
test_phases (void)
{
  MgStudent s = mg_student_start ("phases");
  Span exchange = scan (&s, NULL, "PMPI_Alltoall", 0.1, 0);
  double kept;

  g_assert_cmpuint (s.source->trace->n_records[MG_KIND_STATE], >, 4000);
  mg_student_next (&s);
  mg_student_select (&s, NULL, exchange.start, exchange.end);
  mg_student_click (&s, NULL, (exchange.start + exchange.end) / 2);
  assert_span (exchange, 4.6, 5.4);

  mg_student_next (&s);
  g_assert_cmpuint (s.analysis->n_blocks, ==, 4);
  for (guint i = 0; i < 4; i++)
    {
      const MgClock *clock = &s.source->trace->clock;
      double start = mg_clock_to_units (clock, s.analysis->blocks[i].start);
      double end = mg_clock_to_units (clock, s.analysis->blocks[i].end);

      g_assert_cmpint (fabs (mg_student_tally (&s, NULL, COMPUTING, start, end).share - 0.9) < 0.01,
                       ==, i % 2 == 1);
    }
  mg_student_choose (&s, "The second and the fourth");
  kept = mg_partition_get_information (s.analysis->partition);

  mg_student_next (&s);
  g_assert_cmpfloat (kept, >, 0.9);
  mg_student_choose (&s, "More than 90%%");
  mg_student_finish (&s);
}

static void
test_imbalance (void)
{
  MgStudent s = mg_student_start ("imbalance");
  g_autofree char *slow = dup_leaders (&s, "rank", 16, COMPUTING, (Span){ MG_ALL_TIME });
  double work = get_total (&s, NULL, COMPUTING);

  mg_student_estimate (&s, get_percent (&s, NULL, ALLREDUCE));
  mg_student_reads (&s, "takes %.0f%%", get_percent (&s, NULL, ALLREDUCE));

  mg_student_next (&s);
  mg_student_select (&s, slow, 1, 2);
  mg_student_reads (&s, "compute %.0f%%", get_percent (&s, slow, COMPUTING));

  mg_student_next (&s);
  mg_student_estimate (&s, work / 16);
  mg_student_reads (&s, "takes %.1f s", mg_student_get_duration (&s));
  mg_student_reads (&s, "%.0f s of work over 16 ranks is %.1f s", work, work / 16);
  mg_student_finish (&s);
}

static double
get_slowing (MgStudent *student, const char *producers, Span before, Span during)
{
  return mg_student_tally (student, producers, COMPUTING, during.start + 0.1, during.end - 0.1)
             .mean /
         mg_student_tally (student, producers, COMPUTING, before.start, before.end).mean;
}

static void
test_slow_host (void)
{
  MgStudent s = mg_student_start ("slow-host");
  Span before = { 0, 1.9 };
  Span trouble = scan (&s, NULL, ALLREDUCE, 0.25, 0);
  g_autofree char *host = dup_leaders (&s, "node", 6, COMPUTING, trouble);
  double slowing = get_slowing (&s, host, before, trouble);

  mg_student_select (&s, NULL, trouble.start, trouble.end);
  mg_student_click (&s, NULL, 2.5);
  assert_span (trouble, 2.0, 3.2);
  g_assert_cmpfloat_with_epsilon (mg_student_tally (&s, NULL, ALLREDUCE, 2, 3.2).share, 0.5, 0.03);

  mg_student_next (&s);
  mg_student_select (&s, host, trouble.start, trouble.end);
  mg_student_click (&s, host, 2.5);

  mg_student_next (&s);
  g_assert_cmpfloat_with_epsilon (get_slowing (&s, "node-0", before, trouble), 1, 0.02);
  mg_student_choose (&s, "Each stretch stays the same");
  mg_student_reads (&s, "Only %s takes longer, by a factor of %.1f", host, slowing);

  mg_student_next (&s);
  mg_student_reads (&s, "ran at %.0f%%", 100 / slowing);
  mg_student_estimate (&s, (trouble.end - trouble.start) * (1 - 1 / slowing));
  mg_student_finish (&s);
}

static double
get_peak_use (MgStudent *student, const char *link)
{
  const MgTrace *trace = student->source->trace;
  double used = 0, bandwidth = 0;

  for (const MgLane *lane = trace->lanes; lane < trace->lanes + trace->n_lanes; lane++)
    for (gsize i = 0; g_str_equal (trace->containers[lane->container].name, link) &&
                      lane->kind == MG_KIND_VARIABLE && i < lane->n_records;
         i++)
      if (g_str_equal (trace->types[lane->type].name, "bandwidth"))
        bandwidth = lane->samples[i].amount;
      else if (g_str_equal (trace->types[lane->type].name, "bandwidth_used") &&
               fabs (mg_clock_to_units (&trace->clock, lane->samples[i].time) - 6) < 0.5)
        used = fmax (used, lane->samples[i].amount);
  mg_student_reads (student, "carry %.0f MB/s", bandwidth / 1e6);
  return used / bandwidth;
}

static void
test_late_sender (void)
{
  const char *senders = "rank-0 rank-1 rank-2 rank-3";
  const char *receivers = "rank-4 rank-5 rank-6 rank-7";
  MgStudent s = mg_student_start ("late-sender");
  Span first = scan (&s, receivers, RECV, 0.35, 0);
  Span second = scan (&s, receivers, RECV, 0.35, first.end + 0.2);
  Span quick = get_link (&s, 2.1);
  Span slow = get_link (&s, 5.6);

  g_assert_cmpfloat (mg_student_tally (&s, senders, SEND, 1.4, 3.4).share, <, 0.05);
  g_assert_cmpfloat (mg_student_tally (&s, senders, SEND, 5, 7).share, >, 0.5);
  mg_student_select (&s, NULL, first.start, first.end);
  mg_student_click (&s, NULL, 2.5);
  assert_span (first, 1.3, 3.5);
  assert_span (second, 4.9, 7.2);

  mg_student_next (&s);
  g_assert_cmpfloat (quick.end - quick.start, <,
                     mg_student_tally (&s, receivers, RECV, 2, 2.25).mean / 10);
  mg_student_choose (&s, "The messages leave late");
  mg_student_reads (&s, "for %.0f ms and the receivers for %.0f ms",
                    1000 * mg_student_tally (&s, senders, COMPUTING, 2, 2.25).mean,
                    1000 * mg_student_tally (&s, receivers, COMPUTING, 2, 2.25).mean);

  mg_student_next (&s);
  g_assert_cmpfloat_with_epsilon (slow.end - slow.start,
                                  mg_student_tally (&s, receivers, RECV, 5.5, 5.75).mean, 0.002);
  mg_student_choose (&s, "The messages travel slowly");
  mg_student_reads (&s, "takes %.0f ms", 1000 * (slow.end - slow.start));

  mg_student_next (&s);
  g_assert_cmpfloat (get_peak_use (&s, "bridge"), >, 0.99);
  mg_student_click (&s, "bridge", 6);
  mg_student_reads (&s, "only %.0f%% used", 100 * get_peak_use (&s, "uplink-0"));
  mg_student_finish (&s);
}

static void
test_master_before (void)
{
  MgStudent s = mg_student_start ("master-before");
  g_autofree char *master = dup_leaders (&s, "rank", 13, COMPUTING, (Span){ MG_ALL_TIME });
  double alone = get_total (&s, master, COMPUTING);
  double worker = (get_total (&s, NULL, COMPUTING) - alone) / 12 / mg_student_get_duration (&s);

  g_assert_cmpfloat_with_epsilon (worker, 1 / 3.0, 0.03);
  mg_student_choose (&s, "About a third");
  mg_student_reads (&s, "for %.0f%% of the run", 100 * worker);

  mg_student_next (&s);
  mg_student_click (&s, master, 4);
  mg_student_reads (&s, "computes %.0f%%", get_percent (&s, master, COMPUTING));

  mg_student_next (&s);
  mg_student_estimate (&s, alone);
  mg_student_reads (&s, "takes %.1f s", mg_student_get_duration (&s));
  mg_student_reads (&s, "alone needs %.1f s", alone);
  mg_student_finish (&s);
}

static void
test_master_after (void)
{
  MgStudent s = mg_student_start ("master-after");
  MgStudent before = mg_student_start ("master-before");
  g_autofree char *idlest = dup_leaders (&s, "rank", 13, RECV, (Span){ MG_ALL_TIME });
  double saved = mg_student_get_duration (&before) - mg_student_get_duration (&s);

  mg_student_click (&s, idlest, 1.5);
  mg_student_reads (&s, "waits %.0f%%", get_percent (&s, idlest, RECV));
  mg_student_reads (&s, "compute %.0f%%",
                    100 * (get_total (&s, NULL, COMPUTING) - get_total (&s, idlest, COMPUTING)) /
                        12 / mg_student_get_duration (&s));

  mg_student_next (&s);
  g_assert_cmpfloat_with_epsilon (get_total (&before, NULL, RECV) - get_total (&s, NULL, RECV),
                                  13 * saved, 1);
  mg_student_choose (&s, RECV);
  mg_student_reads (&s, "from %.0f s to %.0f s, and the run from %.1f s to %.1f s",
                    get_total (&before, NULL, RECV), get_total (&s, NULL, RECV),
                    mg_student_get_duration (&before), mg_student_get_duration (&s));

  mg_student_next (&s);
  mg_student_choose (&s, "It stayed the same");
  mg_student_reads (&s, "compute for %.0f s", get_total (&s, NULL, COMPUTING));
  mg_student_reads (&s, "compute for %.0f s", get_total (&before, NULL, COMPUTING));
  mg_student_reads (&s, "%.1f times faster",
                    mg_student_get_duration (&before) / mg_student_get_duration (&s));
  mg_student_finish (&s);
  mg_student_clear (&before);
}

static void
test_heat (void)
{
  MgStudent s = mg_student_start ("heat");
  Span gather = scan (&s, NULL, "PMPI_Gather", 0.05, 0);
  Span trouble = scan (&s, NULL, ALLREDUCE, 0.3, 2.5);
  g_autofree char *host = dup_leaders (&s, "node", 8, COMPUTING, trouble);
  double slowing = get_slowing (&s, host, (Span){ 2.6, 4.9 }, trouble);

  mg_student_select (&s, NULL, gather.start, gather.end);
  mg_student_click (&s, NULL, 9.4);
  mg_student_reads (&s, "last %.1f s", gather.end - gather.start);

  mg_student_next (&s);
  mg_student_select (&s, host, trouble.start, trouble.end);
  assert_span (trouble, 5.0, 6.8);

  mg_student_next (&s);
  mg_student_estimate (&s, slowing);
  mg_student_reads (&s, "%s runs at %.0f%%", host, 100 / slowing);
  mg_student_finish (&s);
}

static const struct
{
  const char *name;
  GTestFunc play;
} lessons[] = {
  { "first-steps", test_first_steps },   { "phases", test_phases },
  { "imbalance", test_imbalance },       { "slow-host", test_slow_host },
  { "late-sender", test_late_sender },   { "master-before", test_master_before },
  { "master-after", test_master_after }, { "heat", test_heat },
};

static void
test_every_sample (void)
{
  g_autofree char *path = g_build_filename (g_getenv ("MARGAY_SAMPLES"), "index.ini", NULL);
  g_autoptr (GKeyFile) index = g_key_file_new ();
  g_auto (GStrv) names = NULL;

  g_assert_true (g_key_file_load_from_file (index, path, G_KEY_FILE_NONE, NULL));
  names = g_key_file_get_groups (index, NULL);
  g_assert_cmpuint (g_strv_length (names), ==, G_N_ELEMENTS (lessons));
  for (guint i = 0; i < G_N_ELEMENTS (lessons); i++)
    {
      g_autofree char *sample = g_strconcat (lessons[i].name, ".paje", NULL);

      g_assert_true (g_key_file_has_group (index, sample));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/bundled-lessons/every-sample", test_every_sample);
  for (guint i = 0; i < G_N_ELEMENTS (lessons); i++)
    {
      g_autofree char *path = g_strconcat ("/bundled-lessons/", lessons[i].name, NULL);

      g_test_add_func (path, lessons[i].play);
    }
  return g_test_run ();
}
