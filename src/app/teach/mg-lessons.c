/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/teach/mg-lessons.h"

#include <glib/gi18n.h>

#include "app/mg-colors.h"
#include "app/mg-file-dialog.h"
#include "app/mg-paths.h"
#include "app/mg-settings.h"
#include "app/mg-toast.h"

#define ATTEMPT_KEY "lesson-attempt"

MgAttempt *
mg_lessons_get_attempt (MgDocument *document)
{
  return document != NULL ? g_object_get_data (G_OBJECT (document), ATTEMPT_KEY) : NULL;
}

void
mg_lessons_notify (MgDocument *document)
{
  MgAttempt *attempt = mg_lessons_get_attempt (document);

  mg_document_set_findings_concealed (document,
                                      attempt != NULL && !mg_attempt_is_complete (attempt));
}

void
mg_lessons_leave (MgDocument *document)
{
  g_object_set_data (G_OBJECT (document), ATTEMPT_KEY, NULL);
  mg_lessons_notify (document);
}

void
mg_lessons_go (MgDocument *document, guint index)
{
  MgAttempt *attempt = mg_lessons_get_attempt (document);
  const MgLessonStep *step = attempt->lesson->steps->pdata[index];
  g_autoptr (MgRequest) request = mg_request_copy (step->request);

  /* The student may have had to say where the trace is. */
  g_strfreev (request->paths);
  request->paths = g_strdupv (mg_document_get_request (document)->paths);
  mg_settings_apply (request);

  attempt->index = index;
  mg_document_select (document, NULL);
  mg_document_set_request (document, request);
  if (mg_document_get_source (document) != NULL)
    mg_colors_recall (document);
  mg_lessons_notify (document);
}

/* Views are a layer above the lesson's reader. */
static gboolean
prepare_views (MgLesson *lesson, GError **error)
{
  for (guint i = 0; i < lesson->steps->len; i++)
    {
      MgLessonStep *step = lesson->steps->pdata[i];

      if (!mg_view_prepare_request (step->request, error))
        {
          g_prefix_error (error, "%s:%u: ", lesson->path, step->line);
          return FALSE;
        }
    }
  return TRUE;
}

/* A teacher opens a lesson again after each edit, which should not pile up traces. */
static void
close_earlier (MgWindow *window, const char *path)
{
  GPtrArray *documents = mg_window_get_documents (window);

  for (guint i = documents->len; i > 0; i--)
    {
      MgAttempt *attempt = mg_lessons_get_attempt (documents->pdata[i - 1]);

      if (attempt != NULL && g_str_equal (attempt->lesson->path, path))
        mg_window_close_document (window, documents->pdata[i - 1]);
    }
}

MgDocument *
mg_lessons_open (MgWindow *window, const char *path)
{
  g_autofree char *samples = mg_paths_dup_samples ();
  g_autofree char *bundle = mg_paths_dup_data ("lessons");
  g_autofree char *folder = g_path_get_dirname (path);
  gboolean bundled = g_str_equal (folder, bundle);
  g_autoptr (GError) error = NULL;
  g_autoptr (MgLesson) lesson = mg_lesson_load (path, samples, bundled, &error);
  MgDocument *document;

  if (lesson == NULL || !prepare_views (lesson, &error))
    {
      gtk_window_present (GTK_WINDOW (window));
      mg_toast_show_error (window, _ ("Could Not Open the Lesson"), error);
      return NULL;
    }

  if (!bundled)
    mg_settings_add_recent (path);
  document = mg_window_open (window, ((MgLessonStep *) lesson->steps->pdata[0])->request);
  close_earlier (window, path);
  g_object_set_data_full (G_OBJECT (document), ATTEMPT_KEY,
                          mg_attempt_new (g_steal_pointer (&lesson)),
                          (GDestroyNotify) mg_attempt_free);
  mg_lessons_notify (document);
  mg_window_show_sidebar (window);
  return document;
}

GtkWidget *
mg_lessons_create_button (const char *sample, const char *title)
{
  g_autofree char *bundle = mg_paths_dup_data ("lessons");
  g_autofree char *name = mg_file_name_dup_with_suffix (sample, MG_LESSON_SUFFIX);
  g_autofree char *path = g_build_filename (bundle, name, NULL);
  /* Translators: %s is the title of a sample trace. */
  g_autofree char *tooltip = g_strdup_printf (_ ("Start the lesson on “%s”"), title);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "label", _ ("Lesson"), "valign",
                                    GTK_ALIGN_CENTER, "tooltip-text", tooltip, NULL);

  gtk_actionable_set_action_target_value (GTK_ACTIONABLE (button), g_variant_new_bytestring (path));
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "win.open-path");
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  tooltip, -1);
  return button;
}
