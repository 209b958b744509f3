/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "analysis/findings/mg-quantile.h"

#include <math.h>

/* Hoare's selection: afterwards nothing before @rank is larger, and nothing after it smaller. */
static void
select_rank (double *numbers, gssize n, gssize rank)
{
  for (gssize low = 0, high = n - 1; low < high;)
    {
      double pivot = numbers[rank];
      gssize i = low, j = high;

      while (i <= j)
        {
          while (numbers[i] < pivot)
            i++;
          while (numbers[j] > pivot)
            j--;
          if (i <= j)
            {
              double swapped = numbers[i];

              numbers[i++] = numbers[j];
              numbers[j--] = swapped;
            }
        }
      low = j < rank ? i : low;
      high = rank < i ? j : high;
    }
}

double
mg_quantile (double *numbers, gsize n, double share)
{
  double place, next = INFINITY;
  gsize rank;

  if (n == 0)
    return 0;

  place = share * (n - 1);
  rank = place;
  select_rank (numbers, n, rank);
  if (place == rank)
    return numbers[rank];

  for (gsize i = rank + 1; i < n; i++)
    next = MIN (next, numbers[i]);
  return numbers[rank] + (place - rank) * (next - numbers[rank]);
}

double
mg_lower_median (double *numbers, gsize n)
{
  if (n == 0)
    return 0;
  select_rank (numbers, n, (n - 1) / 2);
  return numbers[(n - 1) / 2];
}
