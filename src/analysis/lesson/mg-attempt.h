/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "analysis/lesson/mg-lesson.h"
#include "model/mg-producer-tree.h"

typedef enum
{
  MG_VERDICT_NONE,
  MG_VERDICT_NO_ANSWER,
  MG_VERDICT_WRONG,
  MG_VERDICT_WRONG_TIME, /* with the right producers */
  MG_VERDICT_WRONG_PRODUCERS,
  MG_VERDICT_RIGHT,
  MG_VERDICT_GIVEN_UP,
} MgVerdict;

/* A time, and rows of a producer tree; 0 rows means all. */
typedef struct
{
  MgTime start;
  MgTime end;
  guint first_row;
  guint n_rows;
} MgPatch;

typedef struct
{
  MgVerdict verdict; /* on the last answer */
  guint choice;      /* the last one checked, or MG_NONE */
  gboolean hinted;   /* the student asked for the hint, or earned it with a wrong answer */
} MgOutcome;

/* One student's way through a lesson. The calls below are about its present step. */
typedef struct
{
  MgLesson *lesson;
  guint index;
  MgOutcome *outcomes; /* for each step */
} MgAttempt;

/* Takes @lesson. */
MgAttempt *mg_attempt_new (MgLesson *lesson);
void mg_attempt_free (MgAttempt *self);

const MgLessonStep *mg_attempt_get_step (const MgAttempt *self);
MgOutcome *mg_attempt_get_outcome (const MgAttempt *self);

/* Whether the step has no question left to answer; and whether no step has. */
gboolean mg_attempt_is_settled (const MgAttempt *self);
gboolean mg_attempt_is_complete (const MgAttempt *self);

/* @choice is MG_NONE when none is ticked. */
void mg_attempt_choose (MgAttempt *self, guint choice);
/* Fails when no selection in @tree could be the step's answer. */
gboolean mg_attempt_select (MgAttempt *self, const MgProducerTree *tree, const MgPatch *selection,
                            GError **error);
void mg_attempt_give_up (MgAttempt *self);

/* The answer to a step that wants a selection; it fails alike. */
gboolean mg_attempt_find_answer (const MgAttempt *self, const MgProducerTree *tree, MgPatch *answer,
                                 GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MgAttempt, mg_attempt_free)
