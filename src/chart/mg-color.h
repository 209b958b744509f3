/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <cairo.h>

#include "trace/mg-trace.h"

/* A colour in Oklab, where equal steps look equal. Lightness runs from 0 to 1. */
typedef struct
{
  double lightness;
  double a;
  double b;
} MgLab;

MgLab mg_color_to_lab (MgColor color);
/* A colour that no screen can show loses chroma until one can. */
MgColor mg_color_from_lab (MgLab lab);

/* About 0.02 is the least that the eye notices. */
double mg_lab_distance (MgLab a, MgLab b);

/* What @over looks like on @under at an opacity of @amount. */
MgColor mg_color_mix (MgColor under, MgColor over, double amount);

/* Near black or white, whichever reads better on @ground. */
MgColor mg_color_get_ink (MgColor ground);

void mg_color_set_source (cairo_t *cr, MgColor color, double alpha);
