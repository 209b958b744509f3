/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "trace/mg-builder-private.h"

#include <glib/gi18n.h>

#include "util/mg-error.h"
#include "util/mg-text.h"

#define COARSENING 1000
#define MAX_DETAIL_LENGTH 120

MgBuilder *
mg_builder_new (const char *format)
{
  MgBuilder *self = g_new0 (MgBuilder, 1);

  g_mutex_init (&self->mutex);
  self->trace = mg_trace_new (format);
  self->trace->clock = (MgClock){ .ticks_per_unit = 1000000000, .in_seconds = TRUE };
  self->containers = g_array_new (FALSE, FALSE, sizeof (MgContainer));
  self->types = g_array_new (FALSE, FALSE, sizeof (MgType));
  self->values = g_array_new (FALSE, FALSE, sizeof (MgValue));
  self->link_builders = g_array_new (FALSE, TRUE, sizeof (MgLinkBuilder));
  self->lanes = g_ptr_array_new_with_free_func ((GDestroyNotify) mg_lane_builder_free);
  self->field_name_numbers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  mg_builder_add_container (self, MG_NONE, "0", "0");

  /* Offset 0 stands for no fields. */
  MG_APPEND (self->trace->store, &self->field_text, char) = '\0';
  self->fields_start = self->field_text.size;
  return self;
}

void
mg_builder_free (MgBuilder *self)
{
  for (guint i = 0; i < self->link_builders->len; i++)
    mg_link_builder_clear (&g_array_index (self->link_builders, MgLinkBuilder, i),
                           self->trace->store);
  mg_store_discard (self->trace->store, &self->field_text);
  g_array_unref (self->containers);
  g_array_unref (self->types);
  g_array_unref (self->values);
  g_array_unref (self->link_builders);
  g_ptr_array_unref (self->lanes);
  mg_table_clear (&self->lane_of_key);
  mg_table_clear (&self->value_of_key);
  g_hash_table_unref (self->field_name_numbers);
  g_clear_error (&self->error);
  g_mutex_clear (&self->mutex);
  mg_trace_unref (self->trace);
  g_free (self);
}

void
mg_builder_fail (MgBuilder *self, const char *format, ...)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  va_list arguments;

  va_start (arguments, format);
  if (self->error == NULL)
    self->error = g_error_new_valist (MG_ERROR, MG_ERROR_LIMIT, format, arguments);
  va_end (arguments);
}

gboolean
mg_builder_check (MgBuilder *self, GError **error)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  if (self->error != NULL)
    g_propagate_error (error, g_error_copy (self->error));
  return self->error == NULL;
}

void
mg_builder_note (MgBuilder *self, MgRepairKind kind, guint64 line, const char *detail)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  MgRepair *repair = &self->trace->repairs[kind];

  if (repair->count++ > 0 && (line == 0 || (repair->line > 0 && repair->line <= line)))
    return;

  repair->line = line;
  g_clear_pointer (&repair->detail, g_free);
  if (detail != NULL)
    repair->detail = mg_text_dup_printable (detail, strnlen (detail, MAX_DETAIL_LENGTH));
}

const MgClock *
mg_builder_get_clock (MgBuilder *self)
{
  return &self->trace->clock;
}

void
mg_builder_set_clock (MgBuilder *self, const MgClock *clock)
{
  g_return_if_fail (clock->ticks_per_unit > 0);

  self->trace->clock = *clock;
}

MgTime
mg_builder_coarsen_time (MgBuilder *self, MgTime time)
{
  if (time == MG_NO_TIME)
    return time;
  /* Digits past the ninth are the noise of a printed double, and no loss. */
  if (time % COARSENING != 0 && self->trace->clock.ticks_per_unit <= 1000000000)
    mg_builder_note (self, MG_REPAIR_ROUNDED_TIME, 0, NULL);
  return (time + (time < 0 ? 1 - COARSENING / 2 : COARSENING / 2)) / COARSENING;
}

MgState
mg_builder_coarsen_state (MgBuilder *self, const MgState *state)
{
  return mg_state_make (mg_builder_coarsen_time (self, mg_state_get_start (state)),
                        mg_builder_coarsen_time (self, mg_state_get_end (state)),
                        mg_state_get_value (state), FALSE);
}

void
mg_builder_coarsen (MgBuilder *self)
{
  g_return_if_fail (self->trace->clock.ticks_per_unit % COARSENING == 0);

  for (guint i = 0; i < self->containers->len; i++)
    {
      MgContainer *container = &g_array_index (self->containers, MgContainer, i);

      container->start = mg_builder_coarsen_time (self, container->start);
      container->end = mg_builder_coarsen_time (self, container->end);
    }
  for (guint i = 0; i < self->lanes->len; i++)
    mg_lane_builder_coarsen (g_ptr_array_index (self->lanes, i));
  for (guint i = 0; i < self->link_builders->len; i++)
    mg_link_builder_coarsen (&g_array_index (self->link_builders, MgLinkBuilder, i), self);
  self->trace->clock.ticks_per_unit /= COARSENING;
}

static const char *
keep_name (MgBuilder *self, const char *name)
{
  g_autofree char *printable = NULL;
  const char *p = name;

  while (g_ascii_isprint (*p))
    p++;
  if (*p != '\0')
    name = printable = mg_text_dup_printable (name, -1);
  return g_string_chunk_insert (self->trace->names, name);
}

void
mg_builder_add_row_choice (MgBuilder *self, const char *name, gboolean chosen)
{
  const char *kept = keep_name (self, name);

  g_ptr_array_add (self->trace->row_choices, (gpointer) kept);
  if (chosen)
    self->trace->rows = kept;
}

void
mg_builder_offer_disconnected (MgBuilder *self)
{
  self->trace->can_disconnect = TRUE;
}

guint32
mg_builder_add_type (MgBuilder *self, MgKind kind, const char *name, MgColor color)
{
  guint32 id = self->types->len;
  MgType type = { .name = keep_name (self, name), .kind = kind, .value = MG_NONE };

  if (id >= MG_MAX_TYPES)
    mg_builder_fail (self, _ ("The trace has more types than the limit of %d"), MG_MAX_TYPES);
  if (kind == MG_KIND_VARIABLE)
    type.value = mg_builder_add_value (self, id, name, color);
  g_array_append_val (self->types, type);
  g_array_set_size (self->link_builders, self->types->len);
  return id;
}

/* 128 bits of hash stand for a value's type and name. */
static void
make_value_key (guint32 type, const char *name, guint64 key[2])
{
  gsize length = strlen (name);

  key[0] = mg_hash_bytes (name, length, type);
  key[1] = mg_hash_bytes (name, length, ~(guint64) type);
}

guint32
mg_builder_add_value (MgBuilder *self, guint32 type, const char *name, MgColor color)
{
  MgTableEntry *entry;
  MgValue *value;
  guint64 key[2];

  make_value_key (type, name, key);
  entry = mg_table_find (&self->value_of_key, key[0], key[1]);
  if (entry == NULL)
    {
      MgValue added = { keep_name (self, name), type, MG_NO_COLOR };

      if (self->values->len >= MG_MAX_VALUES)
        mg_builder_fail (self, _ ("The trace has more distinct values than the limit of %d"),
                         MG_MAX_VALUES);
      entry = mg_table_add (&self->value_of_key, key[0], key[1]);
      entry->numbers[0] = self->values->len;
      g_array_append_val (self->values, added);
    }

  value = &g_array_index (self->values, MgValue, entry->numbers[0]);
  if (value->color == MG_NO_COLOR)
    value->color = color;
  return entry->numbers[0];
}

void
mg_builder_rename_value (MgBuilder *self, guint32 type, const char *old_name, const char *new_name)
{
  guint64 old_key[2], new_key[2];
  MgTableEntry *entry;
  guint32 value;

  make_value_key (type, old_name, old_key);
  make_value_key (type, new_name, new_key);
  entry = mg_table_find (&self->value_of_key, old_key[0], old_key[1]);
  if (entry == NULL || mg_table_find (&self->value_of_key, new_key[0], new_key[1]) != NULL)
    return;

  value = entry->numbers[0];
  mg_table_remove (&self->value_of_key, entry);
  mg_table_add (&self->value_of_key, new_key[0], new_key[1])->numbers[0] = value;
  g_array_index (self->values, MgValue, value).name = keep_name (self, new_name);
}

guint32
mg_builder_add_container (MgBuilder *self, guint32 parent, const char *name, const char *type_name)
{
  MgContainer container = { .start = MG_NO_TIME, .end = MG_NO_TIME };
  guint32 id = self->containers->len;

  if (id > MG_MAX_CONTAINERS)
    mg_builder_fail (self, _ ("The trace has more containers than the limit of %d"),
                     MG_MAX_CONTAINERS);
  g_array_append_val (self->containers, container);
  mg_builder_redefine_container (self, id, parent, name, type_name);
  return id;
}

void
mg_builder_redefine_container (MgBuilder *self, guint32 container, guint32 parent, const char *name,
                               const char *type_name)
{
  MgContainer *described = &g_array_index (self->containers, MgContainer, container);
  const MgContainer *previous = container > 0 ? described - 1 : NULL;

  described->parent = parent;
  described->name = keep_name (self, name);
  described->type_name = previous != NULL && strcmp (previous->type_name, type_name) == 0
                             ? previous->type_name
                             : keep_name (self, type_name);
}

void
mg_builder_start_container (MgBuilder *self, guint32 container, MgTime time)
{
  g_array_index (self->containers, MgContainer, container).start = time;
}

void
mg_builder_end_container (MgBuilder *self, guint32 container, MgTime time)
{
  g_array_index (self->containers, MgContainer, container).end = time;
}

guint
mg_builder_add_field_name (MgBuilder *self, const char *name)
{
  GPtrArray *names = self->trace->field_names;
  gpointer number;

  if (g_hash_table_lookup_extended (self->field_name_numbers, name, NULL, &number))
    return GPOINTER_TO_UINT (number);

  if (names->len >= MG_MAX_FIELD_NAMES)
    {
      mg_builder_fail (self, _ ("The trace has more field names than the limit of %d"),
                       MG_MAX_FIELD_NAMES);
      return 0;
    }
  g_hash_table_insert (self->field_name_numbers, g_strdup (name), GUINT_TO_POINTER (names->len));
  g_ptr_array_add (names, (gpointer) keep_name (self, name));
  return names->len - 1;
}

void
mg_builder_add_field (MgBuilder *self, guint name, const char *text, gsize length)
{
  MgFieldName number = name;
  gsize kept = strnlen (text, length);
  char *field = mg_store_append (self->trace->store, &self->field_text, sizeof number + kept + 1);

  memcpy (field, &number, sizeof number);
  memcpy (field + sizeof number, text, kept);
  field[sizeof number + kept] = '\0';
}

MgFields
mg_builder_take_fields (MgBuilder *self)
{
  MgFieldName end = MG_END_OF_FIELDS;
  MgFields fields = self->fields_start;

  if (self->field_text.size == self->fields_start)
    return 0;
  memcpy (mg_store_append (self->trace->store, &self->field_text, sizeof end), &end, sizeof end);
  self->fields_start = self->field_text.size;
  return fields;
}

MgLaneBuilder *
mg_builder_get_lane (MgBuilder *self, guint32 container, guint32 type)
{
  MgTableEntry *entry = mg_table_find (&self->lane_of_key, container, type);
  MgLaneBuilder *lane;

  if (entry != NULL)
    return entry->pointer;

  lane = g_new (MgLaneBuilder, 1);
  *lane = (MgLaneBuilder){
    .last_time = MG_NO_TIME,
    .last_set_time = MG_NO_TIME,
    .last_interval_end = MG_NO_TIME,
    .store = self->trace->store,
    .builder = self,
    .container = container,
    .type = type,
    .kind = g_array_index (self->types, MgType, type).kind,
  };
  g_ptr_array_add (self->lanes, lane);
  mg_table_add (&self->lane_of_key, container, type)->pointer = lane;
  return lane;
}
