/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "trace/mg-trace.h"

/* In field_text, a record's fields are each a name's number and a NUL-terminated text, and end with
 * this number. */
typedef guint16 MgFieldName;

#define MG_END_OF_FIELDS G_MAXUINT16

/* An empty trace, to be filled before anyone else sees it. */
MgTrace *mg_trace_new (const char *format);
