/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>
#include <string.h>

#include "model/mg-list-file.h"
#include "model/mg-suggest.h"
#include "model/mg-tree-draft.h"
#include "util/mg-error.h"
#include "util/mg-text.h"

#define MAX_GROUP_DEPTH 1000

/* One line of a hostfile. */
typedef struct
{
  const char *name;
  guint64 n_slots;
} Host;

typedef struct
{
  const char *producer;
  const char *group;
  guint line_number;
  gboolean used;
} Member;

/* A file has hosts or members, never both. */
typedef struct
{
  const char *path;
  GArray *hosts;
  GArray *members;
} GroupFile;

static gboolean
parse_slots (const char *text, Host *host)
{
  return g_ascii_string_to_unsigned (text, 10, 1, G_MAXUINT32, &host->n_slots, NULL);
}

/* "host", MPICH's "host:4" or Open MPI's "host slots=4", with any further key=value words. */
static gboolean
parse_host (char *line, Host *host)
{
  char *rest;
  char *word;

  line[strcspn (line, "#")] = '\0';
  *host = (Host){ strtok_r (line, " \t", &rest), 1 };
  word = strchr (line, ':');
  if (word != NULL)
    {
      *word++ = '\0';
      word[strcspn (word, ":")] = '\0';
      if (!parse_slots (word, host))
        return FALSE;
    }

  while ((word = strtok_r (NULL, " \t", &rest)) != NULL)
    if (strchr (word, '=') == NULL ||
        (g_str_has_prefix (word, "slots=") && !parse_slots (word + strlen ("slots="), host)))
      return FALSE;
  /* Such a line is more likely a row of a table that was saved without tabs. */
  return host->name[0] != '\0' && strpbrk (host->name, ",;/\"") == NULL;
}

static gboolean
parse_line (GroupFile *self, char *line, guint line_number)
{
  char *tab = strchr (line, '\t');
  Host host;

  if (tab != NULL && strstr (tab, "slots=") == NULL && tab[strspn (tab, " \t")] != '#')
    {
      Member member = { line, tab + 1, line_number };

      *tab = '\0';
      g_strchomp (line);
      g_strchug (tab + 1);
      g_array_append_val (self->members, member);
      return self->hosts->len == 0 && strchr (member.group, '\t') == NULL;
    }
  if (self->members->len > 0 || !parse_host (line, &host))
    return FALSE;
  g_array_append_val (self->hosts, host);
  return TRUE;
}

static gboolean
parse (GroupFile *self, char *text, GError **error)
{
  guint line_number = 0;

  for (char *line; (line = mg_list_file_next_line (&text, &line_number)) != NULL;)
    if (!parse_line (self, line, line_number))
      {
        g_set_error (error, MG_ERROR, MG_ERROR_INVALID,
                     _ ("%s:%u: every line must be a producer, a tab and its group; or else every "
                        "line a host, as in “node1”, “node1:4” or “node1 slots=4”."),
                     self->path, line_number);
        return FALSE;
      }

  if (self->hosts->len + self->members->len > 0)
    return TRUE;
  g_set_error (error, MG_ERROR, MG_ERROR_INVALID, _ ("%s: the file names no host or group."),
               self->path);
  return FALSE;
}

static int
compare_names (gconstpointer a, gconstpointer b, gpointer data)
{
  const MgContainer *containers = data;

  return mg_text_compare_natural (containers[*(const guint32 *) a].name,
                                  containers[*(const guint32 *) b].name);
}

/* The containers that would be producers if all were selected, in the order of MPI's ranks: by
 * name where names tell them apart, and as the trace has them otherwise. */
static GArray *
list_ranks (const MgSelection *selection)
{
  const MgTrace *trace = selection->trace;
  g_autofree guint8 *holds = mg_trace_dup_holders (trace, selection->types);
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);
  GArray *ranks = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (guint32 c = 0; c < trace->n_containers; c++)
    if (holds[c])
      {
        g_array_append_val (ranks, c);
        g_hash_table_add (names, (char *) trace->containers[c].name);
      }
  if (g_hash_table_size (names) == ranks->len)
    g_array_sort_with_data (ranks, compare_names, trace->containers);
  return ranks;
}

/* As mpirun does: fill each host's slots in turn, and start again when they run out. */
static void
deal_to_hosts (const GroupFile *self, const MgSelection *selection, const char **groups)
{
  g_autoptr (GArray) ranks = list_ranks (selection);

  for (guint rank = 0, h = 0; rank < ranks->len; h = (h + 1) % self->hosts->len)
    {
      const Host *host = &g_array_index (self->hosts, Host, h);

      for (guint64 slot = 0; slot < host->n_slots && rank < ranks->len; slot++)
        groups[g_array_index (ranks, guint32, rank++)] = host->name;
    }
}

static GHashTable *
index_members (const GroupFile *self, GError **error)
{
  g_autoptr (GHashTable) members = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < self->members->len; i++)
    {
      Member *member = &g_array_index (self->members, Member, i);
      const Member *earlier = g_hash_table_lookup (members, member->producer);

      member->used = earlier != NULL;
      if (earlier == NULL)
        g_hash_table_insert (members, (char *) member->producer, member);
      else if (!g_str_equal (earlier->group, member->group))
        {
          g_set_error (error, MG_ERROR, MG_ERROR_INVALID,
                       _ ("%s:%u: line %u gives this producer another group. Keep one of them."),
                       self->path, member->line_number, earlier->line_number);
          return NULL;
        }
    }
  return g_steal_pointer (&members);
}

static gboolean
check_members_used (const GroupFile *self, const MgTrace *trace, GError **error)
{
  for (guint i = 0; i < self->members->len; i++)
    {
      const Member *member = &g_array_index (self->members, Member, i);
      g_autoptr (MgSuggester) suggester = NULL;
      g_autoptr (GError) cause = NULL;

      if (member->used)
        continue;
      suggester = mg_suggester_new (member->producer);
      for (guint32 c = 1; c < trace->n_containers; c++)
        mg_suggester_offer (suggester, trace->containers[c].name);
      mg_suggester_set_error (suggester, &cause, _ ("No producer matches “%s”."));
      g_set_error (error, MG_ERROR, MG_ERROR_INVALID, "%s:%u: %s", self->path, member->line_number,
                   cause->message);
      return FALSE;
    }
  return TRUE;
}

/* A container that is not listed, by path or by name, is in its parent's group. */
static gboolean
assign_members (const GroupFile *self, const MgTrace *trace, const char **groups, GError **error)
{
  g_autoptr (GHashTable) members = index_members (self, error);

  if (members == NULL)
    return FALSE;
  for (guint32 c = 1; c < trace->n_containers; c++)
    {
      g_autofree char *path = mg_trace_dup_path (trace, c);
      const char *keys[] = { trace->containers[c].name, path };

      groups[c] = groups[trace->containers[c].parent];
      for (gsize k = 0; k < G_N_ELEMENTS (keys); k++)
        {
          Member *member = g_hash_table_lookup (members, keys[k]);

          if (member != NULL)
            {
              member->used = TRUE;
              groups[c] = member->group;
            }
        }
    }
  return check_members_used (self, trace, error);
}

/* @nodes maps "parent/name" to the groups made so far. */
static guint32
ensure_group (MgTreeDraft *draft, GHashTable *nodes, const char *group)
{
  g_auto (GStrv) names = g_strsplit (group, "/", MAX_GROUP_DEPTH);
  guint32 node = 0;

  for (gsize i = 0; names[i] != NULL; i++)
    {
      g_autofree char *name = mg_text_dup_printable (g_strstrip (names[i]), -1);
      g_autofree char *key = g_strdup_printf ("%u/%s", node, name);
      guint32 child = GPOINTER_TO_UINT (g_hash_table_lookup (nodes, key));

      if (name[0] == '\0')
        continue;
      if (child == 0)
        {
          child = mg_tree_draft_add_group (draft, node, name);
          g_hash_table_insert (nodes, g_steal_pointer (&key), GUINT_TO_POINTER (child));
        }
      node = child;
    }
  return node;
}

gboolean
mg_tree_draft_follow_file (MgTreeDraft *self, const MgSelection *selection, const char *path,
                           GError **error)
{
  g_autofree char *text = mg_list_file_read (path, error);
  g_autoptr (GArray) hosts = g_array_new (FALSE, FALSE, sizeof (Host));
  g_autoptr (GArray) members = g_array_new (FALSE, FALSE, sizeof (Member));
  g_autoptr (GHashTable) nodes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree const char **groups = g_new0 (const char *, selection->trace->n_containers);
  GroupFile file = { path, hosts, members };

  if (text == NULL || !parse (&file, text, error))
    return FALSE;
  if (hosts->len > 0)
    deal_to_hosts (&file, selection, groups);
  else if (!assign_members (&file, selection->trace, groups, error))
    return FALSE;

  for (guint32 p = 0; p < selection->n_producers; p++)
    {
      const char *group = groups[selection->producers[p]];

      /* Translators: the group of the producers that a file of groups does not name. */
      mg_tree_draft_add_producer (self, ensure_group (self, nodes, group ?: _ ("others")), p);
    }
  return TRUE;
}
