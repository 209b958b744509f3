/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "import/otf2/mg-otf2-events.h"

#define EVENTS_PER_CHECK 65536
/* How far down the open regions a Leave looks for its own. */
#define MAX_SEARCH 64

#define EVENT_PARAMETERS                                                                           \
  OTF2_LocationRef location, OTF2_TimeStamp stamp, uint64_t position, void *data,                  \
      OTF2_AttributeList *attributes

typedef struct
{
  MgTime start;
  MgTime end;
  guint32 value;
  guint32 outer; /* the index of the visit around it, or MG_NONE */
} Visit;

typedef struct
{
  MgOtf2Events *events;
  MgBuilder *builder;
  MgColumn *visits; /* in order of entry */
  guint32 innermost;
  gboolean nests; /* so far, every region was left in its turn */
  gboolean is_past_cut;
  MgTime last_time;
  MgTable requests;         /* when each receive that is under way was posted */
  MgTable series_of_metric; /* the index of the first of its series */
} Walk;

static inline gboolean
convert (Walk *self, OTF2_TimeStamp stamp, MgTime *time)
{
  *time = (gint64) (stamp - self->events->definitions->first_tick) >> self->events->shift;
  /* What the library makes of the bytes past a cut soon shows in the times. */
  if (G_UNLIKELY (self->events->is_cut) &&
      (self->is_past_cut |= *time < self->last_time || *time > MG_TIME_LIMIT))
    return FALSE;
  if (G_UNLIKELY (*time > MG_TIME_LIMIT || *time < -MG_TIME_LIMIT))
    {
      mg_builder_note (self->builder, MG_REPAIR_NOT_FINITE, 0, NULL);
      return FALSE;
    }
  self->nests &= *time >= self->last_time;
  self->last_time = MAX (self->last_time, *time);
  return TRUE;
}

static inline gboolean
find_value (Walk *self, OTF2_RegionRef region, guint32 *value)
{
  *value = mg_otf2_definitions_find_number (self->events->definitions, MG_OTF2_REGION, region);
  if (G_UNLIKELY (*value == MG_NONE))
    mg_builder_note (self->builder, MG_REPAIR_BAD_RECORD, 0, NULL);
  return *value != MG_NONE;
}

static OTF2_RegionRef
find_region (Walk *self, OTF2_CallingContextRef context)
{
  return mg_otf2_definitions_find_number (self->events->definitions, MG_OTF2_CONTEXT, context);
}

static OTF2_CallbackCode
on_enter (EVENT_PARAMETERS, OTF2_RegionRef region)
{
  Walk *self = data;
  Visit visit = { .outer = self->innermost };

  if (convert (self, stamp, &visit.start) && find_value (self, region, &visit.value))
    {
      self->innermost = MG_LENGTH (self->visits, Visit);
      MG_APPEND (self->events->store, self->visits, Visit) = visit;
    }
  return OTF2_CALLBACK_SUCCESS;
}

static OTF2_CallbackCode
on_leave (EVENT_PARAMETERS, OTF2_RegionRef region)
{
  Walk *self = data;
  Visit *visits = self->visits->data;
  guint32 *link = &self->innermost;
  guint32 value;
  MgTime time;

  if (!convert (self, stamp, &time) || !find_value (self, region, &value))
    return OTF2_CALLBACK_SUCCESS;

  for (int i = 0; i < MAX_SEARCH && *link != MG_NONE; i++, link = &visits[*link].outer)
    if (visits[*link].value == value)
      {
        self->nests &= i == 0;
        visits[*link].end = time;
        *link = visits[*link].outer;
        return OTF2_CALLBACK_SUCCESS;
      }
  mg_builder_note (self->builder, MG_REPAIR_END_WITHOUT_BEGIN, 0, NULL);
  return OTF2_CALLBACK_SUCCESS;
}

static OTF2_CallbackCode
on_context_enter (EVENT_PARAMETERS, OTF2_CallingContextRef context, uint32_t distance)
{
  return on_enter (location, stamp, position, data, attributes, find_region (data, context));
}

static OTF2_CallbackCode
on_context_leave (EVENT_PARAMETERS, OTF2_CallingContextRef context)
{
  return on_leave (location, stamp, position, data, attributes, find_region (data, context));
}

static OTF2_CallbackCode
on_context_sample (EVENT_PARAMETERS, OTF2_CallingContextRef context, uint32_t distance,
                   OTF2_InterruptGeneratorRef generator)
{
  Walk *self = data;
  MgEvent sample = { .value = find_region (self, context) };
  guint32 value;

  if (convert (self, stamp, &sample.time) && find_value (self, sample.value, &value))
    MG_APPEND (self->events->store, &self->events->samples, MgEvent) = sample;
  return OTF2_CALLBACK_SUCCESS;
}

static OTF2_CallbackCode
add_message_end (Walk *self, OTF2_TimeStamp stamp, MgOtf2MessageEnd end, const uint64_t *request)
{
  MgTableEntry *posting = request != NULL ? mg_table_find (&self->requests, *request, 0) : NULL;

  if (!convert (self, stamp, &end.time))
    return OTF2_CALLBACK_SUCCESS;
  end.posted = posting != NULL ? (MgTime) GPOINTER_TO_SIZE (posting->pointer) : end.time;
  end.location = self->events->location->index;
  MG_APPEND (self->events->store, &self->events->message_ends, MgOtf2MessageEnd) = end;
  if (posting != NULL)
    mg_table_remove (&self->requests, posting);
  return OTF2_CALLBACK_SUCCESS;
}

static OTF2_CallbackCode
on_send (EVENT_PARAMETERS, uint32_t peer, OTF2_CommRef communicator, uint32_t tag, uint64_t size)
{
  return add_message_end (
      data, stamp, (MgOtf2MessageEnd){ 0, 0, size, communicator, peer, tag, .sends = TRUE }, NULL);
}

static OTF2_CallbackCode
on_isend (EVENT_PARAMETERS, uint32_t peer, OTF2_CommRef communicator, uint32_t tag, uint64_t size,
          uint64_t request)
{
  return on_send (location, stamp, position, data, attributes, peer, communicator, tag, size);
}

static OTF2_CallbackCode
on_receive (EVENT_PARAMETERS, uint32_t peer, OTF2_CommRef communicator, uint32_t tag, uint64_t size)
{
  return add_message_end (data, stamp, (MgOtf2MessageEnd){ 0, 0, size, communicator, peer, tag },
                          NULL);
}

static OTF2_CallbackCode
on_irecv (EVENT_PARAMETERS, uint32_t peer, OTF2_CommRef communicator, uint32_t tag, uint64_t size,
          uint64_t request)
{
  return add_message_end (data, stamp, (MgOtf2MessageEnd){ 0, 0, size, communicator, peer, tag },
                          &request);
}

static OTF2_CallbackCode
on_irecv_request (EVENT_PARAMETERS, uint64_t request)
{
  Walk *self = data;
  MgTableEntry *posting = mg_table_find (&self->requests, request, 0);
  MgTime time;

  if (convert (self, stamp, &time))
    (posting != NULL ? posting : mg_table_add (&self->requests, request, 0))->pointer =
        GSIZE_TO_POINTER (time);
  return OTF2_CALLBACK_SUCCESS;
}

/* The entry holds the index of the metric's first series, and how many it has. */
static const MgTableEntry *
get_series (Walk *self, OTF2_MetricRef id)
{
  const MgOtf2Definitions *definitions = self->events->definitions;
  MgTableEntry *entry = mg_table_find (&self->series_of_metric, id, 0);
  const MgOtf2Metric *metric, *class;

  if (entry != NULL)
    return entry;

  metric = class = mg_otf2_definitions_find (definitions, MG_OTF2_METRIC, id);
  if (metric != NULL && metric->is_instance)
    class = mg_otf2_definitions_find (definitions, MG_OTF2_METRIC, metric->class_id);
  entry = mg_table_add (&self->series_of_metric, id, 0);
  entry->numbers[0] = MG_LENGTH (&self->events->series, MgOtf2Series);
  for (; class != NULL && entry->numbers[1] < class->n_members; entry->numbers[1]++)
    {
      const MgOtf2Member *member =
          mg_otf2_definitions_find (definitions, MG_OTF2_MEMBER, class->members[entry->numbers[1]]);

      if (member == NULL)
        break;
      MG_APPEND (self->events->store, &self->events->series, MgOtf2Series) =
          (MgOtf2Series){ metric, member };
    }
  return entry;
}

static OTF2_CallbackCode
on_metric (EVENT_PARAMETERS, OTF2_MetricRef id, uint8_t n_values, const OTF2_Type *types,
           const OTF2_MetricValue *values)
{
  Walk *self = data;
  const MgTableEntry *entry = get_series (self, id);
  MgTime time;

  if (n_values != entry->numbers[1])
    {
      mg_builder_note (self->builder, MG_REPAIR_BAD_RECORD, 0, NULL);
      return OTF2_CALLBACK_SUCCESS;
    }
  if (!convert (self, stamp, &time))
    return OTF2_CALLBACK_SUCCESS;

  for (guint i = 0; i < n_values; i++)
    {
      MgOtf2Series *series = (MgOtf2Series *) self->events->series.data + entry->numbers[0] + i;
      double amount = types[i] == OTF2_TYPE_DOUBLE  ? values[i].floating_point
                      : types[i] == OTF2_TYPE_INT64 ? (double) values[i].signed_int
                                                    : (double) values[i].unsigned_int;

      MG_APPEND (self->events->store, &series->samples, MgSample) =
          (MgSample){ time, amount * series->member->scale };
    }
  return OTF2_CALLBACK_SUCCESS;
}

static void
register_callbacks (Walk *self, OTF2_Reader *reader, OTF2_EvtReader *file)
{
  OTF2_EvtReaderCallbacks *callbacks = OTF2_EvtReaderCallbacks_New ();

  if (self->events->lane != NULL)
    {
      OTF2_EvtReaderCallbacks_SetEnterCallback (callbacks, on_enter);
      OTF2_EvtReaderCallbacks_SetLeaveCallback (callbacks, on_leave);
      OTF2_EvtReaderCallbacks_SetCallingContextEnterCallback (callbacks, on_context_enter);
      OTF2_EvtReaderCallbacks_SetCallingContextLeaveCallback (callbacks, on_context_leave);
    }
  OTF2_EvtReaderCallbacks_SetCallingContextSampleCallback (callbacks, on_context_sample);
  OTF2_EvtReaderCallbacks_SetMpiSendCallback (callbacks, on_send);
  OTF2_EvtReaderCallbacks_SetMpiIsendCallback (callbacks, on_isend);
  OTF2_EvtReaderCallbacks_SetMpiRecvCallback (callbacks, on_receive);
  OTF2_EvtReaderCallbacks_SetMpiIrecvCallback (callbacks, on_irecv);
  OTF2_EvtReaderCallbacks_SetMpiIrecvRequestCallback (callbacks, on_irecv_request);
  OTF2_EvtReaderCallbacks_SetMetricCallback (callbacks, on_metric);
  OTF2_Reader_RegisterEvtCallbacks (reader, file, callbacks, self);
  OTF2_EvtReaderCallbacks_Delete (callbacks);
}

/* Steps are the builder's quickest way, but need regions that nest. */
static void
add_visits (Walk *self)
{
  MgLaneBuilder *lane = self->events->lane;
  Visit *visits = self->visits->data;
  guint32 n = MG_LENGTH (self->visits, Visit);
  guint32 open = MG_NONE;

  for (guint32 i = self->innermost; i != MG_NONE; i = visits[i].outer)
    {
      visits[i].end = self->last_time;
      mg_builder_note (self->builder, MG_REPAIR_BEGIN_WITHOUT_END, 0, NULL);
    }

  for (guint32 i = 0; i < n && !self->nests; i++)
    mg_lane_builder_add_state (lane, visits[i].start, visits[i].end, visits[i].value, 0, 0);

  for (guint32 i = 0; i <= n && self->nests; open = i++)
    {
      for (; open != (i < n ? visits[i].outer : MG_NONE); open = visits[open].outer)
        mg_lane_builder_step (lane, MG_STEP_POP, visits[open].end, 0, 0, 0);
      if (i < n)
        mg_lane_builder_step (lane, MG_STEP_PUSH, visits[i].start, visits[i].value, 0, 0);
    }
}

gboolean
mg_otf2_events_read (MgOtf2Events *self, OTF2_Reader *reader, OTF2_EvtReader *file,
                     MgColumn *scratch)
{
  Walk walk = { self, self->definitions->builder, scratch, MG_NONE, TRUE, FALSE, -MG_TIME_LIMIT };
  OTF2_ErrorCode status;
  guint64 n_checks_left = self->size / EVENTS_PER_CHECK;
  uint64_t n_read;

  scratch->size = 0;
  register_callbacks (&walk, reader, file);
  do
    status = OTF2_Reader_ReadLocalEvents (reader, file, EVENTS_PER_CHECK, &n_read);
  while (status == OTF2_SUCCESS && n_read == EVENTS_PER_CHECK && !walk.is_past_cut &&
         n_checks_left-- > 0 && !mg_progress_is_cancelled (self->progress));

  add_visits (&walk);
  mg_table_clear (&walk.requests);
  mg_table_clear (&walk.series_of_metric);
  return status == OTF2_SUCCESS && n_read < EVENTS_PER_CHECK && !self->is_cut;
}

void
mg_otf2_events_clear (MgOtf2Events *self)
{
  for (gsize i = 0; i < MG_LENGTH (&self->series, MgOtf2Series); i++)
    mg_store_discard (self->store, &((MgOtf2Series *) self->series.data)[i].samples);
  mg_store_discard (self->store, &self->series);
  mg_store_discard (self->store, &self->message_ends);
  mg_store_discard (self->store, &self->samples);
}
