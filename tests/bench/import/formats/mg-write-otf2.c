/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Ids are sparse, the clock counts cycles from far back, and each location numbers its regions in
 * its own way and has a clock of its own, as with Score-P. */

#include <otf2/otf2.h>

#include "bench/import/formats/mg-write.h"
#include "support/mg-test.h"

#define TICKS_PER_US 2000
#define FIRST_TICK G_GUINT64_CONSTANT (7400000000000001)
#define SKEW 5000
#define CHUNK_SIZE (1 << 20)

enum
{
  STRING_NODE = MG_WRITTEN_MESSAGE,
  STRING_THREAD,
  STRING_FIRST_RANK
};

static OTF2_FlushType
on_flush (void *data, OTF2_FileType type, OTF2_LocationRef location, void *caller, bool final)
{
  return OTF2_FLUSH;
}

static OTF2_LocationRef
get_location (guint rank, guint thread)
{
  return (guint64) thread << 32 | rank;
}

static guint
get_row (const MgRun *run, const MgEdge *edge)
{
  const MgWritten *record = edge->record;

  if (record->kind == MG_WRITTEN_MESSAGE && edge->is_end)
    return record->peer * run->n_threads;
  return record->rank * run->n_threads + record->thread;
}

static int
compare_rows (gconstpointer a, gconstpointer b, gpointer run)
{
  return (int) get_row (run, a) - (int) get_row (run, b);
}

/* The communicator has the ranks in reverse. */
static void
write_edge (OTF2_EvtWriter *writer, const MgRun *run, const MgEdge *edge, guint rank)
{
  const MgWritten *record = edge->record;
  OTF2_TimeStamp time = FIRST_TICK + edge->time * TICKS_PER_US - rank * SKEW;
  guint last = run->n_ranks - 1;

  if (record->kind != MG_WRITTEN_MESSAGE)
    (edge->is_end ? OTF2_EvtWriter_Leave : OTF2_EvtWriter_Enter) (
        writer, NULL, time, (record->kind + rank) % MG_WRITTEN_MESSAGE);
  else if (edge->is_end)
    OTF2_EvtWriter_MpiRecv (writer, NULL, time, last - record->rank, 5, MG_WRITTEN_TAG,
                            MG_WRITTEN_SIZE);
  else
    OTF2_EvtWriter_MpiSend (writer, NULL, time, last - record->peer, 5, MG_WRITTEN_TAG,
                            MG_WRITTEN_SIZE);
}

static void
write_local_definitions (OTF2_DefWriter *writer, guint rank)
{
  guint32 regions[MG_WRITTEN_MESSAGE];
  OTF2_IdMap *map;

  for (guint kind = 0; kind < MG_WRITTEN_MESSAGE; kind++)
    regions[(kind + rank) % MG_WRITTEN_MESSAGE] = kind;
  map = OTF2_IdMap_CreateFromUint32Array (MG_WRITTEN_MESSAGE, regions, false);
  OTF2_DefWriter_WriteMappingTable (writer, OTF2_MAPPING_REGION, map);
  OTF2_IdMap_Free (map);
  OTF2_DefWriter_WriteClockOffset (writer, FIRST_TICK / 2, rank * SKEW, 0);
  OTF2_DefWriter_WriteClockOffset (writer, FIRST_TICK * 2, rank * SKEW, 0);
}

static void
write_locations (OTF2_Archive *archive, const MgRun *run)
{
  g_autofree MgEdge *edges = mg_run_dup_edges (run);
  gsize next = 0;

  g_qsort_with_data (edges, 2 * run->n_records, sizeof *edges, compare_rows, (gpointer) run);
  OTF2_Archive_OpenEvtFiles (archive);
  OTF2_Archive_OpenDefFiles (archive);
  for (guint row = 0; row < run->n_ranks * run->n_threads; row++)
    {
      guint rank = row / run->n_threads;
      OTF2_LocationRef location = get_location (rank, row % run->n_threads);
      OTF2_EvtWriter *events = OTF2_Archive_GetEvtWriter (archive, location);
      OTF2_DefWriter *definitions = OTF2_Archive_GetDefWriter (archive, location);

      for (; next < 2 * run->n_records && get_row (run, &edges[next]) == row; next++)
        write_edge (events, run, &edges[next], rank);
      write_local_definitions (definitions, rank);
      OTF2_Archive_CloseEvtWriter (archive, events);
      OTF2_Archive_CloseDefWriter (archive, definitions);
    }
  OTF2_Archive_CloseEvtFiles (archive);
  OTF2_Archive_CloseDefFiles (archive);
}

static void
write_definitions (OTF2_GlobalDefWriter *writer, const MgRun *run)
{
  g_autofree guint64 *world = g_new (guint64, run->n_ranks);
  g_autofree guint64 *reversed = g_new (guint64, run->n_ranks);

  OTF2_GlobalDefWriter_WriteClockProperties (writer, TICKS_PER_US * G_GUINT64_CONSTANT (1000000),
                                             FIRST_TICK, 1, OTF2_UNDEFINED_TIMESTAMP);
  for (guint kind = 0; kind < MG_WRITTEN_MESSAGE; kind++)
    {
      OTF2_GlobalDefWriter_WriteString (writer, kind, mg_written_names[kind]);
      OTF2_GlobalDefWriter_WriteRegion (writer, kind, kind, kind, kind, OTF2_REGION_ROLE_FUNCTION,
                                        OTF2_PARADIGM_USER, 0, kind, 0, 0);
    }
  OTF2_GlobalDefWriter_WriteString (writer, STRING_NODE, "node");
  OTF2_GlobalDefWriter_WriteString (writer, STRING_THREAD, "thread");
  OTF2_GlobalDefWriter_WriteSystemTreeNode (writer, 0, STRING_NODE, STRING_NODE,
                                            OTF2_UNDEFINED_SYSTEM_TREE_NODE);

  for (guint rank = 0; rank < run->n_ranks; rank++)
    {
      g_autofree char *name = g_strdup_printf ("rank %u", rank);

      OTF2_GlobalDefWriter_WriteString (writer, STRING_FIRST_RANK + rank, name);
      OTF2_GlobalDefWriter_WriteLocationGroup (writer, rank, STRING_FIRST_RANK + rank,
                                               OTF2_LOCATION_GROUP_TYPE_PROCESS, 0,
                                               OTF2_UNDEFINED_LOCATION_GROUP);
      for (guint thread = 0; thread < run->n_threads; thread++)
        OTF2_GlobalDefWriter_WriteLocation (writer, get_location (rank, thread), STRING_THREAD,
                                            OTF2_LOCATION_TYPE_CPU_THREAD, 2, rank);
      world[rank] = get_location (rank, 0);
      reversed[rank] = run->n_ranks - 1 - rank;
    }

  OTF2_GlobalDefWriter_WriteGroup (writer, 0, STRING_NODE, OTF2_GROUP_TYPE_COMM_LOCATIONS,
                                   OTF2_PARADIGM_MPI, 0, run->n_ranks, world);
  OTF2_GlobalDefWriter_WriteGroup (writer, 1, STRING_NODE, OTF2_GROUP_TYPE_COMM_GROUP,
                                   OTF2_PARADIGM_MPI, 0, run->n_ranks, reversed);
  OTF2_GlobalDefWriter_WriteComm (writer, 5, STRING_NODE, 1, OTF2_UNDEFINED_COMM, 0);
}

char *
mg_write_otf2 (const MgRun *run, const char *name)
{
  static const OTF2_FlushCallbacks flushing = { on_flush };
  g_autofree char *folder = mg_test_dup_scratch_path (name);
  OTF2_Archive *archive =
      OTF2_Archive_Open (folder, "traces", OTF2_FILEMODE_WRITE, CHUNK_SIZE, CHUNK_SIZE / 4,
                         OTF2_SUBSTRATE_POSIX, OTF2_COMPRESSION_NONE);

  OTF2_Archive_SetFlushCallbacks (archive, &flushing, NULL);
  OTF2_Archive_SetSerialCollectiveCallbacks (archive);
  write_locations (archive, run);
  write_definitions (OTF2_Archive_GetGlobalDefWriter (archive), run);
  OTF2_Archive_Close (archive);
  return g_build_filename (folder, "traces.otf2", NULL);
}
