/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "analysis/compare/mg-comparison.h"
#include "analysis/mg-analysis.h"
#include "analysis/mg-writer.h"

/* Results as tables, the same for the command line, for exports and for the clipboard. */

/* The fields "start" and "end", which also set how finely text gives times. */
void mg_report_bounds (MgWriter *writer, const MgClock *clock, MgTime start, MgTime end);
/* A value that names a kind of record. */
void mg_report_kind (MgWriter *writer, MgKind kind);

void mg_report_info (MgWriter *writer, const MgSource *source);
void mg_report_statistics (MgWriter *writer, const MgStatistics *statistics);
void mg_report_producer_statistics (MgWriter *writer, const MgStatistics *statistics);
void mg_report_model (MgWriter *writer, const MgModel *model);
void mg_report_parts (MgWriter *writer, const MgAnalysis *analysis);
void mg_report_levels (MgWriter *writer, const MgAnalysis *analysis);
/* @findings are those of mg_findings_find() for @model. */
void mg_report_findings (MgWriter *writer, const MgModel *model, const GPtrArray *findings);
/* CSV has the table of values alone. */
void mg_report_comparison (MgWriter *writer, const MgComparison *comparison);
