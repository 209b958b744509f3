/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "cli/mg-dump-rows.h"

#include <string.h>

#include "analysis/mg-escape.h"
#include "analysis/mg-number.h"
#include "model/mg-pieces.h"
#include "model/mg-variables.h"

/* pj_dump writes six decimals. More follow here only where they are not zeros. */
#define PADDING ".000000"
#define MIN_DECIMALS 6
/* Ticks such as processor cycles have no exact decimals. They get as many as a reader keeps. */
#define CYCLE_DECIMALS 12
#define CYCLE_SCALE G_GINT64_CONSTANT (1000000000000)

struct _MgRowStyle
{
  const MgTrace *trace;
  MgFormat format;
  gboolean has_fields;
  MgTime start;
  MgClock durations; /* the trace's clock, without its origin */
  int decimals;      /* for mg_clock_format() */

  /* Every name as a cell, with the separator before it: containers, then types, then values. */
  GString *cells;
  gsize *offsets;
};

static inline void
append (GString *rows, const char *text, gsize length)
{
  if (G_UNLIKELY (rows->len + length >= rows->allocated_len))
    {
      g_string_append_len (rows, text, length);
      return;
    }
  memcpy (rows->str + rows->len, text, length);
  rows->len += length;
}

static inline gsize
get_separator_length (const MgRowStyle *style)
{
  return style->format == MG_FORMAT_CSV ? 1 : 2;
}

/* pj_dump writes such names bare, and its rows can then not be read back. */
static gboolean
is_ambiguous (const char *text)
{
  return text[0] == '"' || text[0] == ' ' || g_str_has_suffix (text, " ") ||
         strstr (text, ", ") != NULL;
}

static void
append_text (GString *rows, const MgRowStyle *style, const char *text)
{
  append (rows, ", ", get_separator_length (style));
  if (style->format == MG_FORMAT_CSV)
    mg_escape_csv (rows, text);
  else if (style->format == MG_FORMAT_JSON)
    mg_escape_json (rows, text);
  else if (is_ambiguous (text))
    mg_escape_quoted (rows, "", text);
  else
    g_string_append (rows, text);
}

MgRowStyle *
mg_row_style_new (const MgDump *dump)
{
  const MgTrace *trace = dump->selection->trace;
  MgRowStyle *self = g_new0 (MgRowStyle, 1);
  gsize n_names = (gsize) trace->n_containers + trace->n_types + trace->n_values;

  *self = (MgRowStyle){ trace, dump->format, dump->has_fields, dump->start, trace->clock };
  self->durations.origin = 0;
  self->decimals =
      trace->clock.ticks_per_unit < CYCLE_SCALE && CYCLE_SCALE % trace->clock.ticks_per_unit != 0
          ? CYCLE_DECIMALS
          : -1;
  self->cells = g_string_new (NULL);
  self->offsets = g_new0 (gsize, n_names + 1);
  for (gsize i = 0; i < n_names; i++)
    {
      if (i < trace->n_containers)
        append_text (self->cells, self, trace->containers[i].name);
      else if (i < trace->n_containers + trace->n_types)
        append_text (self->cells, self, trace->types[i - trace->n_containers].name);
      else
        append_text (self->cells, self,
                     trace->values[i - trace->n_containers - trace->n_types].name);
      self->offsets[i + 1] = self->cells->len;
    }
  return self;
}

void
mg_row_style_free (MgRowStyle *self)
{
  g_string_free (self->cells, TRUE);
  g_free (self->offsets);
  g_free (self);
}

static inline void
append_name (GString *rows, const MgRowStyle *style, gsize index)
{
  append (rows, style->cells->str + style->offsets[index],
          style->offsets[index + 1] - style->offsets[index]);
}

static inline void
append_value (GString *rows, const MgRowStyle *style, guint32 value)
{
  append_name (rows, style, (gsize) style->trace->n_containers + style->trace->n_types + value);
}

static inline void
append_number (GString *rows, const MgRowStyle *style, const char *text, gsize length,
               gboolean is_padded)
{
  const char *point = memchr (text, '.', length);
  gsize n_written = point != NULL ? text + length - point : 0;

  append (rows, ", ", get_separator_length (style));
  append (rows, text, length);
  if (is_padded && n_written <= MIN_DECIMALS)
    append (rows, &PADDING[n_written], MIN_DECIMALS + 1 - n_written);
}

static inline void
append_time (GString *rows, const MgRowStyle *style, const MgClock *clock, MgTime time,
             gboolean is_padded)
{
  char text[MG_CLOCK_BUFFER_SIZE];

  append_number (rows, style, text, strlen (mg_clock_format (clock, time, style->decimals, text)),
                 is_padded);
}

static inline void
append_span (GString *rows, const MgRowStyle *style, MgTime start, MgTime end, gboolean is_padded)
{
  append_time (rows, style, &style->trace->clock, start, is_padded);
  append_time (rows, style, &style->trace->clock, end, is_padded);
  append_time (rows, style, &style->durations, end - start, is_padded);
}

static inline void
begin_row (GString *rows, const MgRowStyle *style, const char *kind, gboolean is_first)
{
  if (style->format == MG_FORMAT_JSON)
    append (rows, is_first ? "[\n[\"" : ",\n[\"", 4);
  append (rows, kind, strlen (kind));
  if (style->format == MG_FORMAT_JSON)
    append (rows, "\"", 1);
}

static inline void
begin_record (GString *rows, const MgRowStyle *style, const char *kind, guint32 container,
              guint32 type)
{
  begin_row (rows, style, kind, FALSE);
  append_name (rows, style, container);
  append_name (rows, style, (gsize) style->trace->n_containers + type);
}

static void
append_field (GString *rows, const MgRowStyle *style, const char *text)
{
  g_autofree char *printable = NULL;

  append_text (rows, style, mg_escape_controls (text, &printable));
}

/* A link's key has a column of its own. */
static inline void
end_row (GString *rows, const MgRowStyle *style, MgFields fields, gboolean skips_key)
{
  const char *name, *text;

  while (style->has_fields && mg_trace_next_field (style->trace, &fields, &name, &text))
    if (!skips_key || !g_str_equal (name, MG_FIELD_KEY))
      append_field (rows, style, text);
  append (rows, style->format == MG_FORMAT_JSON ? "]" : "\n", 1);
}

void
mg_rows_append_container (GString *rows, const MgRowStyle *style, guint32 container)
{
  const MgContainer *entry = &style->trace->containers[container];

  begin_row (rows, style, "Container", container == 0);
  append_name (rows, style, container > 0 ? entry->parent : 0);
  append_text (rows, style, entry->type_name);
  append_span (rows, style, entry->start, entry->end, FALSE);
  append_name (rows, style, container);
  end_row (rows, style, 0, FALSE);
}

void
mg_rows_append_state (GString *rows, const MgRowStyle *style, const MgLane *lane, guint32 depth,
                      gsize index, gboolean has_pieces)
{
  const MgTrack *track = &lane->tracks[depth];
  const MgState *state = &track->states[index];
  MgTime end = mg_state_get_end (state);
  char text[MG_NUMBER_BUFFER_SIZE];

  /* A state that was cut to nest is one row, which its first piece in the dump stands for. */
  if (mg_state_continues (state) && mg_state_get_start (state) >= style->start)
    return;
  for (const MgState *piece = state; has_pieces && piece != NULL;
       piece = mg_state_find_next_piece (lane, piece))
    end = mg_state_get_end (piece);

  begin_record (rows, style, "State", lane->container, lane->type);
  append_span (rows, style, mg_state_get_start (state), end, TRUE);
  append_number (rows, style, text, mg_number_write_count (text, depth) - text, TRUE);
  append_value (rows, style, mg_state_get_value (state));
  end_row (rows, style, track->fields != NULL ? track->fields[index] : 0, FALSE);
}

void
mg_rows_append_event (GString *rows, const MgRowStyle *style, const MgLane *lane, gsize index)
{
  const MgEvent *event = &lane->events[index];

  begin_record (rows, style, "Event", lane->container, lane->type);
  append_time (rows, style, &style->trace->clock, event->time, TRUE);
  append_value (rows, style, event->value);
  end_row (rows, style, event->fields, FALSE);
}

void
mg_rows_append_sample (GString *rows, const MgRowStyle *style, const MgLane *lane, gsize index)
{
  char text[MG_NUMBER_BUFFER_SIZE];
  gsize length = mg_number_write (text, lane->samples[index].amount) - text;

  begin_record (rows, style, "Variable", lane->container, lane->type);
  append_span (rows, style, lane->samples[index].time, mg_variable_get_sample_end (lane, index),
               TRUE);
  append_number (rows, style, text, length, memchr (text, 'e', length) == NULL);
  end_row (rows, style, 0, FALSE);
}

void
mg_rows_append_link (GString *rows, const MgRowStyle *style, const MgLink *link)
{
  begin_record (rows, style, "Link", link->container, style->trace->values[link->value].type);
  append_span (rows, style, link->start, link->end, TRUE);
  append_value (rows, style, link->value);
  append_name (rows, style, link->from);
  append_name (rows, style, link->to);
  append_field (rows, style, mg_trace_find_field (style->trace, link->fields, MG_FIELD_KEY) ?: "");
  end_row (rows, style, link->fields, TRUE);
}

void
mg_rows_append_end (GString *rows, const MgRowStyle *style)
{
  if (style->format == MG_FORMAT_JSON)
    append (rows, "\n]\n", 3);
}
