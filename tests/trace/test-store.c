/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "support/mg-test.h"
#include "trace/mg-store.h"

#define N_COLUMNS 40
#define N_STEPS 400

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
      while (step % 5 == 0 && mg_store_warm (store))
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

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/store/growth", test_growth);
  return g_test_run ();
}
