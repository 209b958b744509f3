/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "trace/mg-trace.h"

/* Flags state types that together count no time twice: of two that meet on one container, or on a
 * container and its ancestor, the one with more states. Only lanes of the flagged @containers
 * count; NULL means all. */
void mg_state_types_choose (const MgTrace *trace, const guint8 *containers, guint8 *types);
