/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <gio/gio.h>
#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "analysis/mg-request.h"
#include "analysis/mg-saved-model-format.h"
#include "analysis/mg-saved-model.h"
#include "analysis/mg-stored-file.h"
#include "model/mg-model-private.h"
#include "trace/mg-builder.h"
#include "util/mg-error.h"
#include "util/mg-variant.h"

#define CHUNK_SIZE (1 << 20)

/* The functions that fill it return FALSE when the file contradicts itself. */
typedef struct
{
  GVariant *members[MG_MODEL_N_MEMBERS];
  const MgOperator *op;
  guint n_slices;
  MgTime start;
  MgTime end;
  const MgSavedSeries *series;
  gsize n_series;
  const guint8 *cells;

  MgBuilder *builder;
  gsize *first_series; /* for each container, and one more */
  MgKind *kinds;       /* for each type */
  guint32 *value_types;
  guint32 *value_ids; /* in the trace */
} Reader;

static void
reader_clear (Reader *self)
{
  for (gsize m = 0; m < MG_MODEL_N_MEMBERS; m++)
    g_clear_pointer (&self->members[m], g_variant_unref);
  g_clear_pointer (&self->builder, mg_builder_free);
  g_free (self->first_series);
  g_free (self->kinds);
  g_free (self->value_types);
  g_free (self->value_ids);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reader, reader_clear)

gboolean
mg_saved_model_sniff (const char *path)
{
  return mg_stored_file_sniff (path, MG_MODEL_MARK, TRUE);
}

static GVariant *
inflate (GInputStream *packed, MgProgress *progress)
{
  g_autoptr (GZlibDecompressor) decompressor =
      g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_ZLIB);
  g_autoptr (GInputStream) stream =
      g_converter_input_stream_new (packed, G_CONVERTER (decompressor));
  g_autoptr (GByteArray) data = g_byte_array_new ();
  g_autoptr (GVariant) variant = NULL;
  g_autoptr (GBytes) bytes = NULL;

  for (gsize length = CHUNK_SIZE; length > 0;)
    {
      guint size = data->len;

      g_byte_array_set_size (data, size + CHUNK_SIZE);
      if (size > MG_MODEL_MAX_SIZE || mg_progress_is_cancelled (progress) ||
          !g_input_stream_read_all (stream, data->data + size, CHUNK_SIZE, &length, NULL, NULL))
        return NULL;
      g_byte_array_set_size (data, size + length);
    }

  bytes = g_byte_array_free_to_bytes (g_steal_pointer (&data));
  variant =
      g_variant_ref_sink (g_variant_new_from_bytes (G_VARIANT_TYPE (MG_MODEL_TYPE), bytes, FALSE));
  return G_BYTE_ORDER == G_BIG_ENDIAN ? g_variant_byteswap (variant) : g_steal_pointer (&variant);
}

/* Leaves the stream after the first line. */
static GInputStream *
open_checked (const char *path, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GInputStream) stream = G_INPUT_STREAM (g_file_read (file, NULL, error));
  char line[32] = "";

  if (stream == NULL)
    return NULL;
  for (char *p = line; p < line + sizeof line - 1; p++)
    if (g_input_stream_read (stream, p, 1, NULL, NULL) != 1 || *p == '\n')
      break;
  if (!mg_stored_file_check_version (
          path, g_ascii_strtoll (line + strlen (MG_MODEL_MARK), NULL, 10), MG_MODEL_VERSION, error))
    return NULL;
  return g_steal_pointer (&stream);
}

static gsize
count (const Reader *self, guint member)
{
  return g_variant_n_children (self->members[member]);
}

static GVariant *
dup_checked_member (GVariant *packed, gsize index)
{
  g_autoptr (GVariant) member = g_variant_get_child_value (packed, index);

  /* Any bytes make sound series and cells, and GVariant would check them one by one. */
  if (index == MG_MODEL_SERIES || index == MG_MODEL_CELLS)
    return g_steal_pointer (&member);
  return mg_variant_dup_trusted (member);
}

static gboolean
read_header (Reader *self, GVariant *packed)
{
  MgClock clock;
  gsize n_bytes;

  for (gsize m = 0; m < MG_MODEL_N_MEMBERS; m++)
    if ((self->members[m] = dup_checked_member (packed, m)) == NULL)
      return FALSE;
  self->op = mg_operator_find (g_variant_get_string (self->members[MG_MODEL_OPERATOR], NULL), NULL);
  self->n_slices = g_variant_get_uint32 (self->members[MG_MODEL_SLICES]);
  g_variant_get (self->members[MG_MODEL_CLOCK], MG_MODEL_CLOCK_TYPE, &clock.origin,
                 &clock.ticks_per_unit, &clock.in_seconds, &self->start, &self->end);
  self->series = g_variant_get_fixed_array (self->members[MG_MODEL_SERIES], &self->n_series,
                                            sizeof (MgSavedSeries));
  self->cells = g_variant_get_fixed_array (self->members[MG_MODEL_CELLS], &n_bytes, 1);

  if (self->op == NULL || self->n_slices < 1 || self->n_slices > MG_MAX_SLICES ||
      clock.ticks_per_unit < 1 || self->start >= self->end || self->start < -MG_TIME_LIMIT ||
      self->end > MG_TIME_LIMIT || self->n_series == 0 ||
      n_bytes != 2 * self->n_series * self->n_slices)
    return FALSE;

  self->builder = mg_builder_new ("margay-model");
  mg_builder_set_clock (self->builder, &clock);
  return TRUE;
}

static gboolean
read_types_and_values (Reader *self)
{
  gsize n_types = count (self, MG_MODEL_TYPES);
  gsize n_values = count (self, MG_MODEL_VALUES);
  g_autofree MgColor *colors = g_new (MgColor, n_types + 1);
  g_autofree const char **names = g_new (const char *, n_values + 1);
  g_autofree MgColor *value_colors = g_new (MgColor, n_values + 1);

  self->kinds = g_new (MgKind, n_types);
  self->value_types = g_new (guint32, n_values);
  self->value_ids = g_new (guint32, n_values);
  memset (colors, 0xFF, n_types * sizeof *colors);
  for (gsize v = 0; v < n_values; v++)
    {
      g_variant_get_child (self->members[MG_MODEL_VALUES], v, "(u&su)", &self->value_types[v],
                           &names[v], &value_colors[v]);
      if (self->value_types[v] >= n_types)
        return FALSE;
      colors[self->value_types[v]] = value_colors[v];
    }

  for (gsize t = 0; t < n_types; t++)
    {
      const char *name;
      guint8 kind;

      g_variant_get_child (self->members[MG_MODEL_TYPES], t, "(&sy)", &name, &kind);
      /* Links were counted at their senders, which makes them events. */
      self->kinds[t] = kind == MG_KIND_LINK ? MG_KIND_EVENT : kind;
      if (kind >= MG_N_KINDS ||
          mg_builder_add_type (self->builder, self->kinds[t], name, colors[t]) != t)
        return FALSE;
    }

  for (gsize v = 0; v < n_values; v++)
    self->value_ids[v] =
        mg_builder_add_value (self->builder, self->value_types[v], names[v], value_colors[v]);
  return n_values > 0;
}

static void
add_token (Reader *self, guint32 container, guint32 value, gboolean negative, MgTime time)
{
  guint32 type = self->value_types[value];
  MgLaneBuilder *lane = mg_builder_get_lane (self->builder, container, type);

  mg_lane_builder_expect_disorder (lane);
  if (self->kinds[type] == MG_KIND_STATE)
    mg_lane_builder_add_state (lane, time, time, self->value_ids[value], 0, 0);
  else if (self->kinds[type] == MG_KIND_EVENT)
    mg_lane_builder_add_event (lane, time, self->value_ids[value], 0, 0);
  else
    mg_lane_builder_set_amount (lane, time, negative ? -1 : 1, 0);
}

/* Tokens at both ends give the stand-in its bounds, and a variable both its signs. */
static gboolean
read_producer (Reader *self, guint32 container, gsize *next)
{
  gsize first = *next;

  for (; *next < self->n_series && self->series[*next].container == container; ++*next)
    {
      const MgSavedSeries *series = &self->series[*next];

      if (series->value >= count (self, MG_MODEL_VALUES) ||
          !(series->step >= 0 && isfinite (series->step * G_MAXUINT16)))
        return FALSE;
      add_token (self, container, series->value, FALSE, self->start);
      add_token (self, container, series->value, TRUE, self->end);
    }
  if (*next == first)
    add_token (self, container, 0, FALSE, self->start);
  return TRUE;
}

static gboolean
read_containers (Reader *self)
{
  gsize n_containers = count (self, MG_MODEL_CONTAINERS);
  gsize next = 0;

  self->first_series = g_new0 (gsize, n_containers + 1);
  for (gsize c = 0; c < n_containers; c++)
    {
      const char *name, *type_name;
      gboolean is_producer;
      guint32 parent;

      g_variant_get_child (self->members[MG_MODEL_CONTAINERS], c, "(u&s&sb)", &parent, &name,
                           &type_name, &is_producer);
      if (c > 0 &&
          (parent >= c || mg_builder_add_container (self->builder, parent, name, type_name) != c))
        return FALSE;
      if (is_producer && !read_producer (self, c, &next))
        return FALSE;
      self->first_series[c + 1] = next;
    }
  return next == self->n_series;
}

/* The builder puts containers in order, and the series know them by number. */
static gboolean
kept_order (const Reader *self, const MgTrace *trace)
{
  for (guint32 c = 1; c < trace->n_containers; c++)
    {
      const char *name;
      guint32 parent;

      g_variant_get_child (self->members[MG_MODEL_CONTAINERS], c, "(u&s&sb)", &parent, &name, NULL,
                           NULL);
      if (trace->containers[c].parent != parent || !g_str_equal (trace->containers[c].name, name))
        return FALSE;
    }
  return TRUE;
}

static void
fill_from_file (MgGauge *gauge, gconstpointer data)
{
  const Reader *self = data;
  guint32 container = gauge->selection->producers[gauge->producer];

  for (gsize i = self->first_series[container]; i < self->first_series[container + 1]; i++)
    {
      const MgSavedSeries *series = &self->series[i];
      const guint8 *high = self->cells + i * self->n_slices;
      const guint8 *low = high + self->n_series * self->n_slices;
      double *row = mg_gauge_get_row (gauge, self->value_ids[series->value], series->negative != 0);

      for (guint s = 0; row != NULL && s < self->n_slices; s++)
        row[s] += (high[s] << 8 | low[s]) * series->step;
    }
}

static void
read_capacities (const Reader *self, MgModel *model)
{
  for (gsize i = 0; i < count (self, MG_MODEL_CAPACITIES); i++)
    {
      g_autoptr (GVariant) member = NULL;
      const double *cells;
      const char *unit;
      gsize n_cells;

      g_variant_get_child (self->members[MG_MODEL_CAPACITIES], i, "(&s@ad)", &unit, &member);
      cells = g_variant_get_fixed_array (member, &n_cells, sizeof *cells);
      for (MgAxis *axis = model->axes; axis < model->axes + model->n_axes; axis++)
        if (n_cells == model->n_slices && axis->capacity == NULL &&
            g_strcmp0 (axis->unit, unit) == 0)
          axis->capacity = g_memdup2 (cells, n_cells * sizeof *cells);
    }
}

static MgSelection *
select_everything (const Reader *self, MgTrace *trace)
{
  g_autoptr (GPtrArray) types = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  MgFilter filter = { .op = (char *) self->op->name };

  for (guint32 t = 0; t < trace->n_types; t++)
    if (trace->types[t].n_records > 0)
      g_ptr_array_add (types, (char *) trace->types[t].name);
  filter.types = (GStrv) types->pdata;
  return mg_selection_new (trace, &filter, NULL);
}

MgModel *
mg_saved_model_load (const char *path, MgProgress *progress, GError **error)
{
  g_autoptr (GInputStream) stream = open_checked (path, error);
  g_autoptr (GVariant) packed = NULL;
  g_autoptr (MgTrace) trace = NULL;
  g_autoptr (MgSelection) selection = NULL;
  g_auto (Reader) reader = { 0 };
  MgModel *model;

  if (stream == NULL)
    return NULL;

  mg_progress_begin (progress, N_ ("Reading the model"), 0);
  packed = inflate (stream, progress);
  if (packed != NULL && read_header (&reader, packed) && read_types_and_values (&reader) &&
      read_containers (&reader))
    trace = mg_builder_finish (reader.builder, NULL, NULL);
  if (trace != NULL && kept_order (&reader, trace))
    selection = select_everything (&reader, trace);
  if (!mg_progress_check (progress, error))
    return NULL;
  if (selection == NULL)
    {
      g_set_error (error, MG_ERROR, MG_ERROR_INVALID,
                   _ ("%s: this saved model is damaged or cut short. Copy or save it again."),
                   path);
      return NULL;
    }

  model = mg_model_new_filled (selection, reader.start, reader.end, reader.n_slices, fill_from_file,
                               &reader, (guint64) mg_request_get_default_memory_mib () << 20,
                               progress, error);
  if (model != NULL)
    read_capacities (&reader, model);
  return model;
}
