/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "analysis/mg-option-table.h"

#include <glib/gi18n.h>
#include <string.h>

#include "analysis/mg-number.h"
#include "model/mg-model.h"
#include "util/mg-error.h"

#define FIELD(name) G_STRUCT_OFFSET (MgRequest, name)
#define TIME_UNITS "s|ms|us|ns"

static gboolean
refuse (GError **error, const char *message)
{
  g_set_error_literal (error, MG_ERROR, MG_ERROR_USAGE, message);
  return FALSE;
}

static gboolean
check_operator (const char *text, GError **error)
{
  return mg_operator_find (text, error) != NULL;
}

static gboolean
check_time (const char *text, GError **error)
{
  const MgClock clock = { .ticks_per_unit = 1 };
  MgTime time;

  return mg_clock_parse (&clock, text, &time) ||
         refuse (error, _ ("Give a number, in the trace’s own unit of time."));
}

static gboolean
check_color (const char *text, GError **error)
{
  const char *color = strrchr (text, '=');

  return (color != NULL && color[1] == '#' && strlen (color) == strlen ("=#rrggbb") &&
          strspn (color + 2, "0123456789abcdefABCDEF") == strlen ("rrggbb")) ||
         refuse (error, _ ("Give a value’s name and its color, as in “compute=#3584e4”."));
}

static gboolean
check_assignment (const char *text, GError **error)
{
  return (text[0] != '=' && strchr (text, '=') != NULL) ||
         refuse (error, _ ("Give a name and a value, joined by “=”."));
}

static gboolean
parse_choice (const char *choices, const char *text, guint *index, GError **error)
{
  g_auto (GStrv) names = g_strsplit (choices, "|", -1);
  g_autofree char *list = g_strjoinv (", ", names);

  for (guint i = 0; names[i] != NULL; i++)
    if (g_str_equal (names[i], text))
      {
        *index = i;
        return TRUE;
      }
  g_set_error (error, MG_ERROR, MG_ERROR_USAGE, _ ("Give one of these: %s."), list);
  return FALSE;
}

static gboolean
check_time_unit (const char *text, GError **error)
{
  guint index;

  return parse_choice (TIME_UNITS, text, &index, error);
}

/* clang-format off */
const MgOption mg_option_table[] = {
  { "strict", MG_OPTION_FLAG, MG_TOPIC_READING, FIELD (import.strict),
    N_ ("Treat any repair of the trace as an error") },
  { "no-cache", MG_OPTION_FLAG, MG_TOPIC_READING, FIELD (import.no_cache),
    N_ ("Neither read nor write the cache"), .is_local = TRUE },
  { "rows", MG_OPTION_TEXT, MG_TOPIC_READING, FIELD (import.rows),
    N_ ("What a row of an MPE log stands for, such as thread, process or processor"), "NAME" },
  { "disconnected", MG_OPTION_FLAG, MG_TOPIC_READING, FIELD (import.disconnected),
    N_ ("Keep apart the pieces of an interrupted state in an MPE log") },

  { "type", MG_OPTION_TEXTS, MG_TOPIC_SCOPE, FIELD (filter.types),
    N_ ("Use this type of record; may repeat"), "NAME" },
  { "producers", MG_OPTION_PRODUCERS, MG_TOPIC_SCOPE, FIELD (filter.producers),
    N_ ("Use the producers whose name or path matches, and those below them; may repeat"), "GLOB" },
  { "start", MG_OPTION_TEXT, MG_TOPIC_SCOPE, FIELD (start),
    N_ ("Start at this time"), "T", .check = check_time },
  { "end", MG_OPTION_TEXT, MG_TOPIC_SCOPE, FIELD (end),
    N_ ("End at this time"), "T", .check = check_time },

  { "operator", MG_OPTION_TEXT, MG_TOPIC_MODEL, FIELD (filter.op),
    N_ ("What to measure"), "NAME", .check = check_operator },
  { "idle", MG_OPTION_TEXTS, MG_TOPIC_MODEL, FIELD (filter.idle),
    N_ ("Leave out this state as idle; may repeat"), "VALUE" },
  { "slices", MG_OPTION_COUNT, MG_TOPIC_MODEL, FIELD (n_slices),
    N_ ("Cut time into this many slices (default 100)"), "N", 1, MG_MAX_SLICES },
  { "memory", MG_OPTION_COUNT, MG_TOPIC_MODEL, FIELD (memory_mib),
    N_ ("Refuse work that needs more mebibytes (default half of the machine’s)"), "MIB", 1,
    G_MAXINT, .is_local = TRUE },

  { "dimension", MG_OPTION_CHOICE, MG_TOPIC_PARTITION, FIELD (dimension),
    N_ ("Merge slices alone (default), or producers too"), "time|space-time" },
  { "gain", MG_OPTION_CHOICE, MG_TOPIC_PARTITION, FIELD (gain),
    N_ ("Measure gain in cells (default), or as Ocelotl does"), "count|entropy" },
  { "group", MG_OPTION_TEXT, MG_TOPIC_PARTITION, FIELD (group),
    N_ ("How to arrange producers in a tree (default auto)"), "trace|auto|similarity|FILE" },
  { "depth", MG_OPTION_COUNT, MG_TOPIC_PARTITION, FIELD (depth),
    N_ ("In space-time, fold the tree below this depth"), "N", 1, G_MAXINT },
  { "p", MG_OPTION_P, MG_TOPIC_PARTITION, FIELD (p),
    N_ ("Take the level for this parameter, from 0 (finest) to 1 (one part)"), "P" },
  { "parts", MG_OPTION_COUNT, MG_TOPIC_PARTITION, FIELD (n_parts),
    N_ ("Take the finest level with at most this many parts"), "N", 1, G_MAXINT },

  { "view", MG_OPTION_TEXT, MG_TOPIC_PICTURE, FIELD (view),
    N_ ("What to draw"), "V" },
  { "view-option", MG_OPTION_TEXTS, MG_TOPIC_PICTURE, FIELD (view_options),
    N_ ("Set an option of the view; may repeat"), "NAME=VALUE", .check = check_assignment },
  { "time-unit", MG_OPTION_TEXT, MG_TOPIC_PICTURE, FIELD (time_unit),
    N_ ("The unit to show or, for a trace that declares none, the unit it is in"), TIME_UNITS,
    .check = check_time_unit },
  { "hide", MG_OPTION_TEXTS, MG_TOPIC_PICTURE, FIELD (hidden),
    N_ ("Do not draw this value; may repeat"), "VALUE" },
  { "isolate", MG_OPTION_TEXTS, MG_TOPIC_PICTURE, FIELD (isolated),
    N_ ("Draw only this value; may repeat"), "VALUE" },
  { "color", MG_OPTION_TEXTS, MG_TOPIC_PICTURE, FIELD (colors),
    N_ ("Draw a value in this color; may repeat"), "VALUE=#RRGGBB", .check = check_color },
  { "first-row", MG_OPTION_COUNT, MG_TOPIC_PICTURE, FIELD (first_row),
    N_ ("Draw producers from this row on, counting from 0"), "N", 0, G_MAXINT },
  { "row-count", MG_OPTION_COUNT, MG_TOPIC_PICTURE, FIELD (n_rows),
    N_ ("Draw this many rows of producers"), "N", 1, G_MAXINT },
  { NULL },
};
/* clang-format on */

const MgOption *
mg_option_find (const char *name)
{
  for (const MgOption *option = mg_option_table; option->name != NULL; option++)
    if (g_str_equal (option->name, name))
      return option;
  return NULL;
}

static char *
dup_text (const MgOption *self, gconstpointer field)
{
  g_auto (GStrv) names = NULL;

  if (self->kind == MG_OPTION_TEXT)
    return g_strdup (*(char *const *) field);
  if (self->kind == MG_OPTION_P)
    return *(const double *) field >= 0 ? mg_number_dup_exact (*(const double *) field) : NULL;
  if (*(const guint *) field == 0)
    return NULL;
  if (self->kind == MG_OPTION_FLAG)
    return g_strdup ("true");
  if (self->kind == MG_OPTION_COUNT)
    return g_strdup_printf ("%u", *(const guint *) field);

  names = g_strsplit (self->placeholder, "|", -1);
  return g_strdup (names[*(const guint *) field]);
}

GStrv
mg_option_dup_texts (const MgOption *self, const MgRequest *request)
{
  gconstpointer field = mg_option_get_field (self, request);
  g_autofree char *text = NULL;

  if (field == &request->n_parts && request->p >= 0)
    return NULL;
  if (self->kind == MG_OPTION_PRODUCERS)
    {
      const MgProducerSet *set = *(MgProducerSet *const *) field;

      return set != NULL ? g_strdupv ((GStrv) mg_producer_set_get_patterns (set)) : NULL;
    }
  if (self->kind == MG_OPTION_TEXTS)
    {
      GStrv texts = *(const GStrv *) field;

      return texts != NULL && texts[0] != NULL ? g_strdupv (texts) : NULL;
    }

  text = dup_text (self, field);
  return text != NULL ? g_strdupv ((char *[]){ text, NULL }) : NULL;
}

static gboolean
parse_count (const MgOption *self, const char *text, guint *count, GError **error)
{
  guint64 number;

  if (g_ascii_string_to_unsigned (text, 10, self->min, self->max, &number, NULL))
    {
      *count = number;
      return TRUE;
    }
  g_set_error (error, MG_ERROR, MG_ERROR_USAGE, _ ("Give a whole number from %u to %u."), self->min,
               self->max);
  return FALSE;
}

static gboolean
parse_p (const char *text, double *p, GError **error)
{
  return (mg_number_parse (text, p) && *p >= 0 && *p <= 1) ||
         refuse (error, _ ("Give a number from 0 to 1."));
}

/* Checks @text, and stores it unless the option repeats. */
static gboolean
set_text (const MgOption *self, gpointer field, const char *text, GError **error)
{
  if (self->check != NULL && !self->check (text, error))
    return FALSE;

  switch (self->kind)
    {
    case MG_OPTION_FLAG:
      return parse_choice ("false|true", text, field, error);
    case MG_OPTION_COUNT:
      return parse_count (self, text, field, error);
    case MG_OPTION_CHOICE:
      return parse_choice (self->placeholder, text, field, error);
    case MG_OPTION_P:
      return parse_p (text, field, error);
    case MG_OPTION_TEXT:
      g_free (*(char **) field);
      *(char **) field = g_strdup (text);
      return TRUE;
    default:
      return TRUE;
    }
}

gboolean
mg_option_set_texts (const MgOption *self, MgRequest *request, const char *const *texts,
                     GError **error)
{
  gpointer field = mg_option_get_field (self, request);

  for (gsize i = 0; texts[i] != NULL; i++)
    {
      g_autoptr (GError) reason = NULL;

      if (set_text (self, field, texts[i], &reason))
        continue;
      g_set_error (error, MG_ERROR, MG_ERROR_USAGE, "--%s %s: %s", self->name, texts[i],
                   reason->message);
      return FALSE;
    }

  if (self->kind == MG_OPTION_TEXTS)
    {
      g_strfreev (*(GStrv *) field);
      *(GStrv *) field = g_strdupv ((GStrv) texts);
    }
  else if (self->kind == MG_OPTION_PRODUCERS)
    {
      g_clear_pointer ((MgProducerSet **) field, mg_producer_set_unref);
      *(MgProducerSet **) field = mg_producer_set_new (texts);
    }
  return TRUE;
}
