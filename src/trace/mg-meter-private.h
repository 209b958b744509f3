/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "trace/mg-meter.h"

/* Gives a lane of states its running totals, if it is long enough to need any. */
void mg_meter_add_checkpoints (MgMeter *self, MgLane *lane, MgStore *store);

/* How many doubles lane->checkpoints holds. */
gsize mg_meter_count_checkpoint_cells (const MgLane *lane);
