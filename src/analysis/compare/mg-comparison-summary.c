/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "analysis/compare/mg-comparison-private.h"
#include "analysis/findings/mg-naming.h"
#include "analysis/findings/mg-sentences.h"

#include <glib/gi18n.h>
#include <math.h>

/* A value that changed by less than this share of the largest change goes unmentioned. */
#define MIN_RELATIVE_CHANGE 0.3
#define MAX_VALUES 2

typedef struct
{
  const MgComparing *comparing;
  const MgComparison *result;
  MgTimeFormat formats[2];
  GPtrArray *sentences;
} Summary;

static void G_GNUC_PRINTF (2, 3) say (Summary *self, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_ptr_array_add (self->sentences, g_strdup_vprintf (format, arguments));
  va_end (arguments);
}

static MgPhrase
format_change (const Summary *self, guint32 value, double change)
{
  const MgValueChange *entry = &self->result->values[value];
  guint run = entry->index[0] == MG_NONE;

  return mg_format_cell (self->comparing->models[run], entry->index[run], fabs (change),
                         &self->formats[run]);
}

static void
tell_durations (Summary *self)
{
  const MgComparison *result = self->result;
  MgPhrase first = mg_format_duration (&self->formats[0], result->durations[0]);
  MgPhrase second = mg_format_duration (&self->formats[1], result->durations[1]);
  MgPhrase percent = mg_format_percent (fabs (result->percent) / 100);

  if (result->percent > 0)
    /* Translators: two durations and a percentage. */
    say (self, _ ("The second run took %s against %s, which is %s longer."), second.text,
         first.text, percent.text);
  else if (result->percent < 0)
    /* Translators: two durations and a percentage. */
    say (self, _ ("The second run took %s against %s, which is %s shorter."), second.text,
         first.text, percent.text);
  else
    say (self, _ ("Both runs took %s."), first.text);
}

/* The phase is named in the run where it is the longer, which is where people will look. */
static void
tell_phase (Summary *self, const MgPhaseChange *phase)
{
  guint run = phase->change > 0;
  MgPhrase span = mg_format_slices (self->comparing->models[run], phase->start[run],
                                    phase->end[run], &self->formats[run]);
  MgPhrase change = mg_format_duration (&self->formats[run], fabs (phase->change));

  if (run == 1)
    /* Translators: a span of time, such as "4.0 to 6.0 s", and a duration. */
    say (self, _ ("Most of that lies in one phase, from %s in the second run, which grew by %s."),
         span.text, change.text);
  else
    /* Translators: a span of time, such as "4.0 to 6.0 s", and a duration. */
    say (self, _ ("Most of that lies in one phase, from %s in the first run, which shrank by %s."),
         span.text, change.text);
}

static double
get_mean_change (const Summary *self, guint32 value)
{
  const double *amount = self->result->values[value].amount;

  return amount[1] / self->comparing->models[1]->selection->n_producers -
         amount[0] / self->comparing->models[0]->selection->n_producers;
}

static void
tell_values (Summary *self)
{
  const double *weights = self->comparing->weights;

  for (guint32 value = 0; value < MIN (self->result->n_values, MAX_VALUES); value++)
    {
      g_autofree char *name = mg_naming_shorten (self->result->values[value].name);
      double change = get_mean_change (self, value);

      if (weights[value] * fabs (change) <=
          MIN_RELATIVE_CHANGE * weights[0] * fabs (get_mean_change (self, 0)))
        continue;
      /* Translators: a state or variable, and a duration or other amount. */
      say (self,
           change > 0 ? _ ("For the mean producer, %s rose by %s.")
                      /* Translators: a state or variable, and a duration or other amount. */
                      : _ ("For the mean producer, %s fell by %s."),
           name, format_change (self, value, change).text);
    }
}

static int
compare_ids (gconstpointer a, gconstpointer b)
{
  guint32 x = *(const guint32 *) a, y = *(const guint32 *) b;

  return (x > y) - (x < y);
}

static void
tell_producers (Summary *self, guint32 value, double change)
{
  const MgComparison *result = self->result;
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autofree char *name = mg_naming_shorten (result->values[value].name);
  g_autofree char *who = NULL;

  for (guint32 i = 0; i < result->n_producers && result->producers[i].stands_out; i++)
    g_array_append_val (ids, result->producers[i].container[1]);
  g_array_sort (ids, compare_ids);
  who = mg_naming_describe (result->runs[1]->trace, &g_array_index (ids, guint32, 0), ids->len);

  if (change >= 0)
    /* Translators: producers, a state or variable, and a duration or other amount. */
    say (self,
         ngettext ("%s stands out: there, %s rose by %s.", "%s stand out: on each, %s rose by %s.",
                   ids->len),
         who, name, format_change (self, value, change).text);
  else
    /* Translators: producers, a state or variable, and a duration or other amount. */
    say (self,
         ngettext ("%s stands out: there, %s fell by %s.", "%s stand out: on each, %s fell by %s.",
                   ids->len),
         who, name, format_change (self, value, change).text);
}

static void
tell_unmatched (Summary *self, GStrv const lists[2], gboolean of_values)
{
  guint n = g_strv_length (lists[0]) + g_strv_length (lists[1]);

  if (n > 0)
    say (self,
         of_values ? ngettext ("%s value is in only one of the runs.",
                               "%s values are in only one of the runs.", n)
                   : ngettext ("%s producer is in only one of the runs.",
                               "%s producers are in only one of the runs.", n),
         mg_format_count (n).text);
}

void
mg_comparing_summarize (MgComparing *comparing)
{
  MgComparison *result = comparing->result;
  Summary self = { comparing, result, .sentences = g_ptr_array_new () };

  for (guint run = 0; run < 2; run++)
    self.formats[run] = mg_time_format_make (&result->runs[run]->trace->clock,
                                             result->runs[run]->request->time_unit);

  tell_durations (&self);
  if (result->main_phase != MG_NONE)
    tell_phase (&self, &result->phases[result->main_phase]);
  tell_values (&self);
  if (comparing->telling_value != MG_NONE)
    tell_producers (&self, comparing->telling_value, comparing->telling_change);
  tell_unmatched (&self, result->unmatched_producers, FALSE);
  tell_unmatched (&self, result->unmatched_values, TRUE);
  if (self.sentences->len == 1 && result->percent == 0)
    say (&self, "%s", _ ("They show no difference."));

  g_ptr_array_add (self.sentences, NULL);
  result->summary = (GStrv) g_ptr_array_free (self.sentences, FALSE);
}
