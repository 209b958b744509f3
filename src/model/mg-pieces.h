/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "trace/mg-trace.h"

/* A trace holds a state that outlasts the one it began in as several pieces. These join them. */

/* Reads every state of a lane that has nesting. */
gboolean mg_lane_has_pieces (const MgLane *lane);

/* The piece in which @state, one of @lane's own, goes on; or NULL. No two states get the same. */
const MgState *mg_state_find_next_piece (const MgLane *lane, const MgState *state);
