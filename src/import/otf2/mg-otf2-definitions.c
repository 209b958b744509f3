/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "import/otf2/mg-otf2-definitions.h"

#include <math.h>

/* Marks a container that is being made, so that a cycle in the system tree ends. */
#define PENDING (MG_NONE - 1)

void
mg_otf2_definitions_init (MgOtf2Definitions *self, MgBuilder *builder)
{
  *self = (MgOtf2Definitions){
    .builder = builder,
    .owned = g_ptr_array_new_with_free_func (g_free),
    .locations = g_ptr_array_new (),
    .members = g_ptr_array_new (),
    .regions = g_array_new (FALSE, FALSE, sizeof (OTF2_RegionRef)),
    .region_type = mg_builder_add_type (builder, MG_KIND_STATE, "Region", MG_NO_COLOR),
  };
}

void
mg_otf2_definitions_clear (MgOtf2Definitions *self)
{
  mg_table_clear (&self->table);
  g_ptr_array_unref (self->owned);
  g_ptr_array_unref (self->locations);
  g_ptr_array_unref (self->members);
  g_array_unref (self->regions);
}

/* Takes @definition. Returns NULL if there is one with its id already. */
static MgTableEntry *
define (MgOtf2Definitions *self, MgOtf2Kind kind, guint64 id, gpointer definition)
{
  MgTableEntry *entry;

  g_ptr_array_add (self->owned, definition);
  if (mg_table_find (&self->table, kind, id) != NULL)
    {
      mg_builder_note (self->builder, MG_REPAIR_REDEFINED, 0, NULL);
      return NULL;
    }
  entry = mg_table_add (&self->table, kind, id);
  entry->pointer = definition;
  return entry;
}

static MgOtf2Place *
define_place (MgOtf2Definitions *self, MgOtf2Place place)
{
  const MgTableEntry *entry;

  place.container = MG_NONE;
  entry = define (self, place.kind, place.id, g_memdup2 (&place, sizeof place));
  return entry != NULL ? entry->pointer : NULL;
}

static OTF2_CallbackCode
on_clock (void *data, uint64_t resolution, uint64_t offset, uint64_t length, uint64_t date)
{
  MgOtf2Definitions *self = data;

  self->ticks_per_second = resolution;
  self->first_tick = offset;
  self->n_ticks = length;
  return OTF2_CALLBACK_SUCCESS;
}

static OTF2_CallbackCode
on_string (void *data, OTF2_StringRef id, const char *text)
{
  define (data, MG_OTF2_STRING, id, g_strdup (text));
  return OTF2_CALLBACK_SUCCESS;
}

static OTF2_CallbackCode
on_node (void *data, OTF2_SystemTreeNodeRef id, OTF2_StringRef name, OTF2_StringRef class_name,
         OTF2_SystemTreeNodeRef parent)
{
  define_place (data, (MgOtf2Place){ MG_OTF2_NODE, id, name, class_name, parent });
  return OTF2_CALLBACK_SUCCESS;
}

static OTF2_CallbackCode
on_process (void *data, OTF2_LocationGroupRef id, OTF2_StringRef name, OTF2_LocationGroupType type,
            OTF2_SystemTreeNodeRef node, OTF2_LocationGroupRef creator)
{
  MgOtf2Definitions *self = data;

  define_place (self, (MgOtf2Place){ MG_OTF2_PROCESS, id, name, .parent = node,
                                     .index = self->n_processes++ });
  return OTF2_CALLBACK_SUCCESS;
}

static OTF2_CallbackCode
on_location (void *data, OTF2_LocationRef id, OTF2_StringRef name, OTF2_LocationType type,
             uint64_t n_events, OTF2_LocationGroupRef process)
{
  MgOtf2Definitions *self = data;
  MgOtf2Place *location = define_place (
      self,
      (MgOtf2Place){ MG_OTF2_LOCATION, id, name, .parent = process, .index = self->locations->len,
                     .is_sensor = type == OTF2_LOCATION_TYPE_METRIC, .n_events = n_events });

  if (location != NULL)
    g_ptr_array_add (self->locations, location);
  return OTF2_CALLBACK_SUCCESS;
}

static OTF2_CallbackCode
on_region (void *data, OTF2_RegionRef id, OTF2_StringRef name, OTF2_StringRef canonical_name,
           OTF2_StringRef description, OTF2_RegionRole role, OTF2_Paradigm paradigm,
           OTF2_RegionFlag flags, OTF2_StringRef file, uint32_t first_line, uint32_t last_line)
{
  MgOtf2Definitions *self = data;
  MgTableEntry *entry = define (self, MG_OTF2_REGION, id, NULL);

  /* The string may be still to come. */
  if (entry != NULL)
    {
      entry->numbers[1] = name;
      g_array_append_val (self->regions, id);
    }
  return OTF2_CALLBACK_SUCCESS;
}

static OTF2_CallbackCode
on_context (void *data, OTF2_CallingContextRef id, OTF2_RegionRef region,
            OTF2_SourceCodeLocationRef line, OTF2_CallingContextRef parent)
{
  MgTableEntry *entry = define (data, MG_OTF2_CONTEXT, id, NULL);

  if (entry != NULL)
    entry->numbers[0] = region;
  return OTF2_CALLBACK_SUCCESS;
}

/* EZTrace gives the world and its first group one id, so the two are kept apart. */
static OTF2_CallbackCode
on_group (void *data, OTF2_GroupRef id, OTF2_StringRef name, OTF2_GroupType type,
          OTF2_Paradigm paradigm, OTF2_GroupFlag flags, uint32_t n_members, const uint64_t *members)
{
  gboolean is_world = type == OTF2_GROUP_TYPE_COMM_LOCATIONS;
  MgOtf2Group *group;

  if (!is_world && type != OTF2_GROUP_TYPE_COMM_GROUP && type != OTF2_GROUP_TYPE_COMM_SELF)
    return OTF2_CALLBACK_SUCCESS;

  group = g_malloc (sizeof *group + n_members * sizeof *members);
  *group = (MgOtf2Group){ paradigm, type == OTF2_GROUP_TYPE_COMM_SELF,
                          (flags & OTF2_GROUP_FLAG_GLOBAL_MEMBERS) != 0, n_members };
  for (guint32 i = 0; i < n_members; i++)
    group->members[i] = members[i];
  define (data, is_world ? MG_OTF2_WORLD : MG_OTF2_GROUP, is_world ? paradigm : id, group);
  return OTF2_CALLBACK_SUCCESS;
}

static OTF2_CallbackCode
on_intercommunicator (void *data, OTF2_CommRef id, OTF2_StringRef name, OTF2_GroupRef one,
                      OTF2_GroupRef other, OTF2_CommRef common, OTF2_CommFlag flags)
{
  MgOtf2Communicator communicator = { { one, other } };

  define (data, MG_OTF2_COMMUNICATOR, id, g_memdup2 (&communicator, sizeof communicator));
  return OTF2_CALLBACK_SUCCESS;
}

static OTF2_CallbackCode
on_communicator (void *data, OTF2_CommRef id, OTF2_StringRef name, OTF2_GroupRef group,
                 OTF2_CommRef parent, OTF2_CommFlag flags)
{
  return on_intercommunicator (data, id, name, group, group, parent, flags);
}

static OTF2_CallbackCode
on_member (void *data, OTF2_MetricMemberRef id, OTF2_StringRef name, OTF2_StringRef description,
           OTF2_MetricType type, OTF2_MetricMode mode, OTF2_Type value_type, OTF2_Base base,
           int64_t exponent, OTF2_StringRef unit)
{
  MgOtf2Definitions *self = data;
  MgOtf2Member member = {
    self->members->len, name, unit, type, mode, pow (base == OTF2_BASE_BINARY ? 2 : 10, exponent)
  };
  const MgTableEntry *entry = define (self, MG_OTF2_MEMBER, id, g_memdup2 (&member, sizeof member));

  if (entry != NULL)
    g_ptr_array_add (self->members, entry->pointer);
  return OTF2_CALLBACK_SUCCESS;
}

static OTF2_CallbackCode
on_metric_class (void *data, OTF2_MetricRef id, uint8_t n_members,
                 const OTF2_MetricMemberRef *members, OTF2_MetricOccurrence occurrence,
                 OTF2_RecorderKind recorder)
{
  MgOtf2Metric *metric = g_malloc0 (sizeof *metric + n_members * sizeof *members);

  metric->n_members = n_members;
  for (guint i = 0; i < n_members; i++)
    metric->members[i] = members[i];
  define (data, MG_OTF2_METRIC, id, metric);
  return OTF2_CALLBACK_SUCCESS;
}

static OTF2_CallbackCode
on_metric_instance (void *data, OTF2_MetricRef id, OTF2_MetricRef class_id,
                    OTF2_LocationRef recorder, OTF2_MetricScope scope, uint64_t scope_id)
{
  MgOtf2Metric metric = { TRUE, class_id, scope, scope_id };

  define (data, MG_OTF2_METRIC, id, g_memdup2 (&metric, sizeof metric));
  return OTF2_CALLBACK_SUCCESS;
}

const char *
mg_otf2_definitions_get_string (const MgOtf2Definitions *self, OTF2_StringRef id)
{
  const char *text = mg_otf2_definitions_find (self, MG_OTF2_STRING, id);

  return text != NULL ? text : "";
}

static MgOtf2Place *
find_parent (const MgOtf2Definitions *self, const MgOtf2Place *place)
{
  return mg_otf2_definitions_find (
      self, place->kind == MG_OTF2_LOCATION ? MG_OTF2_PROCESS : MG_OTF2_NODE, place->parent);
}

static guint32
add_container (MgOtf2Definitions *self, const MgOtf2Place *place, guint32 parent)
{
  const char *name = mg_otf2_definitions_get_string (self, place->name);
  const char *type = place->kind == MG_OTF2_LOCATION ? "location"
                     : place->kind == MG_OTF2_PROCESS
                         ? "process"
                         : mg_otf2_definitions_get_string (self, place->class_name);
  g_autofree char *label = NULL;

  /* Where every process has one thread, "MPI Rank 3" is a better row than "Master thread". */
  if (place->kind == MG_OTF2_LOCATION && find_parent (self, place) != NULL &&
      (place->is_sensor || !self->has_threads))
    return parent;

  if (name[0] == '\0')
    name = label = g_strdup_printf ("%s %" G_GUINT64_FORMAT, type, place->id);
  else if (name[strspn (name, "0123456789")] == '\0')
    name = label = g_strdup_printf ("%s %s", type, name);
  return mg_builder_add_container (self->builder, parent, name, type);
}

guint32
mg_otf2_definitions_get_container (MgOtf2Definitions *self, MgOtf2Place *place)
{
  g_autoptr (GPtrArray) unmade = g_ptr_array_new ();
  guint32 container;

  for (; place != NULL && place->container == MG_NONE; place = find_parent (self, place))
    {
      place->container = PENDING;
      g_ptr_array_add (unmade, place);
    }

  container = place != NULL && place->container != PENDING ? place->container : MG_ROOT;
  for (guint i = unmade->len; i-- > 0;)
    {
      place = g_ptr_array_index (unmade, i);
      container = place->container = add_container (self, place, container);
    }
  return container;
}

static void
describe_to_builder (MgOtf2Definitions *self)
{
  g_auto (MgTable) seen = { 0 };

  /* Regions of one name are one value: EZTrace defines each again for every rank. */
  for (guint i = 0; i < self->regions->len; i++)
    {
      MgTableEntry *region = mg_table_find (&self->table, MG_OTF2_REGION,
                                            g_array_index (self->regions, OTF2_RegionRef, i));

      region->numbers[0] = mg_builder_add_value (
          self->builder, self->region_type,
          mg_otf2_definitions_get_string (self, region->numbers[1]), MG_NO_COLOR);
    }

  for (guint i = 0; i < self->locations->len && !self->has_threads; i++)
    {
      const MgOtf2Place *location = g_ptr_array_index (self->locations, i);

      if (location->is_sensor)
        continue;
      self->has_threads = mg_table_find (&seen, location->parent, 0) != NULL;
      if (!self->has_threads)
        mg_table_add (&seen, location->parent, 0);
    }
  for (guint i = 0; i < self->locations->len; i++)
    mg_otf2_definitions_get_container (self, g_ptr_array_index (self->locations, i));
}

gboolean
mg_otf2_definitions_read (MgOtf2Definitions *self, OTF2_Reader *reader)
{
  OTF2_GlobalDefReader *file = OTF2_Reader_GetGlobalDefReader (reader);
  OTF2_GlobalDefReaderCallbacks *callbacks;
  OTF2_ErrorCode status;
  uint64_t n_read;

  if (file == NULL)
    return FALSE;

  callbacks = OTF2_GlobalDefReaderCallbacks_New ();
  OTF2_GlobalDefReaderCallbacks_SetClockPropertiesCallback (callbacks, on_clock);
  OTF2_GlobalDefReaderCallbacks_SetStringCallback (callbacks, on_string);
  OTF2_GlobalDefReaderCallbacks_SetSystemTreeNodeCallback (callbacks, on_node);
  OTF2_GlobalDefReaderCallbacks_SetLocationGroupCallback (callbacks, on_process);
  OTF2_GlobalDefReaderCallbacks_SetLocationCallback (callbacks, on_location);
  OTF2_GlobalDefReaderCallbacks_SetRegionCallback (callbacks, on_region);
  OTF2_GlobalDefReaderCallbacks_SetCallingContextCallback (callbacks, on_context);
  OTF2_GlobalDefReaderCallbacks_SetGroupCallback (callbacks, on_group);
  OTF2_GlobalDefReaderCallbacks_SetCommCallback (callbacks, on_communicator);
  OTF2_GlobalDefReaderCallbacks_SetInterCommCallback (callbacks, on_intercommunicator);
  OTF2_GlobalDefReaderCallbacks_SetMetricMemberCallback (callbacks, on_member);
  OTF2_GlobalDefReaderCallbacks_SetMetricClassCallback (callbacks, on_metric_class);
  OTF2_GlobalDefReaderCallbacks_SetMetricInstanceCallback (callbacks, on_metric_instance);
  OTF2_Reader_RegisterGlobalDefCallbacks (reader, file, callbacks, self);
  OTF2_GlobalDefReaderCallbacks_Delete (callbacks);

  status = OTF2_Reader_ReadAllGlobalDefinitions (reader, file, &n_read);
  OTF2_Reader_CloseGlobalDefReader (reader, file);
  if (status == OTF2_SUCCESS)
    describe_to_builder (self);
  return status == OTF2_SUCCESS;
}
