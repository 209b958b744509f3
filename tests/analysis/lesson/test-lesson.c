/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "analysis/lesson/mg-attempt.h"
#include "analysis/mg-analysis.h"
#include "support/mg-test.h"
#include "util/mg-error.h"

#define HEAD "[Margay Lesson]\nVersion=1\nName=N\nSample=slow-host.paje\n"
#define STEP HEAD "[Step]\nTitle=T\n"

static MgLesson *
load (const char *path, GError **error)
{
  return mg_lesson_load (path, g_getenv ("MARGAY_SAMPLES"), FALSE, error);
}

static MgLesson *
load_text (const char *text, GError **error)
{
  g_autofree char *path = mg_test_write_file ("a.lesson", text, -1);

  return load (path, error);
}

static void
check_fixture (const MgLesson *lesson)
{
  g_autofree char *folder = g_path_get_dirname (lesson->path);
  g_autofree char *other = g_canonicalize_filename ("runs/other.paje", folder);
  MgLessonStep **steps = (MgLessonStep **) lesson->steps->pdata;

  g_assert_cmpstr (lesson->name, ==, "Every Key");
  g_assert_cmpuint (lesson->steps->len, ==, 3);
  g_assert_cmpstr (steps[0]->paragraphs->pdata[0], ==, "First paragraph, with = and # in it.");
  g_assert_cmpuint (steps[0]->paragraphs->len, ==, 2);
  g_assert_cmpstr (steps[0]->compared, ==, other);
  g_assert_null (steps[0]->question);
  g_assert_true (g_file_test (steps[0]->request->paths[0], G_FILE_TEST_EXISTS));

  g_assert_cmpstr (steps[1]->request->view, ==, "map");
  g_assert_cmpuint (steps[1]->request->n_slices, ==, 20);
  g_assert_cmpuint (g_strv_length (steps[1]->request->filter.idle), ==, 2);
  g_assert_cmpstr (steps[1]->choices->pdata[steps[1]->right_choice], ==, "Two");
  g_assert_cmpstr (steps[1]->hint, ==, "Not the first.");
  g_assert_cmpstr (steps[1]->explanation, ==, "It is two.");

  /* A step starts from the head, and not from the step before. */
  g_assert_null (steps[2]->request->view);
  g_assert_cmpuint (steps[2]->request->n_slices, ==, 50);
  g_assert_true (mg_lesson_step_wants_selection (steps[2]));
  g_assert_cmpstr (steps[2]->answer_end, ==, "3.2");
  g_assert_cmpuint (steps[2]->answer_producers->len, ==, 4);
}

static void
test_version_1 (void)
{
  g_autoptr (MgLesson) lesson = load (g_getenv ("MARGAY_LESSON_FIXTURE"), NULL);

  check_fixture (lesson);
}

static void
test_as_typed (void)
{
  g_autofree char *clean = NULL;
  g_autoptr (GString) text = g_string_new ("\xEF\xBB\xBF");
  g_autoptr (MgLesson) lesson = NULL;

  g_assert_true (g_file_get_contents (g_getenv ("MARGAY_LESSON_FIXTURE"), &clean, NULL, NULL));
  g_string_append (text, clean);
  g_string_replace (text, "\n", " \r\n\r\n\t", 0);
  g_string_replace (text, "Title=", "title\t= ", 0);
  g_string_replace (text, "[Step]", "[STEP]", 0);
  lesson = load_text (text->str, NULL);
  check_fixture (lesson);
}

static void
test_refusals (void)
{
  static const char *const cases[][2] = {
    { "", ":1: A lesson starts with" },
    { "[Margay Lesson]\nName=N\n", ":2: A lesson starts with" },
    { "[Margay Lesson]\nVersion=2\nNovelty=1\n", "a newer Margay" },
    { "[Margay Lesson]\nVersion=one\n", "which version" },
    { "[Margay Lesson]\nVersion=1\nName=N\n[Step]\n", ":4: Before its first step" },
    { HEAD, "no [Step]" },
    { HEAD "Trace=b\n", ":5: “Trace” is given twice" },
    { HEAD "Question=Q\n", ":5: “Question” is not a key" },
    { HEAD "[Step]\nText=X\n[Step]\n", ":5: This step needs a Title" },
    { STEP "Title=U\n", ":7: “Title” is given twice" },
    { STEP "Text=One\nand more\n", ":8: Expected [Step] or Key=text" },
    { STEP "Text=\n", ":7: “Text” is empty" },
    { STEP "Qestion=Q\n", ":7: “Qestion” is not a key" },
    { STEP "Memory=1\n", ":7: “Memory” is not a key" },
    { STEP "Slices=many\n", ":7: --slices many" },
    { STEP "Slices=1\nSlices=2\n", ":8: “Slices” is given twice" },
    { STEP "Answer=A\n", ":5: This step has an answer" },
    { STEP "Question=Q\n", ":5: A question needs one kind" },
    { STEP "Question=Q\nAnswer=A\nChoice=B\nAnswer-Producers=a\n", "one kind" },
    { STEP "Question=Q\nChoice=A\nChoice=B\n", ":5: This question needs one Answer" },
    { STEP "Question=Q\nAnswer=A\nAnswer=B\n", ":9: “Answer” is given twice" },
    { STEP "Question=Q\nAnswer-Start=2 s\n", ":8: “Answer-Start” must be a number" },
    { STEP "Question=Q\nAnswer-Start=2\n", "a later Answer-End" },
    { STEP "Question=Q\nAnswer-Start=2\nAnswer-End=1\n", "a later Answer-End" },
    { STEP "Text=caf\xE9\n", "UTF-8" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (load_text (cases[i][0], &error));
      if (strstr (error->message, cases[i][1]) == NULL ||
          strstr (error->message, "a.lesson") == NULL)
        g_error ("expected “%s”, not “%s”", cases[i][1], error->message);
    }
}

static MgAnalysis *
analyse (const MgAttempt *attempt)
{
  const MgRequest *request = mg_attempt_get_step (attempt)->request;
  g_autoptr (MgSource) source =
      mg_source_load ((const char *const *) request->paths, &request->import, NULL, NULL);

  return mg_analysis_new (source, request, NULL, NULL, NULL);
}

static MgVerdict
try (MgAttempt *attempt, const MgAnalysis *analysis, double start, double end, guint first_row,
     guint n_rows)
{
  const MgClock *clock = &analysis->trace->clock;
  MgPatch patch = { mg_clock_from_units (clock, start), mg_clock_from_units (clock, end), first_row,
                    n_rows };

  g_assert_true (mg_attempt_select (attempt, analysis->tree, &patch, NULL));
  return mg_attempt_get_outcome (attempt)->verdict;
}

static void
test_verdicts (void)
{
  g_autoptr (MgAttempt) attempt = mg_attempt_new (load (g_getenv ("MARGAY_LESSON_FIXTURE"), NULL));
  g_autoptr (MgAnalysis) analysis = analyse (attempt);

  g_assert_true (mg_attempt_is_settled (attempt));
  attempt->index = 1;
  mg_attempt_choose (attempt, MG_NONE);
  g_assert_false (mg_attempt_get_outcome (attempt)->hinted);
  mg_attempt_choose (attempt, 0);
  g_assert_true (mg_attempt_get_outcome (attempt)->hinted);
  g_assert_false (mg_attempt_is_settled (attempt));
  mg_attempt_give_up (attempt);
  g_assert_true (mg_attempt_is_settled (attempt));

  attempt->index = 2;
  g_assert_cmpint (try (attempt, analysis, 0, 0, 0, 0), ==, MG_VERDICT_NO_ANSWER);
  g_assert_cmpint (try (attempt, analysis, 0, 5.2, 0, 0), ==, MG_VERDICT_WRONG);
  g_assert_cmpint (try (attempt, analysis, 2, 3.2, 0, 0), ==, MG_VERDICT_WRONG_PRODUCERS);
  g_assert_cmpint (try (attempt, analysis, 2, 3.2, 8, 5), ==, MG_VERDICT_WRONG_PRODUCERS);
  g_assert_cmpint (try (attempt, analysis, 2, 2.5, 8, 4), ==, MG_VERDICT_WRONG_TIME);
  g_assert_false (mg_attempt_is_complete (attempt));
  g_assert_cmpint (try (attempt, analysis, 1.9, 3.1, 8, 4), ==, MG_VERDICT_RIGHT);
  g_assert_true (mg_attempt_is_complete (attempt));
}

static void
test_misfits (void)
{
  static const char *const texts[] = {
    STEP "Question=Q\nAnswer-Producers=nobody\n",
    STEP "Question=Q\nAnswer-Start=70\nAnswer-End=80\n",
    STEP "Producers=node-0\nQuestion=Q\nAnswer-Producers=node-1\n",
    STEP "Question=Q\nAnswer-Producers=rank-1\nAnswer-Producers=rank-9\n",
  };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autoptr (MgAttempt) attempt = mg_attempt_new (load_text (texts[i], NULL));
      g_autoptr (MgAnalysis) analysis = analyse (attempt);
      g_autoptr (GError) error = NULL;

      g_assert_false (mg_attempt_select (attempt, analysis->tree, &(MgPatch){ 0, 1 }, &error));
      g_assert_error (error, MG_ERROR, MG_ERROR_NO_MATCH);
      g_assert_nonnull (strstr (error->message, "a.lesson:5: "));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/lesson/version-1", test_version_1);
  g_test_add_func ("/lesson/as-typed", test_as_typed);
  g_test_add_func ("/lesson/refusals", test_refusals);
  g_test_add_func ("/lesson/verdicts", test_verdicts);
  g_test_add_func ("/lesson/misfits", test_misfits);
  return g_test_run ();
}
