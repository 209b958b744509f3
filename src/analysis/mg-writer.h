/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

typedef enum
{
  MG_FORMAT_TEXT, /* aligned and translated, for people */
  MG_FORMAT_JSON,
  MG_FORMAT_CSV,
} MgFormat;

/* Writes one document of fields and tables. Numbers never follow the locale, and text stays text
 * in terminals and spreadsheets. The first failure is kept for mg_writer_finish(). */
typedef struct _MgWriter MgWriter;

MgWriter *mg_writer_new (MgFormat format, GOutputStream *stream);
/* The file appears, whole, when mg_writer_finish() succeeds, and otherwise is left as it was. */
MgWriter *mg_writer_new_for_path (MgFormat format, const char *path, GError **error);
/* Finish it with mg_writer_finish_to_string(). */
MgWriter *mg_writer_new_for_string (MgFormat format);
void mg_writer_free (MgWriter *self);

gboolean mg_writer_finish (MgWriter *self, GError **error);
char *mg_writer_finish_to_string (MgWriter *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MgWriter, mg_writer_free)
