/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "bench/app/mg-watch.h"

#include <gtk/gtk.h>

#include "bench/mg-bench.h"

#define TICK_MS 10
#define BUSY_MS_A_TICK 1.5
/* Longer than a search entry waits for the next key. */
#define QUIET_MS 250

static struct
{
  double turn_start;
  double paint_start;
  double painting; /* in this turn */
  double longest_hold;
  double longest_with_paint;
} watch;

static double
get_cpu_ms (clockid_t clock)
{
  struct timespec now;

  clock_gettime (clock, &now);
  return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}

static gboolean
on_frame (GSignalInvocationHint *hint, guint n_values, const GValue *values, gpointer paints)
{
  double now = get_cpu_ms (CLOCK_THREAD_CPUTIME_ID);

  if (watch.paint_start > 0)
    watch.painting += now - watch.paint_start;
  watch.paint_start = paints != NULL ? now : 0;
  return TRUE;
}

void
mg_watch_init (void)
{
  g_signal_add_emission_hook (g_signal_lookup ("paint", GDK_TYPE_FRAME_CLOCK), 0, on_frame, &watch,
                              NULL);
  g_signal_add_emission_hook (g_signal_lookup ("after-paint", GDK_TYPE_FRAME_CLOCK), 0, on_frame,
                              NULL, NULL);
}

void
mg_watch_forget_holds (void)
{
  watch.longest_hold = watch.longest_with_paint = 0;
}

void
mg_watch_print_heading (const char *name)
{
  g_print ("%-38s %9s %9s %12s\n", name, "ms", "hold ms", "with paint");
}

void
mg_watch_print (const char *label, double ms)
{
  g_print ("  %-36s %9.1f %9.1f %12.1f\n", label, ms, watch.longest_hold, watch.longest_with_paint);
}

void
mg_watch_begin_turn (void)
{
  watch.turn_start = get_cpu_ms (CLOCK_THREAD_CPUTIME_ID);
  watch.painting = 0;
}

void
mg_watch_end_turn (void)
{
  double hold = get_cpu_ms (CLOCK_THREAD_CPUTIME_ID) - watch.turn_start;

  watch.longest_hold = MAX (watch.longest_hold, hold - watch.painting);
  watch.longest_with_paint = MAX (watch.longest_with_paint, hold);
}

void
mg_watch_turn (void)
{
  mg_watch_begin_turn ();
  g_main_context_iteration (NULL, TRUE);
  mg_watch_end_turn ();
}

static void
set_flag (gpointer flag)
{
  *(gboolean *) flag = TRUE;
}

double
mg_watch_settle (double patience_ms)
{
  double last_work = mg_bench_get_ms ();
  double deadline = last_work + patience_ms;

  while (mg_bench_get_ms () < MIN (last_work + QUIET_MS, deadline))
    {
      double used = get_cpu_ms (CLOCK_PROCESS_CPUTIME_ID);
      gboolean ticked = FALSE;

      g_timeout_add_once (TICK_MS, set_flag, &ticked);
      while (!ticked)
        mg_watch_turn ();
      if (get_cpu_ms (CLOCK_PROCESS_CPUTIME_ID) - used > BUSY_MS_A_TICK)
        last_work = mg_bench_get_ms ();
    }
  return last_work;
}
