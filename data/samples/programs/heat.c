/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The outline of a heat solver: load a mesh, share it out, iterate, and save the result. */

#include "work.h"

#define CELLS 4000000
#define SHARE 4000
#define HALO 50000

static double mine[CELLS], theirs[CELLS];

/* Round a ring. Even ranks send first, so that nobody waits for ever. */
static void
pass_halo (int rank, int size)
{
  if (rank % 2 == 0)
    MPI_Send (mine, HALO, MPI_DOUBLE, (rank + 1) % size, 0, MPI_COMM_WORLD);
  MPI_Recv (theirs, HALO, MPI_DOUBLE, (rank + size - 1) % size, 0, MPI_COMM_WORLD,
            MPI_STATUS_IGNORE);
  if (rank % 2 == 1)
    MPI_Send (mine, HALO, MPI_DOUBLE, (rank + 1) % size, 0, MPI_COMM_WORLD);
}

int
main (int argc, char **argv)
{
  int rank, size;

  MPI_Init (&argc, &argv);
  MPI_Comm_rank (MPI_COMM_WORLD, &rank);
  MPI_Comm_size (MPI_COMM_WORLD, &size);

  for (int block = 0; block < 20; block++)
    {
      work (0.012);
      MPI_Bcast (mine, 200000, MPI_DOUBLE, 0, MPI_COMM_WORLD);
    }

  for (int round = 0; round < 40; round++)
    {
      work (0.018);
      MPI_Alltoall (mine, SHARE, MPI_DOUBLE, theirs, SHARE, MPI_DOUBLE, MPI_COMM_WORLD);
    }

  for (int step = 0; step < 170; step++)
    {
      work (0.025);
      pass_halo (rank, size);
      MPI_Allreduce (mine, theirs, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
    }

  for (int block = 0; block < 25; block++)
    {
      work (0.012);
      MPI_Gather (mine, 25000, MPI_DOUBLE, theirs, 25000, MPI_DOUBLE, 0, MPI_COMM_WORLD);
    }

  MPI_Barrier (MPI_COMM_WORLD);
  MPI_Finalize ();
  return 0;
}
