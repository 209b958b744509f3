/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/mg-navigation.h"
#include "support/mg-test.h"
#include "util/mg-error.h"

static void
settle (MgDocument *document)
{
  while (mg_worker_get_busy (mg_document_get_worker (document)) ||
         (mg_document_get_error (document) == NULL && mg_document_get_overview (document) == NULL))
    g_main_context_iteration (NULL, TRUE);
}

static MgDocument *
open_sample (void)
{
  g_autoptr (MgRequest) request = mg_request_new ();

  request->paths = g_new0 (char *, 2);
  request->paths[0] = g_build_filename (g_getenv ("MARGAY_SAMPLES"), "heat.paje", NULL);
  return mg_document_new (request);
}

static void
set_slices (MgDocument *document, guint n_slices)
{
  g_autoptr (MgRequest) request = mg_request_copy (mg_document_get_request (document));

  request->n_slices = n_slices;
  mg_document_set_request (document, request);
}

static void
count_answers (MgDocument *document, MgChange changes, guint *n_answers)
{
  *n_answers += (changes & MG_CHANGE_ANALYSIS) != 0;
}

static void
test_newest_request_wins (void)
{
  g_autoptr (MgDocument) document = open_sample ();
  guint n_answers = 0;

  settle (document);
  g_signal_connect (document, "changed", G_CALLBACK (count_answers), &n_answers);
  for (guint n_slices = 300; n_slices >= 20; n_slices -= 10)
    set_slices (document, n_slices);
  settle (document);
  g_assert_cmpuint (n_answers, ==, 1);
  g_assert_cmpuint (mg_document_get_analysis (document)->model->n_slices, ==, 20);
}

static void
test_cancel_restores_request (void)
{
  g_autoptr (MgDocument) document = open_sample ();

  settle (document);
  set_slices (document, 500);
  mg_document_cancel (document);
  settle (document);
  g_assert_cmpuint (mg_document_get_request (document)->n_slices, ==, 0);
  g_assert_cmpuint (mg_document_get_analysis (document)->model->n_slices, ==, MG_DEFAULT_SLICES);
}

static void
test_failure_keeps_picture (void)
{
  g_autoptr (MgDocument) document = open_sample ();
  g_autoptr (MgRequest) request = NULL;

  settle (document);
  request = mg_request_copy (mg_document_get_request (document));
  request->filter.idle = g_strsplit ("no such state", ",", -1);
  mg_document_set_request (document, request);
  settle (document);
  g_assert_error (mg_document_get_error (document), MG_ERROR, MG_ERROR_NO_MATCH);
  g_assert_nonnull (mg_document_get_analysis (document));

  mg_document_cancel (document);
  settle (document);
  g_assert_no_error (mg_document_get_error (document));
}

static void
test_level_reuses_model (void)
{
  g_autoptr (MgDocument) document = open_sample ();
  g_autoptr (MgAnalysis) before = NULL;

  settle (document);
  before = mg_analysis_ref (mg_document_get_analysis (document));
  for (int i = 0; i < 3; i++)
    mg_navigation_step_level (document, 1);
  settle (document);
  g_assert_true (mg_document_get_analysis (document)->problem == before->problem);
  g_assert_cmpuint (mg_document_get_analysis (document)->level, ==, before->level - 3);
}

static void
test_random_walk_retraces (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (MG_TEST_SEED);
  g_autoptr (GArray) trail = g_array_new (FALSE, FALSE, sizeof (MgRegion));
  g_autoptr (MgDocument) document = open_sample ();
  const MgTrace *trace;

  settle (document);
  trace = mg_document_get_source (document)->trace;
  for (int i = 0; i < 150; i++)
    {
      MgRegion before = mg_document_get_zoom (document);
      MgRegion after;

      if (i % 3 == 0)
        mg_navigation_scale (document, g_rand_double_range (rand, 0.01, 2), g_rand_double (rand),
                             FALSE);
      else if (i % 3 == 1)
        mg_navigation_scale_rows (document, g_rand_double_range (rand, 0.1, 2),
                                  g_rand_double (rand), FALSE);
      else
        mg_navigation_pan (document, &before, g_rand_double_range (rand, -2, 2),
                           g_rand_double_range (rand, -2, 2), FALSE);

      after = mg_document_get_zoom (document);
      g_assert_true (trace->start <= after.start && after.start < after.end &&
                     after.end <= trace->end);
      g_assert_cmpuint (after.first_row + after.n_rows, <=, 32);
      if (!mg_region_equal (&before, &after))
        g_array_append_val (trail, before);
    }

  settle (document);
  g_assert_no_error (mg_document_get_error (document));
  g_assert_cmpint (mg_document_get_overview (document)->model->slicing->end, ==, trace->end);
  for (guint i = trail->len; i-- > 0;)
    {
      MgRegion zoom;

      mg_document_go (document, -1);
      zoom = mg_document_get_zoom (document);
      g_assert_true (mg_region_equal (&zoom, &g_array_index (trail, MgRegion, i)));
    }
  g_assert_false (mg_document_can_go (document, -1));
}

static void
test_closed_while_working (void)
{
  MgDocument *document = open_sample ();

  g_assert_finalize_object (document);
  document = open_sample ();
  settle (document);
  mg_document_set_view (document, "map");
  g_assert_finalize_object (document);
}

int
main (int argc, char **argv)
{
  int status;

  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/document/newest-request-wins", test_newest_request_wins);
  g_test_add_func ("/document/cancel-restores-request", test_cancel_restores_request);
  g_test_add_func ("/document/failure-keeps-picture", test_failure_keeps_picture);
  g_test_add_func ("/document/level-reuses-model", test_level_reuses_model);
  g_test_add_func ("/document/random-walk-retraces", test_random_walk_retraces);
  g_test_add_func ("/document/closed-while-working", test_closed_while_working);
  status = g_test_run ();
  mg_worker_drain ();
  return status;
}
