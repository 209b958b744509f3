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
  g_free (self->value_slots);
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

void
mg_builder_set_share_read (MgBuilder *self, double share)
{
  mg_store_set_share_read (self->trace->store, share);
}

gboolean
mg_builder_warm (MgBuilder *self)
{
  return mg_store_warm (self->trace->store);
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

const char *
mg_builder_keep_name (MgBuilder *self, const char *name)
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
  const char *kept = mg_builder_keep_name (self, name);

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
  MgType type = { .name = mg_builder_keep_name (self, name), .kind = kind, .value = MG_NONE };

  if (id >= MG_MAX_TYPES)
    mg_builder_fail (self, _ ("The trace has more types than the limit of %d"), MG_MAX_TYPES);
  if (kind == MG_KIND_VARIABLE)
    type.value = mg_builder_add_value (self, id, name, color);
  g_array_append_val (self->types, type);
  g_array_set_size (self->link_builders, self->types->len);
  return id;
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
  described->name = mg_builder_keep_name (self, name);
  described->type_name = previous != NULL && strcmp (previous->type_name, type_name) == 0
                             ? previous->type_name
                             : mg_builder_keep_name (self, type_name);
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
  g_ptr_array_add (names, (gpointer) mg_builder_keep_name (self, name));
  return names->len - 1;
}

void
mg_builder_add_field (MgBuilder *self, guint name, const char *text, gsize length)
{
  gsize kept = strnlen (text, length);
  char *field = mg_store_append (self->trace->store, &self->field_text, MG_FIELD_FRAME_SIZE + kept);

  memcpy (mg_field_text_get_content (field), text, kept);
  mg_field_text_frame (field, name, kept);
}

MgFields
mg_builder_take_fields (MgBuilder *self)
{
  MgFields fields = self->fields_start;

  if (self->field_text.size == self->fields_start)
    return 0;
  mg_field_text_end (mg_store_append (self->trace->store, &self->field_text, sizeof (MgFieldName)));
  self->fields_start = self->field_text.size;
  return fields;
}

MgFields
mg_builder_add_field_text (MgBuilder *self, const char *text, gsize size)
{
  MgFields first = self->fields_start;

  if (size > 0)
    memcpy (mg_store_append (self->trace->store, &self->field_text, size), text, size);
  self->fields_start = self->field_text.size;
  return first;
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
