/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <gio/gio.h>
#include <glib/gi18n.h>
#include <math.h>

#include "analysis/mg-output.h"
#include "analysis/mg-saved-model-format.h"
#include "analysis/mg-saved-model.h"
#include "util/mg-error.h"

/* A cell that is not zero packs to nearly two bytes, and the others to nearly nothing. */
#define TARGET_FILLED_CELLS 2500000
#define TARGET_CELLS 16000000
#define COMPRESSION_LEVEL 2

guint
mg_saved_model_choose_slices (const MgModel *coarse)
{
  /* With many divisors, so that many zooms and slicings fall on saved edges. */
  static const guint factors[] = { 120, 60, 40, 20, 12, 10, 8, 6, 4, 3, 2 };
  guint64 n_cells = (guint64) coarse->n_series * coarse->n_slices;
  guint64 n_filled = 0;

  for (gsize i = 0; i < n_cells; i++)
    n_filled += coarse->cells[i] != 0;
  for (gsize i = 0; i < G_N_ELEMENTS (factors); i++)
    if (n_filled * factors[i] <= TARGET_FILLED_CELLS && n_cells * factors[i] <= TARGET_CELLS &&
        coarse->n_slices * factors[i] <= MG_MAX_SLICES)
      return coarse->n_slices * factors[i];
  return coarse->n_slices;
}

/* The producers and what holds them. Sets @places to their new numbers. */
static GVariant *
pack_containers (const MgSelection *selection, guint32 *places)
{
  const MgTrace *trace = selection->trace;
  GVariantBuilder list;
  guint32 n_kept = 0;

  g_variant_builder_init (&list, G_VARIANT_TYPE ("a" MG_MODEL_CONTAINER_TYPE));
  for (guint32 c = 0, next = 0; next < selection->n_producers; c++)
    {
      const MgContainer *container = &trace->containers[c];
      gboolean is_producer = selection->producers[next] == c;

      if (selection->producers[next] >= container->subtree_end)
        continue;
      places[c] = n_kept++;
      next += is_producer;
      g_variant_builder_add (&list, MG_MODEL_CONTAINER_TYPE, c > 0 ? places[container->parent] : 0,
                             container->name, container->type_name, is_producer);
    }
  return g_variant_builder_end (&list);
}

/* All of them: the names of the others tell which variables are SimGrid's. */
static GVariant *
pack_types (const MgTrace *trace)
{
  GVariantBuilder list;

  g_variant_builder_init (&list, G_VARIANT_TYPE ("a" MG_MODEL_TYPE_TYPE));
  for (guint32 t = 0; t < trace->n_types; t++)
    g_variant_builder_add (&list, MG_MODEL_TYPE_TYPE, trace->types[t].name, trace->types[t].kind);
  return g_variant_builder_end (&list);
}

static GVariant *
pack_values (const MgModel *model)
{
  const MgSelection *selection = model->selection;
  GVariantBuilder list;
  guint32 first_type = 0;

  while (!selection->types[first_type])
    first_type++;

  g_variant_builder_init (&list, G_VARIANT_TYPE ("a" MG_MODEL_VALUE_TYPE));
  for (const MgModelValue *value = model->values; value < model->values + model->n_values; value++)
    g_variant_builder_add (&list, MG_MODEL_VALUE_TYPE,
                           value->id != MG_NONE ? selection->trace->values[value->id].type
                                                : first_type,
                           value->name, value->color);
  return g_variant_builder_end (&list);
}

/* Returns the size of a step. */
static double
round_series (const double *cells, guint n_slices, guint8 *high, guint8 *low)
{
  double largest = 0;
  double total = 0;
  double n_steps = 0;

  for (guint s = 0; s < n_slices; s++)
    largest = MAX (largest, cells[s]);
  for (guint s = 0; s < n_slices; s++)
    {
      guint steps = (guint) (cells[s] / largest * G_MAXUINT16 + 0.5);

      high[s] = steps >> 8;
      low[s] = steps & 0xFF;
      total += cells[s];
      n_steps += steps;
    }
  return total / n_steps;
}

static void
pack_series (const MgModel *model, const guint32 *places, GVariant **members)
{
  gsize n_cells = model->n_series * model->n_slices;
  guint8 *bytes = g_malloc (2 * n_cells);
  g_autofree MgSavedSeries *list = g_new (MgSavedSeries, model->n_series);

  for (gsize i = 0; i < model->n_series; i++)
    {
      const MgSeries *series = &model->series[i];
      guint8 *high = bytes + i * model->n_slices;

      list[i] = (MgSavedSeries){
        round_series (mg_model_get_cells (model, i), model->n_slices, high, high + n_cells),
        places[model->selection->producers[series->producer]],
        series->value,
        series->negative,
      };
    }
  members[MG_MODEL_SERIES] = g_variant_new_fixed_array (G_VARIANT_TYPE (MG_MODEL_SERIES_TYPE), list,
                                                        model->n_series, sizeof *list);
  members[MG_MODEL_CELLS] =
      g_variant_new_from_data (G_VARIANT_TYPE_BYTESTRING, bytes, 2 * n_cells, TRUE, g_free, bytes);
}

static GVariant *
pack_capacities (const MgModel *model)
{
  GVariantBuilder list;

  g_variant_builder_init (&list, G_VARIANT_TYPE ("a" MG_MODEL_CAPACITY_TYPE));
  for (const MgAxis *axis = model->axes; axis < model->axes + model->n_axes; axis++)
    if (axis->capacity != NULL)
      g_variant_builder_add (&list, "(s@ad)", axis->unit,
                             g_variant_new_fixed_array (G_VARIANT_TYPE_DOUBLE, axis->capacity,
                                                        model->n_slices, sizeof (double)));
  return g_variant_builder_end (&list);
}

static GVariant *
pack (const MgModel *model)
{
  const MgTrace *trace = model->selection->trace;
  g_autofree guint32 *places = g_new0 (guint32, trace->n_containers);
  g_autoptr (GVariant) packed = NULL;
  GVariant *members[MG_MODEL_N_MEMBERS] = {
    [MG_MODEL_OPERATOR] = g_variant_new_string (model->selection->op->name),
    [MG_MODEL_SLICES] = g_variant_new_uint32 (model->n_slices),
    [MG_MODEL_CLOCK] =
        g_variant_new (MG_MODEL_CLOCK_TYPE, trace->clock.origin, trace->clock.ticks_per_unit,
                       trace->clock.in_seconds, model->slicing->start, model->slicing->end),
    [MG_MODEL_CONTAINERS] = pack_containers (model->selection, places),
    [MG_MODEL_TYPES] = pack_types (trace),
    [MG_MODEL_VALUES] = pack_values (model),
    [MG_MODEL_CAPACITIES] = pack_capacities (model),
  };

  pack_series (model, places, members);
  packed = g_variant_ref_sink (g_variant_new_tuple (members, MG_MODEL_N_MEMBERS));
  return G_BYTE_ORDER == G_BIG_ENDIAN ? g_variant_byteswap (packed) : g_steal_pointer (&packed);
}

static gboolean
write_packed (GVariant *packed, const char *path, GError **error)
{
  g_autoptr (GZlibCompressor) compressor =
      g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_ZLIB, COMPRESSION_LEVEL);
  g_autoptr (GOutputStream) memory = g_memory_output_stream_new_resizable ();
  g_autoptr (GOutputStream) stream =
      g_converter_output_stream_new (memory, G_CONVERTER (compressor));

  return g_output_stream_printf (memory, NULL, NULL, error, MG_MODEL_MARK "%d\n",
                                 MG_MODEL_VERSION) &&
         g_output_stream_write_all (stream, g_variant_get_data (packed),
                                    g_variant_get_size (packed), NULL, NULL, error) &&
         g_output_stream_close (stream, NULL, error) &&
         mg_output_save (path, g_memory_output_stream_get_data (G_MEMORY_OUTPUT_STREAM (memory)),
                         g_memory_output_stream_get_data_size (G_MEMORY_OUTPUT_STREAM (memory)),
                         error);
}

gboolean
mg_saved_model_save (const MgModel *model, const char *path, GError **error)
{
  g_autoptr (GVariant) packed = NULL;

  if (model->n_series == 0)
    {
      g_set_error_literal (error, MG_ERROR, MG_ERROR_EMPTY,
                           _ ("Every cell of the model is zero, so there is nothing to save."));
      return FALSE;
    }

  packed = pack (model);
  if (g_variant_get_size (packed) > MG_MODEL_MAX_SIZE)
    {
      g_set_error_literal (error, MG_ERROR, MG_ERROR_LIMIT,
                           _ ("The model is too large to save. Use fewer slices or producers."));
      return FALSE;
    }
  return write_packed (packed, path, error);
}
