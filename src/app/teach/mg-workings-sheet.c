/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/teach/mg-workings-sheet.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analysis/mg-format.h"
#include "app/teach/mg-prose.h"

/* A loss is a small difference of large terms, so it takes this many digits to add up. */
#define TERM_DIGITS 6
#define DIGITS 4

static MgPhrase
format_to (double number, int digits)
{
  return mg_phrase_printf ("%s%.*g", number < 0 ? "−" : "", digits, fabs (number));
}

static MgPhrase
format (double number)
{
  return format_to (number, fabs (number) >= 1000 ? TERM_DIGITS + 2 : DIGITS);
}

static MgPhrase
format_term (double number)
{
  return mg_phrase_printf (number < 0 ? "(%s)" : "%s", format_to (number, TERM_DIGITS).text);
}

static MgPhrase
format_slices (const MgAnalysis *analysis, guint first, guint last)
{
  const MgSlicing *slicing = analysis->model->slicing;
  MgTimeFormat times = mg_time_format_make (&analysis->trace->clock, analysis->request->time_unit);

  return mg_format_span (&times, mg_slicing_get_edge (slicing, first),
                         mg_slicing_get_edge (slicing, last + 1));
}

static char *
dup_extent (const MgAnalysis *analysis, guint32 node, guint first, guint last)
{
  const MgProducerNode *nodes = analysis->tree->nodes;

  return g_strdup_printf (
      "%s, %s", nodes[node].n_rows == nodes[0].n_rows ? _ ("All producers") : nodes[node].name,
      format_slices (analysis, first, last).text);
}

static char *
dup_series_name (const MgAnalysis *analysis, const MgWorkedSeries *series)
{
  const char *value = analysis->model->values[series->value].name;
  const char *sign = series->negative ? " < 0" : "";

  if (series->container == MG_NONE)
    return g_strconcat (value, sign, NULL);
  return g_strconcat (analysis->trace->containers[series->container].name, ", ", value, sign, NULL);
}

static char *
dup_cells (const MgWorkedSeries *series)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < series->n_cells; i++)
    g_string_append_printf (text, "%s%s", i > 0 ? " + " : "", format_to (series->cells[i], 3).text);
  if (series->n_cells < series->term.n_cells)
    g_string_append (text, " + …");
  return g_string_free (text, FALSE);
}

static void
add_table (GtkBox *box, const MgWorkings *workings)
{
  GtkGrid *table = mg_prose_append_table (
      box, (const char *[]){ _ ("Series"), "S = Σ v", "Σ v log₂ v", _ ("Loss"), NULL });
  double rest = workings->block->loss;

  gtk_widget_set_halign (GTK_WIDGET (table), GTK_ALIGN_START);
  for (const MgWorkedSeries *series = workings->series;
       series < workings->series + workings->n_shown; series++)
    {
      g_autofree char *name = dup_series_name (workings->analysis, series);

      mg_prose_append_row (table, (const char *[]){ name, format (series->term.sum).text,
                                                    format (series->term.cell_bits).text,
                                                    format (series->term.loss).text, NULL });
      rest -= series->term.loss;
    }
  if (workings->n_series > workings->n_shown)
    mg_prose_append_row (
        table, (const char *[]){ mg_format_rest (workings->n_series - workings->n_shown).text, "",
                                 "", format (MAX (rest, 0)).text, NULL });
  mg_prose_append_row (
      table, (const char *[]){ _ ("The part"), "", "", format (workings->block->loss).text, NULL });
}

static void
add_cells (GtkBox *box, const MgWorkings *workings)
{
  const MgBlock *block = workings->block;
  guint n_slices = block->last - block->first + 1;

  mg_prose_append (box, "heading", "%s", _ ("Cells"));
  if (workings->analysis->request->dimension == MG_DIMENSION_TIME)
    mg_prose_append (box, NULL,
                     _ ("A series is one value of one producer. It has a cell v in each slice of "
                        "the part, so n = %s."),
                     mg_format_count (n_slices).text);
  else
    mg_prose_append (box, NULL,
                     _ ("A series is one value. It has a cell v for each row and slice of the "
                        "part, so n = %s × %s = %s."),
                     mg_format_count (workings->n_cells / n_slices).text,
                     mg_format_count (n_slices).text, mg_format_count (workings->n_cells).text);
  if (workings->is_rescaled)
    mg_prose_append (box, "note", "%s",
                     _ ("These cells are rescaled first: every unit gets the same total, and a "
                        "folded group counts as its mean producer."));
}

static void
add_loss (GtkBox *box, const MgWorkings *workings)
{
  const MgWorkedSeries *worst = workings->series;
  const MgTerm *term = &worst->term;
  g_autofree char *name = NULL;
  g_autofree char *cells = NULL;

  mg_prose_append (box, "heading", "%s", _ ("Loss"));
  if (workings->n_series == 0)
    {
      mg_prose_append (box, NULL, "%s", _ ("Every cell is zero, so nothing is lost."));
      return;
    }

  name = dup_series_name (workings->analysis, worst);
  cells = dup_cells (worst);
  mg_prose_append (box, NULL,
                   _ ("Merging replaces each cell by the mean of its series, which loses more the "
                      "more they differ. The series that loses most is “%s”:"),
                   name);
  mg_prose_append (box, "formula",
                   "S = %s = %s\nS log₂ n − S log₂ S + Σ v log₂ v\n"
                   "= %s × %s − %s × %s + %s = %s",
                   worst->n_cells > 0 ? cells : "Σ v", format_term (term->sum).text,
                   format_term (term->sum).text, format_term (log2 (term->n_cells)).text,
                   format_term (term->sum).text, format_term (log2 (term->sum)).text,
                   format_term (term->cell_bits).text, format (term->loss).text);
  add_table (box, workings);
}

static void
add_gain (GtkBox *box, const MgWorkings *workings)
{
  const MgTerm *term = &workings->series[0].term;
  MgPhrase gain = format (workings->block->gain);

  mg_prose_append (box, "heading", "%s", _ ("Gain"));
  if (workings->analysis->partition->measure == MG_GAIN_COUNT)
    {
      mg_prose_append (box, NULL, "%s", _ ("One number now stands for n cells:"));
      mg_prose_append (box, "formula", "n − 1 = %s − 1 = %s", format (workings->n_cells).text,
                       gain.text);
      return;
    }
  mg_prose_append (box, NULL, "%s", _ ("The entropy that is saved, summed over the series:"));
  if (workings->n_series == 0)
    mg_prose_append (box, "formula", "0");
  else
    mg_prose_append (box, "formula", "Σ (S log₂ S − Σ v log₂ v)\n= (%s × %s − %s)%s = %s",
                     format_term (term->sum).text, format_term (log2 (term->sum)).text,
                     format_term (term->cell_bits).text, workings->n_series > 1 ? " + …" : "",
                     gain.text);
}

static MgPhrase
format_share (double amount, double total, gboolean is_scaled)
{
  return is_scaled && total > 0
             ? mg_phrase_printf ("%s / %s", format (amount).text, format (total).text)
             : format (amount);
}

static void
add_score (GtkBox *box, const MgWorkings *workings)
{
  const MgPartition *partition = workings->analysis->partition;
  gboolean is_scaled = partition->measure == MG_GAIN_COUNT;

  mg_prose_append (box, "heading", "%s", _ ("Score"));
  mg_prose_append (box, NULL, "%s",
                   _ ("The parts shown are those whose scores add up to the most. The Detail "
                      "slider sets p."));
  mg_prose_append (box, "formula", "%s\n= %s × %s − %s × %s = %s",
                   is_scaled ? _ ("p × gain / G − (1 − p) × loss / L")
                             : _ ("p × gain − (1 − p) × loss"),
                   format (partition->p).text,
                   format_share (workings->block->gain, partition->total_gain, is_scaled).text,
                   format (1 - partition->p).text,
                   format_share (workings->block->loss, partition->total_loss, is_scaled).text,
                   format (workings->score).text);
  if (is_scaled)
    mg_prose_append (
        box, "note", "%s",
        _ ("G and L are the gain and the loss of a single part that covers everything."));
}

static void
add_merger (GtkBox *box, const MgAnalysis *analysis, const MgMerger *merger)
{
  const char *titles[] = {
    [MG_MERGER_EARLIER] = _ ("Merging With the Part Before"),
    [MG_MERGER_LATER] = _ ("Merging With the Part After"),
    [MG_MERGER_SIBLINGS] = _ ("Merging With the Rest of Its Group"),
  };
  g_autofree char *extent =
      dup_extent (analysis, merger->merged.node, merger->merged.first, merger->merged.last);

  mg_prose_append (box, "heading", "%s", titles[merger->kind]);
  mg_prose_append (
      box, NULL,
      /* Translators: a number of parts, 2 or more; their producers and time; four numbers. */
      ngettext ("%s part would become one (%s). The gain would rise by %s and the loss by %s, so "
                "the score would change by %s. That pays from p = %s.",
                "%s parts would become one (%s). The gain would rise by %s and the loss by %s, so "
                "the score would change by %s. That pays from p = %s.",
                merger->n_parts),
      mg_format_count (merger->n_parts).text, extent, format (merger->gain).text,
      format (merger->loss).text, format (merger->score).text, format (merger->break_even).text);
}

void
mg_workings_sheet_fill (GtkBox *box, const MgWorkings *workings)
{
  const MgBlock *block = workings->block;
  g_autofree char *extent = dup_extent (workings->analysis, block->node, block->first, block->last);

  mg_prose_append (box, "title-4", "%s", extent);
  add_cells (box, workings);
  add_loss (box, workings);
  add_gain (box, workings);
  add_score (box, workings);
  for (guint i = 0; i < workings->n_mergers; i++)
    add_merger (box, workings->analysis, &workings->mergers[i]);
}
