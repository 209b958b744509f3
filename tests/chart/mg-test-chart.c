/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "mg-test-chart.h"

#include "support/mg-test.h"

MgSource *
mg_test_source_finish (MgBuilder *builder)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (MgTrace) trace = mg_builder_finish (builder, NULL, &error);

  g_assert_no_error (error);
  return mg_source_new_for_trace (trace, "run <1>.paje");
}

MgSource *
mg_test_source_new_small (void)
{
  g_autoptr (MgBuilder) builder = mg_builder_new ("test");
  guint32 type = mg_builder_add_type (builder, MG_KIND_STATE, "State", MG_NO_COLOR);
  guint32 compute = mg_builder_add_value (builder, type, "compute", 0x00FFFF);
  guint32 wait = mg_builder_add_value (builder, type, "wait", 0xFF00FF);
  guint32 host = MG_ROOT;
  MgLaneBuilder *lane = NULL;

  for (guint i = 0; i < 4; i++)
    {
      g_autofree char *name = g_strdup_printf ("rank-%u", i);

      if (i % 2 == 0)
        host = mg_builder_add_container (builder, MG_ROOT, i == 0 ? "east" : "west", "Host");
      lane = mg_builder_get_lane (builder, mg_builder_add_container (builder, host, name, "Rank"),
                                  type);
      mg_lane_builder_add_state (lane, 0, 4 * MG_TEST_SECOND, compute, 0, 0);
      mg_lane_builder_add_state (lane, 4 * MG_TEST_SECOND, 10 * MG_TEST_SECOND,
                                 i == 0 ? compute : wait, 0, 0);
    }
  for (guint i = 0; i < 2; i++)
    mg_lane_builder_add_state (
        lane, (6 + i) * MG_TEST_SECOND, (6 + i) * MG_TEST_SECOND + MG_TEST_SECOND / 1000,
        mg_builder_add_value (builder, type, i == 0 ? "tiny" : MG_TEST_AWKWARD_NAME, MG_NO_COLOR),
        0, 0);
  return mg_test_source_finish (builder);
}

MgSource *
mg_test_source_new_variables (void)
{
  g_autoptr (MgBuilder) builder = mg_builder_new ("test");
  guint32 speed = mg_builder_add_type (builder, MG_KIND_VARIABLE, "speed", 0xFFFFFF);
  guint32 used = mg_builder_add_type (builder, MG_KIND_VARIABLE, "speed_used", 0xFFFFFF);
  guint32 balance = mg_builder_add_type (builder, MG_KIND_VARIABLE, "balance", MG_NO_COLOR);

  for (guint i = 0; i < 2; i++)
    {
      guint32 host = mg_builder_add_container (builder, MG_ROOT, i == 0 ? "east" : "west", "Host");
      MgLaneBuilder *lane = mg_builder_get_lane (builder, host, used);

      mg_lane_builder_set_amount (lane, 0, 0.25e9, 0);
      mg_lane_builder_set_amount (lane, 5 * MG_TEST_SECOND, 1e9, 0);
      mg_lane_builder_set_amount (lane, 10 * MG_TEST_SECOND, 0, 0);
      mg_lane_builder_set_amount (mg_builder_get_lane (builder, host, speed), 0, 1e9, 0);
      if (i == 0)
        mg_lane_builder_set_amount (mg_builder_get_lane (builder, host, balance), 0, -3, 0);
    }
  return mg_test_source_finish (builder);
}

MgSource *
mg_test_source_new_generated (const MgGeneratorParams *params)
{
  g_autofree char *path = mg_test_dup_scratch_path ("generated.paje");
  g_autoptr (GError) error = NULL;
  MgSource *source;

  mg_generator_write_path (params, path, NULL, &error);
  g_assert_no_error (error);
  source = mg_source_load ((const char *[]){ path, NULL }, &(MgImportOptions){ .no_cache = TRUE },
                           NULL, &error);
  g_assert_no_error (error);
  return source;
}

MgAnalysis *
mg_test_analyse (MgSource *source, const char *view, guint n_parts)
{
  g_autoptr (MgRequest) request = mg_request_new ();
  g_autoptr (GError) error = NULL;
  MgAnalysis *analysis;

  request->view = g_strdup (view);
  request->n_parts = n_parts;
  g_assert_true (mg_view_prepare_request (request, NULL));
  analysis = mg_analysis_new (source, request, NULL, NULL, &error);
  g_assert_no_error (error);
  return analysis;
}

MgChartSpec
mg_test_spec (MgAnalysis *analysis)
{
  MgChartSpec spec;

  g_assert_true (mg_chart_spec_init (&spec, analysis, NULL));
  spec.width = 800;
  spec.height = 500;
  spec.look.legend = TRUE;
  return spec;
}

MgChart *
mg_test_lay_out (const MgChartSpec *spec)
{
  g_autoptr (GError) error = NULL;
  MgChart *chart = mg_chart_new (spec, NULL, &error);

  g_assert_no_error (error);
  return chart;
}

guint32
mg_test_find_value (const MgTrace *trace, const char *name)
{
  for (guint32 i = 0; i < trace->n_values; i++)
    if (g_str_equal (trace->values[i].name, name))
      return i;
  g_assert_not_reached ();
}

const MgLegendEntry *
mg_test_find_entry (const MgChart *chart, const char *label)
{
  guint n_entries;
  const MgLegendEntry *entries = mg_chart_get_legend (chart, &n_entries);

  for (guint i = 0; i < n_entries; i++)
    if (g_str_equal (entries[i].label, label))
      return &entries[i];
  return NULL;
}

MgHit
mg_test_pick (const MgChart *chart, double across, double down)
{
  const MgRect *plot = mg_chart_get_plot (chart);
  MgHit hit;

  g_assert_true (
      mg_chart_pick (chart, plot->x + across * plot->width, plot->y + down * plot->height, &hit));
  return hit;
}

MgColor
mg_test_get_pixel (cairo_surface_t *surface, double x, double y)
{
  const guchar *row;
  double scale;

  cairo_surface_flush (surface);
  cairo_surface_get_device_scale (surface, &scale, &scale);
  row = cairo_image_surface_get_data (surface) +
        (int) (y * scale) * cairo_image_surface_get_stride (surface);
  return ((const guint32 *) row)[(int) (x * scale)] & 0xFFFFFF;
}

void
mg_test_assert_says (const MgChart *chart, const MgHit *hit, const char *text)
{
  g_autofree char *description = mg_chart_dup_description (chart, hit);

  if (strstr (description, text) == NULL)
    g_error ("“%s” is not in “%s”", text, description);
}
