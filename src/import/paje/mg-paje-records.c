/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "import/paje/mg-paje-reader.h"

#include <glib/gi18n.h>

#define MANY_VALUES 16384
#define MANY_LANES 4096
#define BATCH_SIZE 64

/* A place's entry holds its lane and these numbers. */
enum
{
  PLACE_TYPE, /* the index of an MgPajeType */
  PLACE_CONTAINER,
};

static inline char *
get_line (const MgPajeReader *self, const MgPajeRecord *record)
{
  return self->text + mg_paje_record_get_offset (record);
}

const MgPajeEvent *
mg_paje_get_event (MgPajeReader *self, const MgPajeRecord *record)
{
  MgPajeWords words;

  if (self->split_record != record)
    {
      mg_paje_words_split (&words, get_line (self, record));
      self->split_record = record;
      self->split_event = mg_paje_header_find_event (self->header, get_line (self, record), &words);
      mg_paje_event_cast_words (self->split_event, &words, self->split_words);
    }
  return self->split_event;
}

static const char *
end_word (MgPajeReader *self, const MgPajeRecord *record, MgPajeWord word)
{
  char *text = get_line (self, record) + word.offset;

  if (word.length == 0)
    return "";
  text[word.length] = '\0';
  return text;
}

const char *
mg_paje_get_word (MgPajeReader *self, const MgPajeRecord *record, guint role)
{
  mg_paje_get_event (self, record);
  return end_word (self, record, self->split_words[role]);
}

void
mg_paje_forget_words (MgPajeReader *self)
{
  for (MgKind kind = 0; kind < MG_N_KINDS; kind++)
    mg_table_clear (&self->places[kind]);
  mg_table_clear (&self->values);
  mg_table_clear (&self->peers);
}

gboolean
mg_paje_fail_far_time (MgPajeReader *self, guint64 line, GError **error)
{
  return mg_input_fail (
      self->input, line, error,
      _ ("The time is more than 2⁵¹ units from the first one, which is the limit"));
}

guint32
mg_paje_find_container (MgPajeReader *self, const char *word, guint64 line, GError **error)
{
  guint32 container = mg_paje_containers_find (self->containers, word, line);

  if (container == MG_NONE)
    mg_input_fail (self->input, line, error,
                   _ ("Several containers are named “%s”; give them aliases and use those"), word);
  return container;
}

G_NO_INLINE static const MgTableEntry *
add_place (MgPajeReader *self, MgKind kind, const MgPajeRecord *record, guint64 line,
           GError **error)
{
  guint32 container = mg_paje_find_container (
      self, mg_paje_get_word (self, record, MG_PAJE_CONTAINER), line, error);
  const MgPajeType *type;
  MgTableEntry *place;

  if (container == MG_NONE)
    return NULL;
  type = mg_paje_types_find (self->types, kind, mg_paje_get_word (self, record, MG_PAJE_TYPE),
                             mg_paje_containers_get_type (self->containers, container), line);

  place = mg_table_add (&self->places[kind], record->keys[MG_PAJE_TYPE],
                        record->keys[MG_PAJE_CONTAINER]);
  place->pointer =
      kind != MG_KIND_LINK ? mg_builder_get_lane (self->builder, container, type->id) : NULL;
  place->numbers[PLACE_TYPE] = type->index;
  place->numbers[PLACE_CONTAINER] = container;
  return place;
}

G_ALWAYS_INLINE static inline const MgTableEntry *
find_place (MgPajeReader *self, MgKind kind, const MgPajeRecord *record, guint64 line,
            GError **error)
{
  const MgTableEntry *place = mg_table_find (&self->places[kind], record->keys[MG_PAJE_TYPE],
                                             record->keys[MG_PAJE_CONTAINER]);

  return G_LIKELY (place != NULL) ? place : add_place (self, kind, record, line, error);
}

/* Tracers give events the ids of tasks as values. A word is remembered from its second use, so that
 * those do not fill the table. */
G_NO_INLINE static guint32
add_value (MgPajeReader *self, guint32 type, const MgPajeRecord *record)
{
  guint32 n_values = mg_builder_count_values (self->builder);
  const char *word = mg_paje_record_get_action (record) == MG_PAJE_NEW_EVENT
                         ? end_word (self, record, self->next_extra->word)
                         : mg_paje_get_word (self, record, MG_PAJE_VALUE);
  guint32 value = mg_paje_types_find_value (self->types, type, word);

  if (value < n_values)
    mg_table_add (&self->values, type, record->keys[MG_PAJE_VALUE])->numbers[0] = value;
  return value;
}

G_ALWAYS_INLINE static inline guint32
find_value (MgPajeReader *self, const MgTableEntry *place, const MgPajeRecord *record)
{
  guint32 type = place->numbers[PLACE_TYPE];
  const MgTableEntry *entry = mg_table_find (&self->values, type, record->keys[MG_PAJE_VALUE]);

  return G_LIKELY (entry != NULL) ? entry->numbers[0] : add_value (self, type, record);
}

static guint32
find_peer (MgPajeReader *self, const MgPajeRecord *record, guint64 key, guint64 line,
           GError **error)
{
  MgTableEntry *entry = mg_table_find (&self->peers, 0, key);

  if (G_UNLIKELY (entry == NULL))
    {
      entry = mg_table_add (&self->peers, 0, key);
      entry->numbers[0] =
          mg_paje_find_container (self, mg_paje_get_word (self, record, MG_PAJE_PEER), line, error);
    }
  return entry->numbers[0];
}

static inline MgFields
get_fields (const MgPajeReader *self, const MgPajeRecord *record)
{
  return record->fields != 0 ? self->first_fields + record->fields - 1 : 0;
}

static gboolean
apply_link_end (MgPajeReader *self, const MgPajeRecord *record, const MgTableEntry *place,
                MgTime time, guint64 line, GError **error)
{
  const MgPajeExtra *rest = self->next_extra++;
  MgLinkEnd end = {
    .is_start = mg_paje_record_get_action (record) == MG_PAJE_START_LINK,
    .time = time,
    .value = find_value (self, place, record),
    .peer = find_peer (self, record, rest->peer, line, error),
    .container = place->numbers[PLACE_CONTAINER],
    .fields = get_fields (self, record),
    .key = get_line (self, record) + rest->word.offset,
    .key_size = rest->word.length,
    .line = line,
  };

  if (end.peer == MG_NONE)
    return FALSE;
  mg_builder_add_link_end (self->builder, &end);
  return TRUE;
}

static void
apply_event (MgPajeReader *self, const MgPajeRecord *record, const MgTableEntry *place, MgTime time,
             guint64 line)
{
  mg_lane_builder_add_event (place->pointer, time, find_value (self, place, record),
                             get_fields (self, record), line);
  self->next_extra++;
}

/* For the actions after those of states. */
static inline MgKind
get_kind (MgPajeAction action)
{
  if (action == MG_PAJE_NEW_EVENT)
    return MG_KIND_EVENT;
  return action < MG_PAJE_START_LINK ? MG_KIND_VARIABLE : MG_KIND_LINK;
}

/* Leaves a step of a state in @next_step, and moves that on. */
G_ALWAYS_INLINE static inline gboolean
apply_record (MgPajeReader *self, const MgPajeRecord *record, guint64 line, MgLaneStep **next_step,
              GError **error)
{
  MgPajeAction action = mg_paje_record_get_action (record);
  const MgTableEntry *place;
  MgTime time;

  if (!mg_text_clock_convert (&self->clock, record->time, line, &time))
    return mg_paje_fail_far_time (self, line, error);

  if (G_LIKELY (action < MG_PAJE_NEW_EVENT))
    {
      gboolean opens = action <= MG_PAJE_PUSH_STATE;

      if (G_UNLIKELY ((place = find_place (self, MG_KIND_STATE, record, line, error)) == NULL))
        return FALSE;
      *(*next_step)++ = (MgLaneStep){
        place->pointer,
        time,
        get_fields (self, record),
        line,
        opens ? find_value (self, place, record) : MG_NONE,
        (MgStep) action,
      };
      return TRUE;
    }

  if (G_UNLIKELY ((place = find_place (self, get_kind (action), record, line, error)) == NULL))
    return FALSE;
  if (action >= MG_PAJE_START_LINK)
    return apply_link_end (self, record, place, time, line, error);
  if (action == MG_PAJE_NEW_EVENT)
    apply_event (self, record, place, time, line);
  else if (action == MG_PAJE_SET_VARIABLE)
    mg_lane_builder_set_amount (place->pointer, time, record->amounts[MG_PAJE_VALUE], line);
  else
    mg_lane_builder_add_amount (
        place->pointer, time,
        record->amounts[MG_PAJE_VALUE] * (action == MG_PAJE_ADD_VARIABLE ? 1 : -1), line);
  return TRUE;
}

G_ALWAYS_INLINE static inline gboolean
apply_batch (MgPajeReader *self, const MgPajeRecord *first, const MgPajeRecord *end, guint64 line,
             GError **error)
{
  MgLaneStep steps[BATCH_SIZE];
  MgLaneStep *next = steps;

  if (self->places[MG_KIND_STATE].n_entries > MANY_LANES)
    for (const MgPajeRecord *record = first; record < end; record++)
      mg_table_prefetch (&self->places[MG_KIND_STATE], record->keys[MG_PAJE_TYPE],
                         record->keys[MG_PAJE_CONTAINER]);

  for (const MgPajeRecord *record = first; record < end; record++, line++)
    {
      gboolean is_definition = mg_paje_record_get_action (record) > MG_PAJE_END_LINK;

      __builtin_prefetch (record + BATCH_SIZE);

      /* Steps that wait would miss a change of the clock. */
      if (G_UNLIKELY (is_definition || !mg_text_clock_holds (&self->clock, record->time)))
        {
          mg_lane_builder_step_all (steps, next - steps);
          next = steps;
        }
      if (G_UNLIKELY (is_definition) ? !mg_paje_apply_definition (self, record, line, error)
                                     : !apply_record (self, record, line, &next, error))
        return FALSE;
    }
  mg_lane_builder_step_all (steps, next - steps);
  return TRUE;
}

/* Each new value misses the processor's cache. Asked for together, they take the time of one. */
static void
expect_values (MgPajeReader *self, const MgPajeScan *scan)
{
  const MgPajeExtra *end = scan->extras + scan->n_extras;

  for (const MgPajeExtra *extra = scan->extras; extra < end; extra++)
    __builtin_prefetch (get_line (self, &scan->records[extra->record]) + extra->word.offset, 1);

  for (const MgPajeExtra *extra = scan->extras; extra < end; extra++)
    {
      const MgPajeRecord *record = &scan->records[extra->record];
      const MgTableEntry *place =
          mg_table_find (&self->places[MG_KIND_EVENT], record->keys[MG_PAJE_TYPE],
                         record->keys[MG_PAJE_CONTAINER]);

      if (place != NULL)
        mg_builder_expect_value (self->builder,
                                 mg_paje_types_get_id (self->types, place->numbers[PLACE_TYPE]),
                                 get_line (self, record) + extra->word.offset, extra->word.length);
    }
}

MG_BYTES_CLONES gboolean
mg_paje_apply_records (MgPajeReader *self, const MgPajeScan *scan, GError **error)
{
  if (mg_builder_count_values (self->builder) > MANY_VALUES)
    expect_values (self, scan);
  self->split_record = NULL;
  self->next_extra = scan->extras;
  self->first_fields = mg_builder_add_field_text (self->builder, scan->fields, scan->fields_size);

  for (gsize i = 0; i < scan->n_records; i += BATCH_SIZE)
    if (!apply_batch (self, scan->records + i,
                      scan->records + MIN (i + BATCH_SIZE, scan->n_records), self->n_lines + 1 + i,
                      error))
      return FALSE;
  return TRUE;
}
