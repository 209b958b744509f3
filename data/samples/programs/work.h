/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <mpi.h>

/* Stands for a computation that takes about @seconds on a host of 1 Gflop/s. It varies by up to
 * 4%, in the same way on every run. */
static inline void
work (double seconds)
{
  static unsigned state;
  int rank;

  MPI_Comm_rank (MPI_COMM_WORLD, &rank);
  state = (state + rank * 2654435761u) * 1664525u + 1013904223u;
  smpi_execute_flops (seconds * 1e9 * (0.96 + 0.08 * (state >> 8) / (1 << 24)));
}
