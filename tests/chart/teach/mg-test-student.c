/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "mg-test-student.h"

#include <math.h>

#include "analysis/lesson/mg-workings.h"
#include "chart/mg-view.h"

static void
set_view (MgStudent *self)
{
  const MgLessonStep *step = mg_attempt_get_step (self->attempt);
  g_autoptr (MgRequest) request = mg_request_copy (step->request);
  g_autoptr (MgAnalysis) previous = self->analysis;
  g_autoptr (GError) error = NULL;

  g_assert_true (mg_view_prepare_request (request, NULL));
  self->analysis = mg_analysis_new (self->source, request, previous, NULL, &error);
  g_assert_no_error (error);
  if (request->view != NULL)
    g_assert_null (mg_view_get_objection (mg_view_find (request->view), self->analysis));
  if (step->question != NULL)
    g_assert_true (step->hint != NULL && step->explanation != NULL);
  if (step->compared != NULL)
    g_assert_true (g_file_test (step->compared, G_FILE_TEST_EXISTS));
}

MgStudent
mg_student_start (const char *name)
{
  const char *samples = g_getenv ("MARGAY_SAMPLES");
  g_autofree char *path = g_strdup_printf ("%s/../lessons/%s.lesson", samples, name);
  g_autoptr (GError) error = NULL;
  MgLesson *lesson = mg_lesson_load (path, samples, TRUE, &error);
  MgStudent self = { 0 };
  const MgRequest *request;

  g_assert_no_error (error);
  self.attempt = mg_attempt_new (lesson);
  request = mg_attempt_get_step (self.attempt)->request;
  self.source = mg_source_load ((const char *const *) request->paths, &request->import, NULL, NULL);
  set_view (&self);
  return self;
}

void
mg_student_next (MgStudent *self)
{
  self->attempt->index++;
  set_view (self);
}

void
mg_student_finish (MgStudent *self)
{
  g_assert_cmpuint (self->attempt->index + 1, ==, self->attempt->lesson->steps->len);
  g_assert_true (mg_attempt_is_complete (self->attempt));
  mg_student_clear (self);
}

void
mg_student_clear (MgStudent *self)
{
  mg_attempt_free (self->attempt);
  mg_analysis_unref (self->analysis);
  mg_source_unref (self->source);
}

static void
assert_right (MgStudent *self)
{
  if (mg_attempt_get_outcome (self->attempt)->verdict != MG_VERDICT_RIGHT)
    g_error ("the trace disagrees with “%s”", mg_attempt_get_step (self->attempt)->title);
}

void
mg_student_choose (MgStudent *self, const char *format, ...)
{
  g_autofree char *text = NULL;
  guint choice = MG_NONE;
  va_list arguments;

  va_start (arguments, format);
  text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_ptr_array_find_with_equal_func (mg_attempt_get_step (self->attempt)->choices, text, g_str_equal,
                                    &choice);
  mg_attempt_choose (self->attempt, choice);
  assert_right (self);
}

void
mg_student_estimate (MgStudent *self, double number)
{
  GPtrArray *choices = mg_attempt_get_step (self->attempt)->choices;

  for (guint i = 0; i < choices->len; i++)
    if (fabs (g_ascii_strtod (strpbrk (choices->pdata[i], "0123456789"), NULL) / number - 1) < 0.1)
      {
        mg_attempt_choose (self->attempt, i);
        assert_right (self);
      }
  assert_right (self);
}

static guint8 *
match (MgStudent *self, const char *patterns)
{
  g_auto (GStrv) list = g_strsplit (patterns != NULL ? patterns : "*", " ", 0);
  g_autoptr (MgProducerSet) set = mg_producer_set_new ((const char *const *) list);

  return mg_producer_set_match (set, self->source->trace, NULL);
}

static MgPatch
make_patch (MgStudent *self, const char *producers, double start, double end)
{
  const MgProducerTree *tree = self->analysis->tree;
  const MgClock *clock = &self->source->trace->clock;
  g_autofree guint8 *named = match (self, producers);
  MgPatch patch = { mg_clock_from_units (clock, start), mg_clock_from_units (clock, end) };

  for (guint row = 0; row < tree->n_rows; row++)
    if (named[mg_producer_tree_get_container (tree, row)] && patch.n_rows++ == 0)
      patch.first_row = row;
  return patch;
}

void
mg_student_select (MgStudent *self, const char *producers, double start, double end)
{
  MgPatch patch = make_patch (self, producers, start, end);

  g_assert_true (mg_attempt_select (self->attempt, self->analysis->tree, &patch, NULL));
  assert_right (self);
}

void
mg_student_click (MgStudent *self, const char *producer, double time)
{
  const MgAnalysis *analysis = self->analysis;
  MgPatch patch = make_patch (self, producer, time, time);
  const MgBlock *block = &analysis->blocks[mg_analysis_find_block (
      analysis, patch.first_row, mg_slicing_index_at (analysis->model->slicing, patch.start))];

  patch = (MgPatch){ block->start, block->end, block->first_row, block->n_rows };
  g_assert_true (mg_attempt_select (self->attempt, analysis->tree, &patch, NULL));
  assert_right (self);
}

void
mg_student_reads (MgStudent *self, const char *format, ...)
{
  const MgLessonStep *step = mg_attempt_get_step (self->attempt);
  g_autofree char *texts =
      g_strconcat (step->question, step->explanation,
                   step->paragraphs->len > 0 ? step->paragraphs->pdata[0] : NULL, NULL);
  g_autofree char *phrase = NULL;
  va_list arguments;

  va_start (arguments, format);
  phrase = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  if (strstr (texts, phrase) == NULL)
    g_error ("the trace gives “%s”, which is not in “%s”", phrase, texts);
}

double
mg_student_get_duration (MgStudent *self)
{
  const MgTrace *trace = self->source->trace;

  return mg_clock_get_duration (&trace->clock, trace->end - trace->start);
}

/* From the records, so that the lessons are not merely checked against Margay's own model. */
MgTally
mg_student_tally (MgStudent *self, const char *producers, const char *value, double start,
                  double end)
{
  const MgTrace *trace = self->source->trace;
  g_autofree guint8 *named = match (self, producers);
  MgTally tally = { 0 };
  guint n_lanes = 0, n_whole = 0;

  end = fmin (end, mg_student_get_duration (self));
  for (const MgLane *lane = trace->lanes; lane < trace->lanes + trace->n_lanes; lane++)
    {
      if (lane->kind != MG_KIND_STATE || !named[lane->container])
        continue;
      g_assert_cmpuint (lane->n_tracks, ==, 1);
      n_lanes++;
      for (gsize i = 0; i < lane->tracks->n_states; i++)
        {
          const MgState *state = &lane->tracks->states[i];
          double from = mg_clock_to_units (&trace->clock, mg_state_get_start (state));
          double to = mg_clock_to_units (&trace->clock, mg_state_get_end (state));

          if (!g_str_equal (trace->values[mg_state_get_value (state)].name, value))
            continue;
          tally.total += fmax (fmin (to, end) - fmax (from, start), 0);
          if (from >= start && to <= end && from < to)
            tally.mean += (to - from - tally.mean) / ++n_whole;
        }
    }
  tally.share = tally.total / n_lanes / (end - start);
  return tally;
}
