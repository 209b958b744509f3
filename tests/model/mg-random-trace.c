/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "model/mg-random-trace.h"

#include "trace/mg-builder.h"

#define N_VALUES 4
#define MAX_DEPTH 3
#define TICKS_PER_UNIT 8

typedef struct
{
  GRand *rand;
  GArray *records;
  MgBuilder *builder;
  guint32 types[MG_N_KINDS];
  guint32 values[MG_N_KINDS][N_VALUES];
  guint32 container;
  MgTime end;
} Maker;

static MgPlainRecord
make_record (Maker *self, MgKind kind, MgTime start, MgTime end)
{
  guint32 value = self->values[kind][g_rand_int_range (self->rand, 0, N_VALUES)];

  return (MgPlainRecord){ kind, self->container, value, start, end };
}

static MgLaneBuilder *
get_lane (Maker *self, MgKind kind)
{
  return mg_builder_get_lane (self->builder, self->container, self->types[kind]);
}

static void
add_state (Maker *self, MgTime start, MgTime end, guint depth)
{
  MgPlainRecord record = make_record (self, MG_KIND_STATE, start, end);
  MgLaneBuilder *lane = get_lane (self, MG_KIND_STATE);

  record.depth = depth;
  mg_lane_builder_step (lane, MG_STEP_PUSH, start, record.value, 0, 0);
  for (guint i = 0; i < 2 && depth < MAX_DEPTH && g_rand_boolean (self->rand); i++)
    {
      record.inner_start[i] = g_rand_int_range (self->rand, start, end + 1);
      record.inner_end[i] = start = g_rand_int_range (self->rand, record.inner_start[i], end + 1);
      add_state (self, record.inner_start[i], record.inner_end[i], depth + 1);
    }
  mg_lane_builder_step (lane, MG_STEP_POP, end, 0, 0, 0);
  g_array_append_val (self->records, record);
}

static void
add_records (Maker *self, MgKind kind)
{
  int longest = g_rand_int_range (self->rand, 3, 60);

  for (MgTime start = g_rand_int_range (self->rand, 0, 10), end; start < self->end; start = end)
    {
      MgPlainRecord record;

      end = start + g_rand_int_range (self->rand, kind == MG_KIND_VARIABLE, longest);
      end = MIN (end, self->end);
      record = make_record (self, kind, start, kind == MG_KIND_EVENT ? start : end);
      record.amount = g_rand_int_range (self->rand, -3, 9) * 0.7;

      if (kind == MG_KIND_STATE && g_rand_int_range (self->rand, 0, 5) > 0)
        add_state (self, start, end, 0);
      else if (kind == MG_KIND_EVENT)
        mg_lane_builder_add_event (get_lane (self, kind), start, record.value, 0, 0);
      else if (kind == MG_KIND_VARIABLE)
        mg_lane_builder_set_amount (get_lane (self, kind), start, record.amount, 0);
      else if (kind == MG_KIND_LINK)
        mg_builder_add_link (self->builder,
                             &(MgLink){ start, end, 0, self->container, 1, 0, record.value }, 0);
      if (kind != MG_KIND_STATE)
        g_array_append_val (self->records, record);
    }
}

MgTrace *
mg_random_trace_new (GRand *rand, GArray *records)
{
  static const char *const type_names[] = { "State", "Event", "Variable", "Link" };
  static const char *const value_names[N_VALUES] = { "v0", "v1", "v2", "v3" };
  g_autoptr (MgBuilder) builder = mg_builder_new ("random");
  Maker maker = { rand, records, builder, .end = 60 * g_rand_int_range (rand, 1, 20) };
  guint n_containers = g_rand_int_range (rand, 1, 7);

  mg_builder_set_clock (builder, &(MgClock){ .ticks_per_unit = TICKS_PER_UNIT });
  for (MgKind kind = 0; kind < MG_N_KINDS; kind++)
    {
      maker.types[kind] = mg_builder_add_type (builder, kind, type_names[kind], MG_NO_COLOR);
      for (guint v = 0; v < N_VALUES; v++)
        maker.values[kind][v] = mg_builder_add_value (
            builder, maker.types[kind],
            kind == MG_KIND_VARIABLE ? type_names[kind] : value_names[v], MG_NO_COLOR);
    }

  for (guint c = 0; c < n_containers; c++)
    {
      g_autofree char *name = g_strdup_printf ("p%u", c);

      maker.container = mg_builder_add_container (builder, MG_ROOT, name, "Node");
      for (MgKind kind = 0; kind < MG_N_KINDS; kind++)
        if (c == 0 || g_rand_int_range (rand, 0, 4) > 0)
          add_records (&maker, kind);
    }
  return mg_builder_finish (builder, NULL, NULL);
}
