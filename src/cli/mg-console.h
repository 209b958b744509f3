/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "util/mg-progress.h"

/* Standard error: messages, and on a terminal a line of progress that they never run into. */

/* Prints one line, with any control character in it made harmless. */
void mg_console_say (const char *format, ...) G_GNUC_PRINTF (1, 2);

void mg_console_show_progress (MgProgress *progress);
/* May be called when none is shown. */
void mg_console_hide_progress (void);

void mg_console_print_timings (MgProgress *progress);
