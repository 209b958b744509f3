/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "import/mpe/mg-mpe-log.h"

#include <glib/gi18n.h>
#include <pango/pango.h>

/* A sum of two doubles is right to this many steps of its own size, with room to spare. */
#define SUM_STEPS 0x1p48

gboolean
mg_mpe_log_open (MgMpeLog *self, MgReading *reading, MgInput *input, MgBuilder *builder,
                 GError **error)
{
  *self = (MgMpeLog){
    .reading = reading,
    .input = input,
    .builder = builder,
    .bytes = mg_input_read_all (input, error),
    .state_type = mg_builder_add_type (builder, MG_KIND_STATE, "State", MG_NO_COLOR),
    .event_type = mg_builder_add_type (builder, MG_KIND_EVENT, "Event", MG_NO_COLOR),
    .surveying = TRUE,
    .first_time = INFINITY,
    .last_time = -INFINITY,
  };
  if (self->bytes == NULL)
    return FALSE;

  self->file.next = g_bytes_get_data (self->bytes, &self->file.size);
  return TRUE;
}

void
mg_mpe_log_clear (MgMpeLog *self)
{
  g_clear_pointer (&self->bytes, g_bytes_unref);
  mg_table_clear (&self->children);
  mg_table_clear (&self->thread_of_rank);
}

gboolean
mg_mpe_log_check (MgMpeLog *self, GError **error)
{
  return mg_importer_check (self->input, self->builder, self->reading->progress, error);
}

gboolean
mg_mpe_log_fail (MgMpeLog *self, const char *part, GError **error)
{
  /* Translators: %s is a part of a file, such as "header". */
  return mg_input_fail (self->input, 0, error, _ ("The log is damaged or cut short (%s)"), part);
}

void
mg_mpe_log_end_survey (MgMpeLog *self, gboolean summed)
{
  gboolean empty = self->first_time > self->last_time;
  double first = empty ? 0 : self->first_time;
  double last = empty ? 0 : self->last_time;
  double finest = MG_TIME_LIMIT / MAX (1, last - floor (first));
  gint64 base = summed ? 10 : 2;
  gint64 ticks = 1;

  if (summed)
    finest = MIN (finest, SUM_STEPS / MAX (fabs (first), fabs (last)));
  while ((double) (ticks * base) < finest)
    ticks *= base;

  self->surveying = FALSE;
  self->origin = floor (first);
  self->ticks_per_second = ticks;
  mg_builder_set_clock (self->builder, &(MgClock){ self->origin, ticks, TRUE });
}

guint32
mg_mpe_log_get_child (MgMpeLog *self, guint32 parent, const char *kind, gint64 number)
{
  MgTableEntry *entry = mg_table_find (&self->children, parent, number);

  if (entry == NULL)
    {
      g_autofree char *name = g_strdup_printf ("%s %" G_GINT64_FORMAT, kind, number);

      entry = mg_table_add (&self->children, parent, number);
      entry->numbers[0] = mg_builder_add_container (self->builder, parent, name, kind);
    }
  return entry->numbers[0];
}

void
mg_mpe_log_survey_thread (MgMpeLog *self, guint32 rank, guint32 thread)
{
  const MgTableEntry *entry = mg_table_find (&self->thread_of_rank, rank, 0);

  if (entry == NULL)
    mg_table_add (&self->thread_of_rank, rank, 0)->numbers[0] = thread;
  else if (entry->numbers[0] != thread)
    self->has_threads = TRUE;
}

guint32
mg_mpe_log_get_thread (MgMpeLog *self, guint32 rank, guint32 thread)
{
  guint32 process = mg_mpe_log_get_child (self, MG_ROOT, "rank", rank);

  return self->has_threads ? mg_mpe_log_get_child (self, process, "thread", thread) : process;
}

MgColor
mg_mpe_log_parse_color (MgMpeLog *self, MgCursor text)
{
  g_autofree char *name = mg_cursor_dup_text (text);
  PangoColor color;

  if (g_strdelimit (name, ":", '\0')[0] == '\0')
    return MG_NO_COLOR;
  if (pango_color_parse (&color, name))
    return (color.red >> 8) << 16 | (color.green >> 8) << 8 | color.blue >> 8;

  mg_builder_note (self->builder, MG_REPAIR_BAD_COLOR, 0, name);
  return MG_NO_COLOR;
}
