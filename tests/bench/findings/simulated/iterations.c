/* SPDX-License-Identifier: GPL-3.0-or-later */

/* usage: iterations PATTERN STEPS NOISE SET-UP-STEPS SEED
 *
 * An MPI program for SimGrid. Rank 0 sets up alone; then, in each step, every rank computes for
 * about 10 ms and communicates. The patterns are: 0, a sum; 1, a grid of four neighbours, with a
 * sum every fifth step; 2, a ring, with a sum every tenth; 3, all to all. */

#include <math.h>
#include <mpi.h>
#include <stdlib.h>

#define STEP_FLOPS 1e7
#define HALO_BYTES 60000
#define MAX_RANKS 4096
#define BLOCK_BYTES 256

static char out[MAX_RANKS * BLOCK_BYTES], in[MAX_RANKS * BLOCK_BYTES];

static void
exchange (int rank, int size, int distance)
{
  int after = (rank + distance) % size, before = (rank + size - distance) % size;
  MPI_Request requests[4];

  MPI_Irecv (in, HALO_BYTES, MPI_BYTE, before, 0, MPI_COMM_WORLD, &requests[0]);
  MPI_Irecv (in + HALO_BYTES, HALO_BYTES, MPI_BYTE, after, 1, MPI_COMM_WORLD, &requests[1]);
  MPI_Isend (out, HALO_BYTES, MPI_BYTE, after, 0, MPI_COMM_WORLD, &requests[2]);
  MPI_Isend (out, HALO_BYTES, MPI_BYTE, before, 1, MPI_COMM_WORLD, &requests[3]);
  MPI_Waitall (4, requests, MPI_STATUSES_IGNORE);
}

/* Log-normal, so that delays have a longer tail than gains. */
static double
draw_factor (unsigned short *state, double noise)
{
  double radius = sqrt (-2 * log (1 - erand48 (state)));

  return exp (noise * radius * cos (2 * M_PI * erand48 (state)));
}

int
main (int argc, char **argv)
{
  static const int steps_a_sum[] = { 1, 5, 10, 0 };
  long pattern = strtol (argv[1], NULL, 10), n_steps = strtol (argv[2], NULL, 10);
  long n_set_up_steps = strtol (argv[4], NULL, 10);
  double noise = strtod (argv[3], NULL), mine = 0, sum;
  unsigned short state[3] = { strtol (argv[5], NULL, 10) };
  int rank, size;

  MPI_Init (&argc, &argv);
  MPI_Comm_rank (MPI_COMM_WORLD, &rank);
  MPI_Comm_size (MPI_COMM_WORLD, &size);
  state[1] = rank;
  state[2] = rank * 7919;

  if (rank == 0)
    smpi_execute_flops (n_set_up_steps * STEP_FLOPS);
  MPI_Bcast (&mine, 1, MPI_DOUBLE, 0, MPI_COMM_WORLD);

  for (long step = 1; step <= n_steps; step++)
    {
      smpi_execute_flops (STEP_FLOPS * draw_factor (state, noise));
      if (pattern == 1 || pattern == 2)
        exchange (rank, size, 1);
      if (pattern == 1)
        exchange (rank, size, (int) sqrt (size));
      if (pattern == 3)
        MPI_Alltoall (out, BLOCK_BYTES, MPI_BYTE, in, BLOCK_BYTES, MPI_BYTE, MPI_COMM_WORLD);
      else if (step % steps_a_sum[pattern] == 0)
        MPI_Allreduce (&mine, &sum, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
    }

  MPI_Finalize ();
  return 0;
}
