/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "import/formats/mg-expect.h"

MgTrace *
mg_expect_trace (const char *path, const char *rows, gboolean disconnected)
{
  MgImportOptions options = { .no_cache = TRUE, .rows = rows, .disconnected = disconnected };
  g_autoptr (GError) error = NULL;
  MgTrace *trace = mg_import_load ((const char *[]){ path, NULL }, &options, NULL, &error);

  g_assert_no_error (error);
  return trace;
}

void
mg_expect_refusal_of (const char *const *paths, const char *rows, MgError code, const char *pattern)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (
      mg_import_load (paths, &(MgImportOptions){ .no_cache = TRUE, .rows = rows }, NULL, &error));
  g_assert_error (error, MG_ERROR, (int) code);
  if (!g_pattern_match_simple (pattern, error->message))
    g_assert_cmpstr (error->message, ==, pattern);
}

void
mg_expect_refusal (const char *path, MgError code, const char *pattern)
{
  mg_expect_refusal_of ((const char *[]){ path, NULL }, NULL, code, pattern);
}

char *
mg_expect_describe (const MgTrace *trace)
{
  g_autofree char *records = mg_test_trace_describe (trace);
  g_autofree char *repairs = mg_test_trace_describe_repairs (trace);

  return g_strconcat (records, repairs, NULL);
}

void
mg_expect_description (const MgTrace *trace, const char *expected)
{
  g_autofree char *description = mg_expect_describe (trace);

  if (!g_str_equal (description, expected))
    g_printerr ("%s", description);
  g_assert_cmpstr (description, ==, expected);
}

MgTotal
mg_expect_sum (const MgTrace *trace, MgKind kind, const char *name)
{
  MgTotal total = { 0 };

  for (guint32 i = 0; i < trace->n_values; i++)
    if (trace->types[trace->values[i].type].kind == kind &&
        g_str_equal (trace->values[i].name, name))
      total.count += trace->values[i].n_records;

  for (guint32 l = 0; kind == MG_KIND_STATE && l < trace->n_lanes; l++)
    for (guint32 depth = 0; depth < trace->lanes[l].n_tracks; depth++)
      {
        const MgTrack *track = &trace->lanes[l].tracks[depth];

        for (const MgState *state = track->states; state < track->states + track->n_states; state++)
          if (g_str_equal (trace->values[mg_state_get_value (state)].name, name))
            total.seconds += mg_clock_get_duration (&trace->clock, mg_state_get_end (state) -
                                                                       mg_state_get_start (state));
      }
  return total;
}

GString *
mg_expect_contents (const char *path)
{
  g_autofree char *contents = NULL;
  gsize size;

  g_assert_true (g_file_get_contents (path, &contents, &size, NULL));
  return g_string_new_len (contents, size);
}
