/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>

#include "chart/mg-stacks.h"
#include "chart/views/mg-views.h"

static const char *
get_objection (const MgAnalysis *analysis)
{
  if (analysis->selection->op->quantity != MG_QUANTITY_LEVEL)
    return _ ("This view needs the Variables operator.");
  return NULL;
}

static const MgViewClass class = {
  .get_objection = get_objection,
  .lay_out = mg_stacks_lay_out,
  .free_state = mg_stacks_free,
  .pick = mg_stacks_pick,
  .move = mg_stacks_move,
  .describe = mg_stacks_describe,
};

const MgView mg_view_variables = {
  .name = "variables",
  .label = N_ ("Variables"),
  .summary = N_ ("A plot for each unit, with use against capacity"),
  .flags = MG_VIEW_SPACE_OPERATOR | MG_VIEW_TIME_AXIS,
  .class = &class,
  .op = "variable",
};
