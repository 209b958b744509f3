/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "analysis/mg-request.h"

/* The zooms that lie behind and ahead of the present one. */
typedef struct _MgHistory MgHistory;

MgHistory *mg_history_new (void);
void mg_history_free (MgHistory *self);

/* Notes the zoom that is being left, and forgets those ahead. */
void mg_history_push (MgHistory *self, const MgRequest *present);
/* For when the same rows and levels no longer mean the same thing: only the times are kept. */
void mg_history_keep_times (MgHistory *self);

/* @step is -1 for back and 1 for forward. */
gboolean mg_history_can_go (MgHistory *self, int step);
/* Gives @request the bounds, rows and level that lie that way. */
void mg_history_go (MgHistory *self, int step, MgRequest *request);
