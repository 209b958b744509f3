/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

/* Shows the manual, which is built into the program. There is one such window at most. */
void mg_help_window_present (GtkApplication *application);
