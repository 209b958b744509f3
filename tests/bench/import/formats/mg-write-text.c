/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "bench/import/formats/mg-write.h"
#include "support/mg-test.h"

/* In microseconds; PyTorch counts from 1970. */
#define EPOCH G_GINT64_CONSTANT (1712195495000000)
#define TIME "%" G_GINT64_FORMAT

static char *
save (const GString *out, const char *name, const char *extension)
{
  g_autofree char *file = g_strconcat (name, extension, NULL);

  return mg_test_write_file (file, out->str, out->len);
}

/* As PyTorch's profiler lays it out. */
char *
mg_write_chrome (const MgRun *run, const char *name)
{
  g_autoptr (GString) out = g_string_new ("{\n  \"schemaVersion\": 1,\n  \"traceEvents\": [");

  for (gsize i = 0; i < run->n_records; i++)
    {
      const MgWritten *record = &run->records[i];

      if (record->kind != MG_WRITTEN_MESSAGE)
        g_string_append_printf (out,
                                "\n  {\n    \"ph\": \"X\", \"cat\": \"cpu_op\", \"name\": \"%s\", "
                                "\"pid\": %u, \"tid\": %u,\n    \"ts\": " TIME
                                ".250, \"dur\": " TIME
                                ".000,\n    \"args\": {\n      \"External id\": %zu, "
                                "\"Ev Idx\": %zu\n    }\n  },",
                                mg_written_names[record->kind], record->rank, record->thread,
                                EPOCH + record->start, record->end - record->start, i + 1, i);
      for (int is_end = 0; is_end < 2 && record->kind == MG_WRITTEN_MESSAGE; is_end++)
        g_string_append_printf (
            out,
            "\n  {\n    \"ph\": \"%c\", \"id\": %zu, \"pid\": %u, \"tid\": %u, "
            "\"ts\": " TIME ".250,\n    \"cat\": \"mpi\", \"name\": \"message\"\n  },",
            is_end ? 'f' : 's', i, is_end ? record->peer : record->rank,
            is_end ? 0 : record->thread, EPOCH + (is_end ? record->end : record->start));
    }
  g_string_append (out, "\n  {}\n  ]\n}\n");
  return save (out, name, ".json");
}

/* As Extrae does, it reads counters at both ends of a call. */
static void
append_paraver_call (GString *out, const MgWritten *record, const char *thread)
{
  for (int is_end = 0; is_end < 2; is_end++)
    g_string_append_printf (out,
                            "2:%s:" TIME "000:50000001:%d:42000050:1432252:42000059:2129516:"
                            "42000000:42232:42000002:1587\n",
                            thread, is_end ? record->end : record->start, is_end ? 0 : 5);
}

char *
mg_write_paraver (const MgRun *run, const char *name)
{
  g_autoptr (GString) pcf = g_string_new (
      "STATES\n0 step\n1 compute\n2 wait\n\nSTATES_COLOR\n0 {255,0,0}\n1 {0,255,0}\n2 {0,0,255}\n\n"
      "EVENT_TYPE\n9 50000001 MPI\nVALUES\n0 Outside MPI\n5 MPI_Wait\n\n"
      "EVENT_TYPE\n7 42000050 INS\n7 42000059 CYC\n7 42000000 L1\n7 42000002 L2\n");
  g_autoptr (GString) row = g_string_new ("LEVEL NODE SIZE 1\nhost\n");
  g_autoptr (GString) out = g_string_new (NULL);

  g_string_printf (out, "#Paraver (01/02/2024 at 10:30):1_ns:1(1):1:%u", run->n_ranks);
  for (guint rank = 0; rank < run->n_ranks; rank++)
    g_string_append_printf (out, "%c%u:1", rank == 0 ? '(' : ',', run->n_threads);
  g_string_append (out, "),0\n");

  for (const MgWritten *record = run->records; record < run->records + run->n_records; record++)
    {
      char thread[40];

      g_snprintf (thread, sizeof thread, "1:1:%u:%u", record->rank + 1, record->thread + 1);
      if (record->kind == MG_WRITTEN_MESSAGE)
        g_string_append_printf (out, "3:%s:" TIME "000:" TIME "000:1:1:%u:1:0:" TIME "000:%d:%d\n",
                                thread, record->start, record->start, record->peer + 1, record->end,
                                MG_WRITTEN_SIZE, MG_WRITTEN_TAG);
      else
        g_string_append_printf (out, "1:%s:" TIME "000:" TIME "000:%d\n", thread, record->start,
                                record->end, record->kind);
      if (record->kind == MG_WRITTEN_WAIT)
        append_paraver_call (out, record, thread);
    }

  g_free (save (pcf, name, ".pcf"));
  g_free (save (row, name, ".row"));
  return save (out, name, ".prv");
}

static void
append_seconds (GString *out, gint64 microseconds)
{
  g_string_append_printf (out, "%s" TIME ".%06d, ", microseconds < 0 ? "-" : "",
                          ABS (microseconds) / 1000000, (int) (ABS (microseconds) % 1000000));
}

char *
mg_write_pjdump (const MgRun *run, const char *name)
{
  g_autoptr (GString) out = g_string_new (NULL);

  for (const MgWritten *record = run->records; record < run->records + run->n_records; record++)
    {
      if (record->kind == MG_WRITTEN_MESSAGE)
        g_string_append (out, "Link, 0, MPI_LINK, ");
      else
        g_string_append_printf (out, "State, rank-%u, MPI_STATE, ", record->rank);
      append_seconds (out, record->start);
      append_seconds (out, record->end);
      append_seconds (out, record->end - record->start);
      if (record->kind == MG_WRITTEN_MESSAGE)
        g_string_append_printf (out, "message, rank-%u, rank-%u, %td\n", record->rank, record->peer,
                                record - run->records);
      else
        g_string_append_printf (out, "%d.000000, %s\n", record->kind != MG_WRITTEN_STEP,
                                mg_written_names[record->kind]);
    }
  return save (out, name, ".csv");
}
