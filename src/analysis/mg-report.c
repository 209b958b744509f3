/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "analysis/mg-report.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analysis/mg-number.h"

/* How many of a part's values its line of text names. */
#define N_NAMED_AMOUNTS 3

static gboolean
is_format (const MgWriter *writer, MgFormat format)
{
  return mg_writer_get_format (writer) == format;
}

void
mg_report_bounds (MgWriter *writer, const MgClock *clock, MgTime start, MgTime end)
{
  mg_writer_set_span (writer, mg_clock_get_duration (clock, end - start));
  mg_writer_begin_field (writer, "start", N_ ("Start"));
  mg_writer_add_time (writer, clock, start);
  mg_writer_begin_field (writer, "end", N_ ("End"));
  mg_writer_add_time (writer, clock, end);
}

static void
report_parameters (MgWriter *writer, const MgModel *model)
{
  const MgSelection *selection = model->selection;
  g_auto (GStrv) types = mg_selection_dup_type_names (selection);

  mg_writer_begin_field (writer, "operator", N_ ("Operator"));
  mg_writer_add_text (writer, is_format (writer, MG_FORMAT_TEXT) ? _ (selection->op->label)
                                                                 : selection->op->name);
  mg_writer_begin_field (writer, "types", N_ ("Types"));
  mg_writer_add_texts (writer, (const char *const *) types);
  mg_writer_begin_field (writer, "producers", N_ ("Producers"));
  mg_writer_add_count (writer, selection->n_producers);
  mg_report_bounds (writer, &selection->trace->clock, model->slicing->start, model->slicing->end);
  mg_writer_begin_field (writer, "slices", N_ ("Slices"));
  mg_writer_add_count (writer, model->n_slices);
}

/* Whether the series after @index is its negative part. */
static gboolean
starts_pair (const MgModel *model, gsize index)
{
  const MgSeries *series = &model->series[index];

  return index + 1 < model->first_series[series->producer + 1] && series[1].value == series->value;
}

static void
report_series (MgWriter *writer, const MgModel *model, gsize index, const char *path)
{
  const MgSeries *series = &model->series[index];
  const MgModelValue *value = &model->values[series->value];
  const double *cells = mg_model_get_cells (model, index);
  gboolean is_pair = starts_pair (model, index);

  for (guint s = 0; s < model->n_slices; s++)
    {
      double amount = is_pair ? cells[s] - cells[model->n_slices + s] : cells[s];

      if (amount == 0)
        continue;
      mg_writer_add_text (writer, path);
      mg_writer_add_text (writer, value->type_name);
      mg_writer_add_text (writer, value->name);
      mg_writer_add_count (writer, s);
      mg_writer_add_number (writer, series->negative ? -amount : amount);
    }
}

static void
report_cells (MgWriter *writer, gsize first, gsize end, gconstpointer data)
{
  const MgModel *model = data;
  const MgSelection *selection = model->selection;
  g_autofree char *path = NULL;

  for (gsize i = first; i < end; i++)
    {
      guint32 producer = model->series[i].producer;

      if (i == first || i == model->first_series[producer])
        {
          g_free (path);
          path = mg_trace_dup_path (selection->trace, selection->producers[producer]);
        }
      if (i == 0 || !starts_pair (model, i - 1))
        report_series (writer, model, i, path);
    }
}

void
mg_report_model (MgWriter *writer, const MgModel *model)
{
  static const MgHeading columns[] = {
    { "producer", N_ ("Producer") }, { "type", N_ ("Type") },     { "value", N_ ("Value") },
    { "slice", N_ ("Slice") },       { "amount", N_ ("Amount") },
  };

  report_parameters (writer, model);
  mg_writer_begin_field (writer, "cells", NULL);
  mg_writer_begin_table (writer, columns, G_N_ELEMENTS (columns), 0);
  mg_writer_add_rows (writer, model->n_series, report_cells, model);
  mg_writer_end_table (writer);
}

static void
report_method (MgWriter *writer, const MgAnalysis *analysis)
{
  report_parameters (writer, analysis->model);
  mg_writer_begin_field (writer, "dimension", N_ ("Dimension"));
  mg_writer_add_text (writer, mg_dimension_get_name (analysis->request->dimension));
  mg_writer_begin_field (writer, "gain_measure", N_ ("Measure of gain"));
  mg_writer_add_text (writer, mg_gain_get_name (analysis->request->gain));
}

static void
report_totals (MgWriter *writer, const MgPartition *partition)
{
  mg_writer_begin_field (writer, "total_gain", NULL);
  mg_writer_add_number (writer, partition->total_gain);
  mg_writer_begin_field (writer, "total_loss", NULL);
  mg_writer_add_number (writer, partition->total_loss);
}

static int
compare_by_share (gconstpointer a, gconstpointer b)
{
  double a_share = ((const MgAmount *) a)->share;
  double b_share = ((const MgAmount *) b)->share;

  return (a_share < b_share) - (a_share > b_share);
}

/* Shares where values are parts of one whole, and otherwise what a chart would show. */
static char *
summarize_amounts (const MgModel *model, const MgBlock *block)
{
  const MgOperator *op = model->selection->op;
  gboolean has_shares =
      op->by_value && (op->quantity == MG_QUANTITY_TIME || op->quantity == MG_QUANTITY_COUNT);
  g_autoptr (GArray) amounts = g_array_new (FALSE, FALSE, sizeof (MgAmount));
  GString *text = g_string_new (NULL);

  g_array_append_vals (amounts, block->amounts, block->n_amounts);
  g_array_sort (amounts, compare_by_share);
  for (guint i = 0; i < MIN (amounts->len, N_NAMED_AMOUNTS); i++)
    {
      const MgAmount *amount = &g_array_index (amounts, MgAmount, i);
      char number[MG_NUMBER_BUFFER_SIZE];

      if (i > 0 && has_shares && amount->share < 0.005)
        break;
      g_ascii_formatd (number, sizeof number, has_shares ? "%.0f" : "%.4g",
                       has_shares ? amount->share * 100 : amount->height);
      g_string_append_printf (text, "%s%s %s%s", i > 0 ? ", " : "",
                              model->values[amount->value].name, number, has_shares ? "%" : "");
    }
  return g_string_free (text, FALSE);
}

static void
report_amount (MgWriter *writer, const MgModel *model, const MgAmount *amount)
{
  mg_writer_add_text (writer, amount != NULL ? model->values[amount->value].type_name : "");
  mg_writer_add_text (writer, amount != NULL ? model->values[amount->value].name : "");
  mg_writer_add_number (writer, amount != NULL ? amount->amount : 0);
  mg_writer_add_share (writer, amount != NULL ? amount->share : 0);
}

enum
{
  PART_NODE = 1 << 1 | 1 << 2,
  PART_VALUES = 1 << 9,
  FIRST_AMOUNT_COLUMN = 10,
  PART_AMOUNT = 0xF << FIRST_AMOUNT_COLUMN,
};

static const MgHeading part_columns[] = {
  { "part", N_ ("Part") },
  { "node", N_ ("Node") },
  { "producers", N_ ("Producers") },
  { "first", N_ ("First slice") },
  { "last", N_ ("Last slice") },
  { "start", N_ ("Start") },
  { "end", N_ ("End") },
  { "gain", NULL },
  { "loss", N_ ("Loss") },
  { "values", N_ ("Main values") },
  { "type", NULL },
  { "value", NULL },
  { "amount", NULL },
  { "share", NULL },
};

static void
report_block_values (MgWriter *writer, const MgModel *model, const MgBlock *block)
{
  if (is_format (writer, MG_FORMAT_JSON))
    {
      mg_writer_begin_table (writer, part_columns + FIRST_AMOUNT_COLUMN,
                             G_N_ELEMENTS (part_columns) - FIRST_AMOUNT_COLUMN, 0);
      for (guint32 i = 0; i < block->n_amounts; i++)
        report_amount (writer, model, &block->amounts[i]);
      mg_writer_end_table (writer);
    }
  else
    {
      g_autofree char *summary =
          is_format (writer, MG_FORMAT_TEXT) ? summarize_amounts (model, block) : NULL;

      mg_writer_add_text (writer, summary ?: "");
    }
}

/* CSV cannot nest, so it has a row for each of the part's values. */
static void
report_block (MgWriter *writer, const MgAnalysis *analysis, const MgBlock *block)
{
  g_autofree char *path = mg_producer_tree_dup_path (analysis->tree, block->node);
  guint32 n_rows = is_format (writer, MG_FORMAT_CSV) ? MAX (block->n_amounts, 1) : 1;
  gboolean names_root = block->node == 0 && is_format (writer, MG_FORMAT_TEXT);

  for (guint32 i = 0; i < n_rows; i++)
    {
      mg_writer_add_count (writer, block - analysis->blocks + 1);
      /* Translators: stands for all producers, in a table of parts. */
      mg_writer_add_text (writer, names_root ? _ ("(all)") : path);
      mg_writer_add_count (writer, block->n_rows);
      mg_writer_add_count (writer, block->first);
      mg_writer_add_count (writer, block->last);
      mg_writer_add_time (writer, &analysis->trace->clock, block->start);
      mg_writer_add_time (writer, &analysis->trace->clock, block->end);
      mg_writer_add_number (writer, block->gain);
      mg_writer_add_number (writer, block->loss);
      report_block_values (writer, analysis->model, block);
      report_amount (writer, analysis->model, i < block->n_amounts ? &block->amounts[i] : NULL);
    }
}

static void
report_blocks (MgWriter *writer, gsize first, gsize end, gconstpointer data)
{
  const MgAnalysis *analysis = data;

  for (gsize i = first; i < end; i++)
    report_block (writer, analysis, &analysis->blocks[i]);
}

void
mg_report_parts (MgWriter *writer, const MgAnalysis *analysis)
{
  const MgPartition *partition = analysis->partition;
  guint omitted = is_format (writer, MG_FORMAT_CSV) ? PART_VALUES : PART_AMOUNT;

  if (is_format (writer, MG_FORMAT_TEXT) && analysis->request->dimension == MG_DIMENSION_TIME)
    omitted |= PART_NODE;

  report_method (writer, analysis);
  mg_writer_begin_field (writer, "p", N_ ("Parameter p"));
  mg_writer_add_number (writer, partition->p);
  mg_writer_begin_field (writer, "gain", NULL);
  mg_writer_add_number (writer, partition->gain);
  mg_writer_begin_field (writer, "loss", NULL);
  mg_writer_add_number (writer, partition->loss);
  report_totals (writer, partition);
  mg_writer_begin_field (writer, "information", N_ ("Information kept"));
  mg_writer_add_share (writer, mg_partition_get_information (partition));

  mg_writer_begin_field (writer, "parts", NULL);
  mg_writer_begin_table (writer, part_columns, G_N_ELEMENTS (part_columns), omitted);
  mg_writer_add_rows (writer, analysis->n_blocks, report_blocks, analysis);
  mg_writer_end_table (writer);
}

void
mg_report_levels (MgWriter *writer, const MgAnalysis *analysis)
{
  static const MgHeading columns[] = {
    { "p_min", N_ ("From p") }, { "p_max", N_ ("To p") }, { "parts", N_ ("Parts") },
    { "gain", N_ ("Gain") },    { "loss", N_ ("Loss") },  { "information", N_ ("Information") },
    { NULL, N_ ("Default") },
  };
  MgPartition measured = *analysis->partition;

  report_method (writer, analysis);
  report_totals (writer, analysis->partition);
  mg_writer_begin_field (writer, "complete", N_ ("All levels found"));
  mg_writer_add_flag (writer, analysis->complete);
  mg_writer_begin_field (writer, "default", NULL);
  mg_writer_add_number (writer, analysis->default_level != MG_NONE ? analysis->default_level : NAN);

  mg_writer_begin_field (writer, "levels", NULL);
  mg_writer_begin_table (writer, columns, G_N_ELEMENTS (columns), 0);
  for (guint i = 0; i < analysis->levels->len; i++)
    {
      const MgLevel *level = &g_array_index (analysis->levels, MgLevel, i);

      measured.loss = level->loss;
      mg_writer_add_number (writer, level->p_min);
      mg_writer_add_number (writer, level->p_max);
      mg_writer_add_count (writer, level->n_parts);
      mg_writer_add_number (writer, level->gain);
      mg_writer_add_number (writer, level->loss);
      mg_writer_add_share (writer, mg_partition_get_information (&measured));
      mg_writer_add_text (writer, i == analysis->default_level ? "*" : "");
    }
  mg_writer_end_table (writer);
}
