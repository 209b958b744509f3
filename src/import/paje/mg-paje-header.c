/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "import/paje/mg-paje-header.h"

#include <glib/gi18n.h>

#define MAX_EVENTS 2000
#define MAX_EVENT_NUMBER 99999999

/* A token's field names, today's first, with "?" in front when it may be absent. */
#define TYPE "Type|EntityType"
#define PARENT_TYPE "Type|ContainerType"
#define TIMED TRUE

static const struct
{
  const char *name;
  gboolean timed;
  const char *tokens[MG_PAJE_KEY + 1];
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

/* @fields counts from 1. Returns 0 when no field has any of @names. */
static guint
find_field (const char *const *fields, guint n_fields, const char *names)
{
  g_auto (GStrv) synonyms = g_strsplit (names + (names[0] == '?'), "|", -1);

  for (char **name = synonyms; *name != NULL; name++)
    for (guint field = 1; field <= n_fields; field++)
      if (g_ascii_strcasecmp (fields[field], *name) == 0)
        return field;
  return 0;
}

/* Returns the name of a field that @event needs and lacks, or NULL. */
static const char *
place_standard_fields (MgPajeEvent *event, const char *const *fields)
{
  const char *const *tokens = actions[event->action].tokens;

  if (actions[event->action].timed)
    {
      event->n_needed = event->time_field = find_field (fields, event->n_fields, "Time");
      if (event->time_field == 0)
        return "Time";
    }

  for (; event->n_tokens <= MG_PAJE_KEY && tokens[event->n_tokens] != NULL; event->n_tokens++)
    {
      const char *names = tokens[event->n_tokens];
      guint field = find_field (fields, event->n_fields, names);

      if (field == 0 && names[0] != '?')
        return names;
      if (names[0] != '?')
        event->n_needed = MAX (event->n_needed, field);
      event->field_of_token[event->n_tokens] = field;
    }
  event->n_standard = event->n_tokens;
  return NULL;
}

static void
place_user_fields (MgPajeEvent *event, const char *const *fields, MgBuilder *builder)
{
  for (guint field = 1; field <= event->n_fields; field++)
    if (field != event->time_field &&
        memchr (event->field_of_token, field, event->n_standard) == NULL)
      {
        event->name_of_token[event->n_tokens] = mg_builder_add_field_name (builder, fields[field]);
        event->field_of_token[event->n_tokens++] = field;
      }
}

static void
publish (MgPajeHeader *self, const MgPajeEvent *event)
{
  const MgPajeEvent *old = mg_paje_header_find (self, event->number);
  MgPajeEvent *kept;
  guint32 i = event->number;

  if (old != NULL && memcmp (old->name, event->name, sizeof event->name) == 0 &&
      memcmp (old->field_of_token, event->field_of_token, sizeof event->field_of_token) == 0 &&
      memcmp (old->name_of_token, event->name_of_token, sizeof event->name_of_token) == 0)
    return;

  kept = g_memdup2 (event, sizeof *event);
  g_ptr_array_add (self->events, kept);
  while (self->slots[i % MG_PAJE_EVENT_SLOTS] != old)
    i++;
  __atomic_store_n (&self->slots[i % MG_PAJE_EVENT_SLOTS], kept, __ATOMIC_RELEASE);
  if (old != NULL)
    g_atomic_int_inc (&self->generation);
}

static gboolean
close_block (MgPajeHeader *self, guint64 line, MgSource *source, MgBuilder *builder, GError **error)
{
  const char *const *words = (const char *const *) self->open_block->pdata;
  MgPajeEvent event = { .n_fields = self->open_block->len - 2 };
  const char *lacking;
  guint64 number;

  if (!g_ascii_string_to_unsigned (words[1], 10, 0, MAX_EVENT_NUMBER, &number, NULL))
    return mg_source_fail (source, line, error,
                           _ ("The definition of %s has “%s” where its number should be"), words[0],
                           words[1]);
  if (self->events->len >= MAX_EVENTS)
    return mg_source_fail (source, line, error,
                           _ ("The header defines more events than the limit of %d"), MAX_EVENTS);

  event.number = number;
  g_strlcpy (event.name, words[0], sizeof event.name);
  while (event.action < MG_PAJE_UNKNOWN &&
         g_ascii_strcasecmp (actions[event.action].name, words[0]) != 0)
    event.action++;

  lacking = place_standard_fields (&event, words + 1);
  if (lacking != NULL)
    return mg_source_fail (source, line, error, _ ("The definition of %s lacks the field %.*s"),
                           words[0], (int) strcspn (lacking, "|"), lacking);
  if (event.action <= MG_PAJE_END_LINK)
    place_user_fields (&event, words + 1, builder);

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
mg_paje_header_add_line (MgPajeHeader *self, const char *text, guint64 line, MgSource *source,
                         MgBuilder *builder, GError **error)
{
  const char *rest = text + 1;
  g_autofree char *word = take_word (&rest);
  gboolean in_block = self->open_block->len > 0;

  if (g_ascii_strcasecmp (word, "EventDef") == 0)
    {
      if (in_block)
        return mg_source_fail (
            source, line, error,
            _ ("A definition begins before the last one has ended; add %%EndEventDef"));
      g_ptr_array_add (self->open_block, take_word (&rest));
      g_ptr_array_add (self->open_block, take_word (&rest));
    }
  else if (in_block && g_ascii_strcasecmp (word, "EndEventDef") == 0)
    {
      return close_block (self, line, source, builder, error);
    }
  else if (in_block && word[0] != '\0' && word[0] != '#')
    {
      if (self->open_block->len - 2 == MG_PAJE_MAX_FIELDS)
        return mg_source_fail (source, line, error,
                               _ ("The definition has more fields than the limit of %d"),
                               MG_PAJE_MAX_FIELDS);
      g_ptr_array_add (self->open_block, g_steal_pointer (&word));
    }
  return TRUE;
}
