/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "chart/mg-caption.h"

#include <glib/gi18n.h>

#include "chart/mg-describe.h"
#include "util/mg-text.h"

#define SEPARATOR "  ·  "
#define MOST_NAMES 4

static void
take (GStrvBuilder *phrases, char *phrase)
{
  g_strv_builder_add (phrases, phrase);
  g_free (phrase);
}

/* @format has one %s, for the first few of @names; nothing is added when there are none. */
static void
add_names (GStrvBuilder *phrases, const char *format, GStrv names)
{
  guint n_names = names != NULL ? g_strv_length (names) : 0;
  g_autoptr (GString) list = g_string_new (NULL);

  for (guint i = 0; i < MIN (n_names, MOST_NAMES); i++)
    {
      g_autofree char *name = mg_text_dup_printable (names[i], -1);

      g_string_append_printf (list, "%s%s", i > 0 ? ", " : "", name);
    }
  if (n_names > MOST_NAMES)
    g_string_append_printf (list, " %s", mg_format_rest (n_names - MOST_NAMES).text);
  if (n_names > 0)
    take (phrases, g_strdup_printf (format, list->str));
}

static void
add_method (const MgChart *chart, GStrvBuilder *phrases)
{
  const MgAnalysis *analysis = chart->analysis;
  const MgPartition *partition = analysis->partition;
  g_auto (GStrv) types = mg_selection_dup_type_names (analysis->selection);
  guint n_slices = analysis->model->n_slices;

  take (phrases, g_strdup_printf (ngettext ("%s slice", "%s slices", n_slices),
                                  mg_format_count (n_slices).text));
  g_strv_builder_add (phrases, _ (analysis->selection->op->label));
  add_names (phrases, ngettext ("type %s", "types %s", g_strv_length (types)), types);
  if (analysis->selection->op->uses_idle)
    add_names (phrases, _ ("idle: %s"), analysis->request->filter.idle);
  g_strv_builder_add (phrases, mg_describe_n_parts (partition->n_parts).text);
  take (phrases,
        g_strdup_printf (_ ("%s of the information"),
                         mg_format_percent (mg_partition_get_information (partition)).text));
  /* Translators: p weighs gain against loss; the second %s names the measure of gain. */
  take (phrases, g_strdup_printf (_ ("p = %s (%s)"), mg_format_number (partition->p).text,
                                  mg_gain_get_name (partition->measure)));
}

static void
add_hidden (const MgChart *chart, GStrvBuilder *phrases)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (0, NULL, TRUE);

  for (guint i = 0; i < chart->legend->len; i++)
    {
      const MgLegendEntry *entry = &g_array_index (chart->legend, MgLegendEntry, i);

      if (entry->hidden)
        g_ptr_array_add (names, (gpointer) entry->label);
    }
  add_names (phrases, _ ("hidden: %s"), (GStrv) names->pdata);
}

static GStrv
dup_phrases (const MgChart *chart)
{
  g_autoptr (GStrvBuilder) phrases = g_strv_builder_new ();
  const MgViewClass *class = chart->spec.view->class;

  g_strv_builder_add (phrases, mg_describe_n_producers (chart->analysis->tree->n_rows).text);
  if (class->add_caption == NULL && (chart->spec.view->flags & MG_VIEW_ROWS) &&
      chart->spec.n_rows < chart->analysis->tree->n_rows)
    {
      g_autofree char *rows =
          mg_describe_dup_rows (chart, chart->spec.first_row, chart->spec.n_rows);

      /* Translators: %s names the producers in view, such as "rank-8 to rank-15". */
      take (phrases, g_strdup_printf (_ ("showing %s"), rows));
    }
  g_strv_builder_add (
      phrases, mg_format_span (&chart->time_format, chart->spec.start, chart->spec.end).text);
  if (class->add_caption != NULL)
    class->add_caption (chart, phrases);
  else
    add_method (chart, phrases);
  add_hidden (chart, phrases);
  return g_strv_builder_end (phrases);
}

double
mg_caption_lay_out_title (MgChart *chart, const MgRect *area)
{
  const MgTheme *theme = &chart->theme;
  double height = mg_scene_get_line_height (chart->scene, MG_TEXT_TITLE);
  const char *view = _ (chart->spec.view->label);
  double view_width = mg_scene_measure (chart->scene, view, MG_TEXT_NORMAL);
  gboolean has_room = view_width < area->width / 2;

  if (area->height < 7 * height)
    return 0;
  mg_scene_add_label (chart->scene,
                      &(MgLabel){ chart->spec.title, MG_TEXT_TITLE, theme->ink, area->x, area->y, 0,
                                  0, area->width - (has_room ? view_width + theme->em : 0) });
  if (has_room)
    mg_scene_add_label (chart->scene, &(MgLabel){ view, MG_TEXT_NORMAL, theme->dim_ink,
                                                  area->x + area->width, area->y + height, 1, 1 });
  return height;
}

double
mg_caption_lay_out_parameters (MgChart *chart, const MgRect *area)
{
  g_auto (GStrv) phrases = dup_phrases (chart);
  g_autoptr (GPtrArray) lines = g_ptr_array_new_with_free_func (g_free);
  double pitch = mg_scene_get_line_height (chart->scene, MG_TEXT_SMALL) + 1;
  guint n_lines;

  g_ptr_array_add (lines, g_strdup (phrases[0]));
  for (GStrv phrase = phrases + 1; *phrase != NULL; phrase++)
    {
      g_autofree char *longer =
          g_strconcat (lines->pdata[lines->len - 1], SEPARATOR, *phrase, NULL);
      gboolean fits = g_utf8_strlen (longer, -1) <= MG_MAX_LABEL_LENGTH &&
                      mg_scene_measure (chart->scene, longer, MG_TEXT_SMALL) <= area->width;

      if (fits)
        g_ptr_array_remove_index (lines, lines->len - 1);
      g_ptr_array_add (lines, g_strdup (fits ? longer : *phrase));
    }

  n_lines = (guint) fmin (lines->len, floor (area->height / pitch / 5));
  for (guint i = 0; i < n_lines; i++)
    mg_scene_add_label (chart->scene,
                        &(MgLabel){ lines->pdata[i], MG_TEXT_SMALL, chart->theme.dim_ink, area->x,
                                    area->y + area->height - (n_lines - i) * pitch, 0, 0,
                                    area->width });
  return n_lines * pitch;
}

void
mg_caption_describe (const MgChart *chart, MgTip *tip)
{
  g_auto (GStrv) phrases = dup_phrases (chart);

  mg_tip_add_heading (tip, _ (chart->spec.view->label), MG_NO_COLOR);
  for (GStrv phrase = phrases; *phrase != NULL; phrase++)
    mg_tip_add_note (tip, *phrase);
}
