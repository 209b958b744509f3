/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/compare/mg-run-pair.h"

#include <math.h>

#include "app/mg-discard.h"
#include "app/mg-navigation.h"

struct _MgRunPair
{
  GObject parent_instance;

  MgDocument *documents[2];
  MgTimeLink link;
  guint leader;
  gboolean following; /* the change in hand is only the echo of one */

  MgWorker *worker;
  MgComparison *comparison;
  GError *error;
};

enum
{
  COMPARED,
  MOVED,
  N_SIGNALS
};

G_DEFINE_FINAL_TYPE (MgRunPair, mg_run_pair, G_TYPE_OBJECT)

static guint signals[N_SIGNALS];

MgDocument *
mg_run_pair_get_document (MgRunPair *self, guint run)
{
  return self->documents[run];
}

MgDocument *
mg_run_pair_get_leader (MgRunPair *self)
{
  return self->documents[self->leader];
}

const MgComparison *
mg_run_pair_get_comparison (MgRunPair *self)
{
  return self->comparison;
}

const GError *
mg_run_pair_get_error (MgRunPair *self)
{
  return self->error;
}

static const MgTrace *
get_trace (MgRunPair *self, guint run)
{
  MgSource *source = mg_document_get_source (self->documents[run]);

  return source != NULL ? source->trace : NULL;
}

static gboolean
is_read (MgRunPair *self)
{
  return get_trace (self, 0) != NULL && get_trace (self, 1) != NULL;
}

static MgTime
map_time (MgRunPair *self, guint from, MgTime time)
{
  const MgTrace *here = get_trace (self, from);
  const MgTrace *there = get_trace (self, !from);
  double scale = (double) there->clock.ticks_per_unit / here->clock.ticks_per_unit;

  if (self->link == MG_TIME_LINK_PHASES && self->comparison != NULL)
    return mg_comparison_map_time (self->comparison, from, time);
  if (self->link != MG_TIME_LINK_ABSOLUTE)
    scale = (double) (there->end - there->start) / MAX (here->end - here->start, 1);
  return there->start + llround (fmin ((time - here->start) * scale, MG_TIME_LIMIT));
}

/* What is left of @region in the other run: perhaps no time at all. */
static MgRegion
map_region (MgRunPair *self, guint from, MgRegion region)
{
  MgAnalysis *here = mg_document_get_analysis (self->documents[from]);
  MgAnalysis *there = mg_document_get_analysis (self->documents[!from]);
  const MgTrace *trace = get_trace (self, !from);

  region.start = CLAMP (map_time (self, from, region.start), trace->start, trace->end);
  region.end = CLAMP (map_time (self, from, region.end), trace->start, trace->end);
  if (here == NULL || there == NULL || here->tree->n_rows != there->tree->n_rows)
    region.first_row = region.n_rows = 0;
  return region;
}

static gboolean
is_zoomed_in_time (MgDocument *document)
{
  const MgRequest *request = mg_document_get_request (document);

  return request->start != NULL || request->end != NULL;
}

void
mg_run_pair_prepare (MgRunPair *self, guint run, MgChartSpec *spec)
{
  MgRegion zoom = mg_document_get_zoom (mg_run_pair_get_leader (self));

  spec->stacks_by_name = TRUE;
  if (!is_read (self))
    return;
  if (run == 1)
    spec->color_source = get_trace (self, 0);
  if (self->link != MG_TIME_LINK_ABSOLUTE)
    return;

  if (!is_zoomed_in_time (mg_run_pair_get_leader (self)))
    {
      spec->start = get_trace (self, run)->start;
      spec->end =
          MAX (get_trace (self, run)->end, map_time (self, !run, get_trace (self, !run)->end));
    }
  else if (run != self->leader)
    {
      spec->start = map_time (self, self->leader, zoom.start);
      spec->end = map_time (self, self->leader, zoom.end);
    }
}

/* The zoom of the run that does not lead. Where the leader is past its end, that is all of it. */
static MgRegion
get_linked_zoom (MgRunPair *self)
{
  MgDocument *leader = mg_run_pair_get_leader (self);
  MgRegion zoom = map_region (self, self->leader, mg_document_get_zoom (leader));
  const MgTrace *trace = get_trace (self, !self->leader);

  if (!is_zoomed_in_time (leader) || zoom.start >= zoom.end)
    {
      zoom.start = trace->start;
      zoom.end = trace->end;
    }
  return zoom;
}

static gboolean
has_times (MgDocument *document, MgRegion region)
{
  MgRegion zoom = mg_document_get_zoom (document);

  return zoom.start == region.start && zoom.end == region.end;
}

/* Each run keeps its own level, since the same p means another thing in each. */
static void
follow_request (MgRunPair *self, guint from)
{
  MgDocument *follower = self->documents[!from];
  const MgRequest *old = mg_document_get_request (follower);
  g_autoptr (MgRequest) request = mg_request_copy (mg_document_get_request (self->documents[from]));
  MgRegion rows = map_region (self, from, mg_document_get_zoom (self->documents[from]));
  MgRegion times = from == self->leader ? get_linked_zoom (self) : mg_document_get_zoom (follower);

  g_strfreev (request->paths);
  request->paths = g_strdupv (old->paths);
  request->p = old->p;
  request->n_parts = old->n_parts;
  if (old->dimension != request->dimension || !mg_filter_equal (&old->filter, &request->filter) ||
      !has_times (follower, times))
    mg_request_set_level (request, NULL);
  mg_request_set_bounds (request, get_trace (self, !from), times.start, times.end);
  request->first_row = rows.first_row;
  request->n_rows = rows.n_rows;
  mg_document_set_request (follower, request);
}

static void
follow (MgRunPair *self, guint from, MgChange changes)
{
  MgRegion selection = map_region (self, from, *mg_document_get_selection (self->documents[from]));

  self->following = TRUE;
  if (changes & MG_CHANGE_SELECTION)
    mg_document_select (self->documents[!from], &selection);
  if (changes & MG_CHANGE_REQUEST)
    {
      follow_request (self, from);
      g_signal_emit (self, signals[MOVED], 0);
    }
  self->following = FALSE;
}

static gpointer
compare (gpointer input, MgProgress *progress, GError **error)
{
  GPtrArray *runs = input;

  return mg_comparison_new (runs->pdata[0], runs->pdata[1], progress, error);
}

static void
on_compared (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  MgRunPair *self = owner;

  self->comparison = result != NULL ? mg_comparison_ref (result) : NULL;
  self->error = result == NULL ? g_error_copy (error) : NULL;
  if (self->link == MG_TIME_LINK_PHASES)
    follow (self, self->leader, MG_CHANGE_REQUEST);
  g_signal_emit (self, signals[COMPARED], 0);
}

static void
start_comparing (MgRunPair *self)
{
  static const MgWork work = { compare, on_compared, (GDestroyNotify) g_ptr_array_unref,
                               (GDestroyNotify) mg_comparison_unref };
  g_autoptr (GPtrArray) runs = g_ptr_array_new_with_free_func ((GDestroyNotify) mg_analysis_unref);

  mg_worker_cancel (self->worker);
  mg_discard_pointer (&self->comparison, mg_comparison_unref);
  g_clear_error (&self->error);
  for (guint run = 0; run < 2; run++)
    if (mg_document_get_overview (self->documents[run]) != NULL)
      g_ptr_array_add (runs, mg_analysis_ref (mg_document_get_overview (self->documents[run])));

  /* After a change of producers, one run answers before the other. */
  if (runs->len == 2 && mg_filter_equal (&((MgAnalysis *) runs->pdata[0])->request->filter,
                                         &((MgAnalysis *) runs->pdata[1])->request->filter))
    mg_worker_run (self->worker, &work, g_steal_pointer (&runs));
  g_signal_emit (self, signals[COMPARED], 0);
}

static void
on_document_changed (MgRunPair *self, MgChange changes, MgDocument *document)
{
  guint run = document == self->documents[1];

  if (changes & MG_CHANGE_OVERVIEW)
    start_comparing (self);
  if (self->following || !is_read (self))
    return;

  if (changes & MG_CHANGE_SOURCE)
    {
      /* The longer run fills the time axis, so it leads. A saved analysis comes with settings of
       * its own, and the first run's must hold for both. */
      self->leader = map_time (self, 0, get_trace (self, 0)->end) < get_trace (self, 1)->end;
      follow (self, 0, MG_CHANGE_REQUEST);
      if (is_read (self))
        follow (self, self->leader, MG_CHANGE_REQUEST);
    }
  else if (changes & (MG_CHANGE_REQUEST | MG_CHANGE_SELECTION))
    {
      /* Were any change to take the lead, it would cut the zoom down to the shorter run. */
      if (run != self->leader && !has_times (document, get_linked_zoom (self)))
        self->leader = run;
      follow (self, run, changes);
    }
}

void
mg_run_pair_set_link (MgRunPair *self, MgTimeLink link)
{
  self->link = link;
  if (is_read (self))
    follow (self, self->leader, MG_CHANGE_REQUEST | MG_CHANGE_SELECTION);
}

void
mg_run_pair_swap (MgRunPair *self)
{
  MgDocument *first = self->documents[0];

  self->documents[0] = self->documents[1];
  self->documents[1] = first;
  self->leader = !self->leader;
  start_comparing (self);
}

void
mg_run_pair_zoom_in (MgRunPair *self, double factor)
{
  for (guint i = 0; i < 2; i++)
    {
      MgDocument *document = self->documents[self->leader ^ i];
      const MgRegion *selection = mg_document_get_selection (document);

      if (selection->start < selection->end)
        {
          mg_navigation_zoom_to_selection (document);
          return;
        }
    }
  mg_navigation_scale (mg_run_pair_get_leader (self), 1 / factor, 0.5, FALSE);
}

void
mg_run_pair_select_phase (MgRunPair *self, guint index)
{
  MgPhaseChange phase = self->comparison->phases[index];

  mg_document_zoom (mg_run_pair_get_leader (self), NULL, FALSE);
  self->following = TRUE;
  for (guint run = 0; run < 2; run++)
    mg_document_select (self->documents[run], &(MgRegion){ phase.start[run], phase.end[run] });
  self->following = FALSE;
}

MgRunPair *
mg_run_pair_new (const MgRequest *request, const char *const *first, const char *const *second)
{
  MgRunPair *self = g_object_new (MG_TYPE_RUN_PAIR, NULL);
  g_autoptr (MgRequest) own = mg_request_copy (request);
  const MgView *view = mg_view_find (own->view);

  g_clear_pointer (&own->start, g_free);
  g_clear_pointer (&own->end, g_free);
  own->first_row = own->n_rows = 0;
  mg_request_set_level (own, NULL);
  if (view != NULL && !(view->flags & MG_VIEW_TIME_AXIS))
    g_clear_pointer (&own->view, g_free);

  for (guint run = 0; run < 2; run++)
    {
      g_strfreev (own->paths);
      own->paths = g_strdupv ((GStrv) (run == 0 ? first : second));
      self->documents[run] = mg_document_new (own);
      g_signal_connect_object (self->documents[run], "changed", G_CALLBACK (on_document_changed),
                               self, G_CONNECT_SWAPPED);
    }
  return self;
}

static void
mg_run_pair_finalize (GObject *object)
{
  MgRunPair *self = MG_RUN_PAIR (object);

  mg_worker_release (self->worker);
  g_object_unref (self->documents[0]);
  g_object_unref (self->documents[1]);
  mg_discard_pointer (&self->comparison, mg_comparison_unref);
  g_clear_error (&self->error);
  G_OBJECT_CLASS (mg_run_pair_parent_class)->finalize (object);
}

static void
mg_run_pair_class_init (MgRunPairClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = mg_run_pair_finalize;
  signals[COMPARED] = g_signal_new ("compared", MG_TYPE_RUN_PAIR, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                    NULL, G_TYPE_NONE, 0);
  signals[MOVED] = g_signal_new ("moved", MG_TYPE_RUN_PAIR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 0);
}

static void
mg_run_pair_init (MgRunPair *self)
{
  self->worker = mg_worker_new (self);
}
