/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

#define MG_ERROR (mg_error_quark ())

typedef enum
{
  MG_ERROR_INVALID,      /* the input is damaged, ambiguous or of another kind */
  MG_ERROR_EMPTY,        /* the input is sound but holds nothing to work on */
  MG_ERROR_LIMIT,        /* the input passes a stated limit */
  MG_ERROR_MEMORY,       /* the request passes the memory budget */
  MG_ERROR_NO_MATCH,     /* a name in the request matches nothing */
  MG_ERROR_USAGE,        /* the request contradicts itself */
  MG_ERROR_NEEDS_FOLDER, /* a trace of several files lacks one of them */
  MG_ERROR_CHANGED,      /* a file has moved or changed since it was noted */
} MgError;

GQuark mg_error_quark (void);
