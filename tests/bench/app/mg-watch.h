/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Runs the main loop for a benchmark, and notes the longest that one turn holds it.
 *
 * Without a graphics card, GTK paints windows on the main thread, so the hold is given both without
 * and with that painting. Holds are in processor time, which other programs do not add to. */

#pragma once

#include <glib.h>

/* Call it once a window is realized. */
void mg_watch_init (void);

void mg_watch_forget_holds (void);
void mg_watch_print_heading (const char *name);
void mg_watch_print (const char *label, double ms);

/* What happens between these two counts as a turn. */
void mg_watch_begin_turn (void);
void mg_watch_end_turn (void);

void mg_watch_turn (void);
/* Turns until all threads have been idle for a while, or for @patience_ms at most. Returns when
 * they last worked, on the clock of mg_bench_get_ms(). */
double mg_watch_settle (double patience_ms);
