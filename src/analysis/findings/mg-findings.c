/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "analysis/findings/mg-findings.h"

#include "analysis/findings/mg-kinship.h"
#include "analysis/findings/mg-phases.h"
#include "analysis/findings/mg-ranking.h"
#include "analysis/findings/mg-sentences.h"
#include "util/mg-parallel.h"

#include <glib/gi18n.h>

/* A value is searched in every peer, even those that lack it, so only the main ones are. */
#define MAX_VALUES 32

typedef struct
{
  const MgPeers *peers;
  guint32 value;
  MgProgress *progress;
  GPtrArray *found;
} Task;

static const struct
{
  const char *name;
  const char *label;
} kinds[] = {
  [MG_FINDING_ANOMALY] = { "anomaly", N_ ("Anomaly") },
  [MG_FINDING_IMBALANCE] = { "imbalance", N_ ("Imbalance") },
  [MG_FINDING_PHASE] = { "phase", N_ ("Phase") },
};

const char *
mg_finding_kind_get_name (MgFindingKind kind)
{
  return kinds[kind].name;
}

const char *
mg_finding_kind_get_label (MgFindingKind kind)
{
  return _ (kinds[kind].label);
}

static void
run_task (gsize index, guint worker, gpointer data)
{
  Task *task = (Task *) data + index;

  task->found = mg_progress_is_cancelled (task->progress)
                    ? mg_departures_new ()
                    : mg_departures_find (task->peers, task->value, task->progress);
  mg_progress_advance (task->progress, 1);
}

static GPtrArray *
search_groups (const GPtrArray *groups, MgProgress *progress)
{
  g_autoptr (GArray) tasks = g_array_new (FALSE, FALSE, sizeof (Task));
  GPtrArray *departures = mg_departures_new ();

  for (guint i = 0; i < groups->len; i++)
    {
      g_autoptr (GArray) values = mg_peers_dup_main_values (groups->pdata[i], MAX_VALUES);

      for (guint j = 0; j < values->len; j++)
        g_array_append_vals (
            tasks, &(Task){ groups->pdata[i], g_array_index (values, guint32, j), progress }, 1);
    }

  mg_progress_begin (progress, N_ ("Looking for findings"), tasks->len);
  mg_parallel_for (tasks->len, mg_parallel_get_n_threads (), run_task, tasks->data);
  for (guint i = 0; i < tasks->len; i++)
    g_ptr_array_extend_and_steal (departures, g_array_index (tasks, Task, i).found);
  return departures;
}

static void
finding_free (gpointer data)
{
  MgFinding *self = data;

  g_free (self->containers);
  g_free (self->text);
  g_free (self);
}

static MgFinding *
finding_new (const MgDeparture *departure, const MgTimeFormat *format)
{
  const MgPeers *peers = departure->peers;
  const MgModel *model = peers->model;
  const MgGap *gap = mg_contrast_get_headline (&departure->contrast);
  const GArray *members = departure->kind != MG_FINDING_PHASE ? departure->members : NULL;
  gboolean is_time = model->selection->op->quantity == MG_QUANTITY_TIME;
  double scale = mg_peers_get_scale (peers, gap->value);
  MgFinding *self = g_new0 (MgFinding, 1);

  self->kind = departure->kind;
  self->n_containers = members != NULL ? members->len : peers->n_peers;
  self->containers = g_new (guint32, self->n_containers);
  for (guint i = 0; i < self->n_containers; i++)
    self->containers[i] =
        model->selection->producers
            [peers->producers[members != NULL ? g_array_index (members, guint32, i) : i]];

  self->first = departure->window.first;
  self->last = departure->window.end - 1;
  self->start = mg_slicing_get_edge (model->slicing, self->first);
  self->end = mg_slicing_get_edge (model->slicing, self->last + 1);
  self->value = gap->value;
  self->share = gap->share * (is_time ? 1 : scale);
  self->baseline_share = gap->baseline * (is_time ? 1 : scale);
  self->excess = (gap->share - gap->baseline) * scale *
                 (is_time ? mg_window_get_length (departure->window) : 1);
  self->text = mg_finding_describe (self, departure, format);
  return self;
}

GPtrArray *
mg_findings_find (const MgModel *model, const char *time_unit, MgProgress *progress, GError **error)
{
  MgTimeFormat format = mg_time_format_make (&model->selection->trace->clock, time_unit);
  g_autoptr (GPtrArray) groups = mg_kinship_find_families (model);
  g_autoptr (GPtrArray) departures = search_groups (groups, progress);
  g_autoptr (GArray) phases = mg_phases_find (model, progress, error);
  g_autoptr (MgPeers) own = NULL;
  const MgPeers *everyone = groups->len > 0 ? groups->pdata[0] : NULL;
  GPtrArray *findings;

  if (phases == NULL)
    return NULL;

  if (everyone == NULL || everyone->n_peers < model->selection->n_producers)
    everyone = own = mg_peers_new_everyone (model);
  mg_departures_rank (departures, everyone, phases);

  findings = g_ptr_array_new_with_free_func (finding_free);
  for (guint i = 0; i < departures->len; i++)
    g_ptr_array_add (findings, finding_new (departures->pdata[i], &format));
  return findings;
}
