/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "chart/mg-chart-private.h"

/* Each sets its text along one side of @area, and returns the height that it takes. */
double mg_caption_lay_out_title (MgChart *chart, const MgRect *area);
double mg_caption_lay_out_parameters (MgChart *chart, const MgRect *area);

/* The same, for a screen reader. */
void mg_caption_describe (const MgChart *chart, MgTip *tip);
