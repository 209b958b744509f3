/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Messages pair by communicator, tag and the two processes, whichever threads sent and took them.
 */

#include "import/mg-fields.h"
#include "import/otf2/mg-otf2-events.h"

typedef struct
{
  MgOtf2Definitions *definitions;
  MgMessages messages;
  MgTable remote_groups; /* by a communicator of two groups and a process */
} Matcher;

/* The process with @index in the world of @group's paradigm, or MG_NONE. */
static guint32
find_in_world (const MgOtf2Definitions *definitions, const MgOtf2Group *group, guint64 index)
{
  const MgOtf2Group *world = mg_otf2_definitions_find (definitions, MG_OTF2_WORLD, group->paradigm);
  const MgOtf2Place *location =
      world != NULL && index < world->n_members
          ? mg_otf2_definitions_find (definitions, MG_OTF2_LOCATION, world->members[index])
          : NULL;

  return location != NULL ? location->parent : MG_NONE;
}

/* The group whose ranks @process means when it names a peer in the communicator @id. */
static const MgOtf2Group *
find_peers (Matcher *self, OTF2_CommRef id, guint32 process)
{
  const MgOtf2Definitions *definitions = self->definitions;
  const MgOtf2Communicator *communicator =
      mg_otf2_definitions_find (definitions, MG_OTF2_COMMUNICATOR, id);
  const MgOtf2Group *first =
      communicator != NULL
          ? mg_otf2_definitions_find (definitions, MG_OTF2_GROUP, communicator->groups[0])
          : NULL;
  MgTableEntry *entry;

  if (first == NULL || communicator->groups[0] == communicator->groups[1])
    return first;

  entry = mg_table_find (&self->remote_groups, id, process);
  if (entry == NULL)
    {
      entry = mg_table_add (&self->remote_groups, id, process);
      for (guint32 i = 0; i < first->n_members; i++)
        entry->numbers[0] |= find_in_world (definitions, first, first->members[i]) == process;
    }
  return mg_otf2_definitions_find (definitions, MG_OTF2_GROUP,
                                   communicator->groups[entry->numbers[0]]);
}

static guint32
find_peer (Matcher *self, const MgOtf2MessageEnd *end, guint32 process)
{
  const MgOtf2Group *group = find_peers (self, end->communicator, process);

  if (group == NULL)
    return MG_NONE;
  if (group->is_self)
    return process;
  if (group->has_world_ranks)
    return find_in_world (self->definitions, group, end->peer);
  if (end->peer < group->n_members)
    return find_in_world (self->definitions, group, group->members[end->peer]);
  return MG_NONE;
}

static void
add_end (Matcher *self, const MgOtf2MessageEnd *end)
{
  const MgOtf2Place *location = g_ptr_array_index (self->definitions->locations, end->location);
  guint32 peer = find_peer (self, end, location->parent);
  guint32 key[] = { end->communicator, end->tag, end->sends ? location->parent : peer,
                    end->sends ? peer : location->parent };
  MgLinkEnd link_end = {
    .is_start = end->sends,
    .time = end->time,
    .value = self->messages.value,
    .peer = location->container,
    .fields = end->sends ? mg_messages_get_fields (&self->messages, end->size, end->tag) : 0,
    .key = key,
    .key_size = sizeof key,
  };

  if (peer != MG_NONE)
    mg_builder_add_link_end (self->definitions->builder, &link_end);
  else
    mg_builder_note (self->definitions->builder, MG_REPAIR_UNMATCHED_LINK, 0, NULL);
}

/* Moves the ends of each process's threads to its first thread. */
static void
gather_by_process (MgOtf2Events *locations, gsize n)
{
  g_auto (MgTable) first_threads = { 0 };

  for (MgOtf2Events *thread = locations; thread < locations + n; thread++)
    {
      const MgTableEntry *entry = mg_table_find (&first_threads, thread->location->parent, 0);
      MgOtf2Events *first = entry != NULL ? entry->pointer : NULL;

      if (thread->message_ends.size == 0)
        continue;
      if (first == NULL)
        {
          mg_table_add (&first_threads, thread->location->parent, 0)->pointer = thread;
          continue;
        }
      memcpy (mg_store_append (first->store, &first->message_ends, thread->message_ends.size),
              thread->message_ends.data, thread->message_ends.size);
      mg_store_discard (thread->store, &thread->message_ends);
    }
}

void
mg_otf2_add_messages (MgOtf2Definitions *definitions, MgOtf2Events *locations, gsize n)
{
  Matcher self = { definitions };

  mg_messages_init (&self.messages, definitions->builder);
  gather_by_process (locations, n);
  for (gsize i = 0; i < n; i++)
    {
      MgColumn *ends = &locations[i].message_ends;

      mg_column_sort (ends, sizeof (MgOtf2MessageEnd), NULL);
      for (gsize e = 0; e < MG_LENGTH (ends, MgOtf2MessageEnd); e++)
        add_end (&self, (const MgOtf2MessageEnd *) ends->data + e);
      mg_store_discard (locations[i].store, ends);
    }
  mg_messages_clear (&self.messages);
  mg_table_clear (&self.remote_groups);
}
