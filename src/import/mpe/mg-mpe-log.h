/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <math.h>

#include "import/mg-importer.h"
#include "import/mpe/mg-cursor.h"
#include "util/mg-table.h"

/* In seconds: thirty thousand years. */
#define MG_MPE_MAX_TIME 1e12

/* What the readers of MPE's three formats share. Each goes over its records twice: to survey their
 * times and rows, and then to build. */
typedef struct
{
  MgReading *reading;
  MgInput *input;
  MgBuilder *builder;
  GBytes *bytes;
  MgCursor file;
  guint32 state_type;
  guint32 event_type;

  gboolean surveying;
  double first_time;
  double last_time;
  double origin;
  double ticks_per_second;

  MgTable children;
  MgTable thread_of_rank;
  gboolean has_threads; /* some rank has more than one */
} MgMpeLog;

gboolean mg_mpe_log_open (MgMpeLog *self, MgReading *reading, MgInput *input, MgBuilder *builder,
                          GError **error);
void mg_mpe_log_clear (MgMpeLog *self);

/* Whether to go on reading. */
gboolean mg_mpe_log_check (MgMpeLog *self, GError **error);
/* Refuses the file for damage in @part, a translated noun. Returns FALSE. */
gboolean mg_mpe_log_fail (MgMpeLog *self, const char *part, GError **error);

/* Ends the survey, and picks the finest ticks that hold its times. Where ends are @summed from
 * starts and durations, ticks are decimal and long enough to hide the rounding of the sums. */
void mg_mpe_log_end_survey (MgMpeLog *self, gboolean summed);

/* TRUE when a record from @start to @end is to be built now. */
static inline gboolean
mg_mpe_log_admit (MgMpeLog *self, double start, double end)
{
  if (!(fabs (start) < MG_MPE_MAX_TIME && fabs (end) < MG_MPE_MAX_TIME))
    {
      if (self->surveying)
        mg_builder_note (self->builder, MG_REPAIR_NOT_FINITE, 0, NULL);
      return FALSE;
    }
  if (!self->surveying)
    return TRUE;

  self->first_time = MIN (self->first_time, MIN (start, end));
  self->last_time = MAX (self->last_time, MAX (start, end));
  return FALSE;
}

static inline MgTime
mg_mpe_log_get_time (const MgMpeLog *self, double seconds)
{
  return llrint ((seconds - self->origin) * self->ticks_per_second);
}

/* The container "@kind @number" in @parent, made when first asked for. */
guint32 mg_mpe_log_get_child (MgMpeLog *self, guint32 parent, const char *kind, gint64 number);

/* A thread's row is its rank's, unless the survey has met a rank with several threads. */
void mg_mpe_log_survey_thread (MgMpeLog *self, guint32 rank, guint32 thread);
guint32 mg_mpe_log_get_thread (MgMpeLog *self, guint32 rank, guint32 thread);

/* Reads an X11 colour name, with or without a fill pattern after a colon. */
MgColor mg_mpe_log_parse_color (MgMpeLog *self, MgCursor text);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MgMpeLog, mg_mpe_log_clear)
