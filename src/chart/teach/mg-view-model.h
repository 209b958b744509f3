/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "chart/mg-view.h"

/* The view option that names the value whose cells are shown. */
#define MG_MODEL_VALUE_OPTION "cells"

extern const MgView mg_view_model;

/* The model's value that these options, which may be NULL, show: the one that they name, or else
 * the largest. MG_NONE when the model has none. */
guint32 mg_view_model_find_value (const MgModel *model, const char *const *options);
