/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "bench/aggregate/mg-test-matrix.h"
#include "support/mg-test.h"

#include <json-glib/json-glib.h>

typedef struct
{
  guint first;
  guint end;
} Leaves;

static void
read_tree (MgTestMatrix *test, JsonNode *json, guint parent, GArray *spans)
{
  guint node = mg_test_matrix_add_node (test, parent);
  JsonArray *children = JSON_NODE_HOLDS_ARRAY (json) ? json_node_get_array (json) : NULL;
  Leaves span = { 0 };

  if (children == NULL)
    span = (Leaves){ json_node_get_int (json), json_node_get_int (json) + 1 };
  g_array_append_val (spans, span);

  for (guint i = 0; children != NULL && i < json_array_get_length (children); i++)
    {
      read_tree (test, json_array_get_element (children, i), node, spans);
      g_array_index (spans, Leaves, node) = (Leaves){
        g_array_index (spans, Leaves, node + 1).first,
        g_array_index (spans, Leaves, spans->len - 1).end,
      };
    }
}

static MgTestMatrix *
read_model (JsonArray *model)
{
  JsonArray *values = json_array_get_array_element (model, 0);
  MgTestMatrix *test =
      mg_test_matrix_new (json_array_get_length (model), json_array_get_length (values),
                          json_array_get_length (json_array_get_array_element (values, 0)));

  for (guint leaf = 0; leaf < test->matrix.n_leaves; leaf++)
    for (guint value = 0; value < test->matrix.n_values; value++)
      {
        JsonArray *row =
            json_array_get_array_element (json_array_get_array_element (model, leaf), value);
        double *cells = mg_test_matrix_add_row (test, leaf, value);

        for (guint t = 0; t < test->matrix.n_slices; t++)
          cells[t] = json_array_get_double_element (row, t);
      }
  return test;
}

static gint64
get_label (JsonArray *labels, gboolean in_time, guint leaf, guint slice)
{
  return json_array_get_int_element (in_time ? labels : json_array_get_array_element (labels, leaf),
                                     slice);
}

/* Two partitions are equal if each part bears one label, and no two bear the same. */
static void
check_result (MgProblem *problem, JsonObject *result, GArray *spans)
{
  JsonArray *labels = json_object_get_array_member (result, "part_of_cell");
  g_autoptr (MgPartition) partition = mg_problem_solve (
      problem, MG_GAIN_ENTROPY, json_object_get_double_member (result, "p"), NULL, NULL);
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  gboolean in_time = spans->len == 0;

  g_assert_cmpfloat_with_epsilon (partition->gain, json_object_get_double_member (result, "gain"),
                                  1e-6);
  g_assert_cmpfloat_with_epsilon (partition->loss, json_object_get_double_member (result, "loss"),
                                  1e-6);
  for (const MgPart *part = partition->parts; part < partition->parts + partition->n_parts; part++)
    {
      Leaves span = in_time ? (Leaves){ 0, 1 } : g_array_index (spans, Leaves, part->node);
      gint64 label = get_label (labels, in_time, span.first, part->first);

      g_assert_true (g_hash_table_add (seen, GINT_TO_POINTER (label)));
      for (guint leaf = span.first; leaf < span.end; leaf++)
        for (guint t = part->first; t <= part->last; t++)
          g_assert_cmpint (get_label (labels, in_time, leaf, t), ==, label);
    }
}

static void
check_case (JsonObject *object)
{
  g_autoptr (MgTestMatrix) test = read_model (json_object_get_array_member (object, "model"));
  g_autoptr (GArray) spans = g_array_new (FALSE, FALSE, sizeof (Leaves));
  JsonArray *results = json_object_get_array_member (object, "results");
  g_autoptr (MgProblem) problem = NULL;

  if (!json_object_get_null_member (object, "tree"))
    read_tree (test, json_object_get_member (object, "tree"), 0, spans);
  problem = mg_test_matrix_prepare (test);
  for (guint i = 0; i < json_array_get_length (results); i++)
    check_result (problem, json_array_get_object_element (results, i), spans);
}

static void
test_partitions (gconstpointer dimension)
{
  g_autofree char *path = mg_test_dup_corpus_path ("cases/ocelotl-partitions.json");
  g_autoptr (JsonParser) parser = json_parser_new ();
  guint n_checked = 0;
  JsonArray *cases;

  if (path == NULL)
    return;

  g_assert_true (json_parser_load_from_file (parser, path, NULL));
  cases =
      json_object_get_array_member (json_node_get_object (json_parser_get_root (parser)), "cases");
  for (guint i = 0; i < json_array_get_length (cases); i++)
    {
      JsonObject *object = json_array_get_object_element (cases, i);

      if (g_str_equal (json_object_get_string_member (object, "dimension"), dimension))
        {
          check_case (object);
          n_checked++;
        }
    }
  g_assert_cmpuint (n_checked, >, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/ocelotl/time", "time", test_partitions);
  g_test_add_data_func ("/ocelotl/space-time", "space-time", test_partitions);
  return g_test_run ();
}
