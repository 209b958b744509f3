/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What the timeline says about a thing in it. */

#include <glib/gi18n.h>

#include "chart/details/mg-timeline.h"
#include "chart/mg-describe.h"
#include "trace/mg-meter.h"
#include "util/mg-text.h"

#define MOST_FIELDS 16
#define MOST_LISTED 8

typedef struct
{
  guint32 value;
  double ticks;
} Share;

static void
add_producer (const MgChart *chart, const char *label, guint32 container, MgTip *tip)
{
  g_autofree char *path = mg_trace_dup_path (chart->trace, container);

  mg_tip_add_fact (tip, label, container > 0 ? path : chart->trace->containers[0].name);
}

static void
add_times (const MgChart *chart, MgTime start, MgTime end, MgTip *tip)
{
  mg_tip_add_fact (tip, _ ("Start"), mg_details_write_time (chart, start, end).text);
  mg_tip_add_fact (tip, _ ("End"), mg_details_write_time (chart, end, start).text);
  mg_tip_add_fact (tip, _ ("Duration"), mg_details_write_exact_duration (chart, end - start).text);
}

static void
add_fields (const MgChart *chart, MgFields fields, MgTip *tip)
{
  const char *name;
  const char *text;
  guint count = 0;

  while (mg_trace_next_field (chart->trace, &fields, &name, &text))
    if (*text != '\0' && count++ < MOST_FIELDS)
      {
        g_autofree char *printable = mg_text_dup_printable (text, -1);

        mg_tip_add_fact (tip, name, printable);
      }
  if (count > MOST_FIELDS)
    mg_tip_add_note (tip, mg_format_rest (count - MOST_FIELDS).text);
}

static void
add_surroundings (const MgChart *chart, const MgLane *lane, const MgInstance *state, MgTip *tip)
{
  const MgTrack *outer = &lane->tracks[state->depth - 1];
  gsize i = mg_track_find (outer, state->start < state->end ? state->start : state->start - 1);

  if (i < outer->n_states)
    mg_tip_add_fact (tip, _ ("Inside"),
                     chart->trace->values[mg_state_get_value (&outer->states[i])].name);
}

static void
describe_instance (const MgChart *chart, const MgInstance *instance, MgTip *tip)
{
  const MgTrace *trace = chart->trace;
  const MgValue *value = &trace->values[instance->value];
  const MgLink *link = mg_instance_get_link (instance, trace);

  mg_tip_add_heading (tip, value->name,
                      link != NULL ? MG_NO_COLOR : mg_chart_get_color (chart, instance->value));
  mg_tip_add_fact (tip, _ ("Type"), trace->types[value->type].name);
  add_producer (chart, link != NULL ? _ ("Sender") : _ ("Producer"),
                mg_instance_get_container (instance, trace), tip);
  if (link != NULL)
    add_producer (chart, _ ("Receiver"), link->to, tip);
  if (instance->depth > 0)
    add_surroundings (chart, &trace->lanes[instance->lane], instance, tip);

  if (trace->types[value->type].kind == MG_KIND_EVENT)
    mg_tip_add_fact (tip, _ ("Time"), mg_details_write_time (chart, instance->start, 0).text);
  else
    add_times (chart, instance->start, instance->end, tip);
  add_fields (chart, mg_instance_get_fields (instance, trace), tip);
  if (trace->types[value->type].kind == MG_KIND_STATE &&
      mg_state_continues (
          &trace->lanes[instance->lane].tracks[instance->depth].states[instance->index]))
    mg_tip_add_note (tip, _ ("The rest of a state that outlasted the one it began in"));
  if (instance->end < instance->start)
    mg_tip_add_note (tip, _ ("It arrives before it leaves, so the clocks of its ends disagree"));
}

static void
describe_sample (const MgChart *chart, const MgLane *lane, const MgHit *hit, MgTip *tip)
{
  mg_tip_add_heading (tip, chart->trace->types[lane->type].name,
                      mg_chart_get_color (chart, hit->value));
  mg_tip_add_fact (
      tip, _ ("Amount"),
      mg_phrase_printf ("%.15g", lane->samples[mg_timeline_get_target (hit).index].amount).text);
  add_producer (chart, _ ("Producer"), lane->container, tip);
  add_times (chart, hit->start, hit->end, tip);
}

static int
compare_shares (gconstpointer a, gconstpointer b)
{
  double one = ((const Share *) a)->ticks;
  double two = ((const Share *) b)->ticks;

  return (one < two) - (one > two);
}

/* The exclusive time of each value, as a share of all the time of the band's lanes. */
static void
add_shares (const MgChart *chart, const MgBand *band, const MgHit *hit, MgTip *tip)
{
  const MgTrace *trace = chart->trace;
  GPtrArray *lanes = ((const MgTimeline *) chart->state)->bands->lanes;
  g_autoptr (MgSlicing) slicing = mg_slicing_new (hit->start, hit->end, 1);
  g_autoptr (MgMeter) meter = mg_meter_new (trace);
  g_autoptr (GArray) shares = g_array_new (FALSE, FALSE, sizeof (Share));
  g_autofree double *sums = g_new0 (double, trace->n_values);
  g_autofree double *cells = g_new (double, trace->n_values);
  double whole = 0;

  for (guint i = band->first_lane; i < band->first_lane + band->n_lanes; i++)
    {
      const MgLane *lane = lanes->pdata[i];

      if (lane->kind != MG_KIND_STATE)
        continue;
      whole += hit->end - hit->start;
      if (lane->end <= hit->start || lane->start >= hit->end)
        continue;
      mg_meter_measure (meter, lane, MG_MEASURE_INNERMOST, slicing, cells);
      for (guint32 row = 0; row < lane->n_values; row++)
        sums[lane->values[row]] += cells[row];
    }
  for (guint32 v = 0; v < trace->n_values; v++)
    if (sums[v] > 0)
      g_array_append_vals (shares, &(Share){ v, sums[v] }, 1);
  g_array_sort (shares, compare_shares);

  for (guint i = 0; i < MIN (shares->len, MOST_LISTED); i++)
    {
      const Share *share = &g_array_index (shares, Share, i);

      mg_tip_add_item (tip, trace->values[share->value].name,
                       mg_chart_get_color (chart, share->value),
                       mg_format_percent (share->ticks / whole).text);
    }
  if (shares->len > MOST_LISTED)
    mg_tip_add_note (tip, mg_format_rest (shares->len - MOST_LISTED).text);
}

static void
describe_band (const MgChart *chart, const MgBand *band, MgTip *tip)
{
  g_autofree char *name = mg_band_dup_name (band, chart);

  mg_tip_add_heading (tip, name, MG_NO_COLOR);
  if (band->kind != MG_BAND_LANE && band->n_rows > 0)
    mg_describe_rows (chart, band->first_row, band->n_rows, tip);
  else if (band->kind != MG_BAND_LANE)
    mg_tip_add_note (tip, _ ("They hold nothing that the time operator measures"));
  else if (chart->trace->containers[band->container].depth > 1)
    add_producer (chart, _ ("Path"), band->container, tip);
}

void
mg_timeline_describe (const MgChart *chart, const MgHit *hit, MgTip *tip)
{
  const MgBands *bands = ((const MgTimeline *) chart->state)->bands;
  MgTarget target = mg_timeline_get_target (hit);
  const MgBand *band = mg_bands_get (bands, target.band);
  MgInstance instance;

  switch ((MgTargetKind) target.kind)
    {
    case MG_TARGET_INSTANCE:
      instance = mg_timeline_get_instance (chart, hit);
      describe_instance (chart, &instance, tip);
      break;
    case MG_TARGET_SAMPLE:
      describe_sample (chart, mg_bands_get_lane (bands, band), hit, tip);
      break;
    case MG_TARGET_BLEND:
      describe_band (chart, band, tip);
      mg_describe_time (chart, hit->start, hit->end, tip);
      add_shares (chart, band, hit, tip);
      break;
    case MG_TARGET_NAME:
      describe_band (chart, band, tip);
      if (band->kind != MG_BAND_LANE)
        mg_tip_add_note (tip,
                         band->is_collapsed ? C_ ("group", "Collapsed") : C_ ("group", "Expanded"));
      break;
    }
}
