/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "model/mg-model.h"

#define MG_SAVED_MODEL_SUFFIX ".margay-model"

/* Tells by content; FALSE for whatever cannot be read, and for pipes, which it leaves untouched. */
gboolean mg_saved_model_sniff (const char *path);

/* The slices, a multiple of those of @coarse, at which its selection saves to a few megabytes. */
guint mg_saved_model_choose_slices (const MgModel *coarse);

/* Cells are rounded to 16 bits, but the total of each series is kept. */
gboolean mg_saved_model_save (const MgModel *model, const char *path, GError **error);

/* The model's trace is a stand-in, with a token record for each series. */
MgModel *mg_saved_model_load (const char *path, MgProgress *progress, GError **error);
