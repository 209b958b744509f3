/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "chart/mg-chart-private.h"

/* What the tooltips of several views say alike. */

MgPhrase mg_describe_n_parts (gsize n_parts);
MgPhrase mg_describe_n_producers (guint n_producers);
const char *mg_describe_get_row_name (const MgChart *chart, guint row);
/* The names of the first and last of some rows. */
char *mg_describe_dup_rows (const MgChart *chart, guint first_row, guint n_rows);

void mg_describe_rows (const MgChart *chart, guint first_row, guint n_rows, MgTip *tip);
void mg_describe_time (const MgChart *chart, MgTime start, MgTime end, MgTip *tip);
void mg_describe_loss (const MgChart *chart, double loss, MgTip *tip);
/* The facts about one value in a part, or about a sum of values on the axis of amount->value. */
void mg_describe_amount (const MgChart *chart, const MgAmount *amount, MgTip *tip);
/* A list of the largest few. */
void mg_describe_amounts (const MgChart *chart, const MgAmount *amounts, guint n_amounts,
                          MgTip *tip);

/* A share, or for a variable its level: what to write beside a value's name. */
MgPhrase mg_describe_size (const MgChart *chart, const MgAmount *amount);
