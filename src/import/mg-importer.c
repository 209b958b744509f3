/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "import/mg-importer.h"

#include <glib/gi18n.h>

#include "import/mg-folder.h"
#include "util/mg-error.h"

#define NO_BREAK_SPACE "\xC2\xA0"

/* Signatures at the very start come before those that may stand on any line. */
static const MgImporter *const importers[] = {
  &mg_slog1_importer,  &mg_slog2_importer,   &mg_clog2_importer, &mg_otf2_importer,
  &mg_chrome_importer, &mg_paraver_importer, &mg_paje_importer,  &mg_pjdump_importer,
};

/* Files that people take for traces that Margay reads, by a pattern of their first bytes. */
static const struct
{
  const char *pattern;
  const char *message;
} lookalikes[] = {
  { "^(\\xFF\\xFE|\\xFE\\xFF)", N_ ("The text is in UTF-16; save it as UTF-8") },
  { "^\\s*(DEFAULT_OPTIONS|STATES\\s|EVENT_TYPE\\s|LEVEL \\w+ SIZE)",
    N_ ("This file only gives names to a Paraver trace; open the .prv file beside it") },
  { "^\\x03[\\x42\\x23]",
    N_ ("This is one part of an OTF2 archive; open its .otf2 file or its folder") },
  { "^\"?Parent\"?, ?\"?Name",
    N_ ("This is a list of containers and types, with no records; open the output of pj_dump "
        "without --entity-hierarchy") },
  /* CLOG has no signature: a time, then a small record type, length and rank. */
  { "^[\\x00\\x3E-\\x41][\\x00-\\xFF]{7}\\x00{3}[\\x01-\\x09]\\x00{3}[\\x01-\\x20]\\x00\\x00",
    N_ ("This looks like CLOG version 1, which Margay does not read; convert it with "
        "clogTOslog2") },
  { "^(PK\\x03\\x04|[\\x00-\\xFF]{257}ustar)",
    N_ ("This is an archive of files; extract it, and open the trace or its folder") },
};

const MgImporter *
mg_importer_sniff (MgInput *input)
{
  gsize length;
  const char *head = mg_input_get_head (input, &length);

  for (gsize i = 0; i < G_N_ELEMENTS (importers); i++)
    if (importers[i]->sniff (head, length))
      return importers[i];
  return NULL;
}

static const char *
explain_head (const char *head, gsize length)
{
  for (gsize i = 0; i < G_N_ELEMENTS (lookalikes); i++)
    {
      g_autoptr (GRegex) regex = g_regex_new (lookalikes[i].pattern, G_REGEX_RAW, 0, NULL);

      if (g_regex_match_full (regex, head, length, 0, 0, NULL, NULL))
        return _ (lookalikes[i].message);
    }
  return _ ("This is not a trace in a format that Margay reads, or it lacks its header");
}

static const MgImporter *
find_importer (MgInput *input, GError **error)
{
  const MgImporter *importer = mg_importer_sniff (input);
  gsize length;
  const char *head = mg_input_get_head (input, &length);

  if (importer != NULL)
    return importer;
  /* Any amount of other data may come before the first event, or before its phase. */
  if (g_regex_match_simple ("\\A[\\s\\[]*\\{\\s*[\"}]", head, G_REGEX_RAW, 0))
    return &mg_chrome_importer;

  if (strspn (head, " \t\r\n") == length)
    g_set_error (error, MG_ERROR, MG_ERROR_EMPTY, _ ("%s: The file is empty"),
                 mg_input_get_name (input));
  else
    mg_input_fail (input, 0, error, "%s", explain_head (head, length));
  return NULL;
}

MgInput *
mg_importer_open (const MgImporter *self, MgReading *reading, const char *path, GError **error)
{
  g_autoptr (MgInput) input = mg_reading_open (reading, path, error);
  const MgImporter *importer = input != NULL ? find_importer (input, error) : NULL;

  if (importer == self)
    return g_steal_pointer (&input);
  if (importer != NULL)
    g_set_error (error, MG_ERROR, MG_ERROR_USAGE,
                 _ ("%s: The file is of another format than the first; open it apart"),
                 mg_input_get_name (input));
  return NULL;
}

/* "process" is short for "Process View". */
static gboolean
names_rows (const char *wanted, const char *name)
{
  gsize length = strlen (wanted);

  return g_ascii_strncasecmp (wanted, name, length) == 0 &&
         (name[length] == '\0' || name[length] == ' ');
}

int
mg_importer_choose_rows (MgReading *reading, MgInput *input, MgBuilder *builder,
                         const char *const *names, GError **error)
{
  const char *wanted = reading->options->rows;
  g_autofree char *list = NULL;
  int chosen = wanted == NULL ? 0 : -1;

  for (int i = 0; wanted != NULL && names[i] != NULL; i++)
    if (g_str_equal (wanted, names[i]) || (chosen < 0 && names_rows (wanted, names[i])))
      chosen = i;
  for (int i = 0; names[i] != NULL; i++)
    mg_builder_add_row_choice (builder, names[i], i == chosen);
  if (chosen >= 0)
    return chosen;

  list = g_strjoinv (", ", (char **) names);
  mg_input_fail (input, 0, error, _ ("The file has no rows called “%s”; it offers: %s"), wanted,
                 list);
  if (error != NULL)
    (*error)->code = MG_ERROR_NO_MATCH;
  return -1;
}

gboolean
mg_importer_check (MgInput *input, MgBuilder *builder, MgProgress *progress, GError **error)
{
  if (mg_builder_check (builder, error))
    return mg_progress_check (progress, error);
  g_prefix_error (error, "%s: ", mg_input_get_name (input));
  return FALSE;
}

gboolean
mg_importer_check_line (MgInput *input, guint64 line, const char *text, gsize length,
                        GError **error)
{
  while (length > 0 && g_ascii_isspace (text[length - 1]))
    length--;
  if (memmem (text, length, NO_BREAK_SPACE, strlen (NO_BREAK_SPACE)) != NULL)
    return mg_input_fail (input, line, error,
                          _ ("The line holds no-break spaces, as text pasted from a web page "
                             "does; replace them with plain spaces"));
  if (memchr (text, '\r', length) != NULL)
    return mg_input_fail (
        input, line, error,
        _ ("Lines end in a carriage return alone; save the file with Unix or Windows line ends"));
  return TRUE;
}

gboolean
mg_importer_refuse_line (MgInput *input, guint64 line, const char *text, gsize length,
                         const char *cause, GError **error)
{
  return mg_importer_check_line (input, line, text, length, error) &&
         mg_input_fail (input, line, error, "%s", cause);
}

static MgTrace *
read_files (MgReading *reading, GError **error)
{
  g_autoptr (MgInput) input = mg_reading_open (reading, reading->paths[0], error);
  const MgImporter *importer = input != NULL ? find_importer (input, error) : NULL;
  g_autoptr (MgBuilder) builder = NULL;
  g_autoptr (MgTrace) trace = NULL;

  if (importer == NULL)
    return NULL;
  if (reading->paths[1] != NULL && !importer->joins_files)
    {
      g_set_error (error, MG_ERROR, MG_ERROR_USAGE,
                   _ ("%s: A trace of this format is one file; open the others apart"),
                   mg_input_get_name (input));
      return NULL;
    }

  builder = mg_builder_new (importer->name);
  if (!importer->read (reading, input, builder, error))
    return NULL;
  trace = mg_builder_finish (builder, reading->progress, error);
  if (trace == NULL)
    g_prefix_error (error, "%s: ", mg_input_get_name (input));
  else if (reading->options->rows != NULL && trace->rows == NULL)
    g_set_error (error, MG_ERROR, MG_ERROR_USAGE, _ ("%s: Only MPE logs offer a choice of rows"),
                 mg_input_get_name (input));
  else
    return g_steal_pointer (&trace);
  return NULL;
}

MgTrace *
mg_importer_read (MgReading *reading, GError **error)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_free);
  const char *const *given = reading->paths;
  MgTrace *trace;

  for (const char *const *path = given; *path != NULL; path++)
    if (g_str_equal (*path, "-") || !g_file_test (*path, G_FILE_TEST_IS_DIR))
      g_ptr_array_add (files, g_strdup (*path));
    else if (!mg_folder_find_trace (reading, *path, files, error))
      return NULL;

  g_ptr_array_add (files, NULL);
  reading->paths = (const char *const *) files->pdata;
  trace = read_files (reading, error);
  reading->paths = given;
  return trace;
}
