/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "aggregate/mg-problem.h"
#include "model/mg-producer-tree.h"

/* Poses a model as a problem for the solvers. @tree is NULL for time alone. */

/* The bytes that the model and its problem take together. */
guint64 mg_pose_estimate_memory (const MgModel *model, const MgProducerTree *tree);

MgProblem *mg_pose_problem (MgModel *model, const MgProducerTree *tree, MgProgress *progress,
                            GError **error);
