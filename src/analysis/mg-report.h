/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "analysis/mg-analysis.h"
#include "analysis/mg-writer.h"

/* Results as tables, the same for the command line, for exports and for the clipboard. */

void mg_report_info (MgWriter *writer, const MgSource *source);
void mg_report_statistics (MgWriter *writer, const MgStatistics *statistics);
void mg_report_producer_statistics (MgWriter *writer, const MgStatistics *statistics);
void mg_report_model (MgWriter *writer, const MgModel *model);
void mg_report_parts (MgWriter *writer, const MgAnalysis *analysis);
void mg_report_levels (MgWriter *writer, const MgAnalysis *analysis);
