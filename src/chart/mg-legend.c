/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "chart/mg-legend.h"

#include <glib/gi18n.h>

#include "chart/mg-color.h"

#define N_RAMP_STEPS 24
#define MOST_LABEL_EMS 17
/* Hidden values stay in the drawn legend, to be clicked again, but must not crowd out the rest. */
#define MOST_HIDDEN_DRAWN 8
#define MOST_LISTED 12

static int
compare_totals (gconstpointer a, gconstpointer b, gpointer data)
{
  const MgModelValue *values = data;
  const MgModelValue *one = &values[*(const guint32 *) a];
  const MgModelValue *two = &values[*(const guint32 *) b];

  if (one->axis != two->axis)
    return one->axis < two->axis ? -1 : 1;
  return (one->total < two->total) - (one->total > two->total);
}

static const char *
qualify (MgChart *chart, const MgModelValue *value)
{
  /* Translators: a value and its type, where values of two types have one name. */
  g_autofree char *label = g_strdup_printf (C_ ("value", "%s (%s)"), value->name, value->type_name);

  return g_string_chunk_insert (chart->strings, label);
}

void
mg_legend_style_values (MgChart *chart)
{
  const MgModel *model = chart->analysis->model;
  g_autoptr (GHashTable) named = g_hash_table_new (g_str_hash, g_str_equal);

  chart->styles = g_new0 (MgValueStyle, model->n_values);
  chart->ranking = g_new (guint32, model->n_values);
  for (guint32 i = 0; i < model->n_values; i++)
    {
      const MgModelValue *value = &model->values[i];
      const MgModelValue *twin = g_hash_table_lookup (named, value->name);

      chart->ranking[i] = i;
      chart->styles[i] = (MgValueStyle){
        value->name,
        mg_chart_get_color (chart, value->id),
        value->id != MG_NONE && mg_palette_is_hidden (chart->spec.look.palette, value->name),
      };
      if (twin == NULL)
        g_hash_table_insert (named, (gpointer) value->name, (gpointer) value);
      else if (!g_str_equal (twin->type_name, value->type_name))
        {
          chart->styles[i].label = qualify (chart, value);
          chart->styles[twin - model->values].label = qualify (chart, twin);
        }
    }
  g_qsort_with_data (chart->ranking, model->n_values, sizeof (guint32), compare_totals,
                     model->values);
}

guint
mg_legend_add_values (MgChart *chart)
{
  const MgModel *model = chart->analysis->model;
  gboolean has_shares = chart->analysis->selection->op->quantity != MG_QUANTITY_LEVEL;
  guint n_minor = 0;
  double total = 0;

  for (guint32 i = 0; i < model->n_values; i++)
    total += model->values[i].total;
  for (guint32 i = 0; i < model->n_values; i++)
    {
      const MgModelValue *value = &model->values[chart->ranking[i]];
      const MgValueStyle *style = &chart->styles[chart->ranking[i]];
      MgLegendEntry entry = {
        .label = style->label,
        .name = value->name,
        .value = value->id,
        .color = style->color,
        .share = has_shares && total > 0 ? value->total / total : -1,
        .hidden = style->hidden,
        .minor = !style->seen && !style->hidden,
      };

      n_minor += entry.minor;
      if (value->id != MG_NONE)
        g_array_append_val (chart->legend, entry);
    }
  return n_minor;
}

void
mg_legend_add_value (MgChart *chart, guint32 value, double share)
{
  const char *name = chart->trace->values[value].name;
  MgLegendEntry entry = {
    .label = name,
    .name = name,
    .value = value,
    .color = mg_chart_get_color (chart, value),
    .share = share,
    .hidden = mg_palette_is_hidden (chart->spec.look.palette, name),
  };

  g_array_append_val (chart->legend, entry);
}

void
mg_legend_add_key (MgChart *chart, const char *label, MgSwatch swatch, MgColor color)
{
  MgLegendEntry entry = {
    .label = g_string_chunk_insert (chart->strings, label),
    .value = MG_NONE,
    .color = color,
    .swatch = swatch,
    .share = -1,
  };

  g_array_append_val (chart->legend, entry);
}

const MgLegendEntry *
mg_chart_get_legend (const MgChart *self, guint *n_entries)
{
  *n_entries = self->legend->len;
  return (const MgLegendEntry *) self->legend->data;
}

void
mg_legend_fill_other (MgScene *scene, const MgTheme *theme, const MgRect *box)
{
  mg_scene_add_box (scene, box, theme->other);
  mg_scene_add_hatch (scene, box, MG_HATCH_RISING, theme->ink);
}

/* Steps overlap, because viewers of vector formats show a seam where two boxes only meet. */
static void
add_ramp (MgScene *scene, const MgTheme *theme, const MgLegendEntry *entry, const MgRect *box)
{
  for (int i = 0; i < N_RAMP_STEPS; i++)
    {
      double amount = (double) i / (N_RAMP_STEPS - 1);
      MgRect step = mg_theme_snap_box (theme, box->x + box->width * i / N_RAMP_STEPS, box->y,
                                       box->x + box->width, box->y + box->height);

      mg_scene_add_box (scene, &step,
                        entry->swatch == MG_SWATCH_HEAT
                            ? mg_theme_get_heat (theme, amount)
                            : mg_color_mix (theme->panel, entry->color, amount));
    }
}

static void
add_swatch (MgScene *scene, const MgTheme *theme, const MgLegendEntry *entry, const MgRect *box)
{
  double middle = mg_theme_snap (theme, box->y + box->height / 2);
  MgPoint ends[] = { { box->x, middle }, { box->x + box->width, middle } };
  double rim = 2 * theme->line;

  switch (entry->swatch)
    {
    case MG_SWATCH_SOLID:
      mg_scene_add_rounded_box (scene, box, box->height / 4, entry->color);
      if (entry->hidden)
        mg_scene_add_rounded_box (
            scene,
            &(MgRect){ box->x + rim, box->y + rim, box->width - 2 * rim, box->height - 2 * rim },
            box->height / 8, theme->background);
      break;
    case MG_SWATCH_LINE:
    case MG_SWATCH_DASHED:
      mg_scene_add_line (scene, ends, 2, rim, entry->swatch == MG_SWATCH_DASHED, entry->color);
      break;
    case MG_SWATCH_OTHER:
      mg_legend_fill_other (scene, theme, box);
      break;
    case MG_SWATCH_SHARED_CUTS:
    case MG_SWATCH_UNEQUAL_CUTS:
      mg_scene_add_box (scene, box, theme->grid);
      mg_scene_add_hatch (
          scene, box, entry->swatch == MG_SWATCH_SHARED_CUTS ? MG_HATCH_RISING : MG_HATCH_CROSSED,
          theme->ink);
      break;
    case MG_SWATCH_RAMP:
    case MG_SWATCH_HEAT:
      add_ramp (scene, theme, entry, box);
      break;
    case MG_SWATCH_NONE:
      break;
    }
}

/* An entry in its place; @index is MG_NONE for the one that counts those left out. */
typedef struct
{
  guint index;
  MgLegendEntry entry;
  double width;
  double x;
  guint row;
} Item;

static double
get_swatch_width (const MgTheme *theme, MgSwatch swatch)
{
  if (swatch == MG_SWATCH_NONE)
    return 0;
  if (swatch == MG_SWATCH_RAMP || swatch == MG_SWATCH_HEAT)
    return round (5 * theme->em);
  return round (theme->em * (swatch == MG_SWATCH_LINE || swatch == MG_SWATCH_DASHED ? 1.4 : 0.92));
}

static double
get_indent (const MgTheme *theme, MgSwatch swatch)
{
  return swatch == MG_SWATCH_NONE ? 0 : get_swatch_width (theme, swatch) + round (0.45 * theme->em);
}

static Item
measure_item (MgChart *chart, guint index, const MgLegendEntry *entry, double room)
{
  double text = mg_scene_measure (chart->scene, entry->label, MG_TEXT_NORMAL);

  if (entry->name != NULL)
    text = fmin (text, fmax (MOST_LABEL_EMS * chart->theme.em, 1.5 * room / chart->legend->len));
  return (Item){ index, *entry, fmin (get_indent (&chart->theme, entry->swatch) + text, room) };
}

/* Returns the number of rows. */
static guint
flow (GArray *items, double room, double gap)
{
  guint row = 0;
  double x = 0;

  for (guint i = 0; i < items->len; i++)
    {
      Item *item = &g_array_index (items, Item, i);

      if (x > 0 && x + item->width > room)
        {
          row++;
          x = 0;
        }
      item->x = x;
      item->row = row;
      x += item->width + gap;
    }
  return items->len > 0 ? row + 1 : 0;
}

/* Measures no more values than could fit, and returns how many it has passed over. */
static guint
collect_items (MgChart *chart, GArray *items, double room, guint most_rows, guint *n_values)
{
  guint n_hidden = 0;
  guint n_left_out = 0;
  double length = 0;

  for (guint i = 0; i < chart->legend->len; i++)
    {
      const MgLegendEntry *entry = &g_array_index (chart->legend, MgLegendEntry, i);
      Item item;

      if (entry->minor || (entry->hidden && chart->spec.look.caption))
        continue;
      if (entry->name != NULL &&
          (length > room * most_rows || (entry->hidden && ++n_hidden > MOST_HIDDEN_DRAWN)))
        {
          n_left_out++;
          continue;
        }
      item = measure_item (chart, i, entry, room);
      length += item.width;
      *n_values += entry->name != NULL;
      g_array_append_val (items, item);
    }
  return n_left_out;
}

static Item
measure_rest (MgChart *chart, guint n_left_out, double room)
{
  MgPhrase label = mg_format_rest (n_left_out);
  MgLegendEntry entry = { g_string_chunk_insert (chart->strings, label.text), .value = MG_NONE,
                          .swatch = MG_SWATCH_NONE };

  return measure_item (chart, MG_NONE, &entry, room);
}

static guint
fit_items (MgChart *chart, GArray *items, double room, guint most_rows)
{
  double gap = round (1.15 * chart->theme.em);
  guint n_values = 0;
  guint n_left_out = collect_items (chart, items, room, most_rows, &n_values);

  for (;; n_left_out++)
    {
      if (n_left_out > 0)
        {
          Item rest = measure_rest (chart, n_left_out, room);

          g_array_insert_val (items, n_values, rest);
        }
      if (flow (items, room, gap) <= most_rows || n_values <= 1)
        break;
      g_array_remove_range (items, --n_values, n_left_out > 0 ? 2 : 1);
    }
  while (flow (items, room, gap) > most_rows)
    g_array_set_size (items, items->len - 1);
  return flow (items, room, gap);
}

static void
place_item (MgChart *chart, const Item *item, const MgRect *row, guint n_values_before)
{
  const MgTheme *theme = &chart->theme;
  const MgLegendEntry *entry = &item->entry;
  double side = get_swatch_width (theme, MG_SWATCH_SOLID);
  double indent = get_indent (theme, entry->swatch);
  double x = mg_theme_snap (theme, row->x + item->x);
  double middle = row->y + row->height / 2;
  MgHit hit = MG_HIT_INIT (MG_HIT_LEGEND);
  gboolean is_dim = entry->hidden || entry->name == NULL;
  MgRect text;

  if (item->width < indent + theme->em && item->width >= row->width)
    return;
  add_swatch (chart->scene, theme, entry,
              &(MgRect){ x, mg_theme_snap (theme, middle - side / 2),
                         get_swatch_width (theme, entry->swatch), side });
  text = mg_scene_add_label (
      chart->scene, &(MgLabel){ entry->label, MG_TEXT_NORMAL, is_dim ? theme->dim_ink : theme->ink,
                                x + indent, middle, 0, 0.5, item->width - indent });
  if (entry->hidden)
    mg_scene_add_box (chart->scene,
                      &(MgRect){ text.x, mg_theme_snap (theme, middle), text.width, theme->line },
                      theme->dim_ink);

  if (entry->name == NULL && item->index != MG_NONE && entry->swatch != MG_SWATCH_OTHER)
    return;
  hit.area = (MgRect){ x - 0.4 * theme->em, row->y, item->width + 0.8 * theme->em, row->height };
  hit.value = entry->value;
  hit.item[0] = item->index;
  hit.item[1] = n_values_before;
  g_array_append_val (chart->targets, hit);
}

double
mg_legend_lay_out (MgChart *chart, const MgRect *area)
{
  g_autoptr (GArray) items = g_array_new (FALSE, FALSE, sizeof (Item));
  double pitch = round (1.65 * chart->theme.em);
  double rows_that_fit = floor (area->height / pitch / 4);
  guint n_rows, after_last = 0;

  if (rows_that_fit < 1 || area->width < 4 * chart->theme.em)
    return 0;
  n_rows = fit_items (chart, items, area->width,
                      (guint) fmin (rows_that_fit, chart->spec.look.caption ? 5 : 3));
  for (guint i = 0; i < items->len; i++)
    {
      const Item *item = &g_array_index (items, Item, i);
      double y = area->y + area->height - (n_rows - item->row) * pitch;

      place_item (chart, item, &(MgRect){ area->x, y, area->width, pitch }, after_last);
      if (item->entry.name != NULL)
        after_last = item->index + 1;
    }
  return n_rows * pitch;
}

static void
list_entries (const MgChart *chart, guint first, gboolean minor, MgTip *tip)
{
  guint n_found = 0;

  for (guint i = first; i < chart->legend->len; i++)
    {
      const MgLegendEntry *entry = &g_array_index (chart->legend, MgLegendEntry, i);

      if (entry->name != NULL && entry->minor == minor && n_found++ < MOST_LISTED)
        mg_tip_add_item (tip, entry->label, entry->color,
                         entry->share >= 0 ? mg_format_percent (entry->share).text : "");
    }
  if (n_found > MOST_LISTED)
    mg_tip_add_note (tip, mg_format_rest (n_found - MOST_LISTED).text);
}

void
mg_legend_describe (const MgChart *chart, const MgHit *hit, MgTip *tip)
{
  const MgLegendEntry *entry;

  if (hit->item[0] >= chart->legend->len)
    {
      mg_tip_add_heading (tip, _ ("More values"), MG_NO_COLOR);
      list_entries (chart, hit->item[1], FALSE, tip);
      return;
    }
  entry = &g_array_index (chart->legend, MgLegendEntry, hit->item[0]);
  mg_tip_add_heading (tip, entry->label, entry->name != NULL ? entry->color : MG_NO_COLOR);
  if (entry->name == NULL)
    {
      mg_tip_add_note (tip, _ ("Values too thin to see, wherever they are so"));
      list_entries (chart, 0, TRUE, tip);
      return;
    }
  mg_tip_add_fact (tip, _ ("Type"),
                   chart->trace->types[chart->trace->values[entry->value].type].name);
  if (entry->share >= 0)
    mg_tip_add_fact (tip, _ ("Share of the view"), mg_format_percent (entry->share).text);
  if (entry->hidden)
    mg_tip_add_note (tip, _ ("Hidden"));
}
