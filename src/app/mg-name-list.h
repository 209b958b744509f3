/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "trace/mg-trace.h"

/* A popover with a searchable list of names to tick, however many. Its "title" heads it.
 *
 *   void fill (MgNameList *);     as it opens; call mg_name_list_add() for each name
 *   void toggled (MgNameList *, const char *name, gboolean ticked); */
#define MG_TYPE_NAME_LIST (mg_name_list_get_type ())
G_DECLARE_FINAL_TYPE (MgNameList, mg_name_list, MG, NAME_LIST, GtkPopover)

/* A name that is there already is left out. One with a @color is a value of the legend, and gets
 * buttons to recolour and isolate it. */
void mg_name_list_add (MgNameList *self, const char *name, gboolean ticked, MgColor color);
/* Asks for the names again, if it is open. */
void mg_name_list_refill (MgNameList *self);
GStrv mg_name_list_dup_ticked (MgNameList *self);
