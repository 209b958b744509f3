/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "bench/import/formats/mg-write.h"

const char *const mg_written_names[] = { "step", "compute", "wait" };

const MgFormatWriter mg_format_writers[] = {
  { "slog1", mg_write_slog1 },
  { "slog2", mg_write_slog2 },
  { "clog2", mg_write_clog2 },
  { "chrome", mg_write_chrome },
  { "paraver", mg_write_paraver },
  { "pjdump", mg_write_pjdump },
#ifdef HAVE_OTF2
  { "otf2", mg_write_otf2 },
#endif
  { NULL },
};

MgRun
mg_run_make (guint n_ranks, guint n_iterations, gsize block_length)
{
  MgWritten *records = g_new (MgWritten, (gsize) 4 * n_ranks * n_iterations);
  gsize n = 0;

  for (gint64 iteration = 0; iteration < n_iterations; iteration++)
    for (guint rank = 0; rank < n_ranks; rank++)
      {
        gint64 t = iteration * 1000 + rank % 64;

        records[n++] = (MgWritten){ MG_WRITTEN_STEP, t, t + 900, rank };
        records[n++] = (MgWritten){ MG_WRITTEN_COMPUTE, t + 10, t + 500, rank };
        records[n++] = (MgWritten){ MG_WRITTEN_WAIT, t + 510, t + 810, rank };
        records[n++] =
            (MgWritten){ MG_WRITTEN_MESSAGE, t + 520, t + 700, rank, .peer = (rank + 1) % n_ranks };
      }
  return (MgRun){ records, n, n_ranks, 1, block_length };
}

static int
compare_edges (gconstpointer a, gconstpointer b, gpointer data)
{
  gint64 x = ((const MgEdge *) a)->time;
  gint64 y = ((const MgEdge *) b)->time;

  return (x > y) - (x < y);
}

MgEdge *
mg_run_dup_edges (const MgRun *self)
{
  MgEdge *edges = g_new (MgEdge, 2 * self->n_records);

  for (gsize i = 0; i < self->n_records; i++)
    {
      edges[2 * i] = (MgEdge){ self->records[i].start, &self->records[i], FALSE };
      edges[2 * i + 1] = (MgEdge){ self->records[i].end, &self->records[i], TRUE };
    }
  g_qsort_with_data (edges, 2 * self->n_records, sizeof *edges, compare_edges, NULL);
  return edges;
}
