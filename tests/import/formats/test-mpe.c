/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "bench/import/formats/mg-write.h"
#include "import/formats/mg-expect.h"

/* A wait in three pieces that moves between processors, and a second thread that overlaps it. */
static const MgWritten split[] = {
  { MG_WRITTEN_WAIT, 0, 100, .lacks_end = TRUE },
  { MG_WRITTEN_COMPUTE, 100, 200 },
  { MG_WRITTEN_WAIT, 200, 300, .cpu = 1, .lacks_start = TRUE, .lacks_end = TRUE },
  { MG_WRITTEN_WAIT, 400, 500, .cpu = 1, .lacks_start = TRUE },
  { MG_WRITTEN_WAIT, 450, 600, .thread = 1, .lacks_end = TRUE },
  { MG_WRITTEN_MESSAGE, 550, 520, .thread = 1, .peer = 1 },
};

static const MgWritten plain[] = {
  { MG_WRITTEN_STEP, 0, 1000000 },
  { MG_WRITTEN_STEP, 125000, 875000 },
  { MG_WRITTEN_COMPUTE, 250000, 500000 },
  { MG_WRITTEN_WAIT, 500000, 750000 },
  { MG_WRITTEN_MESSAGE, 500000, 250000, .peer = 1 },
  { MG_WRITTEN_MESSAGE, 625000, 750000, .peer = 1 },
};

static const MgRun split_run = { split, G_N_ELEMENTS (split), 2, 2, 2 };
static const MgRun plain_run = { plain, G_N_ELEMENTS (plain), 2, 1, 2 };

static const struct
{
  const char *name;
  MgWriteFunc write;
  const MgRun *run;
  const char *rows;
  gboolean disconnected;
} views[] = {
  { "slog1-connected", mg_write_slog1, &split_run },
  { "slog1-disconnected", mg_write_slog1, &split_run, "thread", TRUE },
  { "slog1-process", mg_write_slog1, &split_run, "process" },
  { "slog1-processor", mg_write_slog1, &split_run, "Processor" },
  { "slog2-process", mg_write_slog2, &plain_run },
  { "slog2-identity", mg_write_slog2, &plain_run, "identity" },
  { "clog2", mg_write_clog2, &plain_run },
};

static void
test_view (gconstpointer data)
{
  gsize i = GPOINTER_TO_SIZE (data);
  g_autofree char *path = views[i].write (views[i].run, views[i].name);
  g_autofree char *name = g_strconcat (views[i].name, ".expected", NULL);
  g_autoptr (MgTrace) trace = mg_expect_trace (path, views[i].rows, views[i].disconnected);
  g_autoptr (GString) expected =
      mg_expect_contents (g_test_get_filename (G_TEST_DIST, MG_SAMPLES, name, NULL));

  mg_expect_description (trace, expected->str);
}

static void
test_choices (void)
{
  g_autofree char *slog1 = mg_write_slog1 (&split_run, "choices.slog");
  g_autofree char *slog2 = mg_write_slog2 (&plain_run, "choices.slog2");
  g_autoptr (MgTrace) first = mg_test_trace_load (slog1);
  g_autoptr (MgTrace) second = mg_expect_trace (slog2, "Identity Map", FALSE);

  g_assert_cmpuint (first->row_choices->len, ==, 3);
  g_assert_cmpstr (first->rows, ==, "thread");
  g_assert_true (first->can_disconnect);
  g_assert_cmpstr (second->row_choices->pdata[0], ==, "Process View");
  g_assert_cmpstr (second->rows, ==, "Identity Map");
  g_assert_false (second->can_disconnect);
  mg_expect_refusal_of ((const char *[]){ slog1, NULL }, "proc", MG_ERROR_NO_MATCH,
                        "*“proc”*thread, process, processor");
}

/* Writes a log with @size bytes at @offset replaced, and with its last @n_cut gone. */
static char *
write_damaged (MgWriteFunc write, gsize offset, const char *bytes, gsize size, gsize n_cut)
{
  g_autofree char *path = write (&plain_run, "sound");
  g_autoptr (GString) log = mg_expect_contents (path);

  memcpy (log->str + offset, bytes, size);
  return mg_test_write_file ("damaged", log->str, log->len - n_cut);
}

static void
test_refusals (void)
{
  static const struct
  {
    MgWriteFunc write;
    gsize offset;
    const char *bytes;
    const char *pattern;
  } cases[] = {
    { mg_write_slog1, 7, "\x07", "*SLOG-1 version 0.7*" },
    { mg_write_slog1, 42, "\xFF", "*damaged*(definitions)" },
    { mg_write_slog1, 66, "\x7F", "*damaged*(directory)" },
    { mg_write_slog2, 11, "3", "*This is SLOG 2.0.3;*" },
    { mg_write_slog2, 32, "\x7F", "*damaged*(definitions)" },
    { mg_write_slog2, 72, "\xFF", "*damaged*(directory)" },
    { mg_write_clog2, 8, "43", "*This is CLOG-02.43;*" },
    { mg_write_clog2, 26, "FALSE", "*temporary log*" },
    { mg_write_clog2, 1024 + 23, "\x20", "*damaged*(records)" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = write_damaged (cases[i].write, cases[i].offset, cases[i].bytes,
                                             strlen (cases[i].bytes), 0);

      mg_expect_refusal (path, MG_ERROR_INVALID, cases[i].pattern);
    }
}

static void
test_cut_short (void)
{
  g_autofree char *slog1 = write_damaged (mg_write_slog1, 0, "", 0, 10);
  g_autoptr (MgTrace) first = mg_test_trace_load (slog1);
  g_autofree char *clog2 = write_damaged (mg_write_clog2, 0, "", 0, 800);
  g_autoptr (MgTrace) second = mg_test_trace_load (clog2);

  g_assert_cmpuint (first->repairs[MG_REPAIR_TRUNCATED].count, ==, 1);
  g_assert_cmpuint (first->n_records[MG_KIND_STATE], ==, 4);
  g_assert_cmpuint (first->n_records[MG_KIND_LINK], ==, 1);

  /* The definitions came last, so states pair up by their numbers. */
  g_assert_cmpuint (second->repairs[MG_REPAIR_TRUNCATED].count, ==, 1);
  g_assert_cmpfloat (mg_expect_sum (second, MG_KIND_STATE, "state 602").seconds, ==, 0.25);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (views); i++)
    {
      g_autofree char *path = g_strconcat ("/mpe/view/", views[i].name, NULL);

      g_test_add_data_func (path, GSIZE_TO_POINTER (i), test_view);
    }
  g_test_add_func ("/mpe/choices", test_choices);
  g_test_add_func ("/mpe/refusals", test_refusals);
  g_test_add_func ("/mpe/cut-short", test_cut_short);
  return g_test_run ();
}
