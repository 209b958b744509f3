/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Four phases, each with its own mix of computation and communication. */

#include "work.h"

#define CELLS 1000000

static double mine[CELLS], theirs[CELLS];

static void
solve (int n_steps)
{
  for (int step = 0; step < n_steps; step++)
    {
      work (0.02);
      MPI_Allreduce (mine, theirs, 2000, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
    }
}

int
main (int argc, char **argv)
{
  MPI_Init (&argc, &argv);

  for (int block = 0; block < 40; block++)
    {
      work (0.005);
      MPI_Bcast (mine, 150000, MPI_DOUBLE, 0, MPI_COMM_WORLD);
    }

  solve (130);

  for (int round = 0; round < 70; round++)
    {
      work (0.006);
      MPI_Alltoall (mine, 5000, MPI_DOUBLE, theirs, 5000, MPI_DOUBLE, MPI_COMM_WORLD);
    }

  solve (90);

  MPI_Finalize ();
  return 0;
}
