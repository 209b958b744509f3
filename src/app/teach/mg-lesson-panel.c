/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/teach/mg-lesson-panel.h"

#include <glib/gi18n.h>

#include "analysis/mg-format.h"
#include "app/compare/mg-comparison-window.h"
#include "app/mg-toast.h"
#include "app/teach/mg-lessons.h"
#include "app/teach/mg-prose.h"

struct _MgLessonPanel
{
  MgPanel parent_instance;

  GtkScrolledWindow *scroller;
  GtkLabel *name;
  GtkLabel *title;
  GtkBox *paragraphs;
  GtkWidget *compare_button;
  GtkLabel *question;
  GtkBox *choices;
  GtkWidget *buttons;
  GtkWidget *check_button;
  GtkWidget *hint_button;
  GtkWidget *reveal_button;
  GtkWidget *feedback;
  GtkLabel *verdict;
  GtkLabel *advice;
  GtkWidget *back_button;
  GtkLabel *place;
  GtkButton *next_button;

  const MgLessonStep *shown; /* only compared, since its lesson may be gone */
  gboolean follows_end;      /* new feedback is to be scrolled into sight */
};

G_DEFINE_FINAL_TYPE (MgLessonPanel, mg_lesson_panel, MG_TYPE_PANEL)

static MgAttempt *
get_attempt (MgLessonPanel *self)
{
  return mg_lessons_get_attempt (mg_panel_get_document (self));
}

static guint
get_choice (MgLessonPanel *self)
{
  guint index = 0;

  for (GtkWidget *button = gtk_widget_get_first_child (GTK_WIDGET (self->choices)); button != NULL;
       button = gtk_widget_get_next_sibling (button), index++)
    if (gtk_check_button_get_active (GTK_CHECK_BUTTON (button)))
      return index;
  return MG_NONE;
}

/* Shows the outcome of an answer, or else what is wrong with the lesson. */
static void
conclude (MgLessonPanel *self, const GError *error)
{
  if (error != NULL)
    mg_toast_show_error (self, _ ("This Step Does Not Fit the Trace"), error);
  self->follows_end = TRUE;
  mg_lessons_notify (mg_panel_get_document (self));
  gtk_widget_grab_focus (mg_attempt_is_settled (get_attempt (self)) ? GTK_WIDGET (self->next_button)
                                                                    : self->check_button);
}

static void
on_check (MgLessonPanel *self)
{
  const MgRegion *selection = mg_document_get_selection (mg_panel_get_document (self));
  MgPatch patch = { selection->start, selection->end, selection->first_row, selection->n_rows };
  MgAttempt *attempt = get_attempt (self);
  g_autoptr (GError) error = NULL;

  if (mg_lesson_step_wants_selection (mg_attempt_get_step (attempt)))
    mg_attempt_select (attempt, mg_panel_get_analysis (self)->tree, &patch, &error);
  else
    mg_attempt_choose (attempt, get_choice (self));
  conclude (self, error);
}

static void
on_hint (MgLessonPanel *self)
{
  mg_attempt_get_outcome (get_attempt (self))->hinted = TRUE;
  conclude (self, NULL);
}

static void
on_reveal (MgLessonPanel *self)
{
  MgAttempt *attempt = get_attempt (self);
  g_autoptr (GError) error = NULL;
  MgPatch answer;

  mg_attempt_give_up (attempt);
  if (mg_lesson_step_wants_selection (mg_attempt_get_step (attempt)) &&
      mg_attempt_find_answer (attempt, mg_panel_get_analysis (self)->tree, &answer, &error))
    mg_document_select (mg_panel_get_document (self),
                        &(MgRegion){ answer.start, answer.end, answer.first_row, answer.n_rows });
  conclude (self, error);
}

static void
on_compare (MgLessonPanel *self)
{
  const MgRequest *request = mg_document_get_request (mg_panel_get_document (self));
  const char *earlier[] = { mg_attempt_get_step (get_attempt (self))->compared, NULL };

  mg_comparison_window_present (request, earlier, (const char *const *) request->paths);
}

static void
on_back (MgLessonPanel *self)
{
  mg_lessons_go (mg_panel_get_document (self), get_attempt (self)->index - 1);
}

static void
on_restore (MgLessonPanel *self)
{
  mg_lessons_go (mg_panel_get_document (self), get_attempt (self)->index);
}

static void
on_leave (MgLessonPanel *self)
{
  self->shown = NULL;
  mg_lessons_leave (mg_panel_get_document (self));
}

static void
on_next (MgLessonPanel *self)
{
  MgAttempt *attempt = get_attempt (self);

  if (attempt->index + 1 < attempt->lesson->steps->len)
    mg_lessons_go (mg_panel_get_document (self), attempt->index + 1);
  else
    on_leave (self);
}

static void
on_extent_changed (MgLessonPanel *self, GtkAdjustment *adjustment)
{
  if (self->follows_end)
    gtk_adjustment_set_value (adjustment, gtk_adjustment_get_upper (adjustment));
}

static void
show_text (GtkLabel *label, const char *text)
{
  gtk_label_set_text (label, text != NULL ? text : "");
  gtk_widget_set_visible (GTK_WIDGET (label), text != NULL);
}

static void
list_choices (MgLessonPanel *self, const MgLessonStep *step)
{
  GtkWidget *first = NULL;

  gtk_widget_set_visible (GTK_WIDGET (self->choices), step->choices->len > 0);
  mg_prose_clear (self->choices);
  for (guint i = 0; i < step->choices->len; i++)
    {
      const char *text = step->choices->pdata[i];
      GtkWidget *button = g_object_new (GTK_TYPE_CHECK_BUTTON, "child", mg_prose_new (text, NULL),
                                        "group", first, NULL);

      gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, text,
                                      -1);
      gtk_box_append (self->choices, button);
      first = first != NULL ? first : button;
    }
}

static void
show_step (MgLessonPanel *self, const MgAttempt *attempt)
{
  const MgLessonStep *step = mg_attempt_get_step (attempt);
  guint n_steps = attempt->lesson->steps->len;
  /* Translators: which step of a lesson this is, such as "2 of 4". */
  MgPhrase place = mg_phrase_printf (_ ("%u of %u"), attempt->index + 1, n_steps);

  self->shown = step;
  self->follows_end = FALSE;
  gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (self->scroller), 0);
  show_text (self->name, attempt->lesson->name);
  show_text (self->title, step->title);
  gtk_widget_set_visible (GTK_WIDGET (self->paragraphs), step->paragraphs->len > 0);
  mg_prose_clear (self->paragraphs);
  for (guint i = 0; i < step->paragraphs->len; i++)
    gtk_box_append (self->paragraphs, mg_prose_new (step->paragraphs->pdata[i], NULL));

  gtk_widget_set_visible (self->compare_button, step->compared != NULL);
  show_text (self->question, step->question);
  list_choices (self, step);

  show_text (self->place, place.text);
  gtk_widget_set_sensitive (self->back_button, attempt->index > 0);
  gtk_button_set_label (self->next_button,
                        attempt->index + 1 < n_steps ? _ ("_Next") : _ ("_Finish"));
}

static const char *
get_verdict_text (const MgLessonStep *step, MgVerdict verdict)
{
  switch (verdict)
    {
    case MG_VERDICT_NO_ANSWER:
      return mg_lesson_step_wants_selection (step) ? _ ("First click or drag in the chart.")
                                                   : _ ("First choose an answer.");
    case MG_VERDICT_WRONG:
      return _ ("Not quite. Try again.");
    case MG_VERDICT_WRONG_TIME:
      return _ ("The right producers, but not the right time.");
    case MG_VERDICT_WRONG_PRODUCERS:
      return _ ("The right time, but not the right producers.");
    case MG_VERDICT_RIGHT:
      return _ ("That is right.");
    case MG_VERDICT_GIVEN_UP:
      return _ ("Here is the answer.");
    default:
      return NULL;
    }
}

static void
set_class (gpointer widget, const char *class, gboolean is_on)
{
  (is_on ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (widget, class);
}

static void
close_choices (MgLessonPanel *self, guint right_choice)
{
  guint index = 0;

  for (GtkWidget *button = gtk_widget_get_first_child (GTK_WIDGET (self->choices)); button != NULL;
       button = gtk_widget_get_next_sibling (button), index++)
    g_object_set (button, "active", index == right_choice, "sensitive", index == right_choice,
                  NULL);
}

static void
show_outcome (MgLessonPanel *self, const MgAttempt *attempt)
{
  const MgLessonStep *step = mg_attempt_get_step (attempt);
  const MgOutcome *outcome = mg_attempt_get_outcome (attempt);
  gboolean settled = mg_attempt_is_settled (attempt);
  gboolean may_hint = step->hint != NULL && !outcome->hinted;
  const char *verdict = get_verdict_text (step, outcome->verdict);
  const char *advice = settled ? step->explanation : outcome->hinted ? step->hint : NULL;

  if (settled)
    close_choices (self, step->right_choice);
  gtk_widget_set_visible (self->buttons, !settled);
  gtk_widget_set_sensitive (self->buttons, mg_panel_get_analysis (self) != NULL);
  gtk_widget_set_visible (self->hint_button, may_hint);
  gtk_widget_set_visible (self->reveal_button, !may_hint);

  show_text (self->verdict, verdict);
  show_text (self->advice, advice);
  gtk_widget_set_visible (self->feedback, verdict != NULL || advice != NULL);
  set_class (self->feedback, "right", outcome->verdict == MG_VERDICT_RIGHT);
  set_class (self->feedback, "wrong", !settled && outcome->verdict >= MG_VERDICT_WRONG);
  set_class (self->next_button, "suggested-action", settled);
}

static void
mg_lesson_panel_update (MgPanel *panel, MgDocument *document, MgChange changes)
{
  MgLessonPanel *self = MG_LESSON_PANEL (panel);
  MgAttempt *attempt = get_attempt (self);

  if (attempt == NULL)
    return;
  if (self->shown != mg_attempt_get_step (attempt) || changes & MG_CHANGE_SOURCE)
    show_step (self, attempt);
  if (changes & MG_CHANGE_STATUS)
    show_outcome (self, attempt);
}

static void
mg_lesson_panel_class_init (MgLessonPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  MG_PANEL_CLASS (klass)->update = mg_lesson_panel_update;
  gtk_widget_class_set_template_from_resource (widget_class, "/margay/teach/mg-lesson-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, MgLessonPanel, scroller);
  gtk_widget_class_bind_template_child (widget_class, MgLessonPanel, name);
  gtk_widget_class_bind_template_child (widget_class, MgLessonPanel, title);
  gtk_widget_class_bind_template_child (widget_class, MgLessonPanel, paragraphs);
  gtk_widget_class_bind_template_child (widget_class, MgLessonPanel, compare_button);
  gtk_widget_class_bind_template_child (widget_class, MgLessonPanel, question);
  gtk_widget_class_bind_template_child (widget_class, MgLessonPanel, choices);
  gtk_widget_class_bind_template_child (widget_class, MgLessonPanel, buttons);
  gtk_widget_class_bind_template_child (widget_class, MgLessonPanel, check_button);
  gtk_widget_class_bind_template_child (widget_class, MgLessonPanel, hint_button);
  gtk_widget_class_bind_template_child (widget_class, MgLessonPanel, reveal_button);
  gtk_widget_class_bind_template_child (widget_class, MgLessonPanel, feedback);
  gtk_widget_class_bind_template_child (widget_class, MgLessonPanel, verdict);
  gtk_widget_class_bind_template_child (widget_class, MgLessonPanel, advice);
  gtk_widget_class_bind_template_child (widget_class, MgLessonPanel, back_button);
  gtk_widget_class_bind_template_child (widget_class, MgLessonPanel, place);
  gtk_widget_class_bind_template_child (widget_class, MgLessonPanel, next_button);
  gtk_widget_class_bind_template_callback (widget_class, on_check);
  gtk_widget_class_bind_template_callback (widget_class, on_hint);
  gtk_widget_class_bind_template_callback (widget_class, on_reveal);
  gtk_widget_class_bind_template_callback (widget_class, on_compare);
  gtk_widget_class_bind_template_callback (widget_class, on_back);
  gtk_widget_class_bind_template_callback (widget_class, on_restore);
  gtk_widget_class_bind_template_callback (widget_class, on_leave);
  gtk_widget_class_bind_template_callback (widget_class, on_next);
}

static void
mg_lesson_panel_init (MgLessonPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_object (gtk_scrolled_window_get_vadjustment (self->scroller), "changed",
                           G_CALLBACK (on_extent_changed), self, G_CONNECT_SWAPPED);
}
