/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "trace/mg-field-text.h"
#include "trace/mg-trace.h"

/* An empty trace, to be filled before anyone else sees it. */
MgTrace *mg_trace_new (const char *format);
