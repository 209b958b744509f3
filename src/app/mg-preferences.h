/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

void mg_preferences_present (GtkWindow *parent);
