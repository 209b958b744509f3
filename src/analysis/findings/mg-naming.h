/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "trace/mg-trace.h"

/* A few words for any number of containers, which are given in rising order: such as
 * "rank-36 to rank-43 (on c1, c2)", or "rank-1, rank-5, rank-9 and 20 more". */
char *mg_naming_describe (const MgTrace *trace, const guint32 *containers, guint n_containers);

/* @name, cut short in the middle if a sentence would drown in it. */
char *mg_naming_shorten (const char *name);
