/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "trace/mg-trace.h"

/* Traces repeat a type's name under different kinds of container. People know types and values by
 * name alone, so namesakes count as one. */

/* For each value, the first one with the same kind, type name and name. */
guint32 *mg_trace_dup_first_namesakes (const MgTrace *trace);
