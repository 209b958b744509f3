/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Rank 0 prepares two jobs, sends one to each of the others, and waits for their answers. */

#include "work.h"

#define JOB_BYTES 25000000

static char job[JOB_BYTES];

int
main (int argc, char **argv)
{
  int rank;

  MPI_Init (&argc, &argv);
  MPI_Comm_rank (MPI_COMM_WORLD, &rank);

  if (rank == 0)
    {
      work (1);
      for (int other = 1; other <= 2; other++)
        MPI_Send (job, JOB_BYTES, MPI_BYTE, other, 0, MPI_COMM_WORLD);
      for (int other = 1; other <= 2; other++)
        MPI_Recv (job, JOB_BYTES, MPI_BYTE, other, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
      work (0.5);
    }
  else
    {
      MPI_Recv (job, JOB_BYTES, MPI_BYTE, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
      work (rank == 1 ? 1 : 2);
      MPI_Send (job, JOB_BYTES, MPI_BYTE, 0, 0, MPI_COMM_WORLD);
    }

  MPI_Barrier (MPI_COMM_WORLD);
  MPI_Finalize ();
  return 0;
}
