/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "support/mg-test.h"
#include "trace/mg-arena.h"
#include "trace/mg-store.h"

#define N_COLUMNS 40
#define N_STEPS 400
#define N_BLOCKS 64

static guint32
get_cell (guint column, gsize index)
{
  return column * 2654435761U + index;
}

static gsize
choose_growth (GRand *random, guint column, guint step)
{
  gsize steady = g_rand_int_range (random, 10, 30 + 5 * column);

  if (column % 4 == 0)
    return step / 10 == column ? 2000 : 0;
  if (column % 4 == 1)
    return step < N_STEPS / 3 ? steady : steady * (column % 8 == 1 ? 0 : 5);
  return column == 2 ? 6000 : steady;
}

/* Steady columns, bursts, and columns that belie their forecast all keep their contents. */
static void
test_growth (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (MG_TEST_SEED);
  g_autoptr (MgStore) store = mg_store_new ();
  MgColumn columns[N_COLUMNS] = { 0 };
  const guint32 *kept[N_COLUMNS];
  gsize lengths[N_COLUMNS] = { 0 };

  for (guint step = 0; step < N_STEPS; step++)
    {
      mg_store_set_share_read (store, (step + 1.0) / N_STEPS);
      while (step % 50 == 0 && mg_store_warm (store))
        continue;
      for (guint c = 0; c < N_COLUMNS; c++)
        for (gsize n = choose_growth (random, c, step); n > 0; n--)
          MG_APPEND (store, &columns[c], guint32) = get_cell (c, lengths[c]++);
    }

  for (guint c = 0; c < N_COLUMNS; c++)
    {
      g_assert_cmpuint (columns[c].capacity, <=, (c == 0 || c % 4 == 1 ? 10 : 2) * columns[c].size);
      if (c % 4 > 1)
        g_assert_cmpfloat (columns[c].capacity, <, 1.3 * columns[c].size);
      if (c % 5 == 4)
        mg_store_discard (store, &columns[c]);
      kept[c] = mg_store_keep (store, &columns[c]);
    }

  for (guint c = 0; c < N_COLUMNS; c++)
    {
      gsize n_right = 0;

      while (kept[c] != NULL && n_right < lengths[c] && kept[c][n_right] == get_cell (c, n_right))
        n_right++;
      g_assert_cmpuint (n_right, ==, c % 5 == 4 ? 0 : lengths[c]);
    }
}

static void
assert_filled (const guint8 *block, gsize size, guint8 byte)
{
  g_assert_true (size == 0 || (block[0] == byte && memcmp (block, block + 1, size - 1) == 0));
}

/* Pages go back to the system as zeros, so one that went too early shows in its neighbours. */
static void
test_arena_spares_neighbours (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (MG_TEST_SEED);
  MgArena *arena = mg_arena_new ();
  guint8 *blocks[N_BLOCKS] = { 0 };
  gsize sizes[N_BLOCKS] = { 0 };

  for (guint turn = 0; turn < 900; turn++)
    {
      guint i = g_rand_int_range (random, 0, N_BLOCKS);
      gsize left = turn % 3 == 0 ? sizes[i] * g_rand_double (random) : 0;

      assert_filled (blocks[i], sizes[i], i + 1);
      if (sizes[i] > 0)
        mg_arena_release (arena, blocks[i] + left, sizes[i] - left);
      sizes[i] = left;
      if (left == 0)
        {
          sizes[i] =
              g_rand_int_range (random, 1, turn % 20 == 0 ? MG_ARENA_MAX_BLOCK_SIZE : 300000);
          blocks[i] = mg_arena_take (arena, &sizes[i]);
          memset (blocks[i], i + 1, sizes[i]);
        }
    }

  for (guint i = 0; i < N_BLOCKS; i++)
    assert_filled (blocks[i], sizes[i], i + 1);
  mg_arena_free (arena);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/store/growth", test_growth);
  g_test_add_func ("/store/arena-spares-neighbours", test_arena_spares_neighbours);
  return g_test_run ();
}
