/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "trace/mg-trace.h"

/* A trace as one run of bytes, whose columns can be used where they lie. The layout is that of this
 * build's structs, and the bytes are trusted: it is for caches, which check them first. */

/* Rises with any change to the layout, or to what a reader makes of a file. */
#define MG_TRACE_IMAGE_VERSION 2

/* The image starts at a multiple of this in memory. */
#define MG_TRACE_IMAGE_ALIGNMENT 8

typedef void (*MgImageWriteFunc) (const void *bytes, gsize size, gpointer data);

/* Returns the size. @write may be NULL, to learn just that. */
guint64 mg_trace_image_write (const MgTrace *trace, MgImageWriteFunc write, gpointer data);
MgTrace *mg_trace_image_map (GBytes *image);
