/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "import/chrome/mg-chrome-file.h"

/* What is kept of one event's arguments: so many, and so many bytes of each. */
#define MG_CHROME_MAX_ARGUMENTS 32
#define MG_CHROME_MAX_ARGUMENT_LENGTH 256

/* The members of an event that have a meaning. */
typedef enum
{
  MG_CHROME_KEY_PH,
  MG_CHROME_KEY_TS,
  MG_CHROME_KEY_DUR,
  MG_CHROME_KEY_TDUR,
  MG_CHROME_KEY_PID,
  MG_CHROME_KEY_TID,
  MG_CHROME_KEY_NAME,
  MG_CHROME_KEY_CAT,
  MG_CHROME_KEY_ID,
  MG_CHROME_KEY_LOCAL_ID,
  MG_CHROME_KEY_SCOPE,
  MG_CHROME_KEY_S,
  MG_CHROME_KEY_BIND_ID,
  MG_CHROME_KEY_FLOW_IN,
  MG_CHROME_KEY_FLOW_OUT,
  MG_CHROME_N_KEYS
} MgChromeKey;

/* A part of an event's text. */
typedef struct
{
  guint32 offset;
  guint32 length;
} MgChromeSpan;

typedef struct
{
  MgChromeSpan name;
  MgChromeSpan value;
} MgChromeArgument;

/* An event as text, since tracers write numbers as strings and ids as either. A member that is
 * absent has no length. */
typedef struct
{
  GString *text;
  MgChromeSpan members[MG_CHROME_N_KEYS];
  GArray *arguments;
  guint64 line;
} MgChromeEvent;

/* Makes records of events. It serves all files of a trace. */
typedef struct
{
  MgTable field_of_name;
} MgChromePhases;

void mg_chrome_phases_take (MgChromePhases *self, MgChromeFile *file, const MgChromeEvent *event);
void mg_chrome_phases_clear (MgChromePhases *self);

/* Reads microseconds as nanoseconds, which a double could not hold. */
gboolean mg_chrome_parse_time (const char *text, gsize length, gint64 *time);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MgChromePhases, mg_chrome_phases_clear)
