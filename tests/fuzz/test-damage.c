/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Every parser gives a sound result or a message for what the fuzzers have found, and for a short
 * seeded run of cuts and flipped bytes. */

#include "fuzz/mg-fuzz.h"
#include "support/mg-test.h"

#define N_CUTS 40
#define N_FLIPS 120

static void
test_damage (gconstpointer data)
{
  const MgFuzzTarget *target = data;
  g_autoptr (GPtrArray) seeds =
      mg_fuzz_dup_seeds (target, g_test_get_filename (G_TEST_DIST, "fuzz", NULL));
  g_autoptr (GRand) random = g_rand_new_with_seed (MG_TEST_SEED);

  g_assert_cmpuint (seeds->len, >, 0);
  for (guint i = 0; i < seeds->len; i++)
    {
      gsize size;
      const char *seed = g_bytes_get_data (seeds->pdata[i], &size);

      g_assert_true (mg_fuzz_run (target, seed, size));
      for (guint n = 0; n < N_CUTS; n++)
        mg_fuzz_run (target, seed, g_rand_int_range (random, 0, size));
      for (guint n = 0; n < N_FLIPS; n++)
        {
          g_autofree char *copy = g_memdup2 (seed, size);

          for (guint flips = 1 + n % 3; flips > 0; flips--)
            copy[g_rand_int_range (random, 0, size)] ^= 1 << g_rand_int_range (random, 0, 8);
          mg_fuzz_run (target, copy, size);
        }
    }
}

/* A find is named for its target, then a hyphen and what it showed. */
static void
test_finds (void)
{
  g_autofree char *folder = g_test_build_filename (G_TEST_DIST, "fuzz", "finds", NULL);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  const char *name;

  g_assert_nonnull (dir);
  while ((name = g_dir_read_name (dir)) != NULL)
    {
      g_autofree char *target_name = g_strndup (name, strcspn (name, "-"));
      g_autofree char *path = g_build_filename (folder, name, NULL);
      const MgFuzzTarget *target = mg_fuzz_find (target_name);
      g_autofree char *contents = NULL;
      gsize size;

      g_test_message ("%s", name);
      g_assert_true (g_file_get_contents (path, &contents, &size, NULL));
      if (target != NULL)
        mg_fuzz_run (target, contents, size);
      else
        g_assert_cmpstr (target_name, ==, "otf2");
    }
}

static void
test_two_objects (void)
{
  const MgFuzzTarget *target = mg_fuzz_find ("analysis");
  g_autoptr (GPtrArray) seeds =
      mg_fuzz_dup_seeds (target, g_test_get_filename (G_TEST_DIST, "fuzz", NULL));
  gsize size;
  const char *seed = g_bytes_get_data (seeds->pdata[0], &size);
  g_autofree char *twice = g_strdup_printf ("%.*s%.*s", (int) size, seed, (int) size, seed);

  g_assert_false (mg_fuzz_run (target, twice, 2 * size));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (const MgFuzzTarget *target = mg_fuzz_targets; target->name != NULL; target++)
    {
      g_autofree char *path = g_strconcat ("/damage/", target->name, NULL);

      g_test_add_data_func (path, target, test_damage);
    }
  g_test_add_func ("/damage/finds", test_finds);
  g_test_add_func ("/damage/two-objects", test_two_objects);
  return g_test_run ();
}
