/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "model/mg-model.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/mg-model-private.h"
#include "util/mg-error.h"
#include "util/mg-memory.h"
#include "util/mg-parallel.h"

/* Enough runs of producers to share the work out evenly, and few enough to cost nothing. */
#define MAX_BATCHES 512

typedef struct
{
  MgModel *model;
  MgFillFunc fill;
  gconstpointer fill_data;
  MgProgress *progress;
  guint32 batch_size;
  MgGauge *gauges[MG_MAX_THREADS];
  guint8 *occurs; /* for each key of the layout: its row is not all zero */
} Measuring;

static gboolean
has_amount (const double *cells, gsize n_cells)
{
  for (gsize i = 0; i < n_cells; i++)
    if (cells[i] != 0)
      return TRUE;
  return FALSE;
}

static void
measure_batch (gsize batch, guint worker, gpointer data)
{
  Measuring *job = data;
  MgModel *model = job->model;
  const gsize *first_key = model->selection->layout->first_key;
  guint32 first = batch * job->batch_size;
  guint32 end = MIN (first + job->batch_size, model->selection->n_producers);

  if (mg_progress_is_cancelled (job->progress))
    return;
  if (job->gauges[worker] == NULL)
    job->gauges[worker] = mg_gauge_new (model->selection, model->slicing);

  for (guint32 p = first; p < end; p++)
    {
      if (first_key[p] == first_key[p + 1])
        continue;
      mg_gauge_begin (job->gauges[worker], p, model->cells + first_key[p] * model->n_slices);
      job->fill (job->gauges[worker], job->fill_data);
      for (gsize k = first_key[p]; k < first_key[p + 1]; k++)
        job->occurs[k] = has_amount (mg_model_get_cells (model, k), model->n_slices);
    }
  mg_progress_advance (job->progress, end - first);
}

/* Turns the rows that occur into series, closing the gaps that the others leave. */
static void
keep_series (MgModel *self, const guint8 *occurs)
{
  const MgLayout *layout = self->selection->layout;
  guint32 n_producers = self->selection->n_producers;
  gsize row_size = self->n_slices * sizeof (double);

  self->series = g_new (MgSeries, layout->first_key[n_producers] + 1);
  self->first_series = g_new0 (gsize, n_producers + 1);
  for (guint32 p = 0; p < n_producers; p++)
    {
      for (gsize k = layout->first_key[p]; k < layout->first_key[p + 1]; k++)
        {
          if (!occurs[k])
            continue;
          if (k != self->n_series)
            memcpy (self->cells + self->n_series * self->n_slices, mg_model_get_cells (self, k),
                    row_size);
          self->series[self->n_series++] = (MgSeries){
            p,
            mg_layout_get_key_column (layout->keys[k]),
            mg_layout_is_key_negative (layout->keys[k]),
          };
        }
      self->first_series[p + 1] = self->n_series;
    }
  self->cells = g_realloc (self->cells, MAX (self->n_series, 1) * row_size);
}

static gboolean
allocate_cells (MgModel *self, guint n_workers, guint64 budget, GError **error)
{
  const MgLayout *layout = self->selection->layout;
  guint64 row_size = self->n_slices * sizeof (double);
  guint64 n_keys = layout->first_key[self->selection->n_producers];
  guint64 n_scratch_rows = (guint64) MIN (n_workers, 2) * layout->max_lane_values;
  guint64 size = (n_keys + MIN (n_keys, layout->n_columns) + n_scratch_rows) * row_size;
  g_autofree char *needed = NULL;
  g_autofree char *allowed = NULL;

  if (size <= budget)
    self->cells =
        mg_memory_expect_use (g_try_malloc (MAX (n_keys, 1) * row_size), n_keys * row_size);
  if (self->cells != NULL)
    return TRUE;

  needed = g_format_size_full (size, G_FORMAT_SIZE_IEC_UNITS);
  allowed = g_format_size_full (budget, G_FORMAT_SIZE_IEC_UNITS);
  g_set_error (error, MG_ERROR, MG_ERROR_MEMORY,
               /* Translators: each %s is a size, such as "2.5 GiB". */
               _ ("The model needs %s of memory, and the budget is %s. "
                  "Use fewer slices, producers or types."),
               needed, allowed);
  return FALSE;
}

MgModel *
mg_model_new_filled (MgSelection *selection, MgTime start, MgTime end, guint n_slices,
                     MgFillFunc fill, gconstpointer data, guint64 budget, MgProgress *progress,
                     GError **error)
{
  g_autoptr (MgModel) self = g_atomic_rc_box_new0 (MgModel);
  g_autofree guint8 *occurs = NULL;
  guint32 n_producers = selection->n_producers;
  guint n_workers = mg_parallel_get_n_threads ();
  Measuring job = { self, fill, data, progress, (n_producers + MAX_BATCHES - 1) / MAX_BATCHES };

  self->selection = mg_selection_ref (selection);
  self->slicing = mg_slicing_new (start, end, n_slices);
  self->n_slices = n_slices;
  if (!allocate_cells (self, n_workers, budget, error))
    return NULL;

  mg_progress_begin (progress, N_ ("Measuring"), n_producers);
  job.occurs = occurs = g_new0 (guint8, selection->layout->first_key[n_producers] + 1);
  mg_parallel_for ((n_producers + job.batch_size - 1) / job.batch_size, n_workers, measure_batch,
                   &job);
  for (guint w = 0; w < n_workers; w++)
    g_clear_pointer (&job.gauges[w], mg_gauge_free);
  if (!mg_progress_check (progress, error))
    return NULL;

  keep_series (self, occurs);
  mg_model_summarize (self);
  return g_steal_pointer (&self);
}

static void
fill_from_records (MgGauge *gauge, gconstpointer data)
{
  const MgOperator *op = gauge->selection->op;
  double ticks_per_unit = gauge->selection->trace->clock.ticks_per_unit;
  gsize n_cells = gauge->n_keys * gauge->slicing->n_slices;
  double *cells = gauge->cells;

  op->measure (gauge);
  if (op->quantity != MG_QUANTITY_TIME && op->quantity != MG_QUANTITY_MEAN_TIME)
    return;
#pragma omp simd
  for (gsize i = 0; i < n_cells; i++)
    cells[i] /= ticks_per_unit;
}

MgModel *
mg_model_new (MgSelection *selection, MgTime start, MgTime end, guint n_slices, guint64 budget,
              MgProgress *progress, GError **error)
{
  MgModel *self = mg_model_new_filled (selection, start, end, n_slices, fill_from_records, NULL,
                                       budget, progress, error);

  if (self != NULL)
    mg_model_measure_capacities (self);
  return self;
}

MgModel *
mg_model_ref (MgModel *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
model_clear (gpointer data)
{
  MgModel *self = data;

  for (guint a = 0; a < self->n_axes; a++)
    {
      g_free (self->axes[a].label);
      g_free (self->axes[a].capacity);
    }
  g_free (self->axes);
  g_free (self->values);
  g_free (self->series);
  g_free (self->first_series);
  g_free (self->cells);
  g_free (self->totals);
  mg_slicing_free (self->slicing);
  mg_selection_unref (self->selection);
}

void
mg_model_unref (MgModel *self)
{
  g_atomic_rc_box_release_full (self, model_clear);
}

double
mg_model_get_slice_duration (const MgModel *self)
{
  double ticks = self->slicing->end - self->slicing->start;

  return mg_clock_get_duration (&self->selection->trace->clock, ticks) / self->n_slices;
}
