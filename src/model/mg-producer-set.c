/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "model/mg-producer-set.h"

#include <fnmatch.h>
#include <glib/gi18n.h>
#include <string.h>

#include "model/mg-suggest.h"

#define ALONE_SUFFIX "/."

struct _MgProducerSet
{
  GStrv patterns;
};

typedef enum
{
  TAKES_NOTHING,
  TAKES_CONTAINER,
  TAKES_SUBTREE,
} Reach;

typedef struct Pattern Pattern;

struct Pattern
{
  const char *text; /* without the marks at either end */
  gboolean path_only;
  Reach reach;
  gboolean matched;
  Pattern *next; /* of the same text */
};

/* The path of each container in turn, at the cost of its name alone. */
typedef struct
{
  const MgTrace *trace;
  GString *path;
  gsize *lengths; /* of the path at each depth */
} Walk;

static void
walk_clear (Walk *self)
{
  g_string_free (self->path, TRUE);
  g_free (self->lengths);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Walk, walk_clear)

static Walk
walk_begin (const MgTrace *trace)
{
  return (Walk){ trace, g_string_new (NULL), g_new0 (gsize, trace->n_containers) };
}

/* The last container visited at the depth above must be the parent. */
static const char *
walk_to (Walk *self, guint32 container)
{
  const MgContainer *visited = &self->trace->containers[container];

  if (container == 0)
    return "";

  g_string_truncate (self->path, self->lengths[visited->depth - 1]);
  if (visited->depth > 1)
    g_string_append_c (self->path, '/');
  g_string_append (self->path, visited->name);
  self->lengths[visited->depth] = self->path->len;
  return self->path->str;
}

static MgProducerSet *
set_new_take (GStrv patterns)
{
  MgProducerSet *self = g_atomic_rc_box_new0 (MgProducerSet);

  self->patterns = patterns;
  return self;
}

MgProducerSet *
mg_producer_set_new (const char *const *patterns)
{
  return set_new_take (g_strdupv ((GStrv) patterns));
}

guint8 *
mg_trace_dup_holders (const MgTrace *trace, const guint8 *types)
{
  guint8 *holds = g_new0 (guint8, trace->n_containers);

  for (const MgLane *lane = trace->lanes; lane < trace->lanes + trace->n_lanes; lane++)
    if (types == NULL || types[lane->type])
      holds[lane->container] = TRUE;

  for (guint32 t = 0; t < trace->n_types; t++)
    if (trace->types[t].kind == MG_KIND_LINK && (types == NULL || types[t]))
      for (gsize i = 0; i < trace->types[t].n_records; i++)
        holds[trace->types[t].links[i].from] = TRUE;
  return holds;
}

MgProducerSet *
mg_producer_set_new_from_flags (const MgTrace *trace, const guint8 *chosen)
{
  enum
  {
    HAS_CHOSEN = 1 << 0,
    HAS_OTHERS = 1 << 1,
  };
  g_autoptr (GStrvBuilder) patterns = g_strv_builder_new ();
  g_autofree guint8 *holds = mg_trace_dup_holders (trace, NULL);
  g_autofree guint8 *below = g_new0 (guint8, trace->n_containers);
  g_auto (Walk) walk = walk_begin (trace);

  for (guint32 c = trace->n_containers; c-- > 0;)
    {
      if (holds[c])
        below[c] |= chosen[c] ? HAS_CHOSEN : HAS_OTHERS;
      if (c > 0)
        below[trace->containers[c].parent] |= below[c];
    }

  for (guint32 c = 0; c < trace->n_containers;)
    {
      const char *path = walk_to (&walk, c);
      gboolean whole = below[c] == HAS_CHOSEN;

      if (whole || (holds[c] && chosen[c]))
        {
          g_autofree char *pattern = g_strconcat ("/", path, whole ? "" : ALONE_SUFFIX, NULL);

          g_strv_builder_add (patterns, pattern);
        }
      c = below[c] == (HAS_CHOSEN | HAS_OTHERS) ? c + 1 : trace->containers[c].subtree_end;
    }
  return set_new_take (g_strv_builder_end (patterns));
}

MgProducerSet *
mg_producer_set_new_from_ids (const MgTrace *trace, const guint32 *containers, gsize n_containers)
{
  g_autofree guint8 *chosen = g_new0 (guint8, trace->n_containers);

  for (gsize i = 0; i < n_containers; i++)
    chosen[containers[i]] = TRUE;
  return mg_producer_set_new_from_flags (trace, chosen);
}

MgProducerSet *
mg_producer_set_new_union (MgProducerSet *a, MgProducerSet *b)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GStrvBuilder) patterns = g_strv_builder_new ();
  const MgProducerSet *sets[] = { a, b };

  for (gsize s = 0; s < G_N_ELEMENTS (sets); s++)
    for (gsize i = 0; sets[s] != NULL && sets[s]->patterns[i] != NULL; i++)
      if (g_hash_table_add (seen, sets[s]->patterns[i]))
        g_strv_builder_add (patterns, sets[s]->patterns[i]);
  return set_new_take (g_strv_builder_end (patterns));
}

MgProducerSet *
mg_producer_set_ref (MgProducerSet *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
set_clear (gpointer data)
{
  g_strfreev (((MgProducerSet *) data)->patterns);
}

void
mg_producer_set_unref (MgProducerSet *self)
{
  g_atomic_rc_box_release_full (self, set_clear);
}

const char *const *
mg_producer_set_get_patterns (const MgProducerSet *self)
{
  return (const char *const *) self->patterns;
}

gboolean
mg_producer_set_equal (const MgProducerSet *a, const MgProducerSet *b)
{
  if (a == b || a == NULL || b == NULL)
    return a == b;
  return g_strv_equal (mg_producer_set_get_patterns (a), mg_producer_set_get_patterns (b));
}

static Pattern
parse_pattern (const char *text, GStringChunk *texts)
{
  gboolean path_only = text[0] == '/';
  gboolean alone = g_str_has_suffix (text + path_only, ALONE_SUFFIX);
  gsize length = strlen (text + path_only) - (alone ? strlen (ALONE_SUFFIX) : 0);

  return (Pattern){
    .text = g_string_chunk_insert_len (texts, text + path_only, length),
    .path_only = path_only,
    .reach = alone ? TAKES_CONTAINER : TAKES_SUBTREE,
  };
}

static void
take (Pattern *pattern, guint8 *reach)
{
  pattern->matched = TRUE;
  *reach = MAX (*reach, pattern->reach);
}

/* One pass with a look-up for each container, so that long lists of names stay cheap. */
static void
match_literally (const MgTrace *trace, Pattern *patterns, gsize n_patterns, guint8 *reaches)
{
  g_autoptr (GHashTable) by_text = g_hash_table_new (g_str_hash, g_str_equal);
  g_auto (Walk) walk = walk_begin (trace);

  for (Pattern *pattern = patterns; pattern < patterns + n_patterns; pattern++)
    {
      pattern->next = g_hash_table_lookup (by_text, pattern->text);
      g_hash_table_insert (by_text, (char *) pattern->text, pattern);
    }

  for (guint32 c = 0; c < trace->n_containers; c++)
    {
      Pattern *by_path = g_hash_table_lookup (by_text, walk_to (&walk, c));
      Pattern *by_name = c > 0 ? g_hash_table_lookup (by_text, trace->containers[c].name) : NULL;

      for (; by_path != NULL; by_path = by_path->next)
        take (by_path, &reaches[c]);
      for (; by_name != NULL; by_name = by_name->next)
        if (!by_name->path_only)
          take (by_name, &reaches[c]);
    }
}

/* @written is the pattern with its marks, which a name such as "/usr/bin/ls" only seems to have. */
static void
match_as_glob (const MgTrace *trace, Pattern *pattern, const char *written, guint8 *reaches)
{
  g_auto (Walk) walk = walk_begin (trace);

  for (guint32 c = 1; c < trace->n_containers; c++)
    {
      const char *name = trace->containers[c].name;

      if (fnmatch (pattern->text, walk_to (&walk, c), 0) == 0 ||
          fnmatch (pattern->path_only ? written : pattern->text, name, 0) == 0)
        take (pattern, &reaches[c]);
    }
}

static void
set_no_match_error (const MgTrace *trace, const char *pattern, GError **error)
{
  g_autoptr (MgSuggester) suggester = mg_suggester_new (pattern);

  for (guint32 c = 1; c < trace->n_containers; c++)
    mg_suggester_offer (suggester, trace->containers[c].name);
  mg_suggester_set_error (suggester, error, _ ("No producer matches “%s”."));
}

guint8 *
mg_producer_set_match (const MgProducerSet *self, const MgTrace *trace, GError **error)
{
  g_autoptr (GStringChunk) texts = g_string_chunk_new (4096);
  g_autofree guint8 *flags = g_new0 (guint8, trace->n_containers);
  gsize n_patterns = self != NULL ? g_strv_length (self->patterns) : 0;
  g_autofree Pattern *patterns = g_new (Pattern, n_patterns);
  guint32 taken_until = self != NULL ? 0 : trace->n_containers;

  for (gsize i = 0; i < n_patterns; i++)
    patterns[i] = parse_pattern (self->patterns[i], texts);
  if (n_patterns > 0)
    match_literally (trace, patterns, n_patterns, flags);

  for (gsize i = 0; i < n_patterns; i++)
    {
      if (!patterns[i].matched)
        match_as_glob (trace, &patterns[i], self->patterns[i], flags);
      if (!patterns[i].matched)
        {
          set_no_match_error (trace, self->patterns[i], error);
          return NULL;
        }
    }

  for (guint32 c = 0; c < trace->n_containers; c++)
    {
      if (flags[c] == TAKES_SUBTREE)
        taken_until = MAX (taken_until, trace->containers[c].subtree_end);
      flags[c] = flags[c] != TAKES_NOTHING || c < taken_until;
    }
  return g_steal_pointer (&flags);
}
