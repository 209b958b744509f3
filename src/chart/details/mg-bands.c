/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Which bands the timeline has. */

#include "chart/details/mg-bands.h"

#include "chart/mg-tree-axis.h"

#define WEIGHT_PER_DEPTH 0.36
#define MOST_WEIGHED_DEPTH 40
#define EVENTS_WEIGHT 0.6

typedef enum
{
  CHOICE_NO,
  CHOICE_YES,
  CHOICE_AUTO,
} Choice;

typedef enum
{
  ROLE_NONE,
  ROLE_GROUP,
  ROLE_PRODUCER,
} Role;

typedef struct
{
  const MgChart *chart;
  const MgProducerTree *tree;
  const MgQuery *query;
  MgBands *result;
  guint8 *roles;  /* for each container */
  GArray *others; /* containers */
  gboolean starts_collapsed;
  GHashTable *exceptions; /* the paths of the groups that are the other way */

  const guint8 *measured; /* the operator's types, or all when those are turned off */
  gboolean is_compact;    /* there is only room for what the operator measures */
  gboolean shows_others;
} Plan;

static gboolean
is_measured (const Plan *self, const MgLane *lane)
{
  return self->measured[lane->type];
}

/* A variable that never changes, such as a host's speed, is not worth a band unless asked for. */
static gboolean
is_wanted (const Plan *self, const MgLane *lane)
{
  return self->query->types[lane->type] && self->query->containers[lane->container] &&
         (lane->kind != MG_KIND_VARIABLE ||
          (self->query->values[lane->values[0]] &&
           (lane->n_records > 1 || self->tree->selection->types[lane->type])));
}

static MgBand *
add_band (Plan *self, const MgBand *band)
{
  MgBands *result = self->result;
  MgBand *added;

  g_array_append_vals (result->bands, band, 1);
  added = mg_bands_get (result, result->bands->len - 1);
  added->first_lane = result->lanes->len;
  added->n_levels = 1;
  return added;
}

static void
add_lane (Plan *self, MgBand *band, const MgLane *lane)
{
  g_ptr_array_add (self->result->lanes, (gpointer) lane);
  band->n_lanes++;
}

static double
weigh (const Plan *self, const MgLane *lane)
{
  if (self->is_compact || lane->kind == MG_KIND_VARIABLE)
    return 1;
  if (lane->kind == MG_KIND_EVENT)
    return EVENTS_WEIGHT;
  return 1 + WEIGHT_PER_DEPTH * MIN (lane->n_tracks - 1, MOST_WEIGHED_DEPTH);
}

static gboolean
is_shown (const Plan *self, const MgLane *lane, gboolean is_other)
{
  return !self->is_compact || is_measured (self, lane) || is_other;
}

/* States come first, and the first band of states or events takes all the events. */
static void
add_container (Plan *self, MgBand model, gboolean is_other)
{
  static const MgKind order[] = { MG_KIND_STATE, MG_KIND_EVENT, MG_KIND_VARIABLE };
  const MgContainer *container = &self->chart->trace->containers[model.container];
  const MgLane *lanes = self->chart->trace->lanes + container->first_lane;
  gboolean has_events = FALSE;

  model.is_named = TRUE;
  for (guint k = 0; k < G_N_ELEMENTS (order); k++)
    for (const MgLane *lane = lanes; lane < lanes + container->n_lanes; lane++)
      {
        MgBand *band;

        if (lane->kind != order[k] || !is_wanted (self, lane) ||
            (has_events && lane->kind == MG_KIND_EVENT))
          continue;
        if (!is_shown (self, lane, is_other))
          {
            self->result->n_omitted++;
            continue;
          }
        model.weight = weigh (self, lane);
        band = add_band (self, &model);
        add_lane (self, band, lane);
        model.is_named = FALSE;
        for (guint32 i = 0; i < container->n_lanes && !has_events && lane->kind != MG_KIND_VARIABLE;
             i++)
          if (lanes[i].kind == MG_KIND_EVENT && &lanes[i] != lane && is_wanted (self, &lanes[i]))
            add_lane (self, band, &lanes[i]);
        has_events |= lane->kind != MG_KIND_VARIABLE;
      }

  model.weight = 1;
  if (model.is_named && (model.n_rows > 0 || is_other))
    add_band (self, &model);
}

static void
add_row (Plan *self, guint32 node, guint row, guint indent)
{
  add_container (self,
                 (MgBand){ MG_BAND_LANE, node, mg_producer_tree_get_container (self->tree, row),
                           indent, row, 1 },
                 FALSE);
}

/* The lanes of a group's own container, such as the load of the host that some ranks run on. */
static void
add_group_lanes (Plan *self, guint32 node, guint indent)
{
  guint32 container = self->tree->nodes[node].container;

  if (container != MG_NONE && self->roles[container] == ROLE_GROUP)
    add_container (self, (MgBand){ MG_BAND_LANE, MG_NONE, container, indent }, FALSE);
}

static void
fill_fold (Plan *self, MgBand *band)
{
  const MgTrace *trace = self->chart->trace;

  for (guint row = band->first_row; row < band->first_row + band->n_rows; row++)
    {
      const MgContainer *container =
          &trace->containers[mg_producer_tree_get_container (self->tree, row)];

      for (guint32 i = container->first_lane; i < container->first_lane + container->n_lanes; i++)
        if (is_wanted (self, &trace->lanes[i]) && is_measured (self, &trace->lanes[i]))
          add_lane (self, band, &trace->lanes[i]);
    }
}

static gboolean
is_collapsed (const Plan *self, guint32 node)
{
  g_autofree char *path = NULL;

  if (g_hash_table_size (self->exceptions) == 0)
    return self->starts_collapsed;
  path = mg_producer_tree_dup_path (self->tree, node);
  return self->starts_collapsed != g_hash_table_contains (self->exceptions, path);
}

/* Returns whether the nodes below it need bands too. */
static gboolean
add_node (Plan *self, guint32 index, guint *indent)
{
  const MgProducerNode *node = &self->tree->nodes[index];
  MgBand group = { MG_BAND_HEADING,
                   index,
                   MG_NONE,
                   *indent,
                   MAX (node->first_row, self->chart->spec.first_row),
                   mg_chart_count_rows_shown (self->chart, node->first_row, node->n_rows) };

  if (group.n_rows == 0)
    return FALSE;
  if (node->n_rows == 1)
    {
      for (guint32 i = index; i < node->subtree_end; i++)
        add_group_lanes (self, i, *indent);
      add_row (self, index, node->first_row, *indent);
      return FALSE;
    }

  /* A node that holds the same rows as its parent is no new group. */
  if (index > 0 && node->n_rows < self->tree->nodes[node->parent].n_rows)
    {
      if (is_collapsed (self, index))
        {
          group.kind = MG_BAND_FOLD;
          group.is_collapsed = TRUE;
          group.weight = 1;
          fill_fold (self, add_band (self, &group));
          return FALSE;
        }
      add_band (self, &group);
      ++*indent;
    }
  add_group_lanes (self, index, *indent);
  for (guint i = 0; i < group.n_rows && node->subtree_end == index + 1; i++)
    add_row (self, MG_NONE, group.first_row + i, *indent);
  return TRUE;
}

static void
make_bands (Plan *self)
{
  const MgProducerTree *tree = self->tree;
  const MgChartSpec *spec = &self->chart->spec;
  g_autofree guint *indents = g_new0 (guint, tree->max_depth + 2);

  g_array_set_size (self->result->bands, 0);
  g_ptr_array_set_size (self->result->lanes, 0);
  self->result->n_omitted = 0;
  for (guint32 i = 0; i < tree->n_nodes;)
    {
      guint *indent = &indents[tree->nodes[i].depth + 1];

      *indent = indent[-1];
      i = add_node (self, i, indent) ? i + 1 : tree->nodes[i].subtree_end;
    }

  if (self->others->len == 0 || spec->first_row + spec->n_rows < tree->n_rows)
    return;
  add_band (self,
            &(MgBand){ MG_BAND_HEADING, MG_NONE, MG_NONE, .is_collapsed = !self->shows_others });
  for (guint i = 0; i < self->others->len && self->shows_others; i++)
    add_container (
        self, (MgBand){ MG_BAND_LANE, MG_NONE, g_array_index (self->others, guint32, i), 1 }, TRUE);
}

static void
find_others (Plan *self)
{
  const MgTrace *trace = self->chart->trace;
  g_autoptr (GHashTable) receivers = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint32 i = 0; i < self->tree->n_nodes; i++)
    if (self->tree->nodes[i].container != MG_NONE)
      self->roles[self->tree->nodes[i].container] = ROLE_GROUP;
  for (guint row = 0; row < self->tree->n_rows; row++)
    self->roles[mg_producer_tree_get_container (self->tree, row)] = ROLE_PRODUCER;
  for (guint32 t = 0; t < trace->n_types; t++)
    if (trace->types[t].kind == MG_KIND_LINK && self->query->types[t] &&
        trace->types[t].n_records > 0)
      g_hash_table_add (receivers,
                        (gpointer) trace->containers[trace->types[t].links->to].type_name);

  for (guint32 c = 0; c < trace->n_containers; c++)
    {
      const MgContainer *container = &trace->containers[c];
      gboolean has_something;

      if (self->roles[c] != ROLE_NONE || !self->query->containers[c])
        continue;
      has_something = g_hash_table_contains (receivers, container->type_name);
      for (guint32 i = 0; i < container->n_lanes; i++)
        has_something |= is_wanted (self, &trace->lanes[container->first_lane + i]);
      if (has_something)
        g_array_append_val (self->others, c);
    }
  self->result->n_others = self->others->len;
}

static gboolean
read_options (Plan *self, guint *others, GError **error)
{
  static const char *const states[] = { "expanded", "collapsed", NULL };
  static const char *const choices[] = { "no", "yes", "auto", NULL };
  guint groups = 0;
  const char *prefix;

  if (!mg_details_read_choice (self->chart, MG_OPTION_GROUPS, states, &groups, error) ||
      !mg_details_read_choice (self->chart, MG_OPTION_OTHERS, choices, others, error))
    return FALSE;

  self->starts_collapsed = groups;
  prefix = self->starts_collapsed ? MG_OPTION_EXPAND "=" : MG_OPTION_COLLAPSE "=";
  for (const char *const *option = self->chart->spec.options; option != NULL && *option != NULL;
       option++)
    if (g_str_has_prefix (*option, prefix))
      g_hash_table_add (self->exceptions, (gpointer) (*option + strlen (prefix)));
  return TRUE;
}

static gboolean
try_bands (Plan *self, double height, gboolean shows_others)
{

  self->shows_others = shows_others;
  make_bands (self);
  return mg_bands_measure_unit (self->result, self->chart, height) >= self->chart->theme.em;
}

MgBands *
mg_bands_new (const MgChart *chart, const MgQuery *query, double height, GError **error)
{
  g_autoptr (MgBands) self = g_new0 (MgBands, 1);
  g_autoptr (GHashTable) exceptions = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GArray) others = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autofree guint8 *roles = g_new0 (guint8, chart->trace->n_containers);
  Plan plan = {
    chart, chart->analysis->tree, query, self, roles, others, .exceptions = exceptions
  };
  guint choice = CHOICE_AUTO;

  self->bands = g_array_new (FALSE, FALSE, sizeof (MgBand));
  self->lanes = g_ptr_array_new ();
  if (!read_options (&plan, &choice, error))
    return NULL;
  plan.measured = query->types;
  for (guint32 t = 0; t < chart->trace->n_types; t++)
    if (query->types[t] && plan.tree->selection->types[t] &&
        chart->trace->types[t].kind != MG_KIND_LINK)
      plan.measured = plan.tree->selection->types;
  find_others (&plan);

  if (!try_bands (&plan, height, choice != CHOICE_NO) &&
      (choice != CHOICE_AUTO || others->len == 0 || !try_bands (&plan, height, FALSE)))
    {
      plan.is_compact = TRUE;
      make_bands (&plan);
    }
  return g_steal_pointer (&self);
}

void
mg_bands_free (MgBands *self)
{
  for (guint i = 0; i < self->bands->len; i++)
    g_clear_pointer (&mg_bands_get (self, i)->marks, g_array_unref);
  g_array_unref (self->bands);
  g_ptr_array_unref (self->lanes);
  g_free (self->middles);
  g_free (self);
}
