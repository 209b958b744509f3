/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Ranks 0 to 3 each send to a partner among ranks 4 to 7, over one bridge. The partners wait in
 * MPI_Recv twice, for different reasons: first the senders are late, then the bridge is full.
 *
 * The ranks keep exact step, since SimGrid 3.32 records only the last rate of a message whose rate
 * changes on the way. */

#include <mpi.h>

#define SMALL 70000
#define LARGE 1500000

static char message[LARGE];

static void
exchange (int n_steps, double senders_work, int n_bytes)
{
  int rank;

  MPI_Comm_rank (MPI_COMM_WORLD, &rank);
  for (int step = 0; step < n_steps; step++)
    if (rank < 4)
      {
        smpi_execute_flops (senders_work * 1e9);
        MPI_Send (message, n_bytes, MPI_BYTE, rank + 4, 0, MPI_COMM_WORLD);
      }
    else
      {
        smpi_execute_flops (0.02 * 1e9);
        MPI_Recv (message, n_bytes, MPI_BYTE, rank - 4, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
      }
}

int
main (int argc, char **argv)
{
  MPI_Init (&argc, &argv);

  exchange (60, 0.02, SMALL);
  exchange (35, 0.06, SMALL);
  exchange (60, 0.02, SMALL);
  exchange (35, 0.02, LARGE);
  exchange (40, 0.02, SMALL);

  MPI_Finalize ();
  return 0;
}
