/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/mg-window.h"

/* Goes once through the window's commands, menus and exports, on the trace that it shows, and times
 * each until all of the work that it set off is done. */
void mg_tour_run (MgWindow *window);
