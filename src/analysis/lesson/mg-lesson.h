/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "analysis/mg-request.h"

#define MG_LESSON_SUFFIX ".lesson"

/* A step asks for a choice, for a selection or for nothing. Its texts are plain. */
typedef struct
{
  guint line; /* where it starts in the file */
  char *title;
  GPtrArray *paragraphs;
  MgRequest *request; /* the view that it sets */
  char *compared;     /* the path of a run to set above this one, or NULL */

  char *question; /* these three may be NULL */
  char *hint;
  char *explanation;

  GPtrArray *choices;
  guint right_choice; /* MG_NONE without choices */

  char *answer_start; /* times as they were written; both or neither are NULL */
  char *answer_end;
  GPtrArray *answer_producers; /* patterns, ending in NULL */
} MgLessonStep;

/* A lesson file, as docs/teaching.md describes it. */
typedef struct
{
  char *path;
  char *name;
  GPtrArray *steps; /* MgLessonStep; never empty */
} MgLesson;

/* @samples is the folder of the bundled traces. A @bundled lesson is translated. Errors name the
 * file and the line. */
MgLesson *mg_lesson_load (const char *path, const char *samples, gboolean bundled, GError **error);
void mg_lesson_free (MgLesson *self);

static inline gboolean
mg_lesson_step_wants_selection (const MgLessonStep *self)
{
  return self->question != NULL && self->choices->len == 0;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MgLesson, mg_lesson_free)
