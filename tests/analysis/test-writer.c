/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gstdio.h>
#include <math.h>
#include <unistd.h>

#include "analysis/mg-escape.h"
#include "analysis/mg-number.h"
#include "analysis/mg-writer.h"
#include "model/mg-test-paje.h"
#include "support/mg-test.h"
#include "util/mg-parallel.h"

#define N_NUMBERS 100000

static void
check_document (MgFormat format, const char *expected)
{
  static const MgHeading columns[] = {
    { "name", "Name" }, { "hidden", "Hidden" }, { "share", "Share" },
    { "tags", NULL },   { NULL, "Note" },
  };
  static const char *const names[] = { "=1+1", "a,\"b\"\033", "-5", "名前" };
  g_autoptr (MgWriter) writer = mg_writer_new_for_string (format);
  g_autofree char *text = NULL;

  mg_writer_begin_field (writer, "start", "Start");
  mg_writer_add_time (writer, &(MgClock){ 1700000000, 1000000000 }, 1);
  mg_writer_begin_field (writer, "rows", NULL);
  mg_writer_begin_table (writer, columns, G_N_ELEMENTS (columns), 1 << 1);
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      mg_writer_add_text (writer, names[i]);
      mg_writer_add_count (writer, i);
      mg_writer_add_share (writer, i < 3 ? i / 2.0 : NAN);
      mg_writer_add_texts (writer, &MG_TEST_LIST ("x", "y")[MIN (i, 2)]);
      mg_writer_add_text (writer, i == 0 ? "first" : "");
    }
  mg_writer_end_table (writer);

  text = mg_writer_finish_to_string (writer);
  g_assert_cmpstr (text, ==, expected);
}

static void
test_text (void)
{
  check_document (MG_FORMAT_TEXT, "Start  1700000000.000000\n"
                                  "\n"
                                  "Name     Share  Note\n"
                                  "=1+1      0.0%  first\n"
                                  "a,\"b\"␛   50.0%\n"
                                  "-5      100.0%\n"
                                  "名前\n");
}

static void
test_json (void)
{
  check_document (MG_FORMAT_JSON,
                  "{\n"
                  "  \"start\": 1700000000.000000001,\n"
                  "  \"rows\": [\n"
                  "    {\"name\": \"=1+1\", \"share\": 0, \"tags\": [\"x\", \"y\"]},\n"
                  "    {\"name\": \"a,\\\"b\\\"␛\", \"share\": 0.5, \"tags\": [\"y\"]},\n"
                  "    {\"name\": \"-5\", \"share\": 1, \"tags\": []},\n"
                  "    {\"name\": \"名前\", \"share\": null, \"tags\": []}\n"
                  "  ]\n"
                  "}\n");
}

static void
test_csv (void)
{
  check_document (MG_FORMAT_CSV, "name,share,tags\n"
                                 "'=1+1,0,x y\n"
                                 "\"a,\"\"b\"\"␛\",0.5,y\n"
                                 "-5,1,\n"
                                 "名前,,\n");
}

static void
add_rows (MgWriter *writer, gsize first, gsize end, gconstpointer n_rows)
{
  for (gsize item = first; item < end; item++)
    for (guint row = 0; row < ((const guint *) n_rows)[item]; row++)
      {
        mg_writer_add_count (writer, item);
        mg_writer_add_texts (writer, MG_TEST_LIST ("a", "b"));
      }
}

static char *
dup_table (MgFormat format, const guint *n_rows, gsize n_items, gboolean in_threads)
{
  static const MgHeading columns[] = { { "item", "Item" }, { "tags", "Tags" } };
  g_autoptr (MgWriter) writer = mg_writer_new_for_string (format);

  mg_writer_begin_field (writer, "rows", NULL);
  mg_writer_begin_table (writer, columns, G_N_ELEMENTS (columns), 0);
  if (in_threads)
    mg_writer_add_rows (writer, n_items, add_rows, n_rows);
  else
    add_rows (writer, 0, n_items, n_rows);
  mg_writer_end_table (writer);
  return mg_writer_finish_to_string (writer);
}

/* The first items, or all, may have no row. */
static void
test_rows_in_threads (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (MG_TEST_SEED);

  for (guint round = 0; round < 60; round++)
    {
      guint n_rows[300] = { 0 };
      gsize n_items = round < 3 ? 0 : g_rand_int_range (rand, 1, G_N_ELEMENTS (n_rows));
      g_autofree char *expected = NULL;
      g_autofree char *text = NULL;

      for (gsize i = g_rand_int_range (rand, 0, 100); i < n_items; i++)
        n_rows[i] = g_rand_int_range (rand, 0, 3);
      mg_parallel_set_n_threads (g_rand_int_range (rand, 1, 5));
      expected = dup_table (round % 3, n_rows, n_items, FALSE);
      text = dup_table (round % 3, n_rows, n_items, TRUE);
      g_assert_cmpstr (text, ==, expected);
    }
}

static void
test_formulas (void)
{
  static const char *const cases[][2] = {
    { "@SUM(A1)", "'@SUM(A1)" }, { "+cmd", "'+cmd" },    { "-1+2", "'-1+2" },
    { " =A1", "\"' =A1\"" },     { "a;=b", "\"a;=b\"" }, { "a=b", "a=b" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GString) cell = g_string_new (NULL);

      mg_escape_csv (cell, cases[i][0]);
      g_assert_cmpstr (cell->str, ==, cases[i][1]);
    }
}

static void
test_numbers (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (MG_TEST_SEED);
  char text[MG_NUMBER_BUFFER_SIZE];
  char expected[MG_NUMBER_BUFFER_SIZE];

  for (guint i = 0; i < N_NUMBERS; i++)
    {
      double number =
          g_rand_double_range (rand, -1, 1) * pow (10, g_rand_int_range (rand, -20, 20));
      double round_number = g_rand_int_range (rand, -1000000, 1000000) / pow (10, i % 5);
      g_autofree char *exact = mg_number_dup_exact (number);

      *mg_number_write (text, number) = '\0';
      g_assert_cmpfloat (fabs (g_ascii_strtod (text, NULL) - number), <=, fabs (number) * 1e-14);
      g_assert_cmpfloat (g_ascii_strtod (exact, NULL), ==, number);

      *mg_number_write (text, round_number) = '\0';
      g_assert_cmpstr (text, ==,
                       g_ascii_formatd (expected, sizeof expected, "%.15g", round_number));
    }
}

static void
check_contents (const char *path, const char *expected)
{
  g_autofree char *contents = NULL;

  g_assert_true (g_file_get_contents (path, &contents, NULL, NULL));
  g_assert_cmpstr (contents, ==, expected);
}

static void
test_replaces_whole (void)
{
  g_autofree char *path = mg_test_write_file ("result", "old", -1);
  g_autofree char *link = mg_test_dup_scratch_path ("link");
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (MgOutput) abandoned = mg_output_new_for_path (path, NULL);
  g_autoptr (GDir) listing = NULL;

  mg_output_write (abandoned, "half", 4);
  g_clear_pointer (&abandoned, mg_output_free);
  check_contents (path, "old");

  g_assert_no_errno (symlink (path, link));
  g_assert_true (mg_output_save (link, "new", 3, NULL));
  check_contents (path, "new");
  g_assert_false (mg_output_check_apart (link, MG_TEST_LIST (path), NULL));

  listing = g_dir_open (folder, 0, NULL);
  for (const char *name; (name = g_dir_read_name (listing)) != NULL;)
    g_assert_false (g_str_has_prefix (name, "."));
}

static void
test_failures (void)
{
  g_autofree char *path = mg_test_dup_scratch_path ("missing/result");
  g_autoptr (GError) missing = NULL;
  g_autoptr (GError) full = NULL;

  g_assert_false (mg_output_save (path, "x", 1, &missing));
  g_assert_error (missing, G_IO_ERROR, G_IO_ERROR_NOT_FOUND);
  g_assert_false (mg_output_save ("/dev/full", "x", 1, &full));
  g_assert_error (full, G_IO_ERROR, G_IO_ERROR_NO_SPACE);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/writer/text", test_text);
  g_test_add_func ("/writer/json", test_json);
  g_test_add_func ("/writer/csv", test_csv);
  g_test_add_func ("/writer/rows-in-threads", test_rows_in_threads);
  g_test_add_func ("/writer/formulas", test_formulas);
  g_test_add_func ("/writer/numbers", test_numbers);
  g_test_add_func ("/writer/replaces-whole", test_replaces_whole);
  g_test_add_func ("/writer/failures", test_failures);
  return g_test_run ();
}
