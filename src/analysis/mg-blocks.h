/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "analysis/mg-analysis.h"

/* Describes each part of the analysis's partition: sets its blocks and their storage. */
void mg_analysis_fill_blocks (MgAnalysis *self);
