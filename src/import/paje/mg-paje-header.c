/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "import/paje/mg-paje-header.h"

#include <glib/gi18n.h>

#include "util/mg-hash.h"

#define MAX_EVENTS 4000
#define UNPLACED G_MAXUINT16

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

  self->events = g_ptr_array_new_with_free_func (g_aligned_free);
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

/* Gives @token to the field that has one of @names. FALSE when none has, and it is needed. */
static gboolean
place_field (MgPajeEvent *event, const char *const *fields, const char *names, guint token)
{
  gboolean optional = names[0] == '?';
  g_auto (GStrv) synonyms = g_strsplit (names + optional, "|", -1);

  for (char **name = synonyms; *name != NULL; name++)
    for (guint i = 0; i < event->n_fields; i++)
      if (g_ascii_strcasecmp (fields[i], *name) == 0)
        {
          event->token_of_field[i] = token;
          event->n_needed = MAX (event->n_needed, optional ? 0 : i + 1);
          return TRUE;
        }

  event->token_of_field[event->n_places++] = token;
  return optional;
}

/* Returns the names of a field that @event needs and lacks, or NULL. */
static const char *
place_fields (MgPajeEvent *event, const char *const *fields, MgBuilder *builder)
{
  const char *const *tokens = actions[event->action].tokens;

  for (guint i = 0; i < event->n_fields; i++)
    event->token_of_field[i] = UNPLACED;
  for (; event->n_tokens <= MG_PAJE_KEY && tokens[event->n_tokens] != NULL; event->n_tokens++)
    if (!place_field (event, fields, tokens[event->n_tokens], event->n_tokens))
      return tokens[event->n_tokens];
  event->n_standard = event->n_tokens;
  event->n_keyed = MIN (event->n_standard, MG_PAJE_KEY);

  event->timed = actions[event->action].timed;
  if (event->timed && !place_field (event, fields, "Time", event->n_places - 1))
    return "Time";

  for (guint i = 0; i < event->n_fields; i++)
    if (event->token_of_field[i] == UNPLACED)
      {
        event->name_of_token[event->n_tokens] = mg_builder_add_field_name (builder, fields[i]);
        event->token_of_field[i] = event->n_tokens++;
      }
  return NULL;
}

static void
publish (MgPajeHeader *self, const MgPajeEvent *event)
{
  const MgPajeEvent *old = mg_paje_header_find (self, event->number);
  guint i = mg_paje_header_get_home (event->number);
  MgPajeEvent *kept = g_aligned_alloc (1, sizeof *event, _Alignof(MgPajeEvent));

  *kept = *event;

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
  guint n_fields = self->open_block->len - 2;
  MgPajeEvent event = { .n_fields = n_fields, .n_places = n_fields };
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

  lacking = place_fields (&event, words + 2, builder);
  if (lacking != NULL)
    return mg_input_fail (input, line, error, _ ("The definition of %s lacks the field %.*s"),
                          words[0], (int) strcspn (lacking, "|"), lacking);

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
