/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/mg-chooser.h"
#include "app/mg-paths.h"
#include "app/mg-settings.h"
#include "app/mg-trace-panel.h"
#include "app/mg-window.h"
#include "util/mg-text.h"

#include <glib/gi18n.h>

#define MAX_NEIGHBOURS 30
#define MAX_RECENT 6

struct _MgTracePanel
{
  MgPanel parent_instance;

  MgChooser *chooser;

  MgWorker *worker;
  GPtrArray *neighbours;
};

G_DEFINE_FINAL_TYPE (MgTracePanel, mg_trace_panel, MG_TYPE_PANEL)

/* Opening a file tells its format by content; for a list of suggestions, names are enough. */
static gpointer
list_neighbours (gpointer folder, MgProgress *progress, GError **error)
{
  g_autoptr (GRegex) trace_name = g_regex_new (
      "\\.(paje|trace|pjdump|csv|prv|otf2|json|[sc]log2?|margay(-model)?)(\\.(gz|xz|zst|bz2))?$",
      G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);
  const char *name;

  while (dir != NULL && !mg_progress_is_cancelled (progress) &&
         (name = g_dir_read_name (dir)) != NULL)
    if (name[0] != '.' && g_regex_match (trace_name, name, 0, NULL))
      g_ptr_array_add (paths, g_build_filename (folder, name, NULL));
  g_ptr_array_sort (paths, mg_text_compare_elements);
  return paths;
}

static void
on_listed (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  MgTracePanel *self = owner;

  g_clear_pointer (&self->neighbours, g_ptr_array_unref);
  self->neighbours = g_ptr_array_ref (result);
}

static MgWindow *
get_window (MgTracePanel *self)
{
  return MG_WINDOW (gtk_widget_get_root (GTK_WIDGET (self)));
}

/* Returns whether it was new to the list. */
static gboolean
add_file (MgTracePanel *self, GHashTable *listed, const char *path, gboolean with_folder)
{
  g_autofree char *name = mg_paths_dup_display_name (path);
  g_autofree char *folder = with_folder ? mg_paths_dup_display_folder (path) : NULL;

  if (!g_hash_table_add (listed, (gpointer) path))
    return FALSE;
  mg_chooser_add (self->chooser, path, name, folder, NULL);
  return TRUE;
}

/* The id of an open trace is its place in the window's list; that of a file is its absolute path.
 */
static void
on_fill (MgTracePanel *self)
{
  g_autoptr (GHashTable) listed = g_hash_table_new (g_str_hash, g_str_equal);
  g_auto (GStrv) recent = mg_settings_dup_recent ();
  GPtrArray *documents = mg_window_get_documents (get_window (self));

  mg_chooser_add_heading (self->chooser, _ ("Open Traces"));
  for (guint i = 0; i < documents->len; i++)
    {
      MgDocument *document = documents->pdata[i];
      const char *path = mg_document_get_request (document)->paths[0];
      g_autofree char *folder = mg_paths_dup_display_folder (path);
      g_autofree char *id = g_strdup_printf ("%u", i);

      if (document == mg_panel_get_document (self))
        mg_chooser_set_active (self->chooser, id, mg_document_get_name (document));
      mg_chooser_add (self->chooser, id, mg_document_get_name (document), folder, NULL);
      g_hash_table_add (listed, (gpointer) path);
    }

  mg_chooser_add_heading (self->chooser, _ ("Recent"));
  for (guint i = 0, n = 0; recent[i] != NULL && n < MAX_RECENT; i++)
    n += add_file (self, listed, recent[i], TRUE);

  mg_chooser_add_heading (self->chooser, _ ("In the Same Folder"));
  for (guint i = 0, n = 0;
       self->neighbours != NULL && i < self->neighbours->len && n < MAX_NEIGHBOURS; i++)
    n += add_file (self, listed, self->neighbours->pdata[i], FALSE);
}

static void
on_chosen (MgTracePanel *self, const char *id)
{
  GPtrArray *documents = mg_window_get_documents (get_window (self));
  guint64 index;

  if (g_ascii_string_to_unsigned (id, 10, 0, documents->len - 1, &index, NULL))
    mg_window_show_document (get_window (self), documents->pdata[index]);
  else
    mg_window_open_path (get_window (self), id);
}

static void
mg_trace_panel_update (MgPanel *panel, MgDocument *document, MgChange changes)
{
  static const MgWork work = { list_neighbours, on_listed, g_free,
                               (GDestroyNotify) g_ptr_array_unref };
  MgTracePanel *self = MG_TRACE_PANEL (panel);

  if (!(changes & MG_CHANGE_SOURCE))
    return;
  mg_chooser_set_active (self->chooser, NULL, mg_document_get_name (document));
  mg_worker_run (self->worker, &work,
                 g_path_get_dirname (mg_document_get_request (document)->paths[0]));
}

static void
mg_trace_panel_finalize (GObject *object)
{
  MgTracePanel *self = MG_TRACE_PANEL (object);

  mg_worker_release (self->worker);
  g_clear_pointer (&self->neighbours, g_ptr_array_unref);
  G_OBJECT_CLASS (mg_trace_panel_parent_class)->finalize (object);
}

static void
mg_trace_panel_class_init (MgTracePanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = mg_trace_panel_finalize;
  MG_PANEL_CLASS (klass)->update = mg_trace_panel_update;
  g_type_ensure (MG_TYPE_CHOOSER);
  gtk_widget_class_set_template_from_resource (widget_class, "/margay/mg-trace-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, MgTracePanel, chooser);
  gtk_widget_class_bind_template_callback (widget_class, on_fill);
  gtk_widget_class_bind_template_callback (widget_class, on_chosen);
}

static void
mg_trace_panel_init (MgTracePanel *self)
{
  self->worker = mg_worker_new (self);
  gtk_widget_init_template (GTK_WIDGET (self));
}
