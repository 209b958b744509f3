/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Memory backed by a nameless file in the user's cache folder, which the kernel can write out and
 * drop: it lets a trace be larger than memory. Nothing is freed before the whole, since punching a
 * hole makes the file system write first. Calls need a lock around them. */
typedef struct _MgSpill MgSpill;

MgSpill *mg_spill_new (void);
void mg_spill_free (MgSpill *self);

/* Rounds @size up to whole pages. NULL when the disk is full or cannot be written. */
gpointer mg_spill_take (MgSpill *self, gsize *size);
