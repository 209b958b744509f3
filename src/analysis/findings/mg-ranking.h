/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "analysis/findings/mg-departures.h"

/* Leaves one departure for each event, without those that only suffer from another, and with the
 * most important first. Then adds those of @phases that no departure accounts for. */
void mg_departures_rank (GPtrArray *departures, const MgPeers *everyone, const GArray *phases);
