/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>

#include "chart/mg-stacks.h"
#include "chart/views/mg-views.h"

static const MgViewClass class = {
  .get_objection = mg_view_check_comparable,
  .lay_out = mg_stacks_lay_out,
  .free_state = mg_stacks_free,
  .pick = mg_stacks_pick,
  .move = mg_stacks_move,
  .describe = mg_stacks_describe,
};

const MgView mg_view_distribution = {
  .name = "distribution",
  .label = N_ ("State distribution"),
  .summary = N_ ("How much of each state every part holds"),
  .flags = MG_VIEW_SPACE_OPERATOR | MG_VIEW_TIME_AXIS,
  .class = &class,
};
