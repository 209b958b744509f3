/* SPDX-License-Identifier: GPL-3.0-or-later */

/* usage: master before|after
 *
 * Rank 0 hands tasks to the workers in turn. Before the fix it also prepares each task, and the
 * workers queue for it; after the fix they prepare their own. */

#include "work.h"

#include <string.h>

#define N_TASKS 720
#define HAND_OUT 0.0005
#define PREPARE 0.01
#define SOLVE 0.04

static void
serve (int n_workers, int prepares)
{
  for (int task = 0; task < N_TASKS + n_workers; task++)
    {
      int worker = 1 + task % n_workers, more = task < N_TASKS, result;

      MPI_Recv (&result, 1, MPI_INT, worker, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
      work (HAND_OUT + (more && prepares ? PREPARE : 0));
      MPI_Send (&more, 1, MPI_INT, worker, 0, MPI_COMM_WORLD);
    }
}

static void
take_tasks (int rank, int prepares)
{
  for (;;)
    {
      int more;

      MPI_Send (&rank, 1, MPI_INT, 0, 0, MPI_COMM_WORLD);
      MPI_Recv (&more, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
      if (!more)
        return;
      work (SOLVE + (prepares ? PREPARE : 0));
    }
}

int
main (int argc, char **argv)
{
  int fixed = strcmp (argv[1], "after") == 0;
  int rank, size;

  MPI_Init (&argc, &argv);
  MPI_Comm_rank (MPI_COMM_WORLD, &rank);
  MPI_Comm_size (MPI_COMM_WORLD, &size);

  if (rank == 0)
    serve (size - 1, !fixed);
  else
    take_tasks (rank, fixed);

  MPI_Finalize ();
  return 0;
}
