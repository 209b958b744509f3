/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "bench/findings/mg-planted.h"

#include "import/mg-import.h"
#include "mg-generator.h"
#include "support/mg-test.h"

#include <math.h>

static double
draw_by_ratio (GRand *rand, double least, double most)
{
  return least * pow (most / least, g_rand_double (rand));
}

MgPlanted
mg_planted_draw (guint number)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (MG_TEST_SEED + number);
  MgPlanted self = { .seed = number + 1, .simulated = number % 3 == 0 };
  double length = draw_by_ratio (rand, 0.05, 0.4);

  self.pattern = g_rand_int_range (rand, 0, 4);
  /* Simulations take long, and all to all the longest. */
  self.n_ranks = 8 << g_rand_int_range (rand, 0, !self.simulated ? 9 : self.pattern == 3 ? 3 : 5);
  self.ranks_a_host = g_rand_boolean (rand) ? 1 : self.n_ranks < 32 ? 2 : 4;
  self.n_steps = draw_by_ratio (rand, 60, self.simulated ? 200 : 600);
  self.noise = draw_by_ratio (rand, 0.01, 0.15);
  self.skew = g_rand_boolean (rand) ? 0 : draw_by_ratio (rand, 0.005, 0.03);

  self.n_faulty = self.ranks_a_host *
                  (guint) draw_by_ratio (rand, 1, self.n_ranks / 4.0 / self.ranks_a_host + 1);
  self.n_faulty *= number / 3 % 3 > 0;
  self.scattered = self.ranks_a_host == 1 && g_rand_boolean (rand);
  self.factor = draw_by_ratio (rand, 1.25, 4);
  self.from = g_rand_double_range (rand, 0, 1 - length);
  self.to = self.from + length;
  return self;
}

void
mg_planted_clear (MgPlanted *self)
{
  g_clear_pointer (&self->faulty, g_array_unref);
}

gboolean
mg_planted_generate (MgPlanted *self, const char *path, GError **error)
{
  guint n_hosts = self->n_ranks / self->ranks_a_host;
  g_autofree char *fan_outs = g_strdup_printf ("%ux%u", n_hosts, self->ranks_a_host);
  MgGeneratorParams params = mg_generator_params_default ();
  MgGeneratorTruth truth;

  params.seed = self->seed;
  params.n_ranks = self->n_ranks;
  params.fan_outs = self->ranks_a_host > 1 ? fan_outs : NULL;
  params.n_states = (guint64) self->n_ranks * self->n_steps * 3;
  params.n_phases = self->pattern + 1;
  params.n_values = 3 + self->seed % 5;
  params.noise = self->noise;
  params.skew = self->skew;
  params.fault_n_ranks = self->n_faulty;
  params.fault_first_rank =
      self->seed * 7919 % (n_hosts - self->n_faulty / self->ranks_a_host + 1) * self->ranks_a_host;
  params.fault_scattered = self->scattered;
  params.fault_factor = self->factor;
  params.fault_from = self->from;
  params.fault_to = self->to;

  if (!mg_generator_write_path (&params, path, &truth, error))
    return FALSE;
  self->faulty = truth.fault_ranks;
  self->fault_start = truth.fault_start;
  self->fault_end = truth.fault_end;
  return TRUE;
}

MgModel *
mg_load_model (const char *path, guint n_slices, GError **error)
{
  g_autoptr (MgTrace) trace = mg_import_load ((const char *[]){ path, NULL },
                                              &(MgImportOptions){ .no_cache = TRUE }, NULL, error);
  g_autoptr (MgSelection) selection =
      trace != NULL ? mg_selection_new (trace, &(MgFilter){ 0 }, error) : NULL;

  if (selection == NULL)
    return NULL;
  return mg_model_new (selection, trace->start, trace->end, n_slices, G_MAXUINT64, NULL, error);
}

static double
compare_ranks (const MgPlanted *self, const MgTrace *trace, const MgFinding *finding)
{
  g_autofree guint8 *is_faulty = g_new0 (guint8, self->n_ranks);
  guint n_shared = 0;

  for (guint i = 0; i < self->faulty->len; i++)
    is_faulty[g_array_index (self->faulty, guint, i)] = TRUE;
  for (guint i = 0; i < finding->n_containers; i++)
    n_shared += is_faulty[g_ascii_strtoull (
        trace->containers[finding->containers[i]].name + strlen ("rank-"), NULL, 10)];
  return (double) n_shared / (self->faulty->len + finding->n_containers - n_shared);
}

MgVerdict
mg_planted_judge (const MgPlanted *self, const MgModel *model, const GPtrArray *findings)
{
  const MgTrace *trace = model->selection->trace;

  for (guint i = 0; i < findings->len; i++)
    {
      const MgFinding *finding = findings->pdata[i];
      double start = mg_clock_to_units (&trace->clock, finding->start);
      double end = mg_clock_to_units (&trace->clock, finding->end);

      if (finding->kind == MG_FINDING_ANOMALY)
        return (MgVerdict){
          .has_anomaly = TRUE,
          .ranks = compare_ranks (self, trace, finding),
          .time = fmax (fmin (end, self->fault_end) - fmax (start, self->fault_start), 0) /
                  (fmax (end, self->fault_end) - fmin (start, self->fault_start)),
        };
    }
  return (MgVerdict){ FALSE };
}
