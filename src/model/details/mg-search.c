/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "model/details/mg-search.h"

#include "util/mg-parallel.h"

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/* The matches on one side of the place that the search steps from. */
typedef struct
{
  guint64 count;
  MgInstance first;
  MgInstance last;
} Side;

typedef struct
{
  Side before;
  Side at;
  Side after;
  gboolean has_longest;
  MgInstance longest;
} Survey;

typedef struct
{
  MgInstance from;
  Survey *surveys; /* one a worker */
} Search;

MgInstance
mg_search_place_before (MgTime time)
{
  return (MgInstance){ time - 1, time - 1, G_MAXSIZE, MG_NONE, MG_NONE, MG_NONE };
}

/* By start, and then so that no two are equal. */
static inline int
compare (const MgInstance *a, const MgInstance *b)
{
  if (G_LIKELY (a->start != b->start))
    return a->start < b->start ? -1 : 1;
  return COMPARE (a->lane, b->lane) ?: COMPARE (a->depth, b->depth) ?: COMPARE (a->index, b->index) ?: COMPARE (a->value, b->value);
}

static inline void
widen (Side *side, guint64 count, const MgInstance *first, const MgInstance *last)
{
  if (count == 0)
    return;
  if (side->count == 0 || compare (first, &side->first) < 0)
    side->first = *first;
  if (side->count == 0 || compare (last, &side->last) > 0)
    side->last = *last;
  side->count += count;
}

static inline void
offer_longest (Survey *survey, const MgInstance *instance)
{
  MgTime gain = instance->end - instance->start - (survey->longest.end - survey->longest.start);

  if (!survey->has_longest || gain > 0 || (gain == 0 && compare (instance, &survey->longest) < 0))
    {
      survey->longest = *instance;
      survey->has_longest = TRUE;
    }
}

static void
survey_batch (const MgInstance *instances, guint n_instances, guint worker, gpointer data)
{
  Search *search = data;
  Survey survey = search->surveys[worker];

  for (const MgInstance *instance = instances; instance < instances + n_instances; instance++)
    {
      int order = compare (instance, &search->from);

      widen (order < 0   ? &survey.before
             : order > 0 ? &survey.after
                         : &survey.at,
             1, instance, instance);
      offer_longest (&survey, instance);
    }
  search->surveys[worker] = survey;
}

static gboolean
survey_all (const MgQuery *query, MgInstance from, Survey *all, MgProgress *progress,
            GError **error)
{
  guint n_workers = mg_parallel_get_n_threads ();
  g_autofree Survey *surveys = g_new0 (Survey, n_workers);

  if (!mg_query_visit (query, n_workers, survey_batch, &(Search){ from, surveys }, progress, error))
    return FALSE;

  *all = (Survey){ 0 };
  for (const Survey *one = surveys; one < surveys + n_workers; one++)
    {
      widen (&all->before, one->before.count, &one->before.first, &one->before.last);
      widen (&all->at, one->at.count, &one->at.first, &one->at.last);
      widen (&all->after, one->after.count, &one->after.first, &one->after.last);
      if (one->has_longest)
        offer_longest (all, &one->longest);
    }
  return TRUE;
}

gboolean
mg_search (const MgQuery *query, MgSearchWay way, const MgInstance *from, MgMatch *match,
           MgProgress *progress, GError **error)
{
  guint64 n_matches;
  Survey all;

  if (!survey_all (query, *from, &all, progress, error))
    return FALSE;

  n_matches = all.before.count + all.at.count + all.after.count;
  if (n_matches == 0)
    *match = (MgMatch){ 0 };
  else if (way == MG_SEARCH_LONGEST)
    {
      if (!survey_all (query, all.longest, &all, progress, error))
        return FALSE;
      *match = (MgMatch){ n_matches, all.before.count, all.longest };
    }
  else if (way == MG_SEARCH_NEXT && all.after.count > 0)
    *match = (MgMatch){ n_matches, n_matches - all.after.count, all.after.first };
  else if (way == MG_SEARCH_NEXT)
    *match = (MgMatch){ n_matches, 0, all.before.count > 0 ? all.before.first : all.at.first };
  else if (all.before.count > 0)
    *match = (MgMatch){ n_matches, all.before.count - 1, all.before.last };
  else
    *match =
        (MgMatch){ n_matches, n_matches - 1, all.after.count > 0 ? all.after.last : all.at.last };
  return TRUE;
}
