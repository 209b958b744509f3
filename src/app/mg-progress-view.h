/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "app/mg-worker.h"

/* A worker's stage and measured progress, with a Cancel button that emits "cancel". It shows
 * itself only while the work is slow. */
#define MG_TYPE_PROGRESS_VIEW (mg_progress_view_get_type ())
G_DECLARE_FINAL_TYPE (MgProgressView, mg_progress_view, MG, PROGRESS_VIEW, AdwBin)

void mg_progress_view_set_worker (MgProgressView *self, MgWorker *worker);
