/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "cli/mg-console.h"

#include <glib/gi18n.h>
#include <stdio.h>
#include <unistd.h>

#include "util/mg-text.h"

/* Work that ends sooner than this shows no progress at all. */
#define FIRST_DELAY_US (400 * G_TIME_SPAN_MILLISECOND)
#define DELAY_US (100 * G_TIME_SPAN_MILLISECOND)
#define CLEAR_LINE "\r\033[K"

static GThread *reporter;
static GMutex mutex; /* guards the stream and what follows */
static GCond stop_requested;
static gboolean is_stopping;
static gboolean has_line;

static void
clear_line (void)
{
  if (has_line)
    fputs (CLEAR_LINE, stderr);
  has_line = FALSE;
}

void
mg_console_say (const char *format, ...)
{
  g_autofree char *message = NULL;
  g_autofree char *printable = NULL;
  va_list arguments;

  va_start (arguments, format);
  message = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  printable = mg_text_dup_printable (message, -1);

  g_mutex_lock (&mutex);
  clear_line ();
  fprintf (stderr, "%s\n", printable);
  g_mutex_unlock (&mutex);
}

static void
draw_line (MgProgress *progress)
{
  const char *stage = mg_progress_get_stage (progress);
  double fraction = mg_progress_get_fraction (progress);

  if (stage == NULL)
    return;
  if (fraction >= 0)
    fprintf (stderr, CLEAR_LINE "%s… %d%%", _ (stage), (int) (fraction * 100));
  else
    fprintf (stderr, CLEAR_LINE "%s…", _ (stage));
  has_line = TRUE;
}

static gpointer
report (gpointer progress)
{
  gint64 due = g_get_monotonic_time () + FIRST_DELAY_US;

  g_mutex_lock (&mutex);
  while (!is_stopping)
    if (!g_cond_wait_until (&stop_requested, &mutex, due))
      {
        draw_line (progress);
        due = g_get_monotonic_time () + DELAY_US;
      }
  clear_line ();
  g_mutex_unlock (&mutex);
  return NULL;
}

void
mg_console_show_progress (MgProgress *progress)
{
  if (isatty (STDERR_FILENO) && g_strcmp0 (g_getenv ("TERM"), "dumb") != 0)
    reporter = g_thread_new ("progress", report, progress);
}

void
mg_console_hide_progress (void)
{
  if (reporter == NULL)
    return;

  g_mutex_lock (&mutex);
  is_stopping = TRUE;
  g_cond_signal (&stop_requested);
  g_mutex_unlock (&mutex);
  g_thread_join (g_steal_pointer (&reporter));
}

static void
print_timing (const char *stage, double seconds)
{
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  mg_console_say ("%s s  %s", g_ascii_formatd (number, sizeof number, "%8.3f", seconds), stage);
}

void
mg_console_print_timings (MgProgress *progress)
{
  g_autoptr (GArray) times = mg_progress_dup_times (progress);
  MgStageTime *stages = (MgStageTime *) times->data;
  double total = 0;

  /* A stage that ran several times in a row, such as a solve, gets one line. */
  for (guint i = 0; i < times->len; i++)
    if (i + 1 < times->len && g_str_equal (stages[i].name, stages[i + 1].name))
      stages[i + 1].seconds += stages[i].seconds;
    else
      {
        print_timing (_ (stages[i].name), stages[i].seconds);
        total += stages[i].seconds;
      }
  print_timing (_ ("Total"), total);
}
