/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "chart/mg-columns.h"
#include "chart/mg-ticks.h"

/* One axis of the model, with a scale that holds the stacks of its visible values. */
typedef struct
{
  guint axis;
  MgScale scale;
  double peak;     /* the tallest stack */
  double capacity; /* the highest one, or 0 when none is known */
  double interest; /* how much there is to see */
  MgRect box;      /* once it is placed */
} MgPanel;

/* An array of MgPanel, in the model's order: the @most that have most to show, and at least one.
 * Sets @n_left_out to how many more have something. */
GArray *mg_panels_new (MgChart *chart, GArray *columns, guint most, guint *n_left_out);

/* Places them one above the other, with the frame, their axes and their capacities. */
void mg_panels_lay_out (GArray *self, MgChart *chart);

/* FALSE too when the use is so far below the capacity that it would vanish on a scale for both. */
static inline gboolean
mg_panel_shows_capacity (const MgPanel *self)
{
  return self->capacity > 0 && self->capacity <= self->scale.max * (1 + 1e-6);
}

/* These go over the stacks. The second shows what the parts smooth over; the panel must have been
 * made for the same @slices. */
void mg_panel_add_capacity_line (const MgPanel *self, MgChart *chart);
void mg_panel_add_slice_line (const MgPanel *self, MgChart *chart, GArray *slices);
/* The mean over a column. */
double mg_panel_get_capacity (const MgPanel *self, const MgChart *chart,
                              const MgTimeColumn *column);
