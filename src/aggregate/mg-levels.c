/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "aggregate/mg-levels-private.h"

#include "aggregate/mg-problem-private.h"

#include <glib/gi18n.h>
#include <math.h>

/* A space-time solve is slow enough to be seen, so partitions are kept, up to this many parts. */
#define KEPT_PARTS (1 << 19)

#define ENTROPY_MARGIN 32

/* A gap is vast when its finer level has this many parts, and this many times the other's. */
#define VAST_PARTS 200000
#define VAST_RATIO 64
#define PRICE_STEP 4

/* Rises from each level to the next, where gain or loss alone may stand still. */
#define RANK(level) ((level)->gain + (level)->loss)

/* A level is known to be best from @sure_min to @sure_max. Where the ranges of two neighbours do
 * not meet, the gap may hide more levels. */
typedef struct
{
  double sure_min;
  double sure_max;
  double found_at;
  gsize n_parts;
  double gain;
  double loss;
  MgPartition *kept;
} Level;

struct _MgLevels
{
  MgProblem *problem;
  MgGain measure;
  GMutex mutex;  /* for what follows; never held while solving */
  GArray *known; /* of Level, from p = 0 up */
  gsize n_kept_parts;
  double n_steps;
};

static Level *
get_level (MgLevels *self, guint index)
{
  return &g_array_index (self->known, Level, index);
}

static void
level_clear (gpointer data)
{
  Level *level = data;

  g_clear_pointer (&level->kept, mg_partition_unref);
}

static gboolean
is_same (MgLevels *self, const Level *level, const MgPartition *partition)
{
  double rounding = self->problem->totals.rounding * 16;

  return level->n_parts == partition->n_parts &&
         (self->measure == MG_GAIN_COUNT || (fabs (level->gain - partition->gain) <= rounding &&
                                             fabs (level->loss - partition->loss) <= rounding));
}

/* The number of levels that are sure from @p or below. */
static guint
count_up_to (MgLevels *self, double p)
{
  guint start = 0;

  for (guint end = self->known->len; start < end;)
    {
      guint middle = (start + end) / 2;

      if (get_level (self, middle)->sure_min <= p)
        start = middle + 1;
      else
        end = middle;
    }
  return start;
}

/* Where the level at @index and the one before it score the same; 0 for the first. */
static double
find_crossing (MgLevels *self, guint index)
{
  const Level *coarse = get_level (self, index), *fine;
  double p;

  if (index == 0)
    return 0;
  fine = coarse - 1;
  p = mg_gain_break_even (self->measure, &self->problem->totals, coarse->gain - fine->gain,
                          coarse->loss - fine->loss);
  return fmin (fmax (p, fine->sure_max), coarse->sure_min);
}

static gboolean
has_gap_before (MgLevels *self, guint index)
{
  return get_level (self, index)->sure_min >
         (index > 0 ? get_level (self, index - 1)->sure_max : 0);
}

static void
close_gap_before (MgLevels *self, guint index)
{
  double p = find_crossing (self, index);

  get_level (self, index)->sure_min = p;
  if (index > 0)
    get_level (self, index - 1)->sure_max = p;
}

static void
insert_level (MgLevels *self, guint index, MgPartition *partition)
{
  double p = partition->p;
  Level level = { p, p, p, partition->n_parts, partition->gain, partition->loss };

  if (self->problem->losses == NULL && level.n_parts <= (KEPT_PARTS - self->n_kept_parts) / 4)
    {
      level.kept = mg_partition_ref (partition);
      self->n_kept_parts += level.n_parts;
    }
  g_array_insert_val (self->known, index, level);

  /* With the count, no level lies between two that differ by one part. */
  for (guint i = MAX (index, 1); i <= index + 1 && i < self->known->len; i++)
    if (self->measure == MG_GAIN_COUNT &&
        get_level (self, i - 1)->n_parts == get_level (self, i)->n_parts + 1)
      close_gap_before (self, i);
}

static void
record (MgLevels *self, MgPartition *partition)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  double p = partition->p;
  guint index = count_up_to (self, p);
  Level *fine = index > 0 ? get_level (self, index - 1) : NULL, *coarse;

  self->n_steps += partition->n_steps;
  if (index == self->known->len || (fine != NULL && p < fine->sure_max))
    return;

  coarse = get_level (self, index);
  if (RANK (partition) < RANK (coarse) && !is_same (self, coarse, partition) &&
      (fine == NULL || (RANK (partition) > RANK (fine) && !is_same (self, fine, partition))))
    insert_level (self, index, partition);
  else if (p == find_crossing (self, index))
    close_gap_before (self, index);
  else if (fine != NULL && is_same (self, fine, partition))
    fine->sure_max = p;
  else if (is_same (self, coarse, partition))
    coarse->sure_min = p;
}

MgLevels *
mg_levels_new (MgProblem *problem, MgGain measure)
{
  g_autoptr (MgPartition) whole = mg_problem_solve (problem, measure, 1, NULL, NULL);
  MgLevels *self = g_atomic_rc_box_new0 (MgLevels);

  self->problem = mg_problem_ref (problem);
  self->measure = measure;
  g_mutex_init (&self->mutex);
  self->known = g_array_new (FALSE, FALSE, sizeof (Level));
  g_array_set_clear_func (self->known, level_clear);
  insert_level (self, 0, whole);
  if (whole->loss == 0)
    close_gap_before (self, 0);
  return self;
}

MgLevels *
mg_levels_ref (MgLevels *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
levels_clear (gpointer data)
{
  MgLevels *self = data;

  g_array_unref (self->known);
  g_mutex_clear (&self->mutex);
  mg_problem_unref (self->problem);
}

void
mg_levels_unref (MgLevels *self)
{
  g_atomic_rc_box_release_full (self, levels_clear);
}

MgProblem *
mg_levels_get_problem (MgLevels *self)
{
  return self->problem;
}

MgGain
mg_levels_get_measure (MgLevels *self)
{
  return self->measure;
}

/* A number with few digits, well inside the level's range, for people to read and to type. */
static double
choose_p (const Level *level)
{
  double middle = (level->sure_min + level->sure_max) / 2;
  double width = level->sure_max - level->sure_min, scale;

  if (level->found_at == 0 || level->found_at == 1 || width < middle * 1e-6 || width < 1e-20)
    return level->found_at;
  scale = exp10 (-floor (log10 (width / 2)));
  return round (middle * scale) / scale;
}

static MgPartition *
dup_kept (MgLevels *self, double p)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  guint n = count_up_to (self, p);
  const Level *level = n > 0 ? get_level (self, n - 1) : NULL;
  MgPartition *copy;

  if (level == NULL || level->kept == NULL ||
      ((p == level->sure_min || p >= level->sure_max) && p != level->found_at))
    return NULL;

  copy = mg_partition_new ();
  *copy = *level->kept;
  copy->p = p;
  copy->n_steps = 0;
  copy->parts = g_memdup2 (copy->parts, copy->n_parts * sizeof (MgPart));
  return copy;
}

MgPartition *
mg_levels_solve (MgLevels *self, double p, MgProgress *progress, GError **error)
{
  MgPartition *partition = dup_kept (self, p);

  if (partition == NULL)
    partition = mg_problem_solve (self->problem, self->measure, p, progress, error);
  if (partition != NULL)
    record (self, partition);
  return partition;
}

/* Each solve at a crossing finds a level in the gap, or shows that there is none. */
static gboolean
probe (MgLevels *self, double p, MgProgress *progress, GError **error)
{
  g_autoptr (MgPartition) partition = mg_levels_solve (self, p, progress, error);
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  if (partition == NULL)
    return FALSE;

  /* Rounding can put a crossing on the very edge of its gap, which is then empty. */
  for (guint i = MAX (count_up_to (self, p), 1) - 1, end = i + 2; i < MIN (end, self->known->len);
       i++)
    if (has_gap_before (self, i) && find_crossing (self, i) == p)
      close_gap_before (self, i);
  return TRUE;
}

/* Where to probe the gap before @index. The crossing of a vast gap is a fine level, with the whole
 * tree in play; stepping down in price from the coarse side costs a fraction of that. */
static double
aim_at_gap (MgLevels *self, guint index)
{
  const MgTotals *totals = &self->problem->totals;
  const Level *coarse = get_level (self, index);
  double n_fine = index > 0 ? coarse[-1].n_parts : totals->n_cells;
  double p = mg_gain_break_even (self->measure, totals, 1, coarse->loss);

  if (self->measure != MG_GAIN_COUNT || n_fine < MAX (VAST_PARTS, VAST_RATIO * coarse->n_parts))
    return find_crossing (self, index);

  /* The price is in proportion to p / (1 - p). */
  p = fmin (p, coarse->sure_min);
  return fmax (p / (PRICE_STEP - (PRICE_STEP - 1) * p), find_crossing (self, index));
}

/* The p to try next, or a negative number. Wide gaps between coarse levels go first, and those
 * beyond a level of more than @max_parts are left. */
static double
choose_probe (MgLevels *self, double max_parts)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  double most = -1;
  guint chosen = 0;

  if (has_gap_before (self, 0))
    return 0;

  for (guint i = 1; i < self->known->len; i++)
    if (has_gap_before (self, i) && get_level (self, i)->n_parts <= max_parts)
      {
        double fine = get_level (self, i - 1)->n_parts, coarse = get_level (self, i)->n_parts;
        double urgency = fabs (fine - coarse) / (fine * sqrt (coarse));

        if (urgency > most)
          {
            most = urgency;
            chosen = i;
          }
      }
  return chosen > 0 ? aim_at_gap (self, chosen) : -1;
}

static gboolean
refine (MgLevels *self, guint n_solves, double max_parts, MgProgress *progress, GError **error)
{
  gboolean in_time = self->problem->losses != NULL;
  double p;

  for (guint i = 0; i < n_solves && (p = choose_probe (self, max_parts)) >= 0; i++)
    {
      if (in_time && i == 0)
        mg_progress_begin (progress, N_ ("Finding the levels"), 0);
      if (!probe (self, p, progress, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
mg_levels_refine (MgLevels *self, guint n_solves, MgProgress *progress, GError **error)
{
  return refine (self, n_solves, INFINITY, progress, error);
}

/* With the entropy, a finer level now and then has fewer parts: hence the margin. */
gboolean
mg_levels_refine_coarse (MgLevels *self, double max_parts, MgProgress *progress, GError **error)
{
  if (self->measure == MG_GAIN_ENTROPY)
    max_parts = 2 * max_parts + ENTROPY_MARGIN;
  return refine (self, MG_LEVELS_ALL, max_parts, progress, error);
}

gboolean
mg_levels_is_complete (MgLevels *self)
{
  return choose_probe (self, INFINITY) < 0;
}

double
mg_levels_get_steps (MgLevels *self)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  return self->n_steps;
}

GArray *
mg_levels_dup_list (MgLevels *self)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  guint n = self->known->len;
  GArray *list = g_array_sized_new (FALSE, FALSE, sizeof (MgLevel), n);

  for (guint i = 0; i < n; i++)
    {
      const Level *known = get_level (self, i);
      MgLevel level = {
        .p_min = find_crossing (self, i),
        .p_max = i + 1 < n ? find_crossing (self, i + 1) : 1,
        .p = choose_p (known),
        .n_parts = known->n_parts,
        .gain = known->gain,
        .loss = known->loss,
      };

      g_array_append_val (list, level);
    }
  return list;
}

guint
mg_level_list_find (GArray *list, const MgPartition *partition)
{
  const MgLevel *levels = (const MgLevel *) (gconstpointer) list->data;
  guint found = 0;

  for (guint i = 1; i < list->len; i++)
    if (fabs (RANK (&levels[i]) - RANK (partition)) <=
        fabs (RANK (&levels[found]) - RANK (partition)))
      found = i;
  return found;
}

/* Sets @p to that of the level wanted, or returns FALSE with the p to probe on the way to it. */
static gboolean
locate_parts (MgLevels *self, gsize max_parts, double *p)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  guint index = 0;

  while (index + 1 < self->known->len && get_level (self, index)->n_parts > max_parts)
    index++;

  if (has_gap_before (self, index) && get_level (self, index)->n_parts < max_parts)
    {
      *p = aim_at_gap (self, index);
      return FALSE;
    }
  *p = choose_p (get_level (self, index));
  return TRUE;
}

MgPartition *
mg_levels_solve_parts (MgLevels *self, gsize max_parts, MgProgress *progress, GError **error)
{
  double p;

  if (self->problem->losses != NULL && !mg_levels_refine_coarse (self, max_parts, progress, error))
    return NULL;

  while (!locate_parts (self, max_parts, &p))
    if (!probe (self, p, progress, error))
      return NULL;
  return mg_levels_solve (self, p, progress, error);
}
