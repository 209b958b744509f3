/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "app/mg-document.h"

/* What the legend does to a document's values. Colours are also remembered, by name, for every
 * trace that is opened later. */

void mg_colors_toggle (MgDocument *document, const char *name);
void mg_colors_isolate (MgDocument *document, const char *name);
void mg_colors_show_all (MgDocument *document);
/* Asks for the colour, starting from @present. */
void mg_colors_choose (MgDocument *document, const char *name, MgColor present, GtkWindow *parent);

/* Gives each value of the trace its remembered colour, unless the document has one for it. */
void mg_colors_recall (MgDocument *document);

GdkRGBA mg_color_to_rgba (MgColor color);
