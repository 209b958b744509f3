/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "analysis/lesson/mg-attempt.h"

#include <glib/gi18n.h>

#include "util/mg-error.h"

/* What a selection and the answer must share, out of all that either covers. A drag is rough in
 * time, but rows can be told apart. */
#define LEAST_TIME_OVERLAP 0.7
#define LEAST_ROW_OVERLAP 0.85

MgAttempt *
mg_attempt_new (MgLesson *lesson)
{
  MgAttempt *self = g_new (MgAttempt, 1);

  *self = (MgAttempt){ lesson, 0, g_new (MgOutcome, lesson->steps->len) };
  for (guint i = 0; i < lesson->steps->len; i++)
    self->outcomes[i] = (MgOutcome){ .choice = MG_NONE };
  return self;
}

void
mg_attempt_free (MgAttempt *self)
{
  mg_lesson_free (self->lesson);
  g_free (self->outcomes);
  g_free (self);
}

const MgLessonStep *
mg_attempt_get_step (const MgAttempt *self)
{
  return self->lesson->steps->pdata[self->index];
}

MgOutcome *
mg_attempt_get_outcome (const MgAttempt *self)
{
  return &self->outcomes[self->index];
}

static gboolean
is_settled (const MgAttempt *self, guint index)
{
  const MgLessonStep *step = self->lesson->steps->pdata[index];

  return step->question == NULL || self->outcomes[index].verdict >= MG_VERDICT_RIGHT;
}

gboolean
mg_attempt_is_settled (const MgAttempt *self)
{
  return is_settled (self, self->index);
}

gboolean
mg_attempt_is_complete (const MgAttempt *self)
{
  for (guint i = 0; i < self->lesson->steps->len; i++)
    if (!is_settled (self, i))
      return FALSE;
  return TRUE;
}

static void
pass_verdict (MgAttempt *self, MgVerdict verdict)
{
  MgOutcome *outcome = mg_attempt_get_outcome (self);

  outcome->verdict = verdict;
  outcome->hinted |= verdict != MG_VERDICT_NO_ANSWER && verdict != MG_VERDICT_RIGHT;
}

void
mg_attempt_choose (MgAttempt *self, guint choice)
{
  mg_attempt_get_outcome (self)->choice = choice;
  pass_verdict (self, choice == MG_NONE                                    ? MG_VERDICT_NO_ANSWER
                      : choice == mg_attempt_get_step (self)->right_choice ? MG_VERDICT_RIGHT
                                                                           : MG_VERDICT_WRONG);
}

void
mg_attempt_give_up (MgAttempt *self)
{
  mg_attempt_get_outcome (self)->choice = mg_attempt_get_step (self)->right_choice;
  pass_verdict (self, MG_VERDICT_GIVEN_UP);
}

gboolean
mg_attempt_find_answer (const MgAttempt *self, const MgProducerTree *tree, MgPatch *answer,
                        GError **error)
{
  const MgLessonStep *step = mg_attempt_get_step (self);
  const MgTrace *trace = tree->selection->trace;
  g_autoptr (MgProducerSet) set = NULL;
  g_autofree guint8 *named = NULL;
  guint n_named = 0;

  *answer = (MgPatch){ trace->start, trace->end };
  if (step->answer_start != NULL)
    {
      mg_clock_parse (&trace->clock, step->answer_start, &answer->start);
      mg_clock_parse (&trace->clock, step->answer_end, &answer->end);
      answer->start = MAX (answer->start, trace->start);
      answer->end = MIN (answer->end, trace->end);
    }
  if (step->answer_producers->len > 0)
    {
      set = mg_producer_set_new ((const char *const *) step->answer_producers->pdata);
      named = mg_producer_set_match (set, trace, error);
    }
  for (guint row = 0; named != NULL && row < tree->n_rows; row++)
    if (named[mg_producer_tree_get_container (tree, row)])
      {
        if (n_named++ == 0)
          answer->first_row = row;
        answer->n_rows = row - answer->first_row + 1;
      }

  if (answer->start < answer->end && (set == NULL || n_named > 0) && n_named == answer->n_rows)
    return TRUE;
  if (set == NULL || named != NULL)
    g_set_error_literal (error, MG_ERROR, MG_ERROR_NO_MATCH,
                         _ ("The answer cannot be selected: it must lie within the trace, on "
                            "rows that are shown and next to each other."));
  g_prefix_error (error, "%s:%u: ", self->lesson->path, step->line);
  return FALSE;
}

static double
get_overlap (double start, double end, double other_start, double other_end)
{
  return (MIN (end, other_end) - MAX (start, other_start)) /
         (MAX (end, other_end) - MIN (start, other_start));
}

gboolean
mg_attempt_select (MgAttempt *self, const MgProducerTree *tree, const MgPatch *selection,
                   GError **error)
{
  gboolean has_time = mg_attempt_get_step (self)->answer_start != NULL;
  guint end_row = selection->n_rows > 0 ? selection->first_row + selection->n_rows : tree->n_rows;
  gboolean time_fits, rows_fit;
  MgPatch answer;

  if (!mg_attempt_find_answer (self, tree, &answer, error))
    return FALSE;

  time_fits = !has_time || get_overlap (selection->start, selection->end, answer.start,
                                        answer.end) >= LEAST_TIME_OVERLAP;
  rows_fit =
      answer.n_rows == 0 || get_overlap (selection->first_row, end_row, answer.first_row,
                                         answer.first_row + answer.n_rows) >= LEAST_ROW_OVERLAP;
  if (selection->start >= selection->end)
    pass_verdict (self, MG_VERDICT_NO_ANSWER);
  else if (time_fits && rows_fit)
    pass_verdict (self, MG_VERDICT_RIGHT);
  else if (has_time && answer.n_rows > 0 && time_fits != rows_fit)
    pass_verdict (self, time_fits ? MG_VERDICT_WRONG_PRODUCERS : MG_VERDICT_WRONG_TIME);
  else
    pass_verdict (self, MG_VERDICT_WRONG);
  return TRUE;
}
