/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Damage that reading mends and counts. */
typedef enum
{
  MG_REPAIR_TRUNCATED,
  MG_REPAIR_UNSORTED,
  MG_REPAIR_END_WITHOUT_BEGIN,
  MG_REPAIR_BEGIN_WITHOUT_END,
  MG_REPAIR_MISMATCHED_END,
  MG_REPAIR_OVERLAP,
  MG_REPAIR_NEGATIVE_DURATION,
  MG_REPAIR_UNMATCHED_LINK,
  MG_REPAIR_BACKWARD_LINK,
  MG_REPAIR_ADD_BEFORE_SET,
  MG_REPAIR_NOT_FINITE,
  MG_REPAIR_EARLY_USE,
  MG_REPAIR_LATE_USE,
  MG_REPAIR_UNDEFINED,
  MG_REPAIR_REDEFINED,
  MG_REPAIR_UNKNOWN_RECORD,
  MG_REPAIR_BAD_RECORD,
  MG_REPAIR_AMBIGUOUS,
  MG_REPAIR_BAD_COLOR,
  MG_REPAIR_ROUNDED_TIME,
  MG_REPAIR_MISSING_FILE,
  MG_N_REPAIR_KINDS
} MgRepairKind;

typedef struct
{
  guint64 count;
  guint64 line; /* of the first one; 0 when the format has no lines */
  char *detail; /* what the first one was about, such as a name; may be NULL */
} MgRepair;

/* A name for scripts, such as "end-without-begin". */
const char *mg_repair_kind_get_name (MgRepairKind kind);

/* What was wrong and what was done about it, translated, with neither line nor count. */
char *mg_repair_dup_message (const MgRepair *self, MgRepairKind kind);
