/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Scores findings on runs with planted faults. The constants of the search were chosen on the even
 * runs; the odd ones are held out. */

#include "bench/findings/mg-planted.h"
#include "support/mg-test.h"

#include <glib/gstdio.h>
#include <stdio.h>

#define N_RUNS 360

typedef struct
{
  guint n_faulty;
  guint n_right;
  guint n_silent;
  guint n_clean;
  guint n_alarms;
} Tally;

static char *source_path, *folder, *half;
static int n_slices = MG_DEFAULT_SLICES;
static gboolean verbose;

static const GOptionEntry entries[] = {
  { "program", 0, 0, G_OPTION_ARG_FILENAME, &source_path,
    "The MPI program; without it, SimGrid's runs are left out", "FILE" },
  { "folder", 0, 0, G_OPTION_ARG_FILENAME, &folder, "Keep SimGrid's traces here, for the next time",
    "FOLDER" },
  { "half", 0, 0, G_OPTION_ARG_STRING, &half, "Only one half", "tuning|held-out" },
  { "slices", 0, 0, G_OPTION_ARG_INT, &n_slices, "The number of slices", "N" },
  { "verbose", 0, 0, G_OPTION_ARG_NONE, &verbose, "Show the findings of the runs that go wrong" },
  { NULL },
};

static const char *const half_names[] = { "tuning", "held-out" };

static void
print_miss (guint number, const MgPlanted *run, MgVerdict verdict, const GPtrArray *findings)
{
  printf ("run %u: %s %u, %u ranks, %u steps, noise %.0f%%, skew %.1f%%: ", number,
          run->simulated ? "SimGrid" : "generator", run->pattern, run->n_ranks, run->n_steps,
          100 * run->noise, 100 * run->skew);
  if (run->n_faulty == 0)
    printf ("false alarm\n");
  else
    printf ("%u slowed %.2f times from %.2f to %.2f s; ranks %.2f, time %.2f\n", run->n_faulty,
            run->factor, run->fault_start, run->fault_end, verdict.ranks, verdict.time);
  for (guint i = 0; verbose && i < findings->len; i++)
    {
      const MgFinding *finding = findings->pdata[i];

      if (finding->kind != MG_FINDING_PHASE)
        printf ("    %s: %s\n", mg_finding_kind_get_name (finding->kind), finding->text);
    }
}

static char *
dup_path (const char *name, gboolean keep)
{
  return keep && folder != NULL ? g_canonicalize_filename (name, folder)
                                : mg_test_dup_scratch_path (name);
}

static gboolean
score_run (guint number, const char *program, Tally *tallies, GError **error)
{
  g_auto (MgPlanted) run = mg_planted_draw (number);
  g_autofree char *name = g_strdup_printf ("run-%u.paje", number);
  g_autofree char *path = dup_path (name, run.simulated);
  Tally *tally = &tallies[run.simulated];
  g_autoptr (GPtrArray) findings = NULL;
  g_autoptr (MgModel) model = NULL;
  MgVerdict verdict;

  if (run.simulated && program == NULL)
    return TRUE;
  if (!(run.simulated ? mg_planted_simulate (&run, program, path, error)
                      : mg_planted_generate (&run, path, error)))
    return FALSE;
  model = mg_load_model (path, n_slices, error);
  if (model == NULL)
    return FALSE;
  if (!run.simulated || folder == NULL)
    g_remove (path);

  findings = mg_findings_find (model, "s", NULL, NULL);
  verdict = mg_planted_judge (&run, model, findings);
  tally->n_clean += run.n_faulty == 0;
  tally->n_alarms += run.n_faulty == 0 && verdict.has_anomaly;
  tally->n_faulty += run.n_faulty > 0;
  tally->n_right += run.n_faulty > 0 && mg_verdict_is_right (verdict);
  tally->n_silent += run.n_faulty > 0 && !verdict.has_anomaly;
  if (run.n_faulty == 0 ? verdict.has_anomaly : !mg_verdict_is_right (verdict))
    print_miss (number, &run, verdict, findings);
  return TRUE;
}

static gboolean
score_half (guint parity, const char *program, GError **error)
{
  Tally tallies[2] = { 0 };

  for (guint number = parity; number < N_RUNS; number += 2)
    if (!score_run (number, program, tallies, error))
      return FALSE;

  for (guint simulated = 0; simulated < 2; simulated++)
    printf (
        "%s, %s: right in %u of %u faulty runs, silent in %u; an anomaly in %u of %u clean runs\n",
        half_names[parity], simulated ? "SimGrid" : "generator", tallies[simulated].n_right,
        tallies[simulated].n_faulty, tallies[simulated].n_silent, tallies[simulated].n_alarms,
        tallies[simulated].n_clean);
  return TRUE;
}

static gboolean
score (GError **error)
{
  g_autofree char *program = source_path != NULL ? dup_path ("iterations", TRUE) : NULL;

  if (program != NULL &&
      !mg_run_command (NULL,
                       (const char *[]){ "smpicc", "-O1", "-o", program, source_path, "-lm", NULL },
                       error))
    return FALSE;
  for (guint parity = 0; parity < 2; parity++)
    if ((half == NULL || g_str_equal (half, half_names[parity])) &&
        !score_half (parity, program, error))
      return FALSE;
  return TRUE;
}

int
main (int argc, char **argv)
{
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);
  g_autoptr (GError) error = NULL;

  g_option_context_add_main_entries (context, entries, NULL);
  if (g_option_context_parse (context, &argc, &argv, &error) && score (&error))
    return 0;
  g_printerr ("%s\n", error->message);
  return 1;
}
