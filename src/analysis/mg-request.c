/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "analysis/mg-request.h"

#include <glib/gi18n.h>

#include "analysis/mg-option-table.h"
#include "util/mg-error.h"
#include "util/mg-memory.h"

MgRequest *
mg_request_new (void)
{
  MgRequest *self = g_new0 (MgRequest, 1);

  self->p = MG_NO_P;
  return self;
}

MgRequest *
mg_request_copy (const MgRequest *self)
{
  MgRequest *copy = g_memdup2 (self, sizeof *self);

  copy->paths = g_strdupv (self->paths);
  if (copy->filter.producers != NULL)
    mg_producer_set_ref (copy->filter.producers);
  for (const MgOption *option = mg_option_table; option->name != NULL; option++)
    {
      gpointer field = mg_option_get_field (option, copy);

      if (option->kind == MG_OPTION_TEXT)
        *(char **) field = g_strdup (*(char **) field);
      else if (option->kind == MG_OPTION_TEXTS)
        *(GStrv *) field = g_strdupv (*(GStrv *) field);
    }
  return copy;
}

void
mg_request_free (MgRequest *self)
{
  for (const MgOption *option = mg_option_table; option->name != NULL; option++)
    if (option->kind == MG_OPTION_TEXT)
      g_free (*(char **) mg_option_get_field (option, self));
    else if (option->kind == MG_OPTION_TEXTS)
      g_strfreev (*(GStrv *) mg_option_get_field (option, self));
  g_clear_pointer (&self->filter.producers, mg_producer_set_unref);
  g_strfreev (self->paths);
  g_free (self);
}

static gboolean
texts_equal (GStrv a, GStrv b)
{
  if (a == NULL || b == NULL)
    return a == b;
  return g_strv_equal ((const char *const *) a, (const char *const *) b);
}

static gboolean
option_equal (const MgOption *option, const MgRequest *a, const MgRequest *b)
{
  g_auto (GStrv) a_texts = mg_option_dup_texts (option, a);
  g_auto (GStrv) b_texts = mg_option_dup_texts (option, b);

  return texts_equal (a_texts, b_texts);
}

gboolean
mg_request_equal (const MgRequest *a, const MgRequest *b)
{
  for (const MgOption *option = mg_option_table; option->name != NULL; option++)
    if (option->kind != MG_OPTION_PRODUCERS && !option_equal (option, a, b))
      return FALSE;
  return texts_equal (a->paths, b->paths) && a->skips_levels == b->skips_levels &&
         mg_producer_set_equal (a->filter.producers, b->filter.producers);
}

static void
set_bound (char **bound, const MgClock *clock, MgTime time, MgTime usual)
{
  char text[MG_CLOCK_BUFFER_SIZE];

  g_free (*bound);
  *bound = time != usual ? g_strdup (mg_clock_format (clock, time, -1, text)) : NULL;
}

void
mg_request_set_bounds (MgRequest *self, const MgTrace *trace, MgTime start, MgTime end)
{
  set_bound (&self->start, &trace->clock, start, trace->start);
  set_bound (&self->end, &trace->clock, end, trace->end);
}

static gboolean
parse_bound (const char *text, const MgTrace *trace, MgTime *time, GError **error)
{
  if (text == NULL)
    return TRUE;
  if (!mg_clock_parse (&trace->clock, text, time))
    {
      g_set_error (error, MG_ERROR, MG_ERROR_USAGE, _ ("“%s” is not a time."), text);
      return FALSE;
    }
  return TRUE;
}

gboolean
mg_request_get_bounds (const MgRequest *self, const MgTrace *trace, MgTime *start, MgTime *end,
                       GError **error)
{
  char first[MG_CLOCK_BUFFER_SIZE];
  char last[MG_CLOCK_BUFFER_SIZE];

  *start = trace->start;
  *end = trace->end;
  if (self->start == NULL && self->end == NULL)
    return TRUE;
  if (!parse_bound (self->start, trace, start, error) ||
      !parse_bound (self->end, trace, end, error))
    return FALSE;

  /* A time too far out for the clock, as in "--end 1e9", means as far as the trace goes. */
  if (*start < -MG_TIME_LIMIT)
    *start = trace->start;
  if (*end > MG_TIME_LIMIT)
    *end = trace->end;

  if (self->start != NULL && self->end != NULL && *start >= *end && *start <= trace->end)
    {
      g_set_error (error, MG_ERROR, MG_ERROR_USAGE,
                   _ ("The start, %s, must be before the end, %s."), self->start, self->end);
      return FALSE;
    }
  if (*start >= *end || *start > trace->end || *end < trace->start)
    {
      g_set_error (error, MG_ERROR, MG_ERROR_EMPTY,
                   _ ("The bounds lie outside the trace, which runs from %s to %s."),
                   mg_clock_format (&trace->clock, trace->start, -1, first),
                   mg_clock_format (&trace->clock, trace->end, -1, last));
      return FALSE;
    }
  return TRUE;
}

void
mg_request_set_level (MgRequest *self, const MgLevel *level)
{
  self->p = level != NULL ? level->p : MG_NO_P;
  self->n_parts = 0;
}

guint
mg_request_get_default_memory_mib (void)
{
  return MAX (mg_memory_get_limit () / 2 >> 20, 1);
}

guint64
mg_request_get_budget (const MgRequest *self)
{
  return (guint64) (self->memory_mib ?: mg_request_get_default_memory_mib ()) << 20;
}

const char *
mg_dimension_get_name (MgDimension dimension)
{
  return dimension == MG_DIMENSION_TIME ? "time" : "space-time";
}

const char *
mg_gain_get_name (MgGain gain)
{
  return gain == MG_GAIN_COUNT ? "count" : "entropy";
}
