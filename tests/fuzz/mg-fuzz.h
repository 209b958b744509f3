/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* A parser, fed as users feed it: through files. Where it reads several, an input holds them all,
 * parted by MG_FUZZ_SEPARATOR. */
typedef struct
{
  const char *name;
  const char *files[6]; /* the first is the one to open */
  gboolean (*load) (const char *path, gsize variant, GError **error);
  const char *seeds[3]; /* relative to this folder, besides what the format's writer makes */
} MgFuzzTarget;

#define MG_FUZZ_SEPARATOR "\n--next file--\n"

/* Ends with an empty one. */
extern const MgFuzzTarget mg_fuzz_targets[];

const MgFuzzTarget *mg_fuzz_find (const char *name);

/* Sound inputs, as GBytes. @folder holds the sources of the fuzzers. */
GPtrArray *mg_fuzz_dup_seeds (const MgFuzzTarget *self, const char *folder);

/* Asserts that the input gives a sound result, for TRUE, or else a message. */
gboolean mg_fuzz_run (const MgFuzzTarget *self, const char *data, gsize size);
