/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gstdio.h>
#include <otf2/otf2.h>
#include <unistd.h>

#include "bench/import/formats/mg-write.h"
#include "import/formats/mg-expect.h"

#define CHUNK_SIZE (256 << 10)
#define HELPER G_GUINT64_CONSTANT (133143986176)
#define SENSOR 715827882

/* Each is the id of a string, and of whatever has that name. */
enum
{
  MAIN,
  WORK,
  WORK_AGAIN,
  FINALIZE,
  CYCLES,
  POWER,
  WATTS,
  DEVICE,
  ZERO,
  RANK_0,
  RANK_1,
  MASTER,
  EMPTY,
  N_STRINGS
};

static const char *const strings[N_STRINGS] = {
  "main",   "work", "work",   "finalize", "PAPI_TOT_CYC", "power", "W",
  "Device", "0",    "Rank 0", "Rank 1",   "Master",       "",
};

static OTF2_FlushType
on_flush (void *data, OTF2_FileType type, OTF2_LocationRef location, void *caller, bool final)
{
  return OTF2_FLUSH;
}

static void
write_metric (OTF2_EvtWriter *writer, OTF2_TimeStamp time, OTF2_MetricRef metric, guint64 amount)
{
  OTF2_EvtWriter_Metric (writer, NULL, time, metric, 1, (OTF2_Type[]){ OTF2_TYPE_UINT64 },
                         &(OTF2_MetricValue){ .unsigned_int = amount });
}

static void
write_events (OTF2_Archive *archive)
{
  OTF2_EvtWriter *writer = OTF2_Archive_GetEvtWriter (archive, 0);

  /* As EZTrace ends a thread. */
  write_metric (writer, 100, CYCLES, 1000);
  OTF2_EvtWriter_Enter (writer, NULL, 100, MAIN);
  OTF2_EvtWriter_MpiSend (writer, NULL, 101, 1, 0, 9, 8);
  OTF2_EvtWriter_MpiSend (writer, NULL, 103, 0, 1, 4, 32);
  write_metric (writer, 105, CYCLES, 1500);
  OTF2_EvtWriter_Enter (writer, NULL, 108, FINALIZE);
  OTF2_EvtWriter_Leave (writer, NULL, 109, MAIN);
  OTF2_EvtWriter_Leave (writer, NULL, 110, FINALIZE);

  writer = OTF2_Archive_GetEvtWriter (archive, HELPER);
  OTF2_EvtWriter_Leave (writer, NULL, 101, MAIN);
  OTF2_EvtWriter_CallingContextEnter (writer, NULL, 102, 0, 1);
  OTF2_EvtWriter_MpiIsend (writer, NULL, 102, 1, 0, 9, 16, 1);
  OTF2_EvtWriter_CallingContextSample (writer, NULL, 103, 0, 1, 0);
  OTF2_EvtWriter_CallingContextLeave (writer, NULL, 104, 0);

  /* The receive that was posted first completes last. */
  writer = OTF2_Archive_GetEvtWriter (archive, 1);
  OTF2_EvtWriter_Enter (writer, NULL, 100, WORK_AGAIN);
  OTF2_EvtWriter_MpiIrecvRequest (writer, NULL, 100, 77);
  OTF2_EvtWriter_MpiRecv (writer, NULL, 104, 0, 0, 9, 16);
  OTF2_EvtWriter_MpiIrecv (writer, NULL, 105, 0, 0, 9, 8, 77);
  OTF2_EvtWriter_MpiRecv (writer, NULL, 106, 0, 1, 4, 32);
  OTF2_EvtWriter_MpiIsend (writer, NULL, 107, 0, 0, 9, 8, 2);

  writer = OTF2_Archive_GetEvtWriter (archive, SENSOR);
  write_metric (writer, 100, 99, 120000);
  write_metric (writer, 102, 99, 150000);
  write_metric (writer, 104, 99, 130000);
}

static void
write_metrics (OTF2_GlobalDefWriter *writer)
{
  for (guint id = CYCLES; id <= POWER; id++)
    {
      OTF2_GlobalDefWriter_WriteMetricMember (
          writer, id, id, EMPTY, id == CYCLES ? OTF2_METRIC_TYPE_PAPI : OTF2_METRIC_TYPE_OTHER,
          OTF2_METRIC_ACCUMULATED_START, OTF2_TYPE_UINT64, OTF2_BASE_DECIMAL, id == POWER ? -3 : 0,
          id == POWER ? WATTS : EMPTY);
      OTF2_GlobalDefWriter_WriteMetricClass (writer, id, 1, &id, OTF2_METRIC_ASYNCHRONOUS,
                                             OTF2_RECORDER_KIND_ABSTRACT);
    }
  OTF2_GlobalDefWriter_WriteMetricInstance (writer, 99, POWER, SENSOR, OTF2_SCOPE_SYSTEM_TREE_NODE,
                                            7);
}

/* The strings and the clock come last. */
static void
write_definitions (OTF2_GlobalDefWriter *writer)
{
  static const guint64 both[] = { 0, 1 };

  OTF2_GlobalDefWriter_WriteSystemTreeNode (writer, 7, ZERO, DEVICE,
                                            OTF2_UNDEFINED_SYSTEM_TREE_NODE);
  for (guint rank = 0; rank < 2; rank++)
    {
      OTF2_GlobalDefWriter_WriteLocationGroup (writer, rank, RANK_0 + rank,
                                               OTF2_LOCATION_GROUP_TYPE_PROCESS, 7,
                                               OTF2_UNDEFINED_LOCATION_GROUP);
      OTF2_GlobalDefWriter_WriteLocation (writer, rank, MASTER, OTF2_LOCATION_TYPE_CPU_THREAD, 2,
                                          rank);
      OTF2_GlobalDefWriter_WriteGroup (
          writer, 0, EMPTY, rank ? OTF2_GROUP_TYPE_COMM_GROUP : OTF2_GROUP_TYPE_COMM_LOCATIONS,
          OTF2_PARADIGM_MPI, 0, 2, both);
      OTF2_GlobalDefWriter_WriteGroup (writer, 1 + rank, EMPTY, OTF2_GROUP_TYPE_COMM_GROUP,
                                       OTF2_PARADIGM_MPI, 0, 1, both + rank);
    }
  OTF2_GlobalDefWriter_WriteLocation (writer, HELPER, EMPTY, OTF2_LOCATION_TYPE_CPU_THREAD, 2, 0);
  OTF2_GlobalDefWriter_WriteLocation (writer, SENSOR, EMPTY, OTF2_LOCATION_TYPE_METRIC, 2, 0);
  OTF2_GlobalDefWriter_WriteComm (writer, 0, EMPTY, 0, OTF2_UNDEFINED_COMM, 0);
  OTF2_GlobalDefWriter_WriteInterComm (writer, 1, EMPTY, 1, 2, 0, 0);

  for (guint id = MAIN; id <= FINALIZE; id++)
    OTF2_GlobalDefWriter_WriteRegion (writer, id, id, id, EMPTY, OTF2_REGION_ROLE_FUNCTION,
                                      OTF2_PARADIGM_USER, 0, EMPTY, 0, 0);
  OTF2_GlobalDefWriter_WriteCallingContext (writer, 0, WORK, OTF2_UNDEFINED_SOURCE_CODE_LOCATION,
                                            OTF2_UNDEFINED_CALLING_CONTEXT);
  write_metrics (writer);
  for (guint id = 0; id < N_STRINGS; id++)
    OTF2_GlobalDefWriter_WriteString (writer, id, strings[id]);
  OTF2_GlobalDefWriter_WriteClockProperties (writer, 10, 100, 9, OTF2_UNDEFINED_TIMESTAMP);
}

static void
test_habits (void)
{
  static const OTF2_FlushCallbacks flushing = { on_flush };
  g_autofree char *folder = mg_test_dup_scratch_path ("habits");
  OTF2_Archive *archive =
      OTF2_Archive_Open (folder, "log", OTF2_FILEMODE_WRITE, CHUNK_SIZE, CHUNK_SIZE,
                         OTF2_SUBSTRATE_POSIX, OTF2_COMPRESSION_NONE);
  g_autoptr (GString) expected =
      mg_expect_contents (g_test_get_filename (G_TEST_DIST, MG_SAMPLES, "otf2.expected", NULL));
  g_autoptr (MgTrace) trace = NULL;

  OTF2_Archive_SetFlushCallbacks (archive, &flushing, NULL);
  OTF2_Archive_SetSerialCollectiveCallbacks (archive);
  OTF2_Archive_OpenEvtFiles (archive);
  write_events (archive);
  write_definitions (OTF2_Archive_GetGlobalDefWriter (archive));
  OTF2_Archive_Close (archive);

  trace = mg_test_trace_load (folder);
  mg_expect_description (trace, expected->str);
}

static MgTrace *
load_with_part_cut (const char *anchor, const char *part, goffset size)
{
  g_autofree char *folder = g_path_get_dirname (anchor);
  g_autofree char *path = g_build_filename (folder, "traces", part, NULL);

  g_assert_cmpint (size < 0 ? g_remove (path) : truncate (path, size), ==, 0);
  return mg_test_trace_load (anchor);
}

/* Each rank's events fill more than one of the library's chunks. */
static void
test_damage (void)
{
  MgRun run = mg_run_make (3, 15000, 0);
  g_autofree char *anchor = mg_write_otf2 (&run, "damaged");
  g_autoptr (MgTrace) cut = load_with_part_cut (anchor, "1.evt", 1200001);
  g_autoptr (MgTrace) lacking = load_with_part_cut (anchor, "1.evt", -1);
  g_autoptr (MgTrace) unmapped = load_with_part_cut (anchor, "2.def", -1);
  MgTotal steps = mg_expect_sum (cut, MG_KIND_STATE, "step");

  g_assert_cmpstr (cut->repairs[MG_REPAIR_TRUNCATED].detail, ==, "1.evt");
  g_assert_cmpuint (steps.count, >, 40000);
  g_assert_cmpuint (steps.count, <, 45000);
  g_assert_cmpfloat_with_epsilon (steps.seconds, steps.count * 900e-6, 900e-6);

  g_assert_cmpstr (lacking->repairs[MG_REPAIR_MISSING_FILE].detail, ==, "1.evt");
  g_assert_cmpuint (mg_expect_sum (lacking, MG_KIND_STATE, "step").count, ==, 30000);
  g_assert_cmpuint (unmapped->repairs[MG_REPAIR_MISSING_FILE].count, ==, 2);
  g_assert_cmpuint (mg_expect_sum (unmapped, MG_KIND_STATE, "step").count, ==, 15000);
  g_free ((gpointer) run.records);
}

/* Enough for batches of several locations, of which the last is short. */
static void
test_many_locations (void)
{
  MgRun run = mg_run_make (131, 2, 0);
  g_autofree char *anchor = mg_write_otf2 (&run, "many");
  g_autoptr (MgTrace) trace = mg_test_trace_load (anchor);

  g_assert_cmpuint (mg_expect_sum (trace, MG_KIND_STATE, "step").count, ==, 262);
  g_assert_cmpuint (trace->n_records[MG_KIND_LINK], ==, 262);
  g_assert_cmpuint (trace->repairs[MG_REPAIR_MISSING_FILE].count, ==, 0);
  g_free ((gpointer) run.records);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/otf2/habits", test_habits);
  g_test_add_func ("/otf2/damage", test_damage);
  g_test_add_func ("/otf2/many-locations", test_many_locations);
  return g_test_run ();
}
