/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <otf2/otf2.h>

#include "trace/mg-builder.h"
#include "util/mg-table.h"

/* The global definitions of an archive. Their ids are sparse and come in any order, so each kind is
 * looked up in a table. Once they are read, any thread may look. */

typedef enum
{
  MG_OTF2_STRING,
  MG_OTF2_NODE,
  MG_OTF2_PROCESS,
  MG_OTF2_LOCATION,
  MG_OTF2_REGION,
  MG_OTF2_CONTEXT,
  MG_OTF2_WORLD, /* the locations of a paradigm, by the paradigm */
  MG_OTF2_GROUP,
  MG_OTF2_COMMUNICATOR,
  MG_OTF2_MEMBER,
  MG_OTF2_METRIC,
} MgOtf2Kind;

/* A node of the system tree, a location group or a location. */
typedef struct
{
  MgOtf2Kind kind;
  guint64 id;
  OTF2_StringRef name;
  OTF2_StringRef class_name;
  guint32 parent; /* a node, or for a location its group */
  guint32 container;
  guint32 index;      /* among those of its kind */
  gboolean is_sensor; /* a location that only records metrics */
  guint64 n_events;   /* as declared, which is not dependable */
} MgOtf2Place;

typedef struct
{
  OTF2_Paradigm paradigm;
  gboolean is_self;
  gboolean has_world_ranks; /* events give ranks in the world, not in the group */
  guint32 n_members;
  guint64 members[];
} MgOtf2Group;

typedef struct
{
  OTF2_GroupRef groups[2]; /* the same twice, unless it joins two groups */
} MgOtf2Communicator;

typedef struct
{
  guint32 index;
  OTF2_StringRef name;
  OTF2_StringRef unit;
  OTF2_MetricType type;
  OTF2_MetricMode mode;
  double scale;
} MgOtf2Member;

/* A class of metrics, or an instance of one, which measures some other place than its recorder. */
typedef struct
{
  gboolean is_instance;
  OTF2_MetricRef class_id;
  OTF2_MetricScope scope;
  guint64 scope_id;
  guint8 n_members;
  OTF2_MetricMemberRef members[];
} MgOtf2Metric;

typedef struct
{
  MgBuilder *builder;
  MgTable table;
  GPtrArray *owned;
  GPtrArray *locations;
  GPtrArray *members;
  GArray *regions; /* their ids */
  guint32 n_processes;
  gboolean has_threads; /* some process has more than one */
  guint32 region_type;

  guint64 ticks_per_second;
  guint64 first_tick;
  guint64 n_ticks;
} MgOtf2Definitions;

void mg_otf2_definitions_init (MgOtf2Definitions *self, MgBuilder *builder);
void mg_otf2_definitions_clear (MgOtf2Definitions *self);

/* Reads them, and gives the builder its regions and the containers of its threads. */
gboolean mg_otf2_definitions_read (MgOtf2Definitions *self, OTF2_Reader *reader);

/* NULL for what is not defined. */
static inline gpointer
mg_otf2_definitions_find (const MgOtf2Definitions *self, MgOtf2Kind kind, guint64 id)
{
  const MgTableEntry *entry = mg_table_find (&self->table, kind, id);

  return entry != NULL ? entry->pointer : NULL;
}

/* The value of a region, or the region of a calling context; MG_NONE if it is not defined. */
static inline guint32
mg_otf2_definitions_find_number (const MgOtf2Definitions *self, MgOtf2Kind kind, guint64 id)
{
  const MgTableEntry *entry = mg_table_find (&self->table, kind, id);

  return entry != NULL ? entry->numbers[0] : MG_NONE;
}

/* "" for a string that is not defined. */
const char *mg_otf2_definitions_get_string (const MgOtf2Definitions *self, OTF2_StringRef id);

/* Made when first asked for, with those above it. @place may be NULL, for the root. */
guint32 mg_otf2_definitions_get_container (MgOtf2Definitions *self, MgOtf2Place *place);
