/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/compare/mg-comparison-sheet.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analysis/findings/mg-sentences.h"
#include "app/teach/mg-prose.h"
#include "util/mg-text.h"

#define MAX_LISTED 12
#define MAX_UNMATCHED 100

static MgTimeFormat
get_format (const MgComparison *comparison, guint run)
{
  const MgAnalysis *analysis = comparison->runs[run];

  return mg_time_format_make (&analysis->trace->clock, analysis->request->time_unit);
}

static MgPhrase
add_sign (double change, MgPhrase size)
{
  return mg_phrase_printf ("%s%s", change > 0 ? "+" : change < 0 ? "−" : "", size.text);
}

static MgPhrase
format_amount (const MgComparison *comparison, const MgValueChange *value, double amount)
{
  guint run = value->index[0] == MG_NONE;
  MgTimeFormat format = get_format (comparison, run);

  return mg_format_cell (comparison->runs[run]->model, value->index[run], amount, &format);
}

static MgPhrase
format_phase (const MgComparison *comparison, const MgPhaseChange *phase, guint run)
{
  MgTimeFormat format = get_format (comparison, run);

  return mg_format_slices (comparison->runs[run]->model, phase->start[run], phase->end[run],
                           &format);
}

static GtkWidget *
create_phase_row (const MgComparison *comparison, guint index)
{
  const MgPhaseChange *phase = &comparison->phases[index];
  MgTimeFormat format = get_format (comparison, 0);
  MgPhrase change = add_sign (phase->change, mg_format_duration (&format, fabs (phase->change)));
  g_autofree char *spans = g_strconcat (format_phase (comparison, phase, 0).text, " → ",
                                        format_phase (comparison, phase, 1).text, NULL);
  g_autofree char *spoken = g_strconcat (spans, ", ", change.text, NULL);
  GtkBox *line = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6));
  GtkBox *texts =
      g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "hexpand", TRUE, NULL);
  GtkWidget *badge = g_object_new (GTK_TYPE_LABEL, "label", change.text, "valign", GTK_ALIGN_CENTER,
                                   "css-classes", (const char *[]){ "badge", NULL }, NULL);
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", line, NULL);

  gtk_box_append (texts, mg_prose_new (spans, "numeric"));
  if (phase->value != MG_NONE)
    /* Translators: the state or variable that changed most in a phase. */
    mg_prose_append (texts, "note", _ ("Mostly in %s"), comparison->values[phase->value].name);
  if (index == comparison->main_phase)
    gtk_widget_add_css_class (badge, phase->change > 0 ? "error" : "success");
  gtk_box_append (line, GTK_WIDGET (texts));
  gtk_box_append (line, badge);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (row), "u", index);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (row), "win.select-phase");
  gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_LABEL, spoken, -1);
  return row;
}

static void
add_phases (GtkBox *box, const MgComparison *comparison)
{
  GtkListBox *list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE,
                                   "css-classes", (const char *[]){ "boxed-list", NULL }, NULL);

  mg_prose_append (box, "heading", "%s", _ ("Phases"));
  gtk_accessible_update_property (GTK_ACCESSIBLE (list), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Phases"), -1);
  for (guint i = 0; i < comparison->n_phases; i++)
    gtk_list_box_append (list, create_phase_row (comparison, i));
  gtk_box_append (box, GTK_WIDGET (list));
}

static void
add_rest (GtkBox *box, guint n_items, guint n_listed)
{
  if (n_items > n_listed)
    mg_prose_append (box, "note", "%s", mg_format_rest (n_items - n_listed).text);
}

static void
add_values (GtkBox *box, const MgComparison *comparison)
{
  GtkGrid *table;

  if (comparison->n_values == 0)
    return;
  mg_prose_append (box, "heading", "%s", _ ("Values, Over All Producers"));
  table = mg_prose_append_table (
      box, (const char *[]){ _ ("Value"), _ ("First run"), _ ("Second run"), _ ("Change"), NULL });
  for (guint32 i = 0; i < MIN (comparison->n_values, MAX_LISTED); i++)
    {
      const MgValueChange *value = &comparison->values[i];
      double change = value->amount[1] - value->amount[0];

      mg_prose_append_row (
          table,
          (const char *[]){
              value->name, format_amount (comparison, value, value->amount[0]).text,
              format_amount (comparison, value, value->amount[1]).text,
              add_sign (change, format_amount (comparison, value, fabs (change))).text, NULL });
    }
  add_rest (box, comparison->n_values, MAX_LISTED);
}

static void
add_names (GtkBox *box, const char *heading, const char *const *names, guint n_names)
{
  g_autoptr (GString) text = g_string_new (NULL);

  if (n_names == 0)
    return;
  for (guint i = 0; i < MIN (n_names, MAX_UNMATCHED); i++)
    g_string_append_printf (text, "%s%s", i > 0 ? ", " : "", names[i]);
  mg_prose_append (box, "heading", "%s", heading);
  mg_prose_append (box, NULL, "%s", text->str);
  add_rest (box, n_names, MAX_UNMATCHED);
}

static void
add_unmatched (GtkBox *box, const char *heading, GStrv names)
{
  add_names (box, heading, (const char *const *) names, g_strv_length (names));
}

static void
add_producers (GtkBox *box, const MgComparison *comparison)
{
  g_autoptr (GPtrArray) paths = g_ptr_array_new ();

  for (guint32 i = 0; i < comparison->n_producers && comparison->producers[i].stands_out; i++)
    g_ptr_array_add (paths, comparison->producers[i].path);
  g_ptr_array_sort (paths, mg_text_compare_elements);
  add_names (box, _ ("Producers That Changed Unlike the Others"),
             (const char *const *) paths->pdata, paths->len);
}

void
mg_comparison_sheet_fill (GtkBox *box, const MgComparison *comparison)
{
  for (guint i = 0; comparison->summary[i] != NULL; i++)
    gtk_box_append (box, mg_prose_new (comparison->summary[i], i == 0 ? "title-4" : NULL));
  add_phases (box, comparison);
  add_values (box, comparison);
  add_producers (box, comparison);
  add_unmatched (box, _ ("Producers Only in the First Run"), comparison->unmatched_producers[0]);
  add_unmatched (box, _ ("Producers Only in the Second Run"), comparison->unmatched_producers[1]);
  add_unmatched (box, _ ("Values Only in the First Run"), comparison->unmatched_values[0]);
  add_unmatched (box, _ ("Values Only in the Second Run"), comparison->unmatched_values[1]);
}
