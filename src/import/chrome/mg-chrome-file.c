/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "import/chrome/mg-chrome-file.h"

#include "import/mg-names.h"

static void
clear_track (gpointer data)
{
  MgChromeTrack *track = data;

  g_free (track->id);
  g_free (track->name);
  g_free (track->labels);
}

MgChromeFile *
mg_chrome_file_new (MgBuilder *builder, MgStore *store, const char *path)
{
  MgChromeFile *self = g_new (MgChromeFile, 1);
  MgChromeTrack whole = { .name = g_path_get_basename (path), .container = MG_NONE };

  *self = (MgChromeFile){
    .builder = builder,
    .store = store,
    .tracks = g_array_new (FALSE, FALSE, sizeof (MgChromeTrack)),
    .names = g_ptr_array_new_with_free_func (g_free),
    .first_time = G_MAXINT64,
    .last_time = G_MININT64,
  };
  g_array_set_clear_func (self->tracks, clear_track);
  g_array_append_val (self->tracks, whole);
  mg_chrome_file_get_name (self, "", 0);
  return self;
}

void
mg_chrome_file_free (MgChromeFile *self)
{
  for (int i = 0; i < MG_CHROME_N_LISTS; i++)
    mg_store_discard (self->store, &self->lists[i]);
  g_array_unref (self->tracks);
  g_ptr_array_unref (self->names);
  mg_table_clear (&self->track_of_id);
  mg_table_clear (&self->name_of_text);
  g_free (self->rank);
  g_free (self);
}

guint32
mg_chrome_file_get_name (MgChromeFile *self, const char *text, gsize length)
{
  MgTableEntry *entry = mg_names_get (&self->name_of_text, 0, text, length);

  if (entry->numbers[0] == MG_NONE)
    {
      entry->numbers[0] = self->names->len;
      g_ptr_array_add (self->names, g_strndup (text, length));
    }
  return entry->numbers[0];
}

guint32
mg_chrome_file_get_track (MgChromeFile *self, guint32 parent, const char *id, gsize length)
{
  MgTableEntry *entry = mg_names_get (&self->track_of_id, parent, id, length);

  if (entry->numbers[0] == MG_NONE)
    {
      MgChromeTrack track = { g_strndup (id, length), .parent = parent, .container = MG_NONE };

      entry->numbers[0] = self->tracks->len;
      g_array_append_val (self->tracks, track);
    }
  return entry->numbers[0];
}

void
mg_chrome_file_add (MgChromeFile *self, const MgChromeRecord *record)
{
  MgChromePhase phase = record->phase;
  gint64 end = phase == MG_CHROME_SLICE ? record->end : record->time;
  MgChromeList list = MG_CHROME_LIST_WHOLE;

  if (phase == MG_CHROME_BEGIN || phase == MG_CHROME_END)
    list = MG_CHROME_LIST_STACKED;
  else if (phase >= MG_CHROME_FLOW_START)
    list = MG_CHROME_LIST_FLOWS;
  else if (phase >= MG_CHROME_ASYNC_BEGIN)
    list = MG_CHROME_LIST_ASYNC;

  MG_APPEND (self->store, &self->lists[list], MgChromeRecord) = *record;
  self->first_time = MIN (self->first_time, MIN (record->time, end));
  self->last_time = MAX (self->last_time, MAX (record->time, end));
}

/* Ids change from run to run, so they only stand in for a name that is missing. */
static char *
dup_label (const MgChromeTrack *track, const char *kind)
{
  g_autofree char *name = NULL;

  if (track->name != NULL && track->name[0] != '\0')
    name = g_strstrip (g_strdup (track->name));
  else if (track->id[strspn (track->id, "-0123456789")] != '\0')
    name = g_strdup (track->id);
  else
    name = g_strchomp (g_strconcat (kind, " ", track->id, NULL));

  if (track->labels == NULL || track->labels[0] == '\0')
    return g_steal_pointer (&name);
  return g_strdup_printf ("%s (%s)", name, track->labels);
}

static void
add_container (MgChromeFile *self, MgChromeTrack *track, guint32 parent, const char *kind)
{
  g_autofree char *label = NULL;

  if (track->container != MG_NONE)
    return;
  if (track->id == NULL && self->rank != NULL)
    label = g_strconcat ("rank ", self->rank, NULL);
  else
    label = track->id != NULL ? dup_label (track, kind) : g_strdup (track->name);
  track->container = mg_builder_add_container (self->builder, parent, label, kind);
}

guint32
mg_chrome_file_get_container (MgChromeFile *self, guint32 index)
{
  MgChromeTrack *whole = mg_chrome_file_peek_track (self, 0);
  MgChromeTrack *track = mg_chrome_file_peek_track (self, index);
  MgChromeTrack *process =
      track->parent != 0 ? mg_chrome_file_peek_track (self, track->parent) : track;

  if (track->container == MG_NONE)
    {
      add_container (self, whole, MG_ROOT, "file");
      add_container (self, process, whole->container, "process");
      add_container (self, track, process->container, "thread");
    }
  return track->container;
}
