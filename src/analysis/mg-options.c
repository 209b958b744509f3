/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "analysis/mg-options.h"

#include <glib/gi18n.h>
#include <string.h>

#include "analysis/mg-option-table.h"
#include "analysis/mg-producer-file.h"
#include "analysis/mg-saved-analysis.h"
#include "model/mg-producer-tree.h"
#include "util/mg-error.h"
#include "util/mg-parallel.h"

/* What was given for one option of the table. */
typedef struct
{
  gboolean is_set; /* a flag */
  GStrv texts;
  char *description; /* with the choices, where there are any */
} Given;

struct _MgOptions
{
  MgOptionTopic topics;
  Given *given;
  gsize n_given;
  char *session;
  GStrv producer_files;
  int n_threads;
};

MgOptions *
mg_options_new (void)
{
  MgOptions *self = g_new0 (MgOptions, 1);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) operators = NULL;

  while (mg_option_table[self->n_given].name != NULL)
    self->n_given++;
  self->given = g_new0 (Given, self->n_given);
  self->topics = MG_TOPIC_ALL;
  self->n_threads = G_MININT;

  for (const MgOperator *const *op = mg_operator_get_all (); *op != NULL; op++)
    g_strv_builder_add (builder, (*op)->name);
  operators = g_strv_builder_end (builder);
  mg_options_set_choices (self, "operator", (const char *const *) operators);
  return self;
}

void
mg_options_free (MgOptions *self)
{
  for (gsize i = 0; i < self->n_given; i++)
    {
      g_strfreev (self->given[i].texts);
      g_free (self->given[i].description);
    }
  g_free (self->given);
  g_free (self->session);
  g_strfreev (self->producer_files);
  g_free (self);
}

static Given *
get_given (const MgOptions *self, const char *name)
{
  return &self->given[mg_option_find (name) - mg_option_table];
}

void
mg_options_set_topics (MgOptions *self, MgOptionTopic topics)
{
  self->topics = topics;
}

void
mg_options_set_choices (MgOptions *self, const char *name, const char *const *choices)
{
  g_autofree char *list = g_strjoinv (", ", (GStrv) choices);
  Given *given = get_given (self, name);

  g_free (given->description);
  /* Translators: what an option is for, and the list of the words that it takes. */
  given->description = g_strdup_printf (_ ("%s: %s"), _ (mg_option_find (name)->description), list);
}

static int
get_help_flags (const MgOptions *self, MgOptionTopic topic)
{
  return self->topics & topic ? G_OPTION_FLAG_NONE : G_OPTION_FLAG_HIDDEN;
}

GOptionGroup *
mg_options_create_group (MgOptions *self)
{
  const GOptionEntry others[] = {
    { "producers-from", 0, get_help_flags (self, MG_TOPIC_SCOPE), G_OPTION_ARG_FILENAME_ARRAY,
      &self->producer_files, _ ("Use the producers of a saved set, of findings, or of a list"),
      "FILE" },
    { "session", 0, 0, G_OPTION_ARG_FILENAME, &self->session,
      _ ("Start from a saved analysis, which other options override"), "FILE" },
    { "threads", 0, 0, G_OPTION_ARG_INT, &self->n_threads,
      _ ("Use this many threads (default one a processor)"), "N" },
    G_OPTION_ENTRY_NULL,
  };
  GOptionGroup *group = g_option_group_new ("analysis", _ ("Analysis Options:"),
                                            _ ("Show analysis options"), NULL, NULL);

  for (gsize i = 0; i < self->n_given; i++)
    {
      const MgOption *option = &mg_option_table[i];
      Given *given = &self->given[i];
      gboolean is_flag = option->kind == MG_OPTION_FLAG;
      /* As file names, texts keep their bytes: traces are UTF-8 even where the locale is not. */
      const GOptionEntry entries[] = {
        { option->name, 0, get_help_flags (self, option->topic),
          is_flag ? G_OPTION_ARG_NONE : G_OPTION_ARG_FILENAME_ARRAY,
          is_flag ? (gpointer) &given->is_set : (gpointer) &given->texts,
          given->description ?: _ (option->description), option->placeholder },
        G_OPTION_ENTRY_NULL,
      };

      g_option_group_add_entries (group, entries);
    }
  g_option_group_add_entries (group, others);
  return group;
}

static char *
resolve_path (const char *path, const char *directory)
{
  if (directory == NULL || g_path_is_absolute (path) || g_str_equal (path, "-"))
    return g_strdup (path);
  return g_build_filename (directory, path, NULL);
}

static GStrv
resolve_paths (const char *const *paths, const char *directory)
{
  GStrv resolved;

  if (paths == NULL || paths[0] == NULL)
    return NULL;
  resolved = g_new0 (char *, g_strv_length ((GStrv) paths) + 1);
  for (gsize i = 0; paths[i] != NULL; i++)
    resolved[i] = resolve_path (paths[i], directory);
  return resolved;
}

static gboolean
apply_threads (const MgOptions *self, GError **error)
{
  if (self->n_threads == G_MININT)
    return TRUE;
  if (self->n_threads < 0 || self->n_threads > MG_MAX_THREADS)
    {
      g_set_error (error, MG_ERROR, MG_ERROR_USAGE, _ ("Give a whole number from %u to %u."), 1,
                   MG_MAX_THREADS);
      g_prefix_error (error, "--threads %d: ", self->n_threads);
      return FALSE;
    }
  mg_parallel_set_n_threads (self->n_threads);
  return TRUE;
}

static gboolean
apply_table (const MgOptions *self, MgRequest *request, GError **error)
{
  static const char *const set[] = { "true", NULL };
  gboolean has_p = get_given (self, "p")->texts != NULL;
  gboolean has_parts = get_given (self, "parts")->texts != NULL;

  if (has_p && has_parts)
    {
      g_set_error_literal (error, MG_ERROR, MG_ERROR_USAGE,
                           _ ("--p and --parts both choose the level. Give only one of them."));
      return FALSE;
    }
  if (has_p || has_parts)
    mg_request_set_level (request, NULL);

  for (gsize i = 0; i < self->n_given; i++)
    {
      const char *const *texts =
          self->given[i].is_set ? set : (const char *const *) self->given[i].texts;

      if (texts != NULL && !mg_option_set_texts (&mg_option_table[i], request, texts, error))
        return FALSE;
    }
  return TRUE;
}

/* Their producers join those of --producers, and replace those of a saved analysis. */
static gboolean
apply_producer_files (const MgOptions *self, MgRequest *request, const char *directory,
                      GError **error)
{
  g_auto (GStrv) paths = resolve_paths ((const char *const *) self->producer_files, directory);

  if (paths != NULL && get_given (self, "producers")->texts == NULL)
    g_clear_pointer (&request->filter.producers, mg_producer_set_unref);

  for (gsize i = 0; paths != NULL && paths[i] != NULL; i++)
    {
      g_autoptr (MgProducerSet) loaded = mg_producer_set_load (paths[i], error);
      g_autoptr (MgProducerSet) earlier = g_steal_pointer (&request->filter.producers);

      if (loaded == NULL)
        return FALSE;
      request->filter.producers = mg_producer_set_new_union (earlier, loaded);
    }
  return TRUE;
}

/* A saved analysis may also be the only operand. */
static MgRequest *
create_base (const MgOptions *self, GStrv paths, const char *directory, GError **error)
{
  g_autofree char *session = self->session != NULL ? resolve_path (self->session, directory) : NULL;
  MgRequest *request;

  if (session != NULL)
    return mg_saved_analysis_load (session, (const char *const *) paths, error);
  if (paths != NULL && paths[1] == NULL && mg_saved_analysis_sniff (paths[0]))
    return mg_saved_analysis_load (paths[0], NULL, error);

  request = mg_request_new ();
  request->paths = g_strdupv (paths);
  return request;
}

MgRequest *
mg_options_dup_request (MgOptions *self, const char *const *paths, const char *directory,
                        GError **error)
{
  g_auto (GStrv) resolved = resolve_paths (paths, directory);
  g_autoptr (MgRequest) request = create_base (self, resolved, directory, error);

  if (request == NULL || !apply_threads (self, error) || !apply_table (self, request, error) ||
      !apply_producer_files (self, request, directory, error))
    return NULL;

  if (mg_group_is_file (request->group))
    {
      g_autofree char *given = request->group;

      request->group = resolve_path (given, directory);
    }
  return g_steal_pointer (&request);
}

static void
append_word (GString *line, const char *prefix, const char *word)
{
  static const char plain[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-+.,:/@%";
  gboolean is_plain = word[0] != '\0' && word[strspn (word, plain)] == '\0';
  g_autofree char *quoted = is_plain ? NULL : g_shell_quote (word);

  g_string_append_printf (line, "%s%s", prefix, quoted ?: word);
}

char *
mg_request_dup_command (const MgRequest *self, const char *command)
{
  GString *line = g_string_new ("margay-cli ");
  guint topics = g_str_has_prefix (command, "render") ? MG_TOPIC_ALL : ~MG_TOPIC_PICTURE;

  g_string_append (line, command);
  for (gsize i = 0; self->paths != NULL && self->paths[i] != NULL; i++)
    append_word (line, self->paths[i][0] == '-' && self->paths[i][1] != '\0' ? " ./" : " ",
                 self->paths[i]);

  for (const MgOption *option = mg_option_table; option->name != NULL; option++)
    {
      g_auto (GStrv) texts = mg_option_dup_texts (option, self);

      if (texts == NULL || option->is_local || (option->topic & topics) == 0)
        continue;
      for (gsize i = 0; texts[i] != NULL; i++)
        {
          g_string_append_printf (line, " --%s", option->name);
          if (option->kind != MG_OPTION_FLAG)
            append_word (line, texts[i][0] == '-' ? "=" : " ", texts[i]);
        }
    }
  return g_string_free (line, FALSE);
}
