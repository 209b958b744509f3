/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "chart/mg-export.h"
#include "mg-test-chart.h"
#include "support/mg-test.h"
#include "util/mg-error.h"

typedef struct
{
  MgAnalysis *analysis;
  MgChartSpec spec;
} Fixture;

static void
set_up (Fixture *self, gconstpointer data)
{
  g_autoptr (MgSource) source = mg_test_source_new_small ();

  self->analysis = mg_test_analyse (source, "distribution", 2);
  self->spec = mg_test_spec (self->analysis);
}

static void
tear_down (Fixture *self, gconstpointer data)
{
  mg_analysis_unref (self->analysis);
}

static gboolean export(const MgChartSpec *specs, guint n_specs, const char *path, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);

  return mg_export_picture_to_file (specs, n_specs, file, NULL, error);
}

static void
test_png (Fixture *self, gconstpointer data)
{
  g_autofree char *path = mg_test_dup_scratch_path ("two.PNG");
  MgChartSpec specs[] = { self->spec, self->spec };
  g_autoptr (cairo_surface_t) image = NULL;
  g_autoptr (MgChart) chart = mg_test_lay_out (&self->spec);

  specs[0].look.scale = 2;
  specs[0].look.transparent = TRUE;
  specs[1].look.dark = TRUE;
  g_assert_true (export(specs, 2, path, NULL));
  image = cairo_image_surface_create_from_png (path);
  g_assert_cmpint (cairo_image_surface_get_width (image), ==, 1600);
  g_assert_cmpint (cairo_image_surface_get_height (image), ==, 2000);
  g_assert_cmphex (mg_test_get_pixel (image, 1, 1), ==, 0xFFFFFF);
  g_assert_cmphex (mg_test_get_pixel (image, 1, 1001), ==, 0x1E1E1E);
  g_assert_cmphex (
      mg_test_get_pixel (image, 200, 300), ==,
      mg_chart_get_color (chart, mg_test_find_value (self->analysis->trace, "compute")));
}

static void
test_svg (Fixture *self, gconstpointer data)
{
  static const GMarkupParser parser = { NULL };
  g_autoptr (GMarkupParseContext) context = g_markup_parse_context_new (&parser, 0, NULL, NULL);
  g_autoptr (MgPalette) palette = mg_palette_new ();
  g_autoptr (GBytes) bytes = NULL;
  g_autofree char *text = NULL;

  mg_palette_set_hidden (palette, "compute", TRUE);
  self->spec.look.palette = palette;
  self->spec.title = "<script>alert (1)</script> &";
  bytes = mg_export_picture (&self->spec, 1, MG_PICTURE_SVG, NULL, NULL);
  text = g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
  g_assert_true (g_markup_parse_context_parse (context, text, -1, NULL));
  g_assert_true (g_markup_parse_context_end_parse (context, NULL));
  g_assert_nonnull (strstr (text, "viewBox=\"0 0 800 500\""));
  g_assert_null (strstr (text, "<script"));
  g_assert_null (strstr (text, "<image"));
}

static void
test_pdf (Fixture *self, gconstpointer data)
{
  g_autoptr (GBytes) bytes = mg_export_picture (&self->spec, 1, MG_PICTURE_PDF, NULL, NULL);
  gsize size;
  const char *pdf = g_bytes_get_data (bytes, &size);

  g_assert_cmpmem (pdf, 5, "%PDF-", 5);
  g_assert_nonnull (memmem (pdf, size, "%%EOF", 5));
  g_assert_null (memmem (pdf, size, "/Subtype /Image", 15));
}

static void
test_caption (Fixture *self, gconstpointer data)
{
  g_autoptr (MgPalette) palette = mg_palette_new ();
  g_autoptr (MgChart) chart = NULL;

  mg_palette_set_hidden (palette, "wait", TRUE);
  self->spec.look.palette = palette;
  chart = mg_test_lay_out (&self->spec);
  mg_test_assert_says (chart, NULL, "4 producers");
  mg_test_assert_says (chart, NULL, "100 slices. State Sum Type (PushPop). type State. 2 parts");
  mg_test_assert_says (chart, NULL, "hidden: wait");
}

static void
test_refusals (Fixture *self, gconstpointer data)
{
  g_autofree char *kept = mg_test_write_file ("kept.png", "as it was", -1);
  g_autofree char *unknown = mg_test_dup_scratch_path ("picture.gif");
  g_autofree char *nowhere = mg_test_dup_scratch_path ("absent/picture.png");
  g_autofree char *contents = NULL;
  g_autoptr (GError) error = NULL;

  g_assert_false (export(&self->spec, 1, unknown, &error));
  g_assert_error (error, MG_ERROR, MG_ERROR_USAGE);
  g_clear_error (&error);
  g_assert_false (export(&self->spec, 1, nowhere, &error));
  g_assert_nonnull (strstr (error->message, "picture.png"));
  g_clear_error (&error);

  self->spec.width = MG_PICTURE_MAX_SIDE + 1;
  g_assert_false (export(&self->spec, 1, kept, &error));
  g_assert_error (error, MG_ERROR, MG_ERROR_USAGE);
  g_assert_true (g_file_get_contents (kept, &contents, NULL, NULL));
  g_assert_cmpstr (contents, ==, "as it was");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add ("/export/png", Fixture, NULL, set_up, test_png, tear_down);
  g_test_add ("/export/svg", Fixture, NULL, set_up, test_svg, tear_down);
  g_test_add ("/export/pdf", Fixture, NULL, set_up, test_pdf, tear_down);
  g_test_add ("/export/caption", Fixture, NULL, set_up, test_caption, tear_down);
  g_test_add ("/export/refusals", Fixture, NULL, set_up, test_refusals, tear_down);
  return g_test_run ();
}
