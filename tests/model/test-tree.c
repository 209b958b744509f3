/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "model/mg-producer-tree.h"
#include "model/mg-test-paje.h"
#include "support/mg-test.h"

#define UNEVEN                                                                                     \
  "container 0 h1 0; container 0 h2 0; container 0 empty 0; container 0 r10 h1; container 0 r2 "   \
  "h1; "                                                                                           \
  "container 0 r1 h2; container 0 r0 0; set 0 State h1 a; set 0 State r10 a; set 0 State r2 a; "   \
  "set 0 State r1 a; set 0 State r0 a; set 1 State r0 b"

/* Every seventh rank waits from halfway on. */
static MgTrace *
load_flat (guint n_ranks)
{
  g_autoptr (GString) script = g_string_new (NULL);

  for (guint r = 0; r < n_ranks; r++)
    g_string_append_printf (script,
                            "container 0 r%u 0; set 0 State r%u a; set %u.%02u State r%u b; ", r, r,
                            r % 7 == 3 ? 5 : 9, r * 37 % 20, r);
  return mg_test_paje_load (script->str);
}

static void
check_shape (const MgProducerTree *tree)
{
  g_autofree guint8 *is_seen = g_new0 (guint8, tree->n_rows);

  g_assert_cmpuint (tree->nodes[0].n_rows, ==, tree->selection->n_producers);
  g_assert_cmpuint (tree->nodes[0].subtree_end, ==, tree->n_nodes);
  for (guint32 row = 0; row < tree->n_rows; row++)
    g_assert_false (is_seen[tree->rows[row]]++);

  for (guint32 n = 0; n < tree->n_nodes; n++)
    {
      const MgProducerNode *node = &tree->nodes[n];
      guint32 row = node->first_row;

      g_assert_cmpuint (node->n_rows, >, 0);
      for (guint32 child = n + 1; child < node->subtree_end; child = tree->nodes[child].subtree_end)
        {
          g_assert_cmpuint (tree->nodes[child].parent, ==, n);
          g_assert_cmpuint (tree->nodes[child].depth, ==, node->depth + 1);
          g_assert_cmpuint (tree->nodes[child].first_row, ==, row);
          row += tree->nodes[child].n_rows;
        }
      g_assert_true (node->subtree_end == n + 1 || row == node->first_row + node->n_rows);
    }
}

static MgProducerTree *
arrange (MgTrace *trace, const MgFilter *filter, const char *group, GError **error)
{
  g_autoptr (MgModel) model = mg_test_model_new (trace, filter, 20);
  MgProducerTree *tree = mg_producer_tree_new (model, group, NULL, error);

  if (tree != NULL)
    check_shape (tree);
  return tree;
}

static void
check_outline (const MgProducerTree *tree, const char *expected)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint32 n = 1; n < tree->n_nodes; n++)
    {
      const MgProducerNode *node = &tree->nodes[n];

      g_string_append (text, node->parent + 1 < n ? " " : n > 1 ? "(" : "");
      g_string_append (text, node->name);
      for (guint32 a = node->parent; a > 0 && tree->nodes[a].subtree_end == n + 1;
           a = tree->nodes[a].parent)
        g_string_append_c (text, ')');
    }
  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_follows_trace (void)
{
  g_autoptr (MgTrace) trace = mg_test_paje_load (UNEVEN);
  g_autoptr (MgProducerTree) tree = arrange (trace, NULL, NULL, NULL);
  g_autoptr (MgProducerTree) folded = mg_producer_tree_new_folded (tree, 1);
  g_autoptr (MgProducerSet) set = mg_producer_tree_dup_set (tree, 2, 2);

  check_outline (tree, "h1(h1 r2 r10) h2(r1) r0");
  check_shape (folded);
  check_outline (folded, "h1 h2 r0");
  g_assert_cmpstrv (mg_producer_set_get_patterns (set), MG_TEST_LIST ("/h1/r10", "/h2"));
}

static void
test_bundles (void)
{
  g_autoptr (MgTrace) small = load_flat (17);
  g_autoptr (MgTrace) large = load_flat (1000);
  g_autoptr (MgProducerTree) bundled = arrange (small, NULL, MG_GROUP_AUTO, NULL);
  g_autoptr (MgProducerTree) flat = arrange (small, NULL, MG_GROUP_TRACE, NULL);
  g_autoptr (MgProducerTree) deep = arrange (large, NULL, MG_GROUP_AUTO, NULL);
  g_autofree char *added_path = mg_producer_tree_dup_path (deep, 2);
  g_autofree char *leaf_path = mg_producer_tree_dup_path (deep, 3);

  check_outline (bundled,
                 "r0…r7(r0 r1 r2 r3 r4 r5 r6 r7) r8…r15(r8 r9 r10 r11 r12 r13 r14 r15) r16");
  g_assert_cmpuint (flat->max_depth, ==, 1);
  g_assert_cmpuint (deep->max_depth, ==, 3);
  g_assert_cmpstr (added_path, ==, "r0…r63/r0…r7");
  g_assert_cmpstr (leaf_path, ==, "r0");
}

static void
test_similarity (void)
{
  g_autoptr (MgTrace) trace = load_flat (200);
  g_autoptr (MgProducerTree) tree = arrange (trace, NULL, MG_GROUP_SIMILARITY, NULL);
  const MgProducerNode *odd = &tree->nodes[tree->nodes[1].subtree_end];

  g_assert_cmpuint (odd->n_rows, ==, 29);
  for (guint32 row = odd->first_row; row < odd->first_row + odd->n_rows; row++)
    g_assert_cmpuint (tree->rows[row] % 7, ==, 3);
}

static void
check_file (const char *contents, const char *pattern, const char *expected)
{
  g_autoptr (MgTrace) trace = mg_test_paje_load (UNEVEN);
  g_autoptr (MgProducerSet) set = mg_producer_set_new (MG_TEST_LIST (pattern));
  g_autofree char *path = mg_test_write_file ("groups", contents, -1);
  g_autoptr (GError) error = NULL;
  g_autoptr (MgProducerTree) tree = arrange (trace, &(MgFilter){ .producers = set }, path, &error);

  if (g_str_has_prefix (expected, "groups:"))
    g_assert_true (error != NULL && strstr (error->message, expected) != NULL);
  else
    check_outline (tree, expected);
}

static void
test_hostfile (void)
{
  /* The producers come in the order of the trace, and their ranks in the order of their names. */
  check_file ("a:2\nb:3\n", "/", "a(h1 r0) b(r2 r10 r1)");
  check_file ("\xEF\xBB\xBF# hosts\r\n\r\na slots=2 max_slots=4\r\nb\tslots=3 # fast", "/",
              "a(h1 r0) b(r2 r10 r1)");
  check_file ("a\na\nb\n", "/", "a(h1 r2 r10 r0) b(r1)");
  check_file ("a:2\nb:2\nc:2\n", "r1*", "c(r10) b(r1)");
  check_file ("a:2\nb:many\n", "/", "groups:2: ");
  check_file ("r1 left\n", "/", "groups:1: ");
  check_file ("r1,left\n", "/", "groups:1: ");
  check_file ("# nothing\n", "/", "groups: ");
}

static void
test_group_file (void)
{
  check_file ("r1\tx/y\nh1/r2\tx/z\nr0 \t x/y\n", "/", "others(h1 r10) x(z(r2) y(r1 r0))");
  check_file ("h1\tleft\nr10\tright\nh1\tleft\n", "h1", "left(h1 r2) right(r10)");
  check_file ("r1\tx\nr3\tx\n", "/", "groups:2: No producer matches “r3”");
  check_file ("r1\tx\n\nr1\ty\n", "/", "groups:3: line 1 ");
  check_file ("r1\tx\nhost:4\n", "/", "groups:2: ");
  check_file ("r1\tx\nr2\t\xE9\n", "/", "groups:2: this is not UTF-8");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/tree/follows-trace", test_follows_trace);
  g_test_add_func ("/tree/bundles", test_bundles);
  g_test_add_func ("/tree/similarity", test_similarity);
  g_test_add_func ("/tree/hostfile", test_hostfile);
  g_test_add_func ("/tree/group-file", test_group_file);
  return g_test_run ();
}
