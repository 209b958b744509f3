/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The search of one value for minorities that depart from their peers; see docs/findings.md. */

#include "analysis/findings/mg-departures.h"

#include "analysis/findings/mg-bursts.h"
#include "analysis/findings/mg-quantile.h"
#include "analysis/findings/mg-residuals.h"

#include <math.h>

/* What is too small to mention, however certain: a gap in share, and that gap times its share of
 * the run. */
#define MIN_LEVEL 0.05
#define MIN_AREA 0.008
/* A lasting gap of this size matters even if the peers fill the range below it. */
#define PLAIN_IMBALANCE 0.15

/* The strongest bursts of noise follow Gumbel's law, whose scale is the distance from the lower
 * quartile to the median over ln 2. With normal noise it is about an eighth of the median. */
#define MIN_GUMBEL_SCALE 0.125
/* The logarithm of the odds against a burst of noise passing for an anomaly. */
#define LOG_ODDS 7.0

/* Where most peers lack a value it has no noise of its own, and a gap must be this many times their
 * usual distance from each other: jobs on a cluster, or a browser's threads, are never alike. */
#define DIVERSITY_FACTOR 3
#define ROUTINE_TURNS 4
/* The part of an imbalance that must hold throughout. */
#define LASTING 0.7

#define ROUNDING 1e-9
#define MAD_TO_DEVIATION 1.4826
#define MAX_SEEDS 12
#define N_ROUNDS 3
#define PEERS_AHEAD 12

typedef struct
{
  const MgPeers *peers;
  MgResiduals *residuals;
  double *means;    /* of each peer, in the window being tried */
  double *scratch;  /* a number for each peer */
  double *extremes; /* for the search of bursts */
  double sign;      /* below 0 while shortfalls are sought */
  GPtrArray *found;
  MgProgress *progress;
} Search;

/* Gumbel's law for the strength of a peer's strongest burst. */
typedef struct
{
  double median;
  double scale;
  const MgBurst *bursts; /* of each peer, before any was explained */
} Noise;

/* Peers that stand together above the rest. */
typedef struct
{
  GArray *members;
  double level;  /* of the median member, above the median peer */
  double spread; /* of the peers */
} Minority;

static void
minority_clear (Minority *self)
{
  g_clear_pointer (&self->members, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Minority, minority_clear)

static void
departure_free (gpointer data)
{
  MgDeparture *self = data;

  g_clear_pointer (&self->members, g_array_unref);
  g_free (self);
}

GPtrArray *
mg_departures_new (void)
{
  return g_ptr_array_new_with_free_func (departure_free);
}

double
mg_departure_get_weight (const MgDeparture *self)
{
  return MAX (mg_gap_get_size (&self->contrast.over), mg_gap_get_size (&self->contrast.under)) *
         mg_window_get_length (self->window);
}

/* Sets each peer's mean in @window, above the median one, and returns their spread. */
static double
measure_window (Search *self, MgWindow window)
{
  guint n = self->peers->n_peers, n_slices = self->residuals->n_slices;
  double median;

  for (guint peer = 0; peer < n; peer++)
    {
      mg_running_expect_net_mean (
          mg_residuals_get_row (self->residuals, MIN (peer + PEERS_AHEAD, n - 1)), n_slices,
          window);
      self->scratch[peer] = self->means[peer] =
          mg_running_get_net_mean (mg_residuals_get_row (self->residuals, peer), n_slices, window);
    }
  median = mg_lower_median (self->scratch, n);

  for (guint peer = 0; peer < n; peer++)
    {
      self->means[peer] -= median;
      self->scratch[peer] = fabs (self->means[peer]);
    }
  return MAD_TO_DEVIATION * mg_lower_median (self->scratch, n);
}

static double
find_level (Search *self, const GArray *members)
{
  for (guint i = 0; i < members->len; i++)
    self->scratch[i] = self->means[g_array_index (members, guint32, i)];
  return mg_quantile (self->scratch, members->len, 0.5);
}

/* Replaces the members by the peers that are more likely at their level than at the median's. The
 * line lies halfway, and higher the fewer the members and the wider the noise. */
static gboolean
regroup (Search *self, Minority *minority, MgWindow window)
{
  guint n = self->peers->n_peers;
  GArray *members = minority->members;

  minority->spread = measure_window (self, window);
  for (guint round = 0; round < N_ROUNDS; round++)
    {
      double level = find_level (self, members), line;

      if (!(level > 0))
        return FALSE;
      line = level / 2 + pow (minority->spread, 2) * log ((double) n / members->len) / level;
      line = MIN (line, 0.9 * level);

      g_array_set_size (members, 0);
      for (guint32 peer = 0; peer < n; peer++)
        if (self->means[peer] >= line)
          g_array_append_val (members, peer);
    }
  minority->level = find_level (self, members);
  return members->len > 0 && members->len <= n / 2;
}

static Minority
minority_of_one (guint32 peer)
{
  return (Minority){ g_array_append_vals (g_array_new (FALSE, FALSE, sizeof peer), &peer, 1) };
}

/* Of two halves, either is the minority. */
static MgDeparture
mirror_departure (const MgDeparture *half)
{
  MgDeparture other = *half;

  other.members = g_array_new (FALSE, FALSE, sizeof (guint32));
  for (guint32 peer = 0, i = 0; peer < half->peers->n_peers; peer++)
    if (i < half->members->len && g_array_index (half->members, guint32, i) == peer)
      i++;
    else
      g_array_append_val (other.members, peer);
  other.by_shortfall = !half->by_shortfall;
  other.contrast = mg_peers_contrast_members (other.peers, other.members, other.window);
  return other;
}

static void
add_departure (Search *self, MgFindingKind kind, const Minority *minority, MgWindow window)
{
  MgDeparture departure = {
    .kind = kind,
    .peers = self->peers,
    .members = g_array_ref (minority->members),
    .window = window,
    .by_shortfall = self->sign < 0,
    .evidence =
        minority->level * sqrt ((double) minority->members->len * mg_window_get_length (window)),
    .contrast = mg_peers_contrast_members (self->peers, minority->members, window),
  };

  g_ptr_array_add (self->found, g_memdup2 (&departure, sizeof departure));
  if (2 * departure.members->len == self->peers->n_peers)
    {
      departure = mirror_departure (&departure);
      g_ptr_array_add (self->found, g_memdup2 (&departure, sizeof departure));
    }
}

static void
find_imbalance (Search *self, const double *offsets)
{
  guint n = self->peers->n_peers, n_slices = self->residuals->n_slices, seed = 0, n_lasting = 0;
  double sign = self->sign;
  MgWindow whole = { 0, n_slices };
  g_auto (Minority) minority = { 0 };
  g_autofree double *mean = NULL;

  for (guint peer = 1; peer < n; peer++)
    seed = sign * offsets[peer] > sign * offsets[seed] ? peer : seed;
  if (sign * offsets[seed] < MIN_LEVEL / 2)
    return;

  minority = minority_of_one (seed);
  if (!regroup (self, &minority, whole))
    return;

  /* A peer may owe its mean to an anomaly of its own. */
  for (guint i = 0; i < minority.members->len; i++)
    {
      guint32 peer = g_array_index (minority.members, guint32, i);

      if (sign * offsets[peer] >= minority.level / 4)
        g_array_index (minority.members, guint32, n_lasting++) = peer;
    }
  if (g_array_set_size (minority.members, n_lasting)->len == 0)
    return;

  mean = mg_residuals_dup_mean (self->residuals, minority.members);
  if (mg_running_find_offset (mean, n_slices) >= LASTING * mean[n_slices] / n_slices &&
      minority.level >=
          CLAMP (minority.spread * (sqrt (2 * log (n)) + 2), MIN_LEVEL, PLAIN_IMBALANCE))
    add_departure (self, MG_FINDING_IMBALANCE, &minority, whole);
}

/* Fits members and window to each other, starting from one peer's strongest burst. */
static gboolean
grow_anomaly (Search *self, Minority *minority, MgWindow *window)
{
  for (guint round = 0; round < N_ROUNDS; round++)
    {
      g_autofree double *mean = mg_residuals_dup_mean (self->residuals, minority->members);
      MgWindow before = *window;

      *window =
          mg_running_fit_burst (mean, self->residuals->n_slices, before, self->extremes).window;
      if (round > 0 && window->first == before.first && window->end == before.end)
        break;
      if (!regroup (self, minority, *window))
        return FALSE;
    }
  return TRUE;
}

/* The noise is the strongest burst that a usual peer has anywhere in the run. */
static Noise
measure_noise (Search *self, const MgBurst *bursts)
{
  guint n = self->peers->n_peers;
  Noise noise = { .bursts = bursts };

  for (guint peer = 0; peer < n; peer++)
    self->scratch[peer] = bursts[peer].strength;
  noise.median = mg_lower_median (self->scratch, n);
  noise.scale = MAX ((noise.median - mg_quantile (self->scratch, n, 0.25)) / G_LN2,
                     MIN_GUMBEL_SCALE * noise.median);
  /* Few peers give a poor estimate. */
  noise.scale *= 1 + 4.0 / n;
  return noise;
}

/* Members that burst at the same time bear each other out, so each needs less. */
static double
get_threshold (const Noise *noise, guint n_peers, guint n_members)
{
  return noise->median +
         noise->scale * (log ((double) n_peers / n_members) + LOG_ODDS / sqrt (n_members));
}

/* Whether peers take turns at such bursts, as the workers of a runtime do at a rare task. */
static gboolean
is_routine (const Noise *noise, guint n_peers, MgBurst burst)
{
  MgWindow turns[ROUTINE_TURNS] = { burst.window };
  guint n_turns = 1;

  for (const MgBurst *other = noise->bursts;
       other < noise->bursts + n_peers && n_turns < ROUTINE_TURNS; other++)
    {
      gboolean is_new = other->strength >= burst.strength / 2;

      for (guint i = 0; i < n_turns; i++)
        is_new &= mg_window_get_overlap (turns[i], other->window) <= 0;
      if (is_new)
        turns[n_turns++] = other->window;
    }
  return n_turns == ROUTINE_TURNS;
}

static gboolean
is_anomaly (const Search *self, const Noise *noise, const Minority *minority, MgWindow window)
{
  guint n = self->peers->n_peers, n_members = minority->members->len;
  double length = mg_window_get_length (window), level = minority->level;

  return level >= MIN_LEVEL && level * length >= MIN_AREA * self->residuals->n_slices &&
         level * sqrt (length) > get_threshold (noise, n, n_members) &&
         level > minority->spread * (sqrt (2 * log ((double) n / n_members)) + 1) &&
         (noise->median > ROUNDING || 2 * n_members == n ||
          (level > DIVERSITY_FACTOR * self->peers->diversity &&
           !is_routine (noise, n, (MgBurst){ window, level * sqrt (length) })));
}

static MgBurst
find_burst (const Search *self, guint peer)
{
  guint n_slices = self->residuals->n_slices;

  return mg_running_find_burst (mg_residuals_get_row (self->residuals, peer), n_slices,
                                ceil (MIN_AREA * n_slices), self->extremes);
}

static void
find_anomalies (Search *self)
{
  guint n = self->peers->n_peers;
  g_autofree MgBurst *bursts = g_new0 (MgBurst, n), *first_bursts = NULL;
  double least = sqrt (MIN_LEVEL * MIN_AREA * self->residuals->n_slices);
  Noise noise;

  if (mg_progress_is_cancelled (self->progress))
    return;
  for (guint peer = 0; peer < n; peer++)
    bursts[peer] = find_burst (self, peer);
  first_bursts = g_memdup2 (bursts, n * sizeof (MgBurst));
  noise = measure_noise (self, first_bursts);
  least = MAX (least, get_threshold (&noise, n, n / 2));

  for (guint n_seeds = 0; n_seeds < MAX_SEEDS; n_seeds++)
    {
      g_auto (Minority) minority = { 0 };
      MgWindow window;
      guint seed = 0;

      for (guint peer = 1; peer < n; peer++)
        seed = bursts[peer].strength > bursts[seed].strength ? peer : seed;
      if (bursts[seed].strength <= least || mg_progress_is_cancelled (self->progress))
        break;

      minority = minority_of_one (seed);
      window = bursts[seed].window;
      bursts[seed].strength = 0;
      if (!grow_anomaly (self, &minority, &window) || !is_anomaly (self, &noise, &minority, window))
        continue;
      add_departure (self, MG_FINDING_ANOMALY, &minority, window);

      /* What has been explained makes way for the same peers' other bursts. */
      for (guint i = 0; i < minority.members->len; i++)
        {
          guint peer = g_array_index (minority.members, guint32, i);

          mg_residuals_subtract (self->residuals, peer, window, self->means[peer]);
          bursts[peer] = find_burst (self, peer);
        }
    }
}

static void
turn_over (Search *self)
{
  mg_residuals_negate (self->residuals);
  self->sign = -self->sign;
}

GPtrArray *
mg_departures_find (const MgPeers *peers, guint32 value, MgProgress *progress)
{
  guint n = peers->n_peers, n_slices = peers->model->n_slices;
  g_autoptr (MgResiduals) residuals = mg_residuals_new (peers, value);
  g_autofree double *means = g_new0 (double, n), *scratch = g_new (double, n);
  g_autofree double *offsets = g_new0 (double, n);
  g_autofree double *extremes = mg_bursts_new_scratch (n_slices);
  Search self = { peers, residuals, means, scratch, extremes, 1, mg_departures_new (), progress };

  for (guint peer = 0; peer < n; peer++)
    offsets[peer] = mg_running_find_offset (mg_residuals_get_row (residuals, peer), n_slices);
  find_imbalance (&self, offsets);
  turn_over (&self);
  find_imbalance (&self, offsets);

  /* Two peers have no majority to depart from. */
  if (n > 2)
    {
      for (guint peer = 0; peer < n; peer++)
        mg_residuals_subtract (residuals, peer, (MgWindow){ 0, n_slices }, -offsets[peer]);
      find_anomalies (&self);
      turn_over (&self);
      find_anomalies (&self);
    }
  return self.found;
}
