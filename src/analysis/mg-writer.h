/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "analysis/mg-output.h"
#include "trace/mg-clock.h"

typedef enum
{
  MG_FORMAT_TEXT, /* aligned and translated, for people */
  MG_FORMAT_JSON,
  MG_FORMAT_CSV,
} MgFormat;

/* Writes one document of fields and tables. Numbers never follow the locale, and text stays text
 * in terminals and spreadsheets. The first failure is kept for mg_writer_finish(). */
typedef struct _MgWriter MgWriter;

/* Takes @output. */
MgWriter *mg_writer_new (MgFormat format, MgOutput *output);
/* The file appears, whole, when mg_writer_finish() succeeds, and otherwise is left as it was. */
MgWriter *mg_writer_new_for_path (MgFormat format, const char *path, GError **error);
/* Finish it with mg_writer_finish_to_string(). */
MgWriter *mg_writer_new_for_string (MgFormat format);
void mg_writer_free (MgWriter *self);

gboolean mg_writer_finish (MgWriter *self, GError **error);
char *mg_writer_finish_to_string (MgWriter *self);

MgFormat mg_writer_get_format (const MgWriter *self);
/* Text for people gives times and durations enough decimals to tell apart those within @span. */
void mg_writer_set_span (MgWriter *self, double span);

/* A paragraph of printable lines, which only text has. */
void mg_writer_write_prose (MgWriter *self, const char *lines);

/* A heading. What has no key is left out of JSON and CSV, and what has no label out of text. */
typedef struct
{
  const char *key;
  const char *label; /* marked with N_() */
} MgHeading;

/* Names the next value, list or table. CSV has no fields: it is the one table of a document. */
void mg_writer_begin_field (MgWriter *self, const char *key, const char *label);

/* Values then fill the table row by row. Columns whose bit is in @omitted take values too, and drop
 * them. Only in JSON may a table be a value in another. */
void mg_writer_begin_table (MgWriter *self, const MgHeading *columns, guint n_columns,
                            guint omitted);
void mg_writer_end_table (MgWriter *self);

/* Adds the whole rows, if any, of the items from @first to @end - 1. */
typedef void (*MgRowsFunc) (MgWriter *writer, gsize first, gsize end, gconstpointer data);
/* Fills a document's own table with the rows of @n_items, in order, from several threads. */
void mg_writer_add_rows (MgWriter *self, gsize n_items, MgRowsFunc func, gconstpointer data);

void mg_writer_begin_list (MgWriter *self);
void mg_writer_end_list (MgWriter *self);

void mg_writer_add_text (MgWriter *self, const char *text);
void mg_writer_add_texts (MgWriter *self, const char *const *texts);
void mg_writer_add_flag (MgWriter *self, gboolean flag);
void mg_writer_add_count (MgWriter *self, guint64 count);
void mg_writer_add_number (MgWriter *self, double number);
/* From 0 to 1; a percentage in text. */
void mg_writer_add_share (MgWriter *self, double share);
void mg_writer_add_duration (MgWriter *self, double duration);
void mg_writer_add_time (MgWriter *self, const MgClock *clock, MgTime time);
void mg_writer_add_nothing (MgWriter *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MgWriter, mg_writer_free)
