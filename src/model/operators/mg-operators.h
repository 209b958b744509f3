/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "model/mg-operator.h"

extern const MgOperator mg_state_sum_operator;
extern const MgOperator mg_state_sum_normalized_operator;
extern const MgOperator mg_state_sum_type_operator;
extern const MgOperator mg_state_sum_type_pushpop_operator;
extern const MgOperator mg_state_inclusive_operator;
extern const MgOperator mg_state_mean_operator;
extern const MgOperator mg_event_count_operator;
extern const MgOperator mg_variable_operator;
