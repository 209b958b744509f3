/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "analysis/findings/mg-sentences.h"

#include "analysis/findings/mg-naming.h"

#include <glib/gi18n.h>
#include <math.h>

/* Peers that usually differ by more than this share do not go at one pace. */
#define IN_STEP 0.15

typedef struct
{
  const MgFinding *finding;
  const MgDeparture *departure;
  const MgModel *model;
  const MgTimeFormat *format;
  const char *when;
  const char *value;
  GString *text;
} Wording;

MgPhrase
mg_format_cell (const MgModel *model, guint32 value, double amount, const MgTimeFormat *format)
{
  MgQuantity quantity = model->selection->op->quantity;

  if (quantity == MG_QUANTITY_TIME || quantity == MG_QUANTITY_MEAN_TIME)
    return mg_format_duration (format, amount);
  if (quantity == MG_QUANTITY_FRACTION)
    return mg_format_percent (amount);
  return mg_format_amount (amount, model->axes[model->values[value].axis].unit);
}

MgPhrase
mg_format_slices (const MgModel *model, MgTime start, MgTime end, const MgTimeFormat *format)
{
  return mg_format_span_to (
      format, start, end, (double) (model->slicing->end - model->slicing->start) / model->n_slices);
}

static gboolean
is_time (const Wording *self)
{
  return self->model->selection->op->quantity == MG_QUANTITY_TIME;
}

static MgPhrase
format_share (const Wording *self, double share)
{
  MgQuantity quantity = self->model->selection->op->quantity;
  MgPhrase cell = mg_format_cell (self->model, self->finding->value, share, self->format);

  if (quantity == MG_QUANTITY_COUNT || quantity == MG_QUANTITY_FRACTION)
    /* Translators: an amount in each time slice, such as "12 a slice". */
    return mg_phrase_printf (_ ("%s a slice"), cell.text);
  return is_time (self) ? mg_format_percent (share) : cell;
}

static void
describe_gap (const Wording *self, const char *who, guint n, const char *others)
{
  MgPhrase share = format_share (self, self->finding->share);
  MgPhrase baseline = format_share (self, self->finding->baseline_share);

  if (!is_time (self))
    /* Translators: when, a name, an amount, who, an amount, and "the other 56". */
    g_string_append_printf (self->text, _ ("%s, %s averaged %s on %s, against %s on %s."),
                            self->when, self->value, share.text, who, baseline.text, others);
  else if (self->model->selection->op->by_value)
    g_string_append_printf (
        self->text,
        /* Translators: when, who, a percentage, a state, a percentage, and "the other 56". */
        ngettext ("%s, %s spent %s of the time in %s, against %s for %s.",
                  "%s, %s spent %s of the time in %s, against %s for %s.", n),
        self->when, who, share.text, self->value, baseline.text, others);
  else
    g_string_append_printf (self->text,
                            /* Translators: when, who, two percentages, and "the other 56". */
                            ngettext ("%s, %s was busy for %s of the time, against %s for %s.",
                                      "%s, %s were busy for %s of the time, against %s for %s.", n),
                            self->when, who, share.text, baseline.text, others);
}

/* The other side of the headline: what the rest did meanwhile, or what the members did instead. */
static void
describe_counterpart (const Wording *self, guint n, guint n_others)
{
  const MgContrast *contrast = &self->departure->contrast;
  gboolean is_excess = self->finding->excess > 0;
  const MgGap *gap = is_excess ? &contrast->under : &contrast->over;
  g_autofree char *name = NULL;

  if (4 * mg_gap_get_size (gap) < fabs (self->finding->share - self->finding->baseline_share))
    return;

  name = mg_naming_shorten (self->model->values[gap->value].name);
  g_string_append_c (self->text, ' ');
  if (is_excess)
    /* Translators: a percentage of the time, and a state. */
    g_string_append_printf (
        self->text, ngettext ("The other spent %s in %s.", "The others spent %s in %s.", n_others),
        mg_format_percent (gap->baseline).text, name);
  else
    /* Translators: a percentage of the time, and a state. */
    g_string_append_printf (self->text, ngettext ("It spent %s in %s.", "They spent %s in %s.", n),
                            mg_format_percent (gap->share).text, name);
}

/* A difference is a cost when the rest were held up: they did more of something than before. */
static void
describe_cost (const Wording *self)
{
  const MgDeparture *departure = self->departure;
  const MgTrace *trace = self->model->selection->trace;
  double excess = fabs (self->finding->excess);
  double rise =
      mg_peers_get_rise (departure->peers, departure->contrast.under.value, departure->window);
  gboolean held_up = departure->kind == MG_FINDING_ANOMALY &&
                     departure->peers->diversity < IN_STEP &&
                     3 * rise > fabs (self->finding->share - self->finding->baseline_share);

  g_string_append_c (self->text, ' ');
  g_string_append_printf (
      self->text,
      /* Translators: a duration and a percentage. */
      held_up ? _ ("This cost about %s, or %s of the run.")
              /* Translators: a duration and a percentage. */
              : _ ("The difference comes to %s, or %s of the run."),
      mg_format_duration (self->format, excess).text,
      mg_format_percent (excess / mg_clock_get_duration (&trace->clock, trace->end - trace->start))
          .text);
}

static void
describe_minority (const Wording *self)
{
  const MgDeparture *departure = self->departure;
  guint n = departure->members->len, n_others = departure->peers->n_peers - n;
  g_autofree guint32 *containers = g_new (guint32, n);
  g_autofree char *who = NULL;
  MgPhrase others = mg_phrase_printf ("%s", _ ("the other one"));

  for (guint i = 0; i < n; i++)
    containers[i] = self->model->selection->producers[departure->peers->producers[g_array_index (
        departure->members, guint32, i)]];
  who = mg_naming_describe (self->model->selection->trace, containers, n);
  if (n_others > 1)
    /* Translators: a number of producers, above one. */
    others = mg_phrase_printf (ngettext ("the other %s", "the other %s", n_others),
                               mg_format_count (n_others).text);

  describe_gap (self, who, n, others.text);
  if (is_time (self))
    describe_counterpart (self, n, n_others);
  if (is_time (self) && departure->kind != MG_FINDING_PHASE)
    describe_cost (self);
}

static void
describe_phase (const Wording *self)
{
  MgPhrase share = format_share (self, self->finding->share);
  MgPhrase baseline = format_share (self, self->finding->baseline_share);

  if (!is_time (self))
    /* Translators: when, a name, and two amounts. */
    g_string_append_printf (self->text, _ ("%s, %s averaged %s, against %s at other times."),
                            self->when, self->value, share.text, baseline.text);
  else if (self->model->selection->op->by_value)
    /* Translators: when, a percentage, a state, and a percentage. */
    g_string_append_printf (self->text,
                            _ ("%s, %s of all time went to %s, against %s at other times."),
                            self->when, share.text, self->value, baseline.text);
  else
    /* Translators: when, and two percentages. */
    g_string_append_printf (self->text,
                            _ ("%s, %s of all time was busy, against %s at other times."),
                            self->when, share.text, baseline.text);
}

char *
mg_finding_describe (const MgFinding *finding, const MgDeparture *departure,
                     const MgTimeFormat *format)
{
  const MgModel *model = departure->peers->model;
  g_autofree char *value = mg_naming_shorten (model->values[finding->value].name);
  /* Translators: this opens a sentence; %s is a span of time, such as "4.0 to 6.0 s". */
  MgPhrase span = mg_phrase_printf (
      _ ("From %s"), mg_format_slices (model, finding->start, finding->end, format).text);
  Wording self = { finding, departure, model, format, span.text, value, g_string_new (NULL) };

  if (mg_window_get_length (departure->window) == model->n_slices)
    /* Translators: this opens a sentence, and means "for all of the time shown". */
    self.when = _ ("Throughout");

  if (departure->members != NULL)
    describe_minority (&self);
  else
    describe_phase (&self);
  return g_string_free (self.text, FALSE);
}
