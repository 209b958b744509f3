/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "analysis/findings/mg-naming.h"

#include "analysis/mg-format.h"

#include <glib/gi18n.h>

#define MAX_RUNS 4
#define MAX_PARENTS 3
#define MAX_NAME_LENGTH 60

char *
mg_naming_shorten (const char *name)
{
  glong length = g_utf8_strlen (name, -1);
  g_autofree char *head = NULL;

  if (length <= MAX_NAME_LENGTH)
    return g_strdup (name);
  head = g_utf8_substring (name, 0, MAX_NAME_LENGTH * 2 / 3);
  return g_strconcat (head, "…", g_utf8_offset_to_pointer (name, length - MAX_NAME_LENGTH / 3 + 1),
                      NULL);
}

/* Whether @next is @name with one of its numbers raised by one. */
static gboolean
follows (const char *name, const char *next)
{
  char *name_rest, *next_rest;
  gsize i = 0;

  while (name[i] != '\0' && name[i] == next[i])
    i++;
  while (i > 0 && g_ascii_isdigit (name[i - 1]))
    i--;
  return g_ascii_isdigit (name[i]) && g_ascii_isdigit (next[i]) &&
         g_ascii_strtoull (name + i, &name_rest, 10) + 1 ==
             g_ascii_strtoull (next + i, &next_rest, 10) &&
         g_str_equal (name_rest, next_rest);
}

static gboolean
has_namesake (const MgTrace *trace, guint32 container)
{
  for (guint32 other = 0; other < trace->n_containers; other++)
    if (other != container &&
        g_str_equal (trace->containers[other].name, trace->containers[container].name))
      return TRUE;
  return FALSE;
}

static char *
dup_label (const MgTrace *trace, guint32 container, gboolean as_path)
{
  return as_path ? mg_trace_dup_path (trace, container)
                 : g_strdup (trace->containers[container].name);
}

/* How many containers from the first on are numbered in a row; a pair is not worth a range. */
static guint
measure_run (const MgTrace *trace, const guint32 *containers, guint n, gboolean as_paths)
{
  g_autofree char *label = dup_label (trace, containers[0], as_paths);
  guint length = 1;

  for (; length < n; length++)
    {
      g_autofree char *previous = g_steal_pointer (&label);

      label = dup_label (trace, containers[length], as_paths);
      if (!follows (previous, label))
        break;
    }
  return length > 2 ? length : 1;
}

static char *
dup_short_label (const MgTrace *trace, guint32 container, gboolean as_path)
{
  g_autofree char *label = dup_label (trace, container, as_path);
  g_autofree char *typed = NULL;

  /* A bare number would read as one of the sentence's figures. */
  if (label[strspn (label, "0123456789")] == '\0')
    typed = g_strconcat (trace->containers[container].type_name, " ", label, NULL);
  return mg_naming_shorten (typed != NULL ? typed : label);
}

static char *
list_containers (const MgTrace *trace, const guint32 *containers, guint n, gboolean as_paths)
{
  g_autoptr (GString) list = g_string_new (NULL);
  guint done = 0;

  for (guint n_runs = 0; done < n && (n_runs < MAX_RUNS || done + 1 == n); n_runs++)
    {
      guint length = measure_run (trace, containers + done, n - done, as_paths);
      g_autofree char *first = dup_short_label (trace, containers[done], as_paths);
      g_autofree char *last = dup_short_label (trace, containers[done + length - 1], as_paths);

      g_string_append (list, done > 0 ? ", " : "");
      if (length > 1)
        /* Translators: a range of producers, such as "rank-36 to rank-43". */
        g_string_append_printf (list, C_ ("producers", "%s to %s"), first, last);
      else
        g_string_append (list, first);
      done += length;
    }

  if (done == n)
    return g_strdup (list->str);
  /* Translators: a list of names, and how many it leaves out. */
  return g_strdup_printf (ngettext ("%s and %s more", "%s and %s more", n - done), list->str,
                          mg_format_count (n - done).text);
}

/* Whether a container of the same type has another parent. */
static gboolean
has_cousin (const MgTrace *trace, guint32 container)
{
  const MgContainer *own = &trace->containers[container];

  for (const MgContainer *other = trace->containers + 1;
       other < trace->containers + trace->n_containers; other++)
    if (other->parent != own->parent && g_str_equal (other->type_name, own->type_name))
      return TRUE;
  return FALSE;
}

/* The parents, if they are few and tell something; or else NULL. */
static char *
list_parents (const MgTrace *trace, const guint32 *containers, guint n)
{
  guint32 parents[MAX_PARENTS];
  guint n_parents = 0;

  for (guint i = 0; i < n; i++)
    {
      guint32 parent = trace->containers[containers[i]].parent;

      if (n_parents > 0 && parents[n_parents - 1] == parent)
        continue;
      if (parent == MG_NONE || parent == 0 || n_parents == MAX_PARENTS ||
          !has_cousin (trace, containers[i]))
        return NULL;
      parents[n_parents++] = parent;
    }
  return n > 0 ? list_containers (trace, parents, n_parents, has_namesake (trace, parents[0]))
               : NULL;
}

char *
mg_naming_describe (const MgTrace *trace, const guint32 *containers, guint n_containers)
{
  gboolean as_paths = has_namesake (trace, containers[0]);
  g_autofree char *names = list_containers (trace, containers, n_containers, as_paths);
  g_autofree char *parents = as_paths ? NULL : list_parents (trace, containers, n_containers);

  if (parents == NULL)
    return g_steal_pointer (&names);
  /* Translators: producers, and the hosts or processes that hold them. */
  return g_strdup_printf (_ ("%s (on %s)"), names, parents);
}
