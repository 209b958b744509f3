/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "aggregate/mg-levels.h"
#include "import/mg-import.h"
#include "model/mg-selection.h"

typedef enum
{
  MG_DIMENSION_TIME,
  MG_DIMENSION_SPACE_TIME,
} MgDimension;

/* What an option is about. Each command takes those of some topics. */
typedef enum
{
  MG_TOPIC_READING = 1 << 0,
  MG_TOPIC_SCOPE = 1 << 1,
  MG_TOPIC_MODEL = 1 << 2,
  MG_TOPIC_PARTITION = 1 << 3,
  MG_TOPIC_PICTURE = 1 << 4,
  MG_TOPIC_ALL = (1 << 5) - 1,
} MgOptionTopic;

#define MG_NO_P (-1.0)

/* All that a user asks for, by name, so that it means the same for any trace. It owns what it
 * points to. NULL and 0 give each default. */
typedef struct
{
  GStrv paths;            /* of the trace; only saving and mg_request_dup_command() read them */
  MgImportOptions import; /* for mg_source_load() */

  MgFilter filter;
  char *start; /* times as they are typed; see mg_request_set_bounds() */
  char *end;
  guint n_slices;

  MgDimension dimension;
  MgGain gain;
  char *group; /* see mg_producer_tree_new() */
  guint depth; /* in space-time, fold the tree below this depth */

  double p;         /* or MG_NO_P; it wins over @n_parts, and with neither the level is chosen */
  guint n_parts;    /* the finest level with at most this many parts */
  guint memory_mib; /* the budget; the default is mg_request_get_default_memory_mib() */
  gboolean skips_levels; /* only the partition is wanted, so no other level is looked for */

  /* For pictures alone: an analysis only carries these along. */
  char *view;
  GStrv view_options; /* each NAME=VALUE */
  char *time_unit;
  GStrv hidden;   /* names of values */
  GStrv isolated; /* when there are any, every other value is hidden */
  GStrv colors;   /* each NAME=#rrggbb */
  guint first_row;
  guint n_rows; /* the rows of the tree that are in view */
} MgRequest;

MgRequest *mg_request_new (void);
/* Cheap, however many producers are chosen. */
MgRequest *mg_request_copy (const MgRequest *self);
void mg_request_free (MgRequest *self);
gboolean mg_request_equal (const MgRequest *a, const MgRequest *b);

/* Exact to the tick. A bound that is the trace's own goes back to the default. */
void mg_request_set_bounds (MgRequest *self, const MgTrace *trace, MgTime start, MgTime end);
gboolean mg_request_get_bounds (const MgRequest *self, const MgTrace *trace, MgTime *start,
                                MgTime *end, GError **error);

/* NULL asks for the default level. */
void mg_request_set_level (MgRequest *self, const MgLevel *level);

/* Half of the memory that this process may use. */
guint mg_request_get_default_memory_mib (void);

/* In bytes. */
guint64 mg_request_get_budget (const MgRequest *self);

const char *mg_dimension_get_name (MgDimension dimension);
const char *mg_gain_get_name (MgGain gain);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MgRequest, mg_request_free)
