/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "analysis/findings/mg-departures.h"
#include "analysis/mg-format.h"

/* The text of @finding, whose other fields were filled from @departure. */
char *mg_finding_describe (const MgFinding *finding, const MgDeparture *departure,
                           const MgTimeFormat *format);

/* A cell of @value, or a sum of cells, in the operator's unit. */
MgPhrase mg_format_cell (const MgModel *model, guint32 value, double amount,
                         const MgTimeFormat *format);
/* A span of time, with the digits that the model's slices justify. */
MgPhrase mg_format_slices (const MgModel *model, MgTime start, MgTime end,
                           const MgTimeFormat *format);
