/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <stdatomic.h>
#include <sys/resource.h>

#include "support/mg-test.h"
#include "util/mg-bytes.h"
#include "util/mg-memory.h"
#include "util/mg-parallel.h"
#include "util/mg-progress.h"
#include "util/mg-table.h"
#include "util/mg-text.h"

#define N_WORKERS 5
#define SIDE 40

typedef struct
{
  atomic_int calls[SIDE][SIDE];
  atomic_int busy[N_WORKERS];
} Grid;

static void
visit_cell (gsize index, guint worker, gpointer row)
{
  ((atomic_int *) row)[index]++;
}

static void
visit_row (gsize index, guint worker, gpointer data)
{
  Grid *grid = data;

  g_assert_cmpuint (worker, <, N_WORKERS);
  g_assert_cmpint (grid->busy[worker]++, ==, 0);
  mg_parallel_for (SIDE, 3, visit_cell, grid->calls[index]);
  grid->busy[worker]--;
}

static void
test_nested_loops (void)
{
  static Grid grid;

  mg_parallel_for (0, N_WORKERS, visit_row, &grid);
  mg_parallel_for (SIDE, N_WORKERS, visit_row, &grid);
  for (guint i = 0; i < SIDE * SIDE; i++)
    g_assert_cmpint (grid.calls[i / SIDE][i % SIDE], ==, 1);
}

static void
test_table (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (MG_TEST_SEED);
  g_auto (MgTable) table = { 0 };
  guint32 naive[SIDE][SIDE] = { 0 };

  for (guint32 turn = 1; turn < 50000; turn++)
    {
      int a = g_rand_int_range (random, 0, SIDE);
      int b = g_rand_int_range (random, 0, SIDE);
      MgTableEntry *entry = mg_table_find (&table, a, b);

      g_assert_cmpuint (entry != NULL ? entry->numbers[0] : 0, ==, naive[a][b]);
      if (entry != NULL)
        mg_table_remove (&table, entry);
      else
        mg_table_add (&table, a, b)->numbers[0] = turn;
      naive[a][b] = entry != NULL ? 0 : turn;
    }
}

static void
test_bytes (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (MG_TEST_SEED);
  guint8 bytes[MG_BYTES_WIDTH];

  for (guint turn = 0; turn < 2000; turn++)
    {
      guint8 low = turn % 3 == 0 ? 0 : g_rand_int_range (random, 0, 256);
      guint8 high = turn % 5 == 0 ? low : g_rand_int_range (random, low, 256);
      guint64 naive = 0;

      for (guint i = 0; i < MG_BYTES_WIDTH; i++)
        {
          bytes[i] = g_rand_int (random);
          naive |= (guint64) (bytes[i] >= low && bytes[i] <= high) << i;
        }
      g_assert_cmphex (mg_bytes_between ((const char *) bytes, low, high), ==, naive);
    }
}

static void
test_hash_sees_every_byte (void)
{
  char bytes[70] = { 0 };

  for (gsize size = 1; size <= sizeof bytes; size++)
    for (gsize i = 0; i < size; i++)
      {
        guint64 before = mg_hash_bytes (bytes, size, 0);

        bytes[i] = 1;
        g_assert_cmphex (mg_hash_bytes (bytes, size, 0), !=, before);
        bytes[i] = 0;
        g_assert_cmphex (mg_hash_bytes (bytes, size - 1, 0), !=, before);
      }
}

static void
test_natural_order (void)
{
  const char *sorted[] = { "",       "9",       "a",       "rank-02",
                           "rank-2", "rank-2b", "rank-10", "rank-100000000000000000000",
                           "rank-x" };

  for (gsize i = 0; i < G_N_ELEMENTS (sorted); i++)
    for (gsize j = 0; j < G_N_ELEMENTS (sorted); j++)
      g_assert_cmpint (CLAMP (mg_text_compare_natural (sorted[i], sorted[j]), -1, 1), ==,
                       (i > j) - (i < j));
}

static void
test_printable (void)
{
  g_autofree char *text = mg_text_dup_printable ("é\033[2J\n\xFF\xC2\x9B<b>", -1);

  g_assert_cmpstr (text, ==, "é␛[2J␊\uFFFD\uFFFD<b>");
}

static void
test_progress (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (MgProgress) progress = mg_progress_new (cancellable);
  g_autoptr (GError) error = NULL;
  g_autoptr (GArray) times = NULL;

  mg_progress_begin (progress, "first", 0);
  g_assert_cmpfloat (mg_progress_get_fraction (progress), <, 0);
  mg_progress_begin (progress, "second", 8);
  mg_progress_advance (progress, 2);
  g_assert_cmpfloat (mg_progress_get_fraction (progress), ==, 0.25);
  times = mg_progress_dup_times (progress);
  g_assert_cmpuint (times->len, ==, 2);
  g_assert_cmpstr (g_array_index (times, MgStageTime, 1).name, ==, "second");

  g_assert_true (mg_progress_check (progress, &error));
  g_cancellable_cancel (cancellable);
  g_assert_false (mg_progress_check (progress, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void
test_memory_limit (void)
{
  struct rlimit before;
  guint64 limit;

  g_assert_no_errno (getrlimit (RLIMIT_DATA, &before));
  if (mg_test_is_sanitized ())
    {
      g_test_skip ("sanitizers need their address space");
      return;
    }
  g_assert_no_errno (setrlimit (RLIMIT_DATA, &(struct rlimit){ 200 << 20, before.rlim_max }));
  limit = mg_memory_get_limit ();
  g_assert_no_errno (setrlimit (RLIMIT_DATA, &before));
  g_assert_cmpuint (limit, ==, 200 << 20);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/util/memory-limit", test_memory_limit);
  g_test_add_func ("/util/nested-loops", test_nested_loops);
  g_test_add_func ("/util/table", test_table);
  g_test_add_func ("/util/bytes", test_bytes);
  g_test_add_func ("/util/hash", test_hash_sees_every_byte);
  g_test_add_func ("/util/natural-order", test_natural_order);
  g_test_add_func ("/util/printable", test_printable);
  g_test_add_func ("/util/progress", test_progress);
  return g_test_run ();
}
