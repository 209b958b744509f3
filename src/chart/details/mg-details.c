/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "chart/details/mg-details-private.h"

#include <glib/gi18n.h>

#include "chart/mg-describe.h"
#include "util/mg-error.h"
#include "util/mg-text.h"

static MgClock
get_stopwatch (const MgTrace *trace)
{
  return (MgClock){ 0, trace->clock.ticks_per_unit, trace->clock.in_seconds };
}

gboolean
mg_details_read_time (const MgClock *clock, const char *name, const char *text, MgTime *time,
                      GError **error)
{
  g_autofree char *printable = NULL;

  if (text == NULL || mg_clock_parse (clock, text, time))
    return TRUE;
  printable = mg_text_dup_printable (text, -1);
  g_set_error (error, MG_ERROR, MG_ERROR_USAGE,
               _ ("The view option “%s” must be a number, not “%s”."), name, printable);
  return FALSE;
}

gboolean
mg_details_read_choice (const MgChart *chart, const char *name, const char *const *choices,
                        guint *index, GError **error)
{
  const char *text = mg_chart_get_option (chart, name);
  g_autofree char *list = NULL;

  if (text == NULL)
    return TRUE;
  for (*index = 0; choices[*index] != NULL; ++*index)
    if (g_str_equal (choices[*index], text))
      return TRUE;
  list = g_strjoinv (", ", (GStrv) choices);
  g_set_error (error, MG_ERROR, MG_ERROR_USAGE, _ ("The view option “%s” must be one of %s."), name,
               list);
  return FALSE;
}

MgQuery *
mg_details_dup_matches (const MgAnalysis *analysis, const char *name, const char *shortest,
                        const char *longest, GError **error)
{
  g_autoptr (MgQuery) query = mg_query_new (analysis->selection);
  MgClock stopwatch = get_stopwatch (analysis->trace);

  if (!mg_details_read_time (&stopwatch, MG_OPTION_SHORTEST, shortest, &query->shortest, error) ||
      !mg_details_read_time (&stopwatch, MG_OPTION_LONGEST, longest, &query->longest, error))
    return NULL;
  if (name != NULL)
    mg_query_keep_named (query, name);
  return g_steal_pointer (&query);
}

char *
mg_details_dup_duration (const MgTrace *trace, MgTime duration)
{
  MgClock stopwatch = get_stopwatch (trace);
  char buffer[MG_CLOCK_BUFFER_SIZE];

  return g_strdup (mg_clock_format (&stopwatch, duration, -1, buffer));
}

static MgQuery *
fit_to_chart (const MgChart *chart, MgQuery *query)
{
  const MgPalette *palette = chart->spec.look.palette;

  query->start = chart->spec.start;
  query->end = chart->spec.end;
  if (mg_palette_hides_any (palette))
    for (guint32 v = 0; v < chart->trace->n_values; v++)
      query->values[v] &= !mg_palette_is_hidden (palette, chart->trace->values[v].name);
  return query;
}

MgQuery *
mg_details_dup_query (const MgChart *chart)
{
  return fit_to_chart (chart, mg_query_new (chart->analysis->selection));
}

gboolean
mg_details_read_matches (const MgChart *chart, MgQuery **matches, GError **error)
{
  const char *name = mg_chart_get_option (chart, MG_OPTION_FIND);
  const char *shortest = mg_chart_get_option (chart, MG_OPTION_SHORTEST);
  const char *longest = mg_chart_get_option (chart, MG_OPTION_LONGEST);

  *matches = NULL;
  if (name == NULL && shortest == NULL && longest == NULL)
    return TRUE;
  *matches = mg_details_dup_matches (chart->analysis, name, shortest, longest, error);
  return *matches != NULL && fit_to_chart (chart, *matches);
}

static MgPhrase
write_exactly (const MgTimeFormat *format, MgTime time, MgTime other)
{
  gint64 step = 1;

  while (format->clock.ticks_per_unit % (10 * step) == 0 && time % (10 * step) == 0 &&
         other % (10 * step) == 0)
    step *= 10;
  return mg_format_time (format, time, step);
}

MgPhrase
mg_details_write_time (const MgChart *chart, MgTime time, MgTime other)
{
  return write_exactly (&chart->time_format, time, other);
}

MgPhrase
mg_details_write_exact_duration (const MgChart *chart, MgTime duration)
{
  MgTimeFormat format = chart->time_format;

  format.clock = get_stopwatch (chart->trace);
  return write_exactly (&format, duration, 0);
}

MgPhrase
mg_details_write_duration (const MgChart *chart, double ticks)
{
  return mg_format_duration (&chart->time_format,
                             mg_clock_get_duration (&chart->trace->clock, ticks));
}

MgPhrase
mg_details_write_n_messages (guint64 n_messages)
{
  return mg_phrase_printf (ngettext ("%s message", "%s messages", n_messages),
                           mg_format_count (n_messages).text);
}

void
mg_details_caption_rows (const MgChart *chart, GStrvBuilder *phrases)
{
  g_autofree char *rows = NULL;
  g_autofree char *phrase = NULL;

  if (chart->spec.n_rows == chart->analysis->tree->n_rows)
    return;
  rows = mg_describe_dup_rows (chart, chart->spec.first_row, chart->spec.n_rows);
  /* Translators: %s names some producers, such as "rank-8 to rank-15". */
  phrase = g_strdup_printf (_ ("only %s"), rows);
  g_strv_builder_add (phrases, phrase);
}
