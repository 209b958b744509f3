/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "chart/mg-scene.h"

/* Shapes lines of text. Pango's objects belong to one thread, so each pass makes its own. */
typedef struct _MgTypesetter MgTypesetter;

MgTypesetter *mg_typesetter_new (const MgTheme *theme);
void mg_typesetter_free (MgTypesetter *self);

/* @max_width is 0 for no limit. */
double mg_typesetter_measure (MgTypesetter *self, const char *text, MgTextStyle style,
                              double max_width);
/* With the start of the baseline at the current point. */
void mg_typesetter_show (MgTypesetter *self, cairo_t *cr, const char *text, MgTextStyle style,
                         double max_width);

double mg_text_style_get_size (MgTextStyle style, const MgTheme *theme);

/* A copy cut to more characters than any label has room for: names can run to megabytes. */
char *mg_text_dup_shortened (const char *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MgTypesetter, mg_typesetter_free)
