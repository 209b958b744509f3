/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "bench/mg-shapes.h"

#include "support/mg-test.h"

/* clang-format off */
const MgShape mg_shapes[] = {
  { "usual",           { { 500000,  1024,    8,   1, 100 }, { 5000000,   1024,     8,    1,  100 } } },
  { "all-kinds",       { { 200000,  1024,    8,   1, 100 }, { 2000000,   1024,     8,    1,  100 } }, MG_SHAPE_ALL_KINDS },
  { "tasks",           { { 150000,    16,    8,   1, 100 }, { 1500000,     16,     8,    1,  100 } }, MG_SHAPE_ALL_KINDS | MG_SHAPE_STARPU },
  { "many-producers",  { { 300000, 10000,    4,   1, 100 }, { 3000000, 100000,     4,    1,  100 } } },
  { "many-values",     { { 200000,    64, 1000,   1, 100 }, { 2000000,     64, 10000,    1,  100 } } },
  { "deep-states",     { { 200000,    16,    8, 100, 100 }, { 2000000,     16,     8, 1000,  100 } } },
  { "deep-containers", { { 100000,   100,    8,   1, 100 }, { 1000000,   1000,     8,    1,  100 } }, MG_SHAPE_NESTED_RANKS },
  { "links-only",      { { 300000,  1024,    8,   1, 100 }, { 3000000,   1024,     8,    1,  100 } }, MG_SHAPE_LINKS_ONLY },
  { "one-producer",    { { 500000,     1,    8,   1, 100 }, { 5000000,      1,     8,    1,  100 } } },
  { "many-slices",     { { 100000,    64,    8,   1, 500 }, { 1000000,     64,     8,    1, 5000 } } },
  { NULL },
};
/* clang-format on */

char *
mg_shape_generate (const MgShape *self, const MgShapeSize *size)
{
  g_autofree char *name = g_strdup_printf ("%s-%u.paje", self->name, size->n_states);
  char *path = mg_test_dup_scratch_path (name);
  MgGeneratorParams params = mg_generator_params_default ();
  g_autoptr (GError) error = NULL;

  params.n_states = size->n_states;
  params.n_ranks = size->n_ranks;
  params.n_values = size->n_values;
  params.depth = size->depth;
  params.fault_n_ranks = MIN (size->n_ranks / 16, 8);
  params.links = params.variables = params.events = (self->flags & MG_SHAPE_ALL_KINDS) != 0;
  params.links_only = (self->flags & MG_SHAPE_LINKS_ONLY) != 0;
  params.nested_ranks = (self->flags & MG_SHAPE_NESTED_RANKS) != 0;
  params.dialect = self->flags & MG_SHAPE_STARPU ? MG_DIALECT_STARPU : MG_DIALECT_SIMGRID;
  if (!mg_generator_write_path (&params, path, NULL, &error))
    g_error ("%s", error->message);
  return path;
}
