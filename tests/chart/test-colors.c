/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <math.h>

#include "chart/mg-color-map.h"
#include "chart/mg-color.h"
#include "mg-test-chart.h"

static const char *const names[] = { "compute", "wait", "send",    "recv",
                                     "idle",    "io",   "barrier", "reduce" };

/* Each value takes a second, or with @reversed the later ones take longer and come first. */
static MgSource *
create_source (guint n_values, const MgColor *colors, gboolean reversed)
{
  g_autoptr (MgBuilder) builder = mg_builder_new ("test");
  guint32 type = mg_builder_add_type (builder, MG_KIND_STATE, "State", MG_NO_COLOR);
  MgLaneBuilder *lane = mg_builder_get_lane (
      builder, mg_builder_add_container (builder, MG_ROOT, "rank", "Rank"), type);
  MgTime time = 0;

  for (guint i = 0; i < n_values; i++)
    {
      guint index = reversed ? n_values - 1 - i : i;
      MgTime end = time + MG_TEST_SECOND * (reversed ? 1 + index : n_values - index);
      guint32 value = mg_builder_add_value (builder, type, names[index],
                                            colors != NULL ? colors[index] : MG_NO_COLOR);

      mg_lane_builder_add_state (lane, time, end, value, 0, 0);
      time = end;
    }
  return mg_test_source_finish (builder);
}

static MgColor
get_color (MgSource *source, MgSource *first, const char *name, gboolean dark)
{
  g_autoptr (MgPalette) palette = mg_palette_new ();
  g_autoptr (MgColorMap) map =
      mg_color_map_new (source->trace, first != NULL ? first->trace : NULL, palette, dark, NULL);

  return mg_color_map_get (map, mg_test_find_value (source->trace, name));
}

/* Viénot's projections for protanopes and deuteranopes, with a gamma of 2.2. */
static MgLab
see_as (MgColor color, guint eye)
{
  static const double weights[][2] = { { 0.11238, 0.00401 }, { 0.29275, -0.02234 } };
  double red = pow ((color >> 16) / 255.0, 2.2);
  double green = pow ((color >> 8 & 0xFF) / 255.0, 2.2);
  double blue = pow ((color & 0xFF) / 255.0, 2.2);
  MgColor yellow, rest;

  if (eye == G_N_ELEMENTS (weights))
    return mg_color_to_lab (color);
  yellow = lround (255 * pow (weights[eye][0] * red + (1 - weights[eye][0]) * green, 1 / 2.2));
  rest = lround (255 * pow (CLAMP (weights[eye][1] * (red - green) + blue, 0, 1), 1 / 2.2));
  return mg_color_to_lab (yellow << 16 | yellow << 8 | rest);
}

static void
test_color_blind (void)
{
  g_autoptr (MgSource) source = create_source (MG_N_SAFE_COLORS, NULL, FALSE);

  for (guint dark = 0; dark < 2; dark++)
    for (guint i = 0; i < MG_N_SAFE_COLORS; i++)
      for (guint j = 0; j < i; j++)
        for (guint eye = 0; eye < 3; eye++)
          g_assert_cmpfloat (
              mg_lab_distance (see_as (get_color (source, NULL, names[i], dark), eye),
                               see_as (get_color (source, NULL, names[j], dark), eye)),
              >, 0.07);
}

static void
test_stable_by_name (void)
{
  g_autoptr (MgSource) one = create_source (MG_N_SAFE_COLORS, NULL, FALSE);
  g_autoptr (MgSource) two = create_source (MG_N_SAFE_COLORS, NULL, TRUE);
  g_autoptr (MgSource) fewer =
      create_source (3, (MgColor[]){ 0xFF0000, 0x00FF00, 0x0000FF }, FALSE);

  for (guint i = 0; i < MG_N_SAFE_COLORS; i++)
    g_assert_cmphex (get_color (one, NULL, names[i], FALSE), ==,
                     get_color (two, NULL, names[i], FALSE));
  for (guint i = 0; i < 3; i++)
    g_assert_cmphex (get_color (fewer, one, names[i], FALSE), ==,
                     get_color (one, NULL, names[i], FALSE));
}

static void
test_own_colors (void)
{
  static const MgColor own[] = { 0xFF00FF, 0x00FF00, 0x00FF00, 0xFFFFFF, 0xFFFFFF, 0x000000 };
  g_autoptr (MgSource) source = create_source (G_N_ELEMENTS (own), own, FALSE);

  for (guint dark = 0; dark < 2; dark++)
    for (guint i = 0; i < G_N_ELEMENTS (own); i++)
      {
        MgLab given = mg_color_to_lab (own[i]);
        MgLab lab = mg_color_to_lab (get_color (source, NULL, names[i], dark));

        g_assert_cmpfloat (mg_lab_distance (lab, mg_color_to_lab (dark ? 0x1E1E1E : 0xFFFFFF)), >,
                           0.12);
        g_assert_cmpfloat (hypot (lab.a, lab.b), <, 0.17);
        if (i < 3)
          g_assert_cmpfloat_with_epsilon (atan2 (lab.b, lab.a), atan2 (given.b, given.a), 0.05);
        for (guint j = 0; j < i; j++)
          g_assert_cmpfloat (
              mg_lab_distance (lab, mg_color_to_lab (get_color (source, NULL, names[j], dark))), >,
              0.05);
      }
}

static void
test_palette_in_request (void)
{
  g_autoptr (MgPalette) palette = mg_palette_new ();
  g_autoptr (MgRequest) request = mg_request_new ();
  g_autoptr (MgPalette) restored = NULL;

  mg_palette_set_color (palette, "a=b", 0x0012AB);
  mg_palette_set_color (palette, "black", 0x000000);
  mg_palette_set_hidden (palette, "wait", TRUE);
  mg_palette_store (palette, request);
  g_assert_cmpstrv (request->colors, ((const char *[]){ "a=b=#0012ab", "black=#000000", NULL }));
  g_assert_cmpstrv (request->hidden, ((const char *[]){ "wait", NULL }));

  mg_palette_isolate (palette, "send");
  mg_palette_store (palette, request);
  g_assert_null (request->hidden);
  restored = mg_palette_new_for_request (request);
  g_assert_cmphex (mg_palette_get_color (restored, "a=b"), ==, 0x0012AB);
  g_assert_cmphex (mg_palette_get_color (restored, "black"), ==, 0);
  g_assert_cmphex (mg_palette_get_color (restored, "send"), ==, MG_NO_COLOR);
  g_assert_false (mg_palette_is_hidden (restored, "send"));
  g_assert_true (mg_palette_is_hidden (restored, "anything"));

  mg_palette_set_hidden (restored, "send", TRUE);
  g_assert_false (mg_palette_hides_any (restored));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/colors/color-blind", test_color_blind);
  g_test_add_func ("/colors/stable-by-name", test_stable_by_name);
  g_test_add_func ("/colors/own", test_own_colors);
  g_test_add_func ("/colors/palette-in-request", test_palette_in_request);
  return g_test_run ();
}
