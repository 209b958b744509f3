/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "import/paje/mg-paje-reader.h"

#include <glib/gi18n.h>

/* A place's entry holds its lane and these numbers. */
enum
{
  PLACE_TYPE, /* the index of an MgPajeType */
  PLACE_CONTAINER,
};

const char *
mg_paje_get_word (MgPajeReader *self, const MgPajeToken *token)
{
  if (token->offset == 0)
    return "";
  self->text[token->offset + token->length] = '\0';
  return self->text + token->offset;
}

void
mg_paje_forget_tokens (MgPajeReader *self)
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
mg_paje_find_container (MgPajeReader *self, const MgPajeToken *token, guint64 line, GError **error)
{
  const char *word = mg_paje_get_word (self, token);
  guint32 container = mg_paje_containers_find (self->containers, word, line);

  if (container == MG_NONE)
    mg_input_fail (self->input, line, error,
                   _ ("Several containers are named “%s”; give them aliases and use those"), word);
  return container;
}

G_NO_INLINE static const MgTableEntry *
add_place (MgPajeReader *self, MgKind kind, const MgPajeToken *tokens, guint64 line, GError **error)
{
  guint32 container = mg_paje_find_container (self, &tokens[MG_PAJE_CONTAINER], line, error);
  const MgPajeType *type;
  MgTableEntry *place;

  if (container == MG_NONE)
    return NULL;
  type = mg_paje_types_find (self->types, kind, mg_paje_get_word (self, &tokens[MG_PAJE_TYPE]),
                             mg_paje_containers_get_type (self->containers, container), line);

  place =
      mg_table_add (&self->places[kind], tokens[MG_PAJE_TYPE].key, tokens[MG_PAJE_CONTAINER].key);
  place->pointer =
      kind != MG_KIND_LINK ? mg_builder_get_lane (self->builder, container, type->id) : NULL;
  place->numbers[PLACE_TYPE] = type->index;
  place->numbers[PLACE_CONTAINER] = container;
  return place;
}

static inline guint32
find_value (MgPajeReader *self, const MgTableEntry *place, const MgPajeToken *token)
{
  guint32 type = place->numbers[PLACE_TYPE];
  MgTableEntry *entry = mg_table_find (&self->values, type, token->key);

  if (G_UNLIKELY (entry == NULL))
    {
      entry = mg_table_add (&self->values, type, token->key);
      entry->numbers[0] =
          mg_paje_types_find_value (self->types, type, mg_paje_get_word (self, token));
    }
  return entry->numbers[0];
}

static guint32
find_peer (MgPajeReader *self, const MgPajeToken *token, guint64 line, GError **error)
{
  MgTableEntry *entry = mg_table_find (&self->peers, 0, token->key);

  if (G_UNLIKELY (entry == NULL))
    {
      entry = mg_table_add (&self->peers, 0, token->key);
      entry->numbers[0] = mg_paje_find_container (self, token, line, error);
    }
  return entry->numbers[0];
}

static MgFields
take_fields (MgPajeReader *self, const MgPajeRecord *record)
{
  const MgPajeEvent *event = record->event;

  for (guint i = event->n_standard; i < event->n_tokens && record->tokens[i].offset != 0; i++)
    mg_builder_add_field (self->builder, event->name_of_token[i],
                          self->text + record->tokens[i].offset, record->tokens[i].length);
  return mg_builder_take_fields (self->builder);
}

static inline MgFields
get_fields (MgPajeReader *self, const MgPajeRecord *record)
{
  return record->event->n_tokens > record->event->n_standard ? take_fields (self, record) : 0;
}

static gboolean
apply_link_end (MgPajeReader *self, const MgPajeRecord *record, const MgTableEntry *place,
                MgTime time, guint64 line, GError **error)
{
  const MgPajeToken *key = &record->tokens[MG_PAJE_KEY];
  MgLinkEnd end = {
    .is_start = record->event->action == MG_PAJE_START_LINK,
    .time = time,
    .value = find_value (self, place, &record->tokens[MG_PAJE_VALUE]),
    .peer = find_peer (self, &record->tokens[MG_PAJE_PEER], line, error),
    .container = place->numbers[PLACE_CONTAINER],
    .key = self->text + key->offset,
    .key_size = key->length,
    .line = line,
  };

  if (end.peer == MG_NONE)
    return FALSE;

  if (end.is_start)
    mg_builder_add_field (self->builder, self->key_field, end.key, end.key_size);
  end.fields = end.is_start ? take_fields (self, record) : 0;
  mg_builder_add_link_end (self->builder, &end);
  return TRUE;
}

static inline MgKind
get_kind (MgPajeAction action)
{
  if (action < MG_PAJE_NEW_EVENT)
    return MG_KIND_STATE;
  if (action == MG_PAJE_NEW_EVENT)
    return MG_KIND_EVENT;
  return action < MG_PAJE_START_LINK ? MG_KIND_VARIABLE : MG_KIND_LINK;
}

G_ALWAYS_INLINE static inline gboolean
apply_record (MgPajeReader *self, const MgPajeRecord *record, guint64 line, GError **error)
{
  const MgPajeToken *tokens = record->tokens;
  const MgPajeToken *value = &tokens[MG_PAJE_VALUE];
  MgPajeAction action = record->event->action;
  MgKind kind = get_kind (action);
  const MgTableEntry *place;
  MgTime time;

  if (G_UNLIKELY (action > MG_PAJE_END_LINK))
    return mg_paje_apply_definition (self, record, line, error);
  if (!mg_text_clock_convert (&self->clock, record->time, line, &time))
    return mg_paje_fail_far_time (self, line, error);

  place =
      mg_table_find (&self->places[kind], tokens[MG_PAJE_TYPE].key, tokens[MG_PAJE_CONTAINER].key);
  if (G_UNLIKELY (place == NULL))
    place = add_place (self, kind, tokens, line, error);
  if (G_UNLIKELY (place == NULL))
    return FALSE;

  if (action <= MG_PAJE_PUSH_STATE)
    mg_lane_builder_step (place->pointer, (MgStep) action, time, find_value (self, place, value),
                          get_fields (self, record), line);
  else if (kind == MG_KIND_STATE)
    mg_lane_builder_step (place->pointer, (MgStep) action, time, MG_NONE, 0, line);
  else if (kind == MG_KIND_EVENT)
    mg_lane_builder_add_event (place->pointer, time, find_value (self, place, value),
                               get_fields (self, record), line);
  else if (kind == MG_KIND_LINK)
    return apply_link_end (self, record, place, time, line, error);
  else if (action == MG_PAJE_SET_VARIABLE)
    mg_lane_builder_set_amount (place->pointer, time, value->amount, line);
  else
    mg_lane_builder_add_amount (place->pointer, time,
                                action == MG_PAJE_ADD_VARIABLE ? value->amount : -value->amount,
                                line);
  return TRUE;
}

MG_BYTES_CLONES gboolean
mg_paje_apply_records (MgPajeReader *self, const char *records, gsize size, GError **error)
{
  for (gsize offset = 0; offset < size;)
    {
      const MgPajeRecord *record = (const MgPajeRecord *) (records + offset);

      offset += mg_paje_record_size (record->event);
      if (!apply_record (self, record, self->n_lines + record->line, error))
        return FALSE;
    }
  return TRUE;
}
