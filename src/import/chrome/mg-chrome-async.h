/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "import/chrome/mg-chrome-file.h"

/* Both pair records of @file by their ids, whatever threads they are on. Times are in ticks. */

/* Async slices run side by side, so they get rows of their own, below the thread that began them.
 */
void mg_chrome_add_async_slices (MgChromeFile *file, guint32 type);

/* A flow makes a link from each of its points to the next. */
void mg_chrome_add_flows (MgChromeFile *file, guint32 type);
