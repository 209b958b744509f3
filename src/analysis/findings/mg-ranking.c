/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "analysis/findings/mg-ranking.h"

#include <math.h>

/* How many of each kind make a short list. */
static const guint max_findings[] = {
  [MG_FINDING_ANOMALY] = 4,
  [MG_FINDING_IMBALANCE] = 3,
  [MG_FINDING_PHASE] = 5,
};

/* Shares of the run. */
#define THROUGHOUT 0.8
#define NEARBY 0.03
#define MAX_LEAD 0.15

/* The others have less than this of what a producer does alone. */
#define ALONE 0.08
/* The gap in share that sets a phase apart. */
#define MIN_PHASE_GAP 0.1
/* An anomaly on top of an imbalance is news when its gap is this many times as wide. */
#define ON_TOP 2.5
/* An anomaly this much lighter than the first would only distract from it. */
#define MIN_RELATIVE_WEIGHT 0.1

static guint
count_slices (const MgDeparture *departure)
{
  return departure->peers->model->n_slices;
}

static guint
count_shared (const MgDeparture *a, const MgDeparture *b)
{
  guint n = 0;

  for (guint i = 0, j = 0; a->peers == b->peers && i < a->members->len && j < b->members->len;)
    {
      guint32 x = g_array_index (a->members, guint32, i),
              y = g_array_index (b->members, guint32, j);

      n += x == y;
      i += x <= y;
      j += y <= x;
    }
  return n;
}

static gboolean
are_near (const MgDeparture *a, const MgDeparture *b)
{
  return mg_window_get_overlap (a->window, b->window) >= -NEARBY * count_slices (a);
}

static double
get_gap (const MgDeparture *departure)
{
  return mg_departure_get_weight (departure) / mg_window_get_length (departure->window);
}

static double
get_rise (const MgDeparture *departure, guint32 value)
{
  return mg_peers_get_rise (departure->peers, value, departure->window);
}

static gboolean
have_same_members (const MgDeparture *a, const MgDeparture *b)
{
  guint n_shared = count_shared (a, b);

  return 4 * n_shared >= 3 * (a->members->len + b->members->len - n_shared);
}

/* What the whole run has more of during an anomaly is taken for waiting. A culprit does less of it
 * than its peers, and goes on with what the run has least of. Its neighbours wait in ways of their
 * own, and so share its shortfall. */
static gboolean
waits_for (const MgDeparture *victim, const MgDeparture *culprit)
{
  if (get_rise (culprit, culprit->contrast.under.value) <= 0 ||
      get_rise (culprit, culprit->contrast.over.value) > 0 ||
      mg_departure_get_weight (culprit) < mg_departure_get_weight (victim) / 3)
    return FALSE;
  return (victim->by_shortfall && !culprit->by_shortfall) ||
         (victim->contrast.over.value != culprit->contrast.over.value &&
          get_rise (culprit, victim->contrast.over.value) >
              get_rise (culprit, culprit->contrast.over.value));
}

static double
get_exclusiveness (const MgDeparture *departure)
{
  const MgGap *over = &departure->contrast.over;

  return over->share > 0 ? 1 - over->baseline / over->share : 0;
}

/* Where that tells nothing, of two mirror images the larger one waits. Of two halves, it is the one
 * whose value the other does without: both work, but the slowest never waits. */
static gboolean
mirrors (const MgDeparture *victim, const MgDeparture *culprit)
{
  if (victim->contrast.over.value != culprit->contrast.under.value ||
      count_shared (victim, culprit) > 0)
    return FALSE;
  if (victim->members->len != culprit->members->len)
    return victim->members->len > culprit->members->len;
  return get_exclusiveness (victim) > get_exclusiveness (culprit) ||
         (get_exclusiveness (victim) == get_exclusiveness (culprit) &&
          victim->contrast.over.share < culprit->contrast.over.share);
}

static gboolean
suffers_from (const MgDeparture *victim, const MgDeparture *culprit)
{
  if (victim->kind != culprit->kind || victim->kind == MG_FINDING_PHASE ||
      victim->peers != culprit->peers || !are_near (victim, culprit) ||
      have_same_members (victim, culprit))
    return FALSE;
  if (victim->kind == MG_FINDING_IMBALANCE)
    return mirrors (victim, culprit);
  return waits_for (victim, culprit) || (2 * culprit->members->len == culprit->peers->n_peers &&
                                         2 * victim->members->len == victim->peers->n_peers &&
                                         mirrors (victim, culprit) && !waits_for (culprit, victim));
}

/* Where producers only meet now and then, a slow one looks like the rest until they do. Its
 * neighbours, who wait for it at every step, tell when it began. */
static void
start_with_victim (MgDeparture *culprit, const MgDeparture *victim)
{
  guint lead = culprit->window.first - MIN (victim->window.first, culprit->window.first);

  if (culprit->kind == MG_FINDING_ANOMALY && lead > 1 && lead <= MAX_LEAD * count_slices (culprit))
    {
      culprit->window.first -= lead;

      culprit->contrast =
          mg_peers_contrast_members (culprit->peers, culprit->members, culprit->window);
    }
}

static void
drop_victims (GPtrArray *departures)
{
  for (guint i = departures->len; i-- > 0;)
    for (guint j = 0; j < departures->len; j++)
      if (suffers_from (departures->pdata[i], departures->pdata[j]))
        {
          start_with_victim (departures->pdata[j], departures->pdata[i]);
          g_ptr_array_remove_index (departures, i);
          break;
        }
}

static double
get_gap_outside (const MgDeparture *whole, const MgDeparture *part)
{
  int length =
      (int) mg_window_get_length (whole->window) - (int) mg_window_get_length (part->window);

  return (mg_departure_get_weight (whole) - mg_departure_get_weight (part)) / MAX (length, 1);
}

/* Whether @kept tells of @other too, perhaps by growing to take in its time. */
static gboolean
absorb (MgDeparture *kept, const MgDeparture *other)
{
  guint n_shared = count_shared (kept, other);

  if (2 * n_shared < MIN (kept->members->len, other->members->len) || !are_near (kept, other))
    return FALSE;

  if (kept->kind != other->kind)
    return kept->kind == MG_FINDING_IMBALANCE && other->kind == MG_FINDING_ANOMALY &&
           2 * n_shared > other->members->len &&
           get_gap (other) < ON_TOP * get_gap_outside (kept, other);

  if (have_same_members (kept, other) && get_gap (other) >= get_gap (kept) / 2 &&
      2 * mg_window_get_overlap (kept->window, other->window) <
          (int) mg_window_get_length (other->window))
    {
      kept->window.first = MIN (kept->window.first, other->window.first);
      kept->window.end = MAX (kept->window.end, other->window.end);
      kept->contrast = mg_peers_contrast_members (kept->peers, kept->members, kept->window);
    }
  return TRUE;
}

static int
compare_evidence (gconstpointer a, gconstpointer b)
{
  const MgDeparture *x = *(MgDeparture *const *) a, *y = *(MgDeparture *const *) b;

  if ((x->kind == MG_FINDING_IMBALANCE) != (y->kind == MG_FINDING_IMBALANCE))
    return x->kind == MG_FINDING_IMBALANCE ? -1 : 1;
  return (x->evidence < y->evidence) - (x->evidence > y->evidence);
}

static void
drop_repeats (GPtrArray *departures)
{
  g_ptr_array_sort (departures, compare_evidence);
  for (guint kept = 0; kept < departures->len; kept++)
    for (guint other = kept + 1; other < departures->len;)
      if (absorb (departures->pdata[kept], departures->pdata[other]))
        g_ptr_array_remove_index (departures, other);
      else
        other++;
}

/* One producer that sets up or winds down alone, at work that the rest hardly touch, is a phase
 * of the program and no fault. */
static gboolean
is_serial (const MgDeparture *departure)
{
  const MgModel *model = departure->peers->model;
  const MgTrace *trace = model->selection->trace;
  double margin = NEARBY * (trace->end - trace->start);
  MgWindow core = departure->window;
  gboolean opens = mg_slicing_get_edge (model->slicing, core.first) <= trace->start + margin;
  gboolean closes = mg_slicing_get_edge (model->slicing, core.end) >= trace->end - margin;
  MgContrast contrast;

  if (departure->members->len > 1 || (!opens && !closes))
    return FALSE;

  /* The slice in which the rest join in says nothing. */
  if (mg_window_get_length (core) > 1)
    core = (MgWindow){ core.first + !opens, core.end - opens };
  contrast = mg_peers_contrast_members (departure->peers, departure->members, core);
  return contrast.over.baseline < ALONE * contrast.over.share;
}

static void
settle_kind (gpointer data, gpointer unused)
{
  MgDeparture *departure = data;

  if (mg_window_get_length (departure->window) >= THROUGHOUT * count_slices (departure))
    departure->kind = MG_FINDING_IMBALANCE;
  else if (is_serial (departure))
    departure->kind = MG_FINDING_PHASE;
}

static gboolean
is_accounted_for (const GPtrArray *departures, MgWindow phase)
{
  for (guint i = 0; i < departures->len; i++)
    {
      const MgDeparture *departure = departures->pdata[i];
      int overlap = mg_window_get_overlap (departure->window, phase);

      if (departure->members != NULL && departure->kind != MG_FINDING_IMBALANCE &&
          2 * overlap > (int) mg_window_get_length (phase))
        return TRUE;
    }
  return FALSE;
}

static gboolean
are_alike (const MgPeers *everyone, MgWindow a, MgWindow b)
{
  for (guint32 value = 0; value < everyone->model->n_values; value++)
    if (fabs (mg_peers_get_share (everyone, value, a) - mg_peers_get_share (everyone, value, b)) >=
        MIN_PHASE_GAP)
      return FALSE;
  return TRUE;
}

static void
add_phase (GPtrArray *departures, const MgPeers *everyone, MgWindow window)
{
  MgDeparture phase = { .kind = MG_FINDING_PHASE, .peers = everyone, .window = window };
  guint length = mg_window_get_length (window);

  if (length == 0 || length >= THROUGHOUT * count_slices (&phase))
    return;
  phase.contrast = mg_peers_contrast_window (everyone, window);
  if (get_gap (&phase) >= MIN_PHASE_GAP)
    g_ptr_array_add (departures, g_memdup2 (&phase, sizeof phase));
}

/* A phase goes on through an anomaly, and through a moment's interruption. */
static void
add_phases (GPtrArray *departures, const MgPeers *everyone, const GArray *phases)
{
  MgWindow open = { 0 }, previous = { 0 };

  for (guint i = 0; i < phases->len; i++)
    {
      MgWindow phase = g_array_index (phases, MgWindow, i);

      if (is_accounted_for (departures, phase) ||
          mg_window_get_length (phase) < NEARBY * everyone->model->n_slices)
        continue;
      if (open.end == 0 || !are_alike (everyone, previous, phase))
        {
          add_phase (departures, everyone, open);
          open.first = phase.first;
        }
      open.end = phase.end;
      previous = phase;
    }
  add_phase (departures, everyone, open);
}

static int
compare_importance (gconstpointer a, gconstpointer b)
{
  const MgDeparture *x = *(MgDeparture *const *) a, *y = *(MgDeparture *const *) b;
  double first = mg_departure_get_weight (x), second = mg_departure_get_weight (y);

  if ((x->kind == MG_FINDING_PHASE) != (y->kind == MG_FINDING_PHASE))
    return x->kind == MG_FINDING_PHASE ? 1 : -1;
  return (first < second) - (first > second);
}

static void
shorten (GPtrArray *departures)
{
  guint counts[G_N_ELEMENTS (max_findings)] = { 0 };
  double heaviest[G_N_ELEMENTS (max_findings)] = { 0 };

  g_ptr_array_sort (departures, compare_importance);
  for (guint i = 0; i < departures->len;)
    {
      const MgDeparture *departure = departures->pdata[i];
      MgFindingKind kind = departure->kind;
      double weight = mg_departure_get_weight (departure);

      heaviest[kind] = MAX (heaviest[kind], weight);
      if (weight > 0 && counts[kind]++ < max_findings[kind] &&
          (kind == MG_FINDING_PHASE || weight >= MIN_RELATIVE_WEIGHT * heaviest[kind]))
        i++;
      else
        g_ptr_array_remove_index (departures, i);
    }
}

void
mg_departures_rank (GPtrArray *departures, const MgPeers *everyone, const GArray *phases)
{
  g_ptr_array_foreach (departures, settle_kind, NULL);
  drop_victims (departures);
  drop_repeats (departures);
  g_ptr_array_foreach (departures, settle_kind, NULL);
  drop_repeats (departures);

  shorten (departures);
  add_phases (departures, everyone, phases);
  shorten (departures);
}
