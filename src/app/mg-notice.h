/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/mg-panel.h"

/* A line above the chart, for what the user should know before reading it. */
#define MG_TYPE_NOTICE (mg_notice_get_type ())
G_DECLARE_FINAL_TYPE (MgNotice, mg_notice, MG, NOTICE, MgPanel)
