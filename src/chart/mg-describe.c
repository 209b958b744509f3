/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "chart/mg-describe.h"

#include <glib/gi18n.h>

#define MOST_LISTED 8

MgPhrase
mg_describe_n_parts (gsize n_parts)
{
  return mg_phrase_printf (ngettext ("%s part", "%s parts", n_parts),
                           mg_format_count (n_parts).text);
}

MgPhrase
mg_describe_n_producers (guint n_producers)
{
  return mg_phrase_printf (ngettext ("%s producer", "%s producers", n_producers),
                           mg_format_count (n_producers).text);
}

const char *
mg_describe_get_row_name (const MgChart *chart, guint row)
{
  return chart->trace->containers[mg_producer_tree_get_container (chart->analysis->tree, row)].name;
}

char *
mg_describe_dup_rows (const MgChart *chart, guint first_row, guint n_rows)
{
  if (n_rows == 1)
    return g_strdup (mg_describe_get_row_name (chart, first_row));
  /* Translators: the first and last of some producers, such as "rank-8 to rank-15". */
  return g_strdup_printf (C_ ("producers", "%s to %s"), mg_describe_get_row_name (chart, first_row),
                          mg_describe_get_row_name (chart, first_row + n_rows - 1));
}

void
mg_describe_rows (const MgChart *chart, guint first_row, guint n_rows, MgTip *tip)
{
  g_autofree char *names = mg_describe_dup_rows (chart, first_row, n_rows);

  mg_tip_add_fact (tip, mg_describe_n_producers (n_rows).text, names);
}

static MgPhrase
write_duration (const MgChart *chart, double duration)
{
  return mg_format_duration (&chart->time_format, duration);
}

void
mg_describe_time (const MgChart *chart, MgTime start, MgTime end, MgTip *tip)
{
  mg_tip_add_fact (tip, _ ("Bounds"), mg_format_span (&chart->time_format, start, end).text);
  mg_tip_add_fact (
      tip, _ ("Duration"),
      write_duration (chart, mg_clock_get_duration (&chart->trace->clock, end - start)).text);
}

void
mg_describe_loss (const MgChart *chart, double loss, MgTip *tip)
{
  double total = chart->analysis->partition->total_loss;

  if (loss <= 1e-9 * total || total <= 0)
    mg_tip_add_fact (tip, _ ("Loss"), C_ ("loss", "none"));
  else
    mg_tip_add_fact (
        tip, _ ("Loss"),
        /* Translators: what merging a part's cells loses: a number, then a share. */
        mg_phrase_printf (_ ("%s, or %s of the information"),
                          (loss < 1 ? mg_format_number (loss) : mg_format_amount (loss, NULL)).text,
                          mg_format_percent (loss / total).text)
            .text);
}

static const MgAxis *
get_axis (const MgChart *chart, const MgAmount *amount)
{
  const MgModel *model = chart->analysis->model;

  return &model->axes[model->values[amount->value].axis];
}

static MgPhrase
write_height (const MgChart *chart, const MgAmount *amount)
{
  if (chart->analysis->selection->op->quantity == MG_QUANTITY_MEAN_TIME)
    return write_duration (chart, amount->height);
  if (chart->analysis->selection->op->quantity == MG_QUANTITY_FRACTION)
    return mg_format_percent (amount->height);
  return mg_format_amount (amount->height, get_axis (chart, amount)->unit);
}

MgPhrase
mg_describe_size (const MgChart *chart, const MgAmount *amount)
{
  const MgOperator *op = chart->analysis->selection->op;

  if (op->quantity == MG_QUANTITY_LEVEL || op->quantity == MG_QUANTITY_MEAN_TIME || !op->by_value)
    return write_height (chart, amount);
  return mg_format_percent (amount->share);
}

void
mg_describe_amount (const MgChart *chart, const MgAmount *amount, MgTip *tip)
{
  const MgOperator *op = chart->analysis->selection->op;
  gboolean is_level = op->quantity == MG_QUANTITY_LEVEL;

  if (op->by_value && !(is_level && amount->share > 1 - 1e-9))
    mg_tip_add_fact (tip, _ ("Share"), mg_format_percent (amount->share).text);
  if (op->quantity == MG_QUANTITY_TIME)
    mg_tip_add_fact (tip, _ ("Time of all producers"), write_duration (chart, amount->amount).text);
  else if (op->quantity == MG_QUANTITY_COUNT)
    mg_tip_add_fact (tip, _ ("Count"), mg_format_fixed (amount->amount, 0).text);
  mg_tip_add_fact (tip, is_level ? _ ("Mean, over all producers") : get_axis (chart, amount)->label,
                   write_height (chart, amount).text);
}

static int
compare_shares (gconstpointer a, gconstpointer b)
{
  double one = ((const MgAmount *) a)->share;
  double two = ((const MgAmount *) b)->share;

  return (one < two) - (one > two);
}

void
mg_describe_amounts (const MgChart *chart, const MgAmount *amounts, guint n_amounts, MgTip *tip)
{
  g_autoptr (GArray) sorted = g_array_new (FALSE, FALSE, sizeof (MgAmount));
  guint n_listed = n_amounts > MOST_LISTED + 1 ? MOST_LISTED : n_amounts;

  if (n_amounts == 0)
    {
      mg_tip_add_note (tip, _ ("Nothing happens here"));
      return;
    }
  if (!chart->analysis->selection->op->by_value)
    {
      mg_describe_amount (chart, amounts, tip);
      return;
    }
  g_array_append_vals (sorted, amounts, n_amounts);
  g_array_sort (sorted, compare_shares);
  for (guint i = 0; i < n_listed; i++)
    {
      const MgAmount *amount = &g_array_index (sorted, MgAmount, i);
      const MgValueStyle *style = &chart->styles[amount->value];

      mg_tip_add_item (tip, style->label, style->color, mg_describe_size (chart, amount).text);
    }
  if (n_amounts > n_listed)
    mg_tip_add_note (tip, mg_format_rest (n_amounts - n_listed).text);
}
