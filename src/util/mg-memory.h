/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* The bytes that this process may use: the machine's memory, or less where a control group (as in
 * batch jobs and containers) or a resource limit says so. */
guint64 mg_memory_get_limit (void);
