/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "analysis/mg-analysis.h"
#include "analysis/mg-saved-model.h"
#include "model/mg-random-trace.h"
#include "model/mg-test-paje.h"
#include "support/mg-test.h"

#define N_ROUNDS 4
#define N_FINE_SLICES 24
#define FIRST_LINE "MARGAY-MODEL 1\n"

static MgModel *
measure (MgSource *source, const MgRequest *request)
{
  g_autoptr (GError) error = NULL;
  MgModel *model = mg_analysis_measure (source, request, NULL, NULL, &error);

  g_assert_no_error (error);
  return model;
}

static MgSource *
save_and_load (MgTrace *trace, const char *op)
{
  g_autoptr (MgModel) model = mg_test_model_new (trace, &(MgFilter){ (char *) op }, N_FINE_SLICES);
  g_autofree char *path = mg_test_dup_scratch_path ("saved.margay-model");
  g_autoptr (GError) error = NULL;
  MgSource *source;

  g_assert_true (mg_saved_model_save (model, path, NULL));
  source = mg_source_load (MG_TEST_LIST (path), NULL, NULL, &error);
  g_assert_no_error (error);
  return source;
}

static void
check_alike (const MgModel *a, const MgModel *b)
{
  g_assert_cmpuint (a->selection->n_producers, ==, b->selection->n_producers);
  g_assert_cmpuint (a->n_series, ==, b->n_series);
  for (gsize i = 0; i < a->n_series; i++)
    {
      const MgModelValue *value = &b->values[b->series[i].value];

      g_assert_cmpuint (a->series[i].producer, ==, b->series[i].producer);
      g_assert_cmpint (a->series[i].negative, ==, b->series[i].negative);
      g_assert_cmpstr (a->values[a->series[i].value].name, ==, value->name);
      g_assert_cmpstr (a->values[a->series[i].value].type_name, ==, value->type_name);
      mg_assert_close (a->values[a->series[i].value].total, value->total);
      for (guint s = 0; s < a->n_slices; s++)
        g_assert_cmpfloat_with_epsilon (mg_model_get_cells (a, i)[s], mg_model_get_cells (b, i)[s],
                                        1e-4 * value->total);
    }
}

static void
check_request (MgSource *trace, MgSource *saved, const MgRequest *request)
{
  g_autoptr (MgModel) expected = measure (trace, request);
  g_autoptr (MgModel) resliced = measure (saved, request);

  check_alike (resliced, expected);
}

static void
test_stands_in_for_the_trace (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (MG_TEST_SEED);

  for (guint round = 0; round < N_ROUNDS; round++)
    {
      g_autoptr (GArray) records = g_array_new (FALSE, FALSE, sizeof (MgPlainRecord));
      g_autoptr (MgTrace) trace = mg_random_trace_new (rand, records);
      g_autoptr (MgSource) source = mg_source_new_for_trace (trace, "random");

      for (const MgOperator *const *op = mg_operator_get_all (); *op != NULL; op++)
        {
          g_autoptr (MgSource) saved = save_and_load (trace, (*op)->name);
          g_autoptr (MgRequest) request = mg_request_new ();

          request->filter.op = g_strdup ((*op)->name);
          request->n_slices =
              (*op)->quantity == MG_QUANTITY_MEAN_TIME ? N_FINE_SLICES : 1 << round % 4;
          check_request (source, saved, request);
        }
    }
}

#define RUN                                                                                        \
  "container 0 h 0; container 0 a h; container 0 b h; container 0 unused 0; set 0 State a work; "  \
  "set 0 State b work; set 6 State a wait; set 12 State a work; event 24 Event a end"

static void
test_explores (void)
{
  g_autoptr (MgTrace) trace = mg_test_paje_load (RUN);
  g_autoptr (MgSource) source = mg_source_new_for_trace (trace, "run");
  g_autoptr (MgSource) saved = save_and_load (trace, NULL);
  g_autoptr (MgRequest) request = mg_request_new ();
  g_autofree char *notice = mg_source_dup_notice (saved);

  g_assert_nonnull (strstr (notice, "limited to 24 slices of length 1."));

  request->start = g_strdup ("4.5");
  request->end = g_strdup ("13");
  request->n_slices = 7;
  check_request (source, saved, request);

  request->filter.producers = mg_producer_set_new (MG_TEST_LIST ("h/a"));
  request->filter.idle = g_strdupv (MG_TEST_NAMES ("wait"));
  request->filter.op = g_strdup ("state-sum-normalized");
  check_request (source, saved, request);
}

static void
test_knows_its_limits (void)
{
  g_autoptr (MgTrace) trace = mg_test_paje_load (RUN);
  g_autoptr (MgSource) saved = save_and_load (trace, NULL);
  g_autoptr (MgRequest) request = mg_request_new ();
  g_autoptr (MgAnalysis) analysis = mg_analysis_new (saved, request, NULL, NULL, NULL);
  g_autoptr (GError) error = NULL;

  g_assert_null (mg_analysis_dup_statistics (analysis, 0, 0, 0, 1, NULL, &error));
  mg_assert_error_has (error, MG_ERROR_EMPTY, "holds no records");
  request->filter.op = g_strdup ("event-count");
  g_assert_null (mg_analysis_new (saved, request, NULL, NULL, &error));
  mg_assert_error_has (error, MG_ERROR_EMPTY, "another operator");
}

static void
test_keeps_capacity (void)
{
  g_autoptr (MgTrace) trace = mg_test_paje_load (
      "variable power; variable power_used; container 0 host 0; amount 0 power host 8; "
      "amount 0 power_used host 2; amount 1 power host 4; amount 2 power_used host 0");
  g_autoptr (MgSource) saved = save_and_load (trace, NULL);
  g_autoptr (MgRequest) request = mg_request_new ();
  g_autoptr (MgModel) model = measure (saved, request);

  mg_assert_close (model->axes->capacity[0], 8);
  mg_assert_close (model->axes->capacity[99], 4);
}

static const char *
get_fixture (void)
{
  return g_test_get_filename (G_TEST_DIST, "analysis", "fixtures", "version-1.margay-model", NULL);
}

static void
test_frozen (void)
{
  g_autoptr (MgModel) model = mg_saved_model_load (get_fixture (), NULL, NULL);
  g_autofree char *cells = mg_test_model_describe (model);

  g_assert_cmpstr (cells, ==, "h/a wait 0 1 0.5 0; h/a work 1 0 0.5 1; h/b work 1 1 1 1");
  g_assert_cmpfloat (mg_model_get_slice_duration (model), ==, 1);
  g_assert_cmphex (model->values[1].color, ==, 0xFF0000);
}

/* The stream's checksum notices any change that matters; the others must read the same. */
static void
check_damaged (const char *contents, gsize length)
{
  g_autofree char *path = mg_test_write_file ("damaged.margay-model", contents, length);
  g_autoptr (GError) error = NULL;
  g_autoptr (MgModel) model = mg_saved_model_load (path, NULL, &error);

  if (model != NULL)
    mg_assert_close (model->values[1].total, 6.5);
  else
    g_assert_error (error, MG_ERROR, MG_ERROR_INVALID);
}

static void
test_damage (void)
{
  g_autofree char *newer = mg_test_write_file ("newer.margay-model", "MARGAY-MODEL 2\n", -1);
  g_autofree char *contents = NULL;
  g_autoptr (GError) error = NULL;
  gsize length;

  g_assert_null (mg_source_load (MG_TEST_LIST (newer), NULL, NULL, &error));
  mg_assert_error_has (error, MG_ERROR_INVALID, "a newer Margay");

  g_assert_true (g_file_get_contents (get_fixture (), &contents, &length, NULL));
  for (gsize i = 0; i < length; i += 3)
    {
      check_damaged (contents, i);
      contents[i] ^= 0x10;
      check_damaged (contents, length);
      contents[i] ^= 0x10;
    }
}

static GBytes *
convert (GConverter *converter, const void *data, gsize size, const char *prefix)
{
  g_autoptr (GOutputStream) memory = g_memory_output_stream_new_resizable ();
  g_autoptr (GOutputStream) stream = g_converter_output_stream_new (memory, converter);

  g_assert_true (g_output_stream_write_all (memory, prefix, strlen (prefix), NULL, NULL, NULL));
  g_assert_true (g_output_stream_write_all (stream, data, size, NULL, NULL, NULL));
  g_assert_true (g_output_stream_close (stream, NULL, NULL));
  g_object_unref (converter);
  return g_memory_output_stream_steal_as_bytes (G_MEMORY_OUTPUT_STREAM (memory));
}

/* Returns whether the file was accepted. */
static gboolean
try_payload (const guint8 *payload, gsize size)
{
  g_autoptr (GBytes) file =
      convert (G_CONVERTER (g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_ZLIB, 1)), payload,
               size, FIRST_LINE);
  g_autofree char *path = mg_test_write_file ("odd.margay-model", g_bytes_get_data (file, NULL),
                                              g_bytes_get_size (file));
  g_autoptr (MgRequest) request = mg_request_new ();
  g_autoptr (MgAnalysis) analysis = NULL;
  g_autoptr (GError) error = NULL;
  g_autoptr (MgSource) source = mg_source_load (MG_TEST_LIST (path), NULL, NULL, &error);

  if (source == NULL)
    {
      g_assert_error (error, MG_ERROR, MG_ERROR_INVALID);
      return FALSE;
    }
  request->dimension = MG_DIMENSION_SPACE_TIME;
  request->n_slices = 3;
  analysis = mg_analysis_new (source, request, NULL, NULL, &error);
  g_assert_no_error (error);
  g_assert_cmpuint (analysis->n_blocks, >, 0);
  return TRUE;
}

/* As another program might write it: the stream is sound, and what it holds is not. */
static void
test_contradictions (void)
{
  static const guint8 flips[] = { 0x01, 0xFF };
  g_autofree char *contents = NULL;
  g_autofree guint8 *payload = NULL;
  guint n_refused = 0;
  gsize size;

  g_assert_true (g_file_get_contents (get_fixture (), &contents, &size, NULL));
  payload = g_bytes_unref_to_data (
      convert (G_CONVERTER (g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_ZLIB)),
               contents + strlen (FIRST_LINE), size - strlen (FIRST_LINE), ""),
      &size);
  g_assert_true (try_payload (payload, size));

  for (gsize i = 0; i < size * G_N_ELEMENTS (flips); i++)
    {
      payload[i % size] ^= flips[i / size];
      n_refused += !try_payload (payload, size);
      payload[i % size] ^= flips[i / size];
    }
  g_assert_cmpuint (n_refused, >, size / 2);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/saved-model/stands-in-for-the-trace", test_stands_in_for_the_trace);
  g_test_add_func ("/saved-model/explores", test_explores);
  g_test_add_func ("/saved-model/knows-its-limits", test_knows_its_limits);
  g_test_add_func ("/saved-model/keeps-capacity", test_keeps_capacity);
  g_test_add_func ("/saved-model/frozen", test_frozen);
  g_test_add_func ("/saved-model/damage", test_damage);
  g_test_add_func ("/saved-model/contradictions", test_contradictions);
  return g_test_run ();
}
