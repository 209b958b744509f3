/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Finds values by their type and name. Tracers write the ids of tasks as values, so there may be
 * millions: the table is flat, and a slot is small. */

#include "trace/mg-builder-private.h"

#include <glib/gi18n.h>

#include "util/mg-memory.h"
#include "util/mg-text.h"

#define FIRST_SLOT_BITS 6

/* The hash's top bits are the slot's home, so that growing walks both tables in order. It is of
 * the name as it was given, so two names that are made printable alike stay apart. */
struct _MgValueSlot
{
  guint32 hash;
  guint32 value; /* 1 + its id, or 0 in a free slot */
};

static MgValue *
get_value (MgBuilder *self, guint32 value)
{
  return &g_array_index (self->values, MgValue, value);
}

static gsize
get_home (MgBuilder *self, guint32 hash)
{
  return hash >> (32 - self->value_slot_bits);
}

static gboolean
is_named (const MgValue *value, guint32 type, const char *name)
{
  g_autofree char *printable = NULL;

  if (value->type != type)
    return FALSE;
  if (g_str_equal (value->name, name))
    return TRUE;
  printable = mg_text_dup_printable (name, -1);
  return g_str_equal (value->name, printable);
}

/* The slot of that value, or else a free one for it. With no @name, always a free one. */
static MgValueSlot *
find_slot (MgBuilder *self, guint32 hash, guint32 type, const char *name)
{
  gsize mask = ((gsize) 1 << self->value_slot_bits) - 1;

  for (gsize i = get_home (self, hash);; i = (i + 1) & mask)
    {
      MgValueSlot *slot = &self->value_slots[i];

      if (slot->value == 0 || (name != NULL && slot->hash == hash &&
                               is_named (get_value (self, slot->value - 1), type, name)))
        return slot;
    }
}

static void
make_room (MgBuilder *self)
{
  gsize n_old = self->value_slots != NULL ? (gsize) 1 << self->value_slot_bits : 0;
  g_autofree MgValueSlot *old = NULL;

  if (2 * self->n_value_slots_used < n_old)
    return;

  old = self->value_slots;
  self->value_slot_bits = MAX (FIRST_SLOT_BITS, self->value_slot_bits + 1);
  self->value_slots =
      mg_memory_new_table ((gsize) 1 << self->value_slot_bits, sizeof (MgValueSlot));
  for (gsize i = 0; i < n_old; i++)
    if (old[i].value != 0)
      *find_slot (self, old[i].hash, 0, NULL) = old[i];
}

/* The slot of that value; a free one has its hash set, and is taken by setting its value. */
static MgValueSlot *
reach_slot (MgBuilder *self, guint32 type, const char *name)
{
  guint32 hash = mg_hash_bytes (name, strlen (name), type);
  MgValueSlot *slot;

  make_room (self);
  slot = find_slot (self, hash, type, name);
  slot->hash = hash;
  return slot;
}

static void
take_slot (MgBuilder *self, MgValueSlot *slot, guint32 value, const char *name)
{
  slot->value = value + 1;
  self->n_value_slots_used++;
  get_value (self, value)->name = mg_builder_keep_name (self, name);
}

void
mg_builder_expect_value (MgBuilder *self, guint32 type, const char *name, gsize length)
{
  if (self->value_slots != NULL)
    __builtin_prefetch (&self->value_slots[get_home (self, mg_hash_bytes (name, length, type))], 1);
}

guint32
mg_builder_find_value (MgBuilder *self, guint32 type, const char *name)
{
  const MgValueSlot *slot = reach_slot (self, type, name);

  return slot->value > 0 ? slot->value - 1 : MG_NONE;
}

guint32
mg_builder_add_value (MgBuilder *self, guint32 type, const char *name, MgColor color)
{
  MgValueSlot *slot = reach_slot (self, type, name);

  if (slot->value == 0)
    {
      MgValue added = { .type = type, .color = color };

      if (self->values->len >= MG_MAX_VALUES)
        mg_builder_fail (self, _ ("The trace has more distinct values than the limit of %d"),
                         MG_MAX_VALUES);
      g_array_append_val (self->values, added);
      take_slot (self, slot, self->values->len - 1, name);
    }
  else if (color != MG_NO_COLOR && get_value (self, slot->value - 1)->color == MG_NO_COLOR)
    {
      get_value (self, slot->value - 1)->color = color;
    }
  return slot->value - 1;
}

/* The slot of the old name stays, and matches nothing. */
void
mg_builder_rename_value (MgBuilder *self, guint32 value, const char *name)
{
  MgValueSlot *slot = reach_slot (self, get_value (self, value)->type, name);

  if (slot->value == 0)
    take_slot (self, slot, value, name);
}

guint32
mg_builder_count_values (MgBuilder *self)
{
  return self->values->len;
}

const char *
mg_builder_get_value_name (MgBuilder *self, guint32 value)
{
  return get_value (self, value)->name;
}
