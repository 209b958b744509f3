/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "chart/mg-chart.h"

typedef enum
{
  MG_PICTURE_PNG,
  MG_PICTURE_SVG,
  MG_PICTURE_PDF,
} MgPictureFormat;

/* The bounds of a picture's sides, in logical pixels; a PNG's upper one is in device pixels. */
#define MG_PICTURE_MIN_SIDE 100
#define MG_PICTURE_MAX_SIDE 16384

/* By the end of @name, in either case. */
gboolean mg_picture_format_from_name (const char *name, MgPictureFormat *format, GError **error);

/* Draws @n_specs charts of one width, one above the other, each opaque and with its legend and
 * caption. A PNG has the first look's scale; in SVG and PDF, 96 pixels are an inch. */
GBytes *mg_export_picture (const MgChartSpec *specs, guint n_specs, MgPictureFormat format,
                           MgProgress *progress, GError **error);

/* The same, written atomically, in the format that the file's name gives. */
gboolean mg_export_picture_to_file (const MgChartSpec *specs, guint n_specs, GFile *file,
                                    MgProgress *progress, GError **error);
