/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "import/mpe/mg-mpe-log.h"

/* A record's "bebits": which ends of its state it holds. */
#define MG_SLOG1_BEGINS 1
#define MG_SLOG1_ENDS 2
#define MG_SLOG1_WHOLE (MG_SLOG1_BEGINS | MG_SLOG1_ENDS)

/* What a SLOG-1 file says of the records of one interval type and bebits. */
typedef struct
{
  char *name; /* NULL if the profile has no such entry */
  MgColor color;
  gboolean backward;
  GArray *argument_names;
  guint16 n_associations;
  guint32 values[2]; /* as a state and as a message; MG_NONE until used */
} MgSlog1Kind;

typedef struct
{
  MgMpeLog *log;
  guint32 link_type;
  MgTable kind_of_key;
  GPtrArray *kinds;
} MgSlog1Profile;

/* Reads the profile and the record definitions, at their offsets. */
gboolean mg_slog1_profile_read (MgSlog1Profile *self, MgMpeLog *log, guint64 entries,
                                guint64 definitions, GError **error);
void mg_slog1_profile_clear (MgSlog1Profile *self);

MgSlog1Kind *mg_slog1_profile_get_kind (MgSlog1Profile *self, guint16 type, guint8 bebits);
/* As above, but with a name and its value. One that has no entry borrows another piece's. */
MgSlog1Kind *mg_slog1_profile_describe (MgSlog1Profile *self, guint16 type, guint8 bebits,
                                        gboolean is_message);

/* The field for the argument at @index. */
guint mg_slog1_profile_get_argument (MgSlog1Profile *self, MgSlog1Kind *kind, guint index);
