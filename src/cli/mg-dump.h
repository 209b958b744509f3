/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "analysis/mg-writer.h"
#include "model/mg-selection.h"

/* The records of the named types in the selected containers that touch the bounds, whole. */
typedef struct
{
  const MgSelection *selection;
  MgTime start;
  MgTime end;
  MgFormat format; /* JSON is a list of the same rows, each a list */
  gboolean has_fields;
} MgDump;

/* Stops early once the output has failed. */
void mg_dump_write (const MgDump *self, MgOutput *output);
