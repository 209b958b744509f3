/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "model/mg-suggest.h"

#include <glib/gi18n.h>
#include <string.h>

#include "util/mg-error.h"
#include "util/mg-text.h"

#define MAX_SUGGESTIONS 5
/* Only this many bytes of a name are compared, which bounds the cost of each. */
#define MAX_COMPARED 48

typedef struct
{
  const char *name;
  guint distance;
} Suggestion;

struct _MgSuggester
{
  const char *wanted;
  Suggestion nearest[MAX_SUGGESTIONS + 1]; /* the nearest first */
  guint n_nearest;
};

MgSuggester *
mg_suggester_new (const char *wanted)
{
  MgSuggester *self = g_new0 (MgSuggester, 1);

  self->wanted = wanted;
  return self;
}

void
mg_suggester_free (MgSuggester *self)
{
  g_free (self);
}

/* Levenshtein's distance, ignoring case. */
static guint
count_edits (const char *a, const char *b)
{
  gsize a_length = strnlen (a, MAX_COMPARED);
  gsize b_length = strnlen (b, MAX_COMPARED);
  guint row[MAX_COMPARED + 1];

  for (gsize j = 0; j <= MAX_COMPARED; j++)
    row[j] = j;
  for (gsize i = 0; i < a_length; i++)
    {
      char letter = g_ascii_tolower (a[i]);
      guint diagonal = row[0]++;

      for (gsize j = 0; j < b_length; j++)
        {
          guint replaced = diagonal + (letter != g_ascii_tolower (b[j]));

          diagonal = row[j + 1];
          row[j + 1] = MIN (replaced, MIN (row[j], diagonal) + 1);
        }
    }
  return row[b_length];
}

void
mg_suggester_offer (MgSuggester *self, const char *name)
{
  /* People often leave out a prefix, as in "barrier" for "PMPI_Barrier". */
  guint distance = strcasestr (name, self->wanted) != NULL ? 0 : count_edits (self->wanted, name);
  guint place = self->n_nearest;

  for (guint i = 0; i < self->n_nearest; i++)
    if (self->nearest[i].distance == distance && g_str_equal (self->nearest[i].name, name))
      return;

  for (; place > 0 && self->nearest[place - 1].distance > distance; place--)
    self->nearest[place] = self->nearest[place - 1];
  self->nearest[place] = (Suggestion){ name, distance };
  self->n_nearest = MIN (self->n_nearest + 1, MAX_SUGGESTIONS);
}

void
mg_suggester_set_error (MgSuggester *self, GError **error, const char *format)
{
  g_autofree char *wanted = mg_text_dup_printable (self->wanted, -1);
  g_autoptr (GString) message = g_string_new (NULL);
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; i < self->n_nearest; i++)
    g_string_append_printf (names, "%s%s", i > 0 ? ", " : "", self->nearest[i].name);

  g_string_printf (message, format, wanted);
  if (self->n_nearest > 0)
    {
      g_string_append_c (message, ' ');
      /* Translators: %s is a list of names. */
      g_string_append_printf (message, _ ("Nearest names: %s"), names->str);
    }
  g_set_error_literal (error, MG_ERROR, MG_ERROR_NO_MATCH, message->str);
}
