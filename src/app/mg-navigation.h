/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/mg-document.h"

/* Moves of the zoom that stay inside the trace. Each needs an analysis; for @continues, see
 * mg_document_zoom(). */

/* Multiplies the span by @factor, keeping in place what is at the fraction @anchor of it. */
void mg_navigation_scale (MgDocument *document, double factor, double anchor, gboolean continues);
void mg_navigation_scale_rows (MgDocument *document, double factor, double anchor,
                               gboolean continues);

/* Shifts @from by fractions of its own width and height. */
void mg_navigation_pan (MgDocument *document, const MgRegion *from, double dx, double dy,
                        gboolean continues);

/* Does nothing without a selection. A selection of all rows keeps the rows in view. */
void mg_navigation_zoom_to_selection (MgDocument *document);

/* A positive @step gives more parts. */
void mg_navigation_step_level (MgDocument *document, int step);
