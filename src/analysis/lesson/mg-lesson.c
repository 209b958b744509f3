/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The syntax is that of a key file, so that xgettext reads it. GKeyFile is of no use here: it
 * merges repeated groups and keys, and gives no line numbers. */

#include "analysis/lesson/mg-lesson.h"

#include <glib/gi18n.h>

#include "analysis/mg-number.h"
#include "analysis/mg-option-table.h"
#include "analysis/mg-stored-file.h"
#include "model/mg-list-file.h"
#include "model/mg-producer-tree.h"
#include "util/mg-error.h"
#include "util/mg-text.h"

#define VERSION 1
#define HEAD_GROUP "[Margay Lesson]"
#define STEP_GROUP "[Step]"

/* A step is a few paragraphs; these keep a wrong file from filling the window with widgets. */
#define MAX_LINES_IN_GROUP 200
#define MAX_STEPS 1000

typedef struct
{
  MgLesson *lesson;
  const char *samples;
  gboolean bundled;
  char *folder;
  char *trace;
  MgRequest *common; /* what the head sets for every step */

  MgLessonStep *step;  /* NULL in the head */
  GHashTable *options; /* for each MgOption that this group has given, a GPtrArray of its texts */
  guint n_group_lines;
  guint line;
  GError **error;
} Reader;

static void
step_free (gpointer data)
{
  MgLessonStep *self = data;

  g_free (self->title);
  g_ptr_array_unref (self->paragraphs);
  mg_request_free (self->request);
  g_free (self->compared);
  g_free (self->question);
  g_free (self->hint);
  g_free (self->explanation);
  g_ptr_array_unref (self->choices);
  g_free (self->answer_start);
  g_free (self->answer_end);
  g_ptr_array_unref (self->answer_producers);
  g_free (self);
}

void
mg_lesson_free (MgLesson *self)
{
  g_free (self->path);
  g_free (self->name);
  g_ptr_array_unref (self->steps);
  g_free (self);
}

static gboolean G_GNUC_PRINTF (2, 3) fail (Reader *self, const char *format, ...)
{
  g_autofree char *cause = NULL;
  g_autofree char *printable = NULL;
  va_list arguments;

  va_start (arguments, format);
  cause = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  printable = mg_text_dup_printable (cause, -1);
  g_set_error (self->error, MG_ERROR, MG_ERROR_INVALID, "%s:%u: %s", self->lesson->path, self->line,
               printable);
  return FALSE;
}

static gboolean
is (const char *key, const char *name)
{
  return g_ascii_strcasecmp (key, name) == 0;
}

static char *
dup_prose (const Reader *self, const char *text)
{
  return g_strdup (self->bundled ? _ (text) : text);
}

static gboolean
fail_as_repeated (Reader *self, const char *key)
{
  return fail (self, _ ("“%s” is given twice. Is a [Step] line missing?"), key);
}

/* Takes @text. */
static gboolean
set_once (Reader *self, const char *key, char **field, char *text)
{
  gboolean repeated = *field != NULL;

  g_free (*field);
  *field = text;
  return !repeated || fail_as_repeated (self, key);
}

static gboolean
read_option (Reader *self, const char *key, const char *text)
{
  g_autofree char *name = g_ascii_strdown (key, -1);
  const MgOption *option = mg_option_find (name);
  GPtrArray *texts = g_hash_table_lookup (self->options, option);
  g_autoptr (GError) cause = NULL;

  if (option == NULL || option->is_local)
    return fail (self, _ ("“%s” is not a key that can stand here."), key);
  if (texts != NULL && option->kind != MG_OPTION_TEXTS && option->kind != MG_OPTION_PRODUCERS)
    return fail_as_repeated (self, key);

  if (texts == NULL)
    {
      texts = g_ptr_array_new_null_terminated (1, g_free, TRUE);
      g_hash_table_insert (self->options, (gpointer) option, texts);
    }
  g_ptr_array_add (texts, is (name, "group") && mg_group_is_file (text)
                              ? g_canonicalize_filename (text, self->folder)
                              : g_strdup (text));
  return mg_option_set_texts (option, self->step != NULL ? self->step->request : self->common,
                              (const char *const *) texts->pdata, &cause) ||
         fail (self, "%s", cause->message);
}

static gboolean
read_head_key (Reader *self, const char *key, const char *text)
{
  if (is (key, "Name"))
    return set_once (self, key, &self->lesson->name, dup_prose (self, text));
  if (is (key, "Trace") || is (key, "Sample"))
    return set_once (
        self, key, &self->trace,
        g_canonicalize_filename (text, is (key, "Trace") ? self->folder : self->samples));
  return read_option (self, key, text);
}

static gboolean
read_time (Reader *self, const char *key, char **field, const char *text)
{
  double time;

  if (!mg_number_parse (text, &time))
    return fail (self, _ ("“%s” must be a number, without a unit."), key);
  return set_once (self, key, field, g_strdup (text));
}

static gboolean
read_step_key (Reader *self, const char *key, const char *text)
{
  MgLessonStep *step = self->step;
  char **prose = is (key, "Title")         ? &step->title
                 : is (key, "Question")    ? &step->question
                 : is (key, "Hint")        ? &step->hint
                 : is (key, "Explanation") ? &step->explanation
                                           : NULL;

  if (prose != NULL)
    return set_once (self, key, prose, dup_prose (self, text));
  if (is (key, "Answer-Start"))
    return read_time (self, key, &step->answer_start, text);
  if (is (key, "Answer-End"))
    return read_time (self, key, &step->answer_end, text);
  if (is (key, "Compare-Trace") || is (key, "Compare-Sample"))
    return set_once (
        self, key, &step->compared,
        g_canonicalize_filename (text, is (key, "Compare-Trace") ? self->folder : self->samples));

  if (is (key, "Answer"))
    {
      if (step->right_choice != MG_NONE)
        return fail_as_repeated (self, key);
      step->right_choice = step->choices->len;
    }
  if (is (key, "Answer") || is (key, "Choice"))
    g_ptr_array_add (step->choices, dup_prose (self, text));
  else if (is (key, "Text"))
    g_ptr_array_add (step->paragraphs, dup_prose (self, text));
  else if (is (key, "Answer-Producers"))
    g_ptr_array_add (step->answer_producers, g_strdup (text));
  else
    return read_option (self, key, text);
  return TRUE;
}

static gboolean
times_rise (const char *start_text, const char *end_text)
{
  double start, end;

  return start_text != NULL && end_text != NULL && mg_number_parse (start_text, &start) &&
         mg_number_parse (end_text, &end) && start < end;
}

static const char *
find_fault (const MgLessonStep *step)
{
  gboolean has_time = step->answer_start != NULL || step->answer_end != NULL;
  gboolean has_region = has_time || step->answer_producers->len > 0;
  gboolean has_choices = step->choices->len > 0;

  if (step->title == NULL)
    return _ ("This step needs a Title.");
  if (step->question == NULL)
    return has_region || has_choices || step->hint != NULL || step->explanation != NULL
               ? _ ("This step has an answer, a hint or an explanation, but no Question.")
               : NULL;
  if (has_region == has_choices)
    return _ ("A question needs one kind of answer: choices, or a region to select.");
  if (has_choices && (step->right_choice == MG_NONE || step->choices->len < 2))
    return _ ("This question needs one Answer and at least one Choice.");
  if (has_time && !times_rise (step->answer_start, step->answer_end))
    return _ ("This question needs both Answer-Start and a later Answer-End.");
  return NULL;
}

static gboolean
finish_group (Reader *self)
{
  const char *fault = self->step != NULL ? find_fault (self->step) : NULL;

  g_hash_table_remove_all (self->options);
  self->n_group_lines = 0;
  if (fault != NULL)
    {
      self->line = self->step->line;
      return fail (self, "%s", fault);
    }
  if (self->lesson->name == NULL || self->trace == NULL)
    return fail (self,
                 _ ("Before its first step, a lesson needs a Name, and a Trace or a Sample."));
  return TRUE;
}

static gboolean
start_step (Reader *self)
{
  if (!finish_group (self))
    return FALSE;
  if (self->lesson->steps->len == MAX_STEPS)
    return fail (self, _ ("A lesson can have %u steps at most."), MAX_STEPS);

  self->step = g_new (MgLessonStep, 1);
  *self->step = (MgLessonStep){
    .line = self->line,
    .paragraphs = g_ptr_array_new_with_free_func (g_free),
    .request = mg_request_copy (self->common),
    .choices = g_ptr_array_new_with_free_func (g_free),
    .right_choice = MG_NONE,
    .answer_producers = g_ptr_array_new_null_terminated (1, g_free, TRUE),
  };
  self->step->request->paths = g_strdupv ((char *[]){ self->trace, NULL });
  g_ptr_array_add (self->lesson->steps, self->step);
  return TRUE;
}

/* Cuts @line down to its key, and returns its text; NULL when it is no such pair. */
static char *
split (char *line)
{
  char *sign = line != NULL ? strchr (line, '=') : NULL;

  if (sign == NULL)
    return NULL;
  *sign = '\0';
  g_strchomp (line);
  return g_strchug (sign + 1);
}

static gboolean
read_line (Reader *self, char *line)
{
  const char *text;

  if (is (line, STEP_GROUP))
    return start_step (self);
  if (++self->n_group_lines > MAX_LINES_IN_GROUP)
    return fail (self, _ ("A step can have %u lines at most."), MAX_LINES_IN_GROUP);

  text = split (line);
  if (text == NULL)
    return fail (self, _ ("Expected [Step] or Key=text. A text must stay on one line."));
  if (*text == '\0')
    return fail (self, _ ("“%s” is empty."), line);
  return self->step != NULL ? read_step_key (self, line, text) : read_head_key (self, line, text);
}

/* The version comes first, so that a newer file is refused before any of its keys is. */
static gboolean
read_opening (Reader *self, char **cursor)
{
  char *line = mg_list_file_next_line (cursor, &self->line);
  const char *text = NULL;
  gint64 version = 0;

  if (line != NULL && is (line, HEAD_GROUP))
    text = split (line = mg_list_file_next_line (cursor, &self->line));
  self->line = MAX (self->line, 1);
  if (text == NULL || !is (line, "Version"))
    return fail (self, _ ("A lesson starts with the lines [Margay Lesson] and Version=1."));
  g_ascii_string_to_signed (text, 10, 0, G_MAXINT64, &version, NULL);
  return mg_stored_file_check_version (self->lesson->path, version, VERSION, self->error);
}

static gboolean
read_all (Reader *self, char *cursor)
{
  char *line;

  if (!read_opening (self, &cursor))
    return FALSE;
  while ((line = mg_list_file_next_line (&cursor, &self->line)) != NULL)
    if (!read_line (self, line))
      return FALSE;
  return finish_group (self) &&
         (self->step != NULL || fail (self, _ ("The lesson has no [Step].")));
}

MgLesson *
mg_lesson_load (const char *path, const char *samples, gboolean bundled, GError **error)
{
  g_autofree char *text = mg_list_file_read (path, error);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (MgLesson) self = g_new0 (MgLesson, 1);
  g_autoptr (MgRequest) common = mg_request_new ();
  g_autoptr (GHashTable) options =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);
  Reader reader = { self, samples, bundled, .common = common, .options = options, .error = error };
  gboolean is_read;

  self->path = g_strdup (path);
  self->steps = g_ptr_array_new_with_free_func (step_free);
  reader.folder = g_canonicalize_filename (folder, NULL);
  is_read = text != NULL && read_all (&reader, text);
  g_free (reader.folder);
  g_free (reader.trace);
  return is_read ? g_steal_pointer (&self) : NULL;
}
