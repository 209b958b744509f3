/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "trace/mg-trace.h"

/* A small square of a value's colour; with MG_NO_COLOR it is blank. */
GtkWidget *mg_swatch_widget_new (void);
void mg_swatch_widget_set_color (GtkWidget *widget, MgColor color);
