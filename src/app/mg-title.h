/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/mg-panel.h"

/* The trace's name and size, and the count of its repairs, which opens their list. */
#define MG_TYPE_TITLE (mg_title_get_type ())
G_DECLARE_FINAL_TYPE (MgTitle, mg_title, MG, TITLE, MgPanel)
