/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

/* Lets its child be given less room than it asks for, and emits "resized" so that it can be made to
 * fit. Its own least size is its width and height request. */
#define MG_TYPE_ADAPTIVE_BIN (mg_adaptive_bin_get_type ())
G_DECLARE_FINAL_TYPE (MgAdaptiveBin, mg_adaptive_bin, MG, ADAPTIVE_BIN, GtkWidget)
