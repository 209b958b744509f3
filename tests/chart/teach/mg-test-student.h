/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "analysis/lesson/mg-attempt.h"
#include "analysis/mg-analysis.h"

/* Plays a bundled lesson. Each call that answers fails the test unless the lesson agrees. */
typedef struct
{
  MgAttempt *attempt;
  MgSource *source;
  MgAnalysis *analysis; /* of the present step */
} MgStudent;

/* The states of one value, in some producers and between two times in seconds. */
typedef struct
{
  double total;
  double mean;  /* of those that lie wholly within the times */
  double share; /* of those producers' time */
} MgTally;

#define MG_ALL_TIME 0, 1000

MgStudent mg_student_start (const char *name);
void mg_student_next (MgStudent *self);
/* Checks that this is the last step, and that no question is left; then clears. */
void mg_student_finish (MgStudent *self);
void mg_student_clear (MgStudent *self);

void mg_student_choose (MgStudent *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
/* Of choices that each hold a number, the nearest; it must be within 10%. */
void mg_student_estimate (MgStudent *self, double number);
/* @producers is a pattern, or NULL for all. */
void mg_student_select (MgStudent *self, const char *producers, double start, double end);
/* Selects the part that holds a time of a producer, in the step's own view. */
void mg_student_click (MgStudent *self, const char *producer, double time);
/* Checks that the step's texts say this. */
void mg_student_reads (MgStudent *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

MgTally mg_student_tally (MgStudent *self, const char *producers, const char *value, double start,
                          double end);
double mg_student_get_duration (MgStudent *self);
