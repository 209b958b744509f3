/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/mg-outline.h"
#include "support/mg-test.h"
#include "trace/mg-builder.h"

#define N_CONTAINERS 60

/* What the outline should hold, kept in the plainest way. */
typedef struct
{
  MgTrace *trace;
  gboolean producer[N_CONTAINERS];
  gboolean unfolded[N_CONTAINERS];
  guint8 chosen[N_CONTAINERS];
  const char *query;
} Naive;

static MgTrace *
create_random_tree (GRand *rand)
{
  g_autoptr (MgBuilder) builder = mg_builder_new ("test");
  guint32 type = mg_builder_add_type (builder, MG_KIND_STATE, "state", MG_NO_COLOR);
  guint32 value = mg_builder_add_value (builder, type, "run", MG_NO_COLOR);

  for (guint32 c = 1; c < N_CONTAINERS; c++)
    {
      g_autofree char *name = g_strdup_printf ("n%u", c);
      guint32 added =
          mg_builder_add_container (builder, g_rand_int_range (rand, 0, (c + 1) / 2), name, "node");

      mg_lane_builder_add_state (mg_builder_get_lane (builder, added, type), 0, 10, value, 0, 0);
    }
  return mg_builder_finish (builder, NULL, NULL);
}

static gboolean
is_within (const Naive *naive, guint32 container, guint32 top)
{
  while (container != MG_NONE && container != top)
    container = naive->trace->containers[container].parent;
  return container == top;
}

static guint
count (const Naive *naive, guint32 top, gboolean only_chosen)
{
  guint n = 0;

  for (guint32 c = 0; c < N_CONTAINERS; c++)
    n += is_within (naive, c, top) && naive->producer[c] && (!only_chosen || naive->chosen[c]);
  return n;
}

static gboolean
is_found (const Naive *naive, guint32 c)
{
  return *naive->query != '\0' && c > 0 && count (naive, c, FALSE) > 0 &&
         strstr (naive->trace->containers[c].name, naive->query) != NULL;
}

static gboolean
leads_to_found (const Naive *naive, guint32 top)
{
  for (guint32 c = 0; c < N_CONTAINERS; c++)
    if (c != top && is_within (naive, c, top) && is_found (naive, c))
      return TRUE;
  return FALSE;
}

static gboolean
is_under_found (const Naive *naive, guint32 container)
{
  for (guint32 c = 0; c < N_CONTAINERS; c++)
    if (is_within (naive, container, c) && is_found (naive, c))
      return TRUE;
  return *naive->query == '\0';
}

static gboolean
is_listed (const Naive *naive, guint32 container)
{
  for (guint32 c = 1; c < container; c++)
    if (is_within (naive, container, c) && !naive->unfolded[c] && !leads_to_found (naive, c))
      return FALSE;
  return count (naive, container, FALSE) > 0 &&
         (is_under_found (naive, container) || leads_to_found (naive, container));
}

static void
assert_alike (const MgOutline *outline, const Naive *naive)
{
  guint position = 0;

  for (guint32 c = 1; c < N_CONTAINERS; c++)
    if (is_listed (naive, c))
      {
        MgOutlineRow row = mg_outline_get_row (outline, position++);

        g_assert_cmpuint (row.container, ==, c);
        g_assert_cmpuint (row.n_producers, ==, count (naive, c, FALSE));
        g_assert_cmpuint (row.n_chosen, ==, count (naive, c, TRUE));
      }
  g_assert_cmpuint (mg_outline_get_n_rows (outline), ==, position);
}

static void
take_random_step (MgOutline *outline, Naive *naive, GRand *rand)
{
  static const char *const queries[] = { "", "", "n1", "5", "n42", "nothing" };
  guint n_rows = mg_outline_get_n_rows (outline);
  guint position = g_rand_int_range (rand, 0, MAX (n_rows, 1));
  guint32 top = n_rows > 0 ? mg_outline_get_row (outline, position).container : 0;
  gboolean flag = g_rand_boolean (rand);
  int step = n_rows > 0 ? g_rand_int_range (rand, 0, 5) : 0;

  if (step == 0)
    {
      naive->query = queries[g_rand_int_range (rand, 0, G_N_ELEMENTS (queries))];
      mg_outline_search (outline, naive->query);
    }
  else if (step == 1)
    mg_outline_choose_rows (outline, &position, 1, flag);
  else if (step == 2)
    mg_outline_choose_found (outline, flag);
  else
    mg_outline_expand (outline, position, naive->unfolded[top] = flag);

  for (guint32 c = 0; c < N_CONTAINERS; c++)
    if ((step == 1 && is_within (naive, c, top)) || (step == 2 && is_under_found (naive, c)))
      naive->chosen[c] = flag;
}

static void
test_against_naive (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (MG_TEST_SEED);

  for (int round = 0; round < 6; round++)
    {
      g_autoptr (MgTrace) trace = create_random_tree (rand);
      g_autoptr (MgOutline) outline = mg_outline_new (trace);
      Naive naive = { .trace = trace, .query = "" };
      guint32 producers[N_CONTAINERS];
      guint n_producers = 0;

      for (guint32 c = 1; c < N_CONTAINERS; c++)
        if ((naive.producer[c] = g_rand_boolean (rand)))
          producers[n_producers++] = c;
      for (guint32 c = 1; c < N_CONTAINERS; c++)
        naive.unfolded[c] = count (&naive, c, FALSE) == n_producers;
      mg_outline_set_producers (outline, producers, n_producers, naive.chosen);

      for (int i = 0; i < 40; i++)
        {
          assert_alike (outline, &naive);
          take_random_step (outline, &naive, rand);
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/outline/against-naive", test_against_naive);
  return g_test_run ();
}
