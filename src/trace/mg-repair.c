/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "trace/mg-repair.h"

#include <glib/gi18n.h>

static const struct
{
  const char *name;
  const char *message;
} kinds[MG_N_REPAIR_KINDS] = {
  [MG_REPAIR_TRUNCATED] = { "truncated",
                            N_ ("The file is cut short; it was read as far as it goes") },
  [MG_REPAIR_UNSORTED] = { "unsorted", N_ ("Records go back in time; they were sorted") },
  [MG_REPAIR_END_WITHOUT_BEGIN] = { "end-without-begin",
                                    N_ ("A state ends that never began; the end was ignored") },
  [MG_REPAIR_BEGIN_WITHOUT_END] = { "begin-without-end", N_ ("A state never ends; it was closed at "
                                                             "the last known time") },
  [MG_REPAIR_MISMATCHED_END] = { "mismatched-end",
                                 N_ ("An end names another state than the innermost one; it was "
                                     "paired as well as possible") },
  [MG_REPAIR_OVERLAP] = { "overlap", N_ ("A state outlasts the one that it began in; it was cut in "
                                         "two and keeps all its time") },
  [MG_REPAIR_NEGATIVE_DURATION] = { "negative-duration",
                                    N_ ("A state ends before it begins; it was given no length") },
  [MG_REPAIR_UNMATCHED_LINK] = { "unmatched-link",
                                 N_ ("A link has only one end; it was left out") },
  [MG_REPAIR_BACKWARD_LINK] = { "backward-link", N_ ("A link arrives before it leaves, which "
                                                     "points to clock skew; it was kept") },
  [MG_REPAIR_ADD_BEFORE_SET] = { "add-before-set", N_ ("A variable changes before it is set; it "
                                                       "was started from 0") },
  [MG_REPAIR_NOT_FINITE] = { "not-finite", N_ ("A number is infinite, too large or not a number; "
                                               "its record was left out") },
  [MG_REPAIR_EARLY_USE] = { "early-use", N_ ("A container is used before it is created; its "
                                             "records were kept") },
  [MG_REPAIR_LATE_USE] = { "late-use",
                           N_ ("A container is used after its end; its records were kept") },
  [MG_REPAIR_UNDEFINED] = { "undefined", N_ ("Something is used but never defined; it was made up "
                                             "from its name") },
  [MG_REPAIR_REDEFINED] = { "redefined",
                            N_ ("Something is defined twice; the first definition holds") },
  [MG_REPAIR_UNKNOWN_RECORD] = { "unknown-record",
                                 N_ ("A record is of an unknown kind; it was skipped") },
  [MG_REPAIR_BAD_RECORD] = { "bad-record", N_ ("A record lacks what it needs; it was skipped") },
  [MG_REPAIR_AMBIGUOUS] = { "ambiguous", N_ ("A row has commas that may part columns or belong to "
                                             "a name; they were kept in the name") },
  [MG_REPAIR_BAD_COLOR] = { "bad-color", N_ ("A color cannot be read; one was picked instead") },
  [MG_REPAIR_ROUNDED_TIME] = { "rounded-time",
                               N_ ("A time has more digits than can be kept; it was rounded") },
  [MG_REPAIR_MISSING_FILE] = { "missing-file", N_ ("Another file of this trace was not read; what "
                                                   "it holds is lacking") },
};

const char *
mg_repair_kind_get_name (MgRepairKind kind)
{
  return kinds[kind].name;
}

char *
mg_repair_dup_message (const MgRepair *self, MgRepairKind kind)
{
  if (self->detail == NULL)
    return g_strdup (_ (kinds[kind].message));
  return g_strdup_printf ("%s (%s)", _ (kinds[kind].message), self->detail);
}
