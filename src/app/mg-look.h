/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "chart/mg-chart.h"

/* The class of a window in presentation mode. */
#define MG_PRESENTING_CLASS "presenting"

/* The look that suits @widget's style, font and scale, over the widget's own background. */
MgLook mg_look_for_widget (GtkWidget *widget);
gboolean mg_look_suits_widget (const MgLook *look, GtkWidget *widget);
