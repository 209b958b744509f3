/* SPDX-License-Identifier: GPL-3.0-or-later */

/* usage: iterate STEPS FIRST-HEAVY-RANK HEAVY-RANKS
 *
 * Every rank computes, then all agree on a sum. The heavy ranks have twice the others' work. */

#include "work.h"

#include <stdlib.h>

int
main (int argc, char **argv)
{
  long n_steps = strtol (argv[1], NULL, 10);
  long first_heavy = strtol (argv[2], NULL, 10);
  long n_heavy = strtol (argv[3], NULL, 10);
  double mine = 0, sum;
  int rank;

  MPI_Init (&argc, &argv);
  MPI_Comm_rank (MPI_COMM_WORLD, &rank);

  for (long step = 0; step < n_steps; step++)
    {
      work (rank >= first_heavy && rank < first_heavy + n_heavy ? 0.04 : 0.02);
      MPI_Allreduce (&mine, &sum, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
    }

  MPI_Finalize ();
  return 0;
}
