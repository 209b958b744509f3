/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "model/mg-model.h"

/* Whether what @op measures can be worked out from the cells of @fine. */
gboolean mg_model_can_reslice_as (const MgModel *fine, const MgOperator *op);

/* A model from the cells of another of the same trace, each taken to be even over its slice. It is
 * exact where every new edge is an old one, except that mean durations are then means of means. */
MgModel *mg_model_new_resliced (const MgModel *fine, MgSelection *selection, MgTime start,
                                MgTime end, guint n_slices, guint64 budget, MgProgress *progress,
                                GError **error);
