/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "import/paje/mg-paje-header.h"

#include <glib/gi18n.h>

#define MAX_EVENTS 4000

/* A role's field names, today's first, with "?" in front when it may be absent. */
#define TYPE "Type|EntityType"
#define PARENT_TYPE "Type|ContainerType"
#define TIMED TRUE

static const struct
{
  const char *name;
  gboolean timed;
  const char *roles[MG_PAJE_TIME];
} actions[] = {
  [MG_PAJE_SET_STATE] = { "PajeSetState", TIMED, { TYPE, "Container", "Value" } },
  [MG_PAJE_PUSH_STATE] = { "PajePushState", TIMED, { TYPE, "Container", "Value" } },
  [MG_PAJE_POP_STATE] = { "PajePopState", TIMED, { TYPE, "Container" } },
  [MG_PAJE_RESET_STATE] = { "PajeResetState", TIMED, { TYPE, "Container" } },
  [MG_PAJE_NEW_EVENT] = { "PajeNewEvent", TIMED, { TYPE, "Container", "Value" } },
  [MG_PAJE_SET_VARIABLE] = { "PajeSetVariable", TIMED, { TYPE, "Container", "Value" } },
  [MG_PAJE_ADD_VARIABLE] = { "PajeAddVariable", TIMED, { TYPE, "Container", "Value" } },
  [MG_PAJE_SUB_VARIABLE] = { "PajeSubVariable", TIMED, { TYPE, "Container", "Value" } },
  [MG_PAJE_START_LINK] = { "PajeStartLink",
                           TIMED,
                           { TYPE, "Container", "Value", "StartContainer|SourceContainer",
                             "Key" } },
  [MG_PAJE_END_LINK] = { "PajeEndLink",
                         TIMED,
                         { TYPE, "Container", "Value", "EndContainer|DestContainer", "Key" } },
  [MG_PAJE_CREATE_CONTAINER] = { "PajeCreateContainer",
                                 TIMED,
                                 { PARENT_TYPE, "Container", "Name", "?Alias" } },
  [MG_PAJE_DESTROY_CONTAINER] = { "PajeDestroyContainer",
                                  TIMED,
                                  { "?" PARENT_TYPE, "Name|Container" } },
  [MG_PAJE_DEFINE_CONTAINER_TYPE] = { "PajeDefineContainerType",
                                      !TIMED,
                                      { PARENT_TYPE, "?Color", "Name", "?Alias" } },
  [MG_PAJE_DEFINE_STATE_TYPE] = { "PajeDefineStateType",
                                  !TIMED,
                                  { PARENT_TYPE, "?Color", "Name", "?Alias" } },
  [MG_PAJE_DEFINE_EVENT_TYPE] = { "PajeDefineEventType",
                                  !TIMED,
                                  { PARENT_TYPE, "?Color", "Name", "?Alias" } },
  [MG_PAJE_DEFINE_VARIABLE_TYPE] = { "PajeDefineVariableType",
                                     !TIMED,
                                     { PARENT_TYPE, "?Color", "Name", "?Alias" } },
  [MG_PAJE_DEFINE_LINK_TYPE] = { "PajeDefineLinkType",
                                 !TIMED,
                                 { PARENT_TYPE, "?Color", "Name", "?Alias" } },
  [MG_PAJE_DEFINE_VALUE] = { "PajeDefineEntityValue",
                             !TIMED,
                             { TYPE, "?Color", "Name", "?Alias" } },
  [MG_PAJE_TRACE_FILE] = { "PajeTraceFile", !TIMED, { "?Filename" } },
  [MG_PAJE_UNKNOWN] = { NULL },
};

MgPajeHeader *
mg_paje_header_new (void)
{
  MgPajeHeader *self = g_new0 (MgPajeHeader, 1);

  self->events = g_ptr_array_new_with_free_func (g_free);
  self->open_block = g_ptr_array_new_with_free_func (g_free);
  return self;
}

void
mg_paje_header_free (MgPajeHeader *self)
{
  g_ptr_array_unref (self->events);
  g_ptr_array_unref (self->open_block);
  g_free (self);
}

static guint
get_home (guint64 number)
{
  return number * 0x9E3779B97F4A7C15 >> (64 - MG_PAJE_EVENT_BITS);
}

static const MgPajeEvent *
find_event (const MgPajeHeader *self, guint64 number)
{
  for (guint i = get_home (number);; i++)
    {
      const MgPajeEvent *event =
          __atomic_load_n (&self->slots[i % MG_PAJE_EVENT_SLOTS], __ATOMIC_ACQUIRE);

      if (event == NULL || event->number == number)
        return event;
    }
}

const MgPajeEvent *
mg_paje_header_find_event (const MgPajeHeader *self, const char *line, const MgPajeWords *words)
{
  if (words->n == 0 || words->at[0].length > 8)
    return NULL;
  return find_event (self, mg_paje_word_get_key (line, words->at[0]));
}

void
mg_paje_event_cast_words (const MgPajeEvent *self, const MgPajeWords *words,
                          MgPajeWord roles[MG_PAJE_N_ROLES])
{
  for (guint role = 0; role < MG_PAJE_N_ROLES; role++)
    {
      guint word = self->word_of_role[role];

      roles[role] = word > 0 && word < words->n ? words->at[word] : (MgPajeWord){ 0 };
    }
}

/* Gives @role to the field that has one of @names. FALSE when none has, and it is needed. */
static gboolean
cast_field (MgPajeEvent *event, const char *const *fields, const char *names, guint role)
{
  gboolean optional = names[0] == '?';
  g_auto (GStrv) synonyms = g_strsplit (names + optional, "|", -1);

  for (char **name = synonyms; *name != NULL; name++)
    for (guint word = 1; word < event->n_words; word++)
      if (g_ascii_strcasecmp (fields[word], *name) == 0)
        {
          event->word_of_role[role] = word;
          event->n_needed = MAX (event->n_needed, optional ? 0 : word + 1);
          return TRUE;
        }
  return optional;
}

/* Returns the names of a field that @event needs and lacks, or NULL. */
static const char *
cast_fields (MgPajeEvent *event, const char *const *fields)
{
  for (guint role = 0; role < MG_PAJE_N_ROLES; role++)
    {
      const char *names = role != MG_PAJE_TIME           ? actions[event->action].roles[role]
                          : actions[event->action].timed ? "Time"
                                                         : NULL;

      if (names != NULL && !cast_field (event, fields, names, role))
        return names;
    }
  return NULL;
}

static void
keep_field (MgPajeEvent *event, guint word, const char *name, MgBuilder *builder)
{
  event->kept[event->n_kept].word = word;
  event->kept[event->n_kept++].name = mg_builder_add_field_name (builder, name);
}

/* States, events and links keep the fields that have no role, and a link keeps its key too. */
static void
keep_fields (MgPajeEvent *event, const char *const *fields, MgBuilder *builder)
{
  if (event->action == MG_PAJE_START_LINK)
    keep_field (event, event->word_of_role[MG_PAJE_KEY], MG_FIELD_KEY, builder);
  else if (event->action > MG_PAJE_PUSH_STATE && event->action != MG_PAJE_NEW_EVENT)
    return;

  for (guint word = 1; word < event->n_words; word++)
    {
      guint role = 0;

      while (role < MG_PAJE_N_ROLES && event->word_of_role[role] != word)
        role++;
      if (role == MG_PAJE_N_ROLES)
        keep_field (event, word, fields[word], builder);
    }
}

static void
publish (MgPajeHeader *self, const MgPajeEvent *event)
{
  const MgPajeEvent *old = find_event (self, event->number);
  guint i = get_home (event->number);
  MgPajeEvent *kept = g_memdup2 (event, sizeof *event);

  g_ptr_array_add (self->events, kept);
  while (self->slots[i % MG_PAJE_EVENT_SLOTS] != old)
    i++;
  __atomic_store_n (&self->slots[i % MG_PAJE_EVENT_SLOTS], kept, __ATOMIC_RELEASE);
  if (old != NULL)
    g_atomic_int_inc (&self->generation);
}

static gboolean
close_block (MgPajeHeader *self, guint64 line, MgInput *input, MgBuilder *builder, GError **error)
{
  const char *const *words = (const char *const *) self->open_block->pdata;
  MgPajeEvent event = { .n_words = self->open_block->len - 1 };
  char number[sizeof event.number + 1] = { 0 };
  const char *lacking;

  if (!g_ascii_isdigit (words[1][0]) ||
      g_strlcpy (number, words[1], sizeof number) >= sizeof number)
    return mg_input_fail (input, line, error,
                          _ ("The definition of %s has “%s” where its number should be"), words[0],
                          words[1]);
  if (self->events->len >= MAX_EVENTS)
    return mg_input_fail (input, line, error,
                          _ ("The header defines more events than the limit of %d"), MAX_EVENTS);

  event.number = mg_hash_load (number);
  g_strlcpy (event.name, words[0], sizeof event.name);
  while (event.action < MG_PAJE_UNKNOWN &&
         g_ascii_strcasecmp (actions[event.action].name, words[0]) != 0)
    event.action++;

  lacking = cast_fields (&event, words + 1);
  if (lacking != NULL)
    return mg_input_fail (input, line, error, _ ("The definition of %s lacks the field %.*s"),
                          words[0], (int) strcspn (lacking, "|"), lacking);

  keep_fields (&event, words + 1, builder);
  publish (self, &event);
  g_ptr_array_set_size (self->open_block, 0);
  return TRUE;
}

static char *
take_word (const char **text)
{
  const char *start = *text + strspn (*text, " \t\r\"");

  *text = start + strcspn (start, " \t\r\"");
  return g_strndup (start, *text - start);
}

gboolean
mg_paje_header_add_line (MgPajeHeader *self, const char *text, guint64 line, MgInput *input,
                         MgBuilder *builder, GError **error)
{
  const char *rest = text + 1;
  g_autofree char *word = take_word (&rest);
  gboolean in_block = self->open_block->len > 0;

  if (g_ascii_strcasecmp (word, "EventDef") == 0)
    {
      if (in_block)
        return mg_input_fail (
            input, line, error,
            _ ("A definition begins before the last one has ended; add %%EndEventDef"));
      g_ptr_array_add (self->open_block, take_word (&rest));
      g_ptr_array_add (self->open_block, take_word (&rest));
    }
  else if (in_block && g_ascii_strcasecmp (word, "EndEventDef") == 0)
    {
      return close_block (self, line, input, builder, error);
    }
  else if (in_block && word[0] != '\0' && word[0] != '#')
    {
      if (self->open_block->len - 2 == MG_PAJE_MAX_FIELDS)
        return mg_input_fail (input, line, error,
                              _ ("The definition has more fields than the limit of %d"),
                              MG_PAJE_MAX_FIELDS);
      g_ptr_array_add (self->open_block, g_steal_pointer (&word));
    }
  return TRUE;
}
