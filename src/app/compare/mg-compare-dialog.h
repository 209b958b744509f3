/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/mg-window.h"

/* Asks for a run to set below the window's document, and opens their comparison. It offers the
 * other open traces, since a sandbox may hide their folders from the file dialog. */
void mg_compare_dialog_present (MgWindow *window);
