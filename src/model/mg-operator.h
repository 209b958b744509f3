/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "trace/mg-trace.h"

/* What the cells of a model hold. */
typedef enum
{
  MG_QUANTITY_TIME,      /* time, in the clock's units */
  MG_QUANTITY_FRACTION,  /* a share of the producer's total */
  MG_QUANTITY_MEAN_TIME, /* the mean length of a state, in the clock's units */
  MG_QUANTITY_COUNT,     /* a number of records */
  MG_QUANTITY_LEVEL,     /* the time-weighted mean of a variable, which may be negative */
} MgQuantity;

typedef struct _MgGauge MgGauge;

/* A way to turn records into cells. Labels are untranslated: pass them to gettext. */
typedef struct
{
  const char *name;
  const char *label;
  const char *description; /* what a cell holds, in one line */
  const char *axis_label;  /* what the height of an amount means */
  MgQuantity quantity;
  guint kinds;        /* 1 << MgKind, for each kind of type that it can use */
  gboolean by_value;  /* FALSE for one series a producer: there is then no distribution or mode */
  gboolean uses_idle; /* idle values are left out */

  /* Gives the series of one producer to @gauge. */
  void (*measure) (MgGauge *gauge);
} MgOperator;

/* In the order of menus; the list ends in NULL. */
const MgOperator *const *mg_operator_get_all (void);
const MgOperator *mg_operator_find (const char *name, GError **error);
const MgOperator *mg_operator_get_default (const MgTrace *trace);
/* The same for records of some @kinds, a mask like an operator's. */
const MgOperator *mg_operator_get_for_kinds (guint kinds);

/* NULL when @trace has data for the operator; or else a translated sentence that says why not. */
const char *mg_operator_get_obstacle (const MgOperator *self, const MgTrace *trace);

static inline gboolean
mg_operator_can_use (const MgOperator *self, const MgType *type)
{
  return (self->kinds & 1U << type->kind) != 0 && type->n_records > 0;
}
