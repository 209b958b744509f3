/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

#include "analysis/mg-request.h"

GSettings *mg_settings_get (void);

/* Gives @request the user's memory budget and choice of cache, unless it has its own. */
void mg_settings_apply (MgRequest *request);

/* Paths, the newest first. */
GStrv mg_settings_dup_recent (void);
void mg_settings_add_recent (const char *path);
void mg_settings_remove_recent (const char *path);
