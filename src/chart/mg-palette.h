/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "analysis/mg-request.h"

/* What the user has chosen for values, by name, so that it carries over from trace to trace. A
 * chart takes a copy, so a palette may change while charts made from it are in use. */
typedef struct _MgPalette MgPalette;

MgPalette *mg_palette_new (void);
MgPalette *mg_palette_new_for_request (const MgRequest *request);
MgPalette *mg_palette_copy (const MgPalette *self);
void mg_palette_free (MgPalette *self);
gboolean mg_palette_equal (const MgPalette *a, const MgPalette *b);

/* Replaces the colours and the hidden and isolated names of @request. */
void mg_palette_store (const MgPalette *self, MgRequest *request);

/* MG_NO_COLOR goes back to the trace's own colour, or else the one that the name gives. */
void mg_palette_set_color (MgPalette *self, const char *name, MgColor color);
MgColor mg_palette_get_color (const MgPalette *self, const char *name);

/* Hiding changes the picture alone, never the partition. */
void mg_palette_set_hidden (MgPalette *self, const char *name, gboolean hidden);
gboolean mg_palette_is_hidden (const MgPalette *self, const char *name);
/* Hides every name but this one. */
void mg_palette_isolate (MgPalette *self, const char *name);
void mg_palette_show_all (MgPalette *self);
gboolean mg_palette_hides_any (const MgPalette *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MgPalette, mg_palette_free)
