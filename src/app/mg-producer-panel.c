/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "analysis/mg-format.h"
#include "analysis/mg-output.h"
#include "analysis/mg-producer-file.h"
#include "app/mg-discard.h"
#include "app/mg-file-dialog.h"
#include "app/mg-outline.h"
#include "app/mg-producer-panel.h"
#include "app/mg-rows.h"
#include "app/mg-toast.h"

#include <glib/gi18n.h>

#define INDENT_PX 14
#define MAX_INDENT 10

struct _MgProducerPanel
{
  MgPanel parent_instance;

  GtkLabel *count_label;
  GtkEditable *search;
  GtkListView *list;

  MgWorker *worker;
  MgRequest *listed; /* the request whose filter the outline shows, or is about to */
  MgOutline *outline;
  MgRows *rows;
  GtkSelectionModel *highlight;
  gboolean binding;
};

/* Resolving 100,000 names is no work for the main loop. */
typedef struct
{
  MgTrace *trace;
  MgRequest *request;
  guint8 *chosen;
} Survey;

G_DEFINE_FINAL_TYPE (MgProducerPanel, mg_producer_panel, MG_TYPE_PANEL)

void
mg_producers_replace (MgDocument *document, MgProducerSet *set)
{
  g_autoptr (MgRequest) request = mg_request_copy (mg_document_get_request (document));

  g_clear_pointer (&request->filter.producers, mg_producer_set_unref);
  request->filter.producers = set != NULL ? mg_producer_set_ref (set) : NULL;
  mg_document_remodel (document, request);
}

void
mg_producers_add_result (MgDocument *document, MgProducerSet *set)
{
  g_autoptr (MgProducerSet) both =
      mg_producer_set_new_union (mg_document_get_request (document)->filter.producers, set);

  mg_producers_replace (document, both);
}

static void
show_outline (MgProducerPanel *self)
{
  MgOutlineRow all =
      self->outline != NULL ? mg_outline_get_root (self->outline) : (MgOutlineRow){ 0 };
  /* Translators: how many producers are chosen, and how many there are. */
  MgPhrase count = mg_phrase_printf (_ ("%s of %s"), mg_format_count (all.n_chosen).text,
                                     mg_format_count (all.n_producers).text);

  gtk_label_set_text (self->count_label, all.n_producers > 0 ? count.text : "");
  mg_rows_update (self->rows, self->outline != NULL ? mg_outline_get_n_rows (self->outline) : 0);
}

static MgProducerSet *
dup_chosen (MgProducerPanel *self)
{
  return mg_producer_set_new_from_flags (mg_outline_get_trace (self->outline),
                                         mg_outline_get_chosen (self->outline));
}

static void
apply_choice (MgProducerPanel *self)
{
  MgOutlineRow all = mg_outline_get_root (self->outline);
  g_autoptr (MgProducerSet) set = all.n_chosen < all.n_producers ? dup_chosen (self) : NULL;

  show_outline (self);
  mg_producers_replace (mg_panel_get_document (self), set);
}

static void
toggle_row (MgProducerPanel *self, guint position)
{
  MgOutlineRow row = mg_outline_get_row (self->outline, position);

  mg_outline_choose_rows (self->outline, &position, 1, row.n_chosen < row.n_producers);
  apply_choice (self);
}

static void
expand_row (MgProducerPanel *self, guint position, gboolean expanded)
{
  /* The rows below are about to stand for other producers. */
  if (gtk_selection_model_is_selected (self->highlight, position))
    gtk_selection_model_select_item (self->highlight, position, TRUE);
  else
    gtk_selection_model_unselect_all (self->highlight);
  mg_outline_expand (self->outline, position, expanded);
  show_outline (self);
}

static void
on_check_toggled (MgProducerPanel *self, GtkWidget *check)
{
  if (!self->binding)
    toggle_row (self, mg_rows_get_position (check));
}

static void
on_expander_pressed (GtkGesture *gesture, int n_press, double x, double y, MgProducerPanel *self)
{
  guint position =
      mg_rows_get_position (gtk_event_controller_get_widget (GTK_EVENT_CONTROLLER (gesture)));

  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  expand_row (self, position, !mg_outline_get_row (self->outline, position).expanded);
}

static gboolean
on_key_pressed (MgProducerPanel *self, guint keyval, guint keycode, GdkModifierType state)
{
  GtkWidget *item = gtk_widget_get_focus_child (GTK_WIDGET (self->list));
  guint position;

  if (item == NULL || state & gtk_accelerator_get_default_mod_mask ())
    return GDK_EVENT_PROPAGATE;

  position = mg_rows_get_position (gtk_widget_get_first_child (item));
  if (keyval == GDK_KEY_space)
    toggle_row (self, position);
  else if (keyval == GDK_KEY_Left || keyval == GDK_KEY_Right)
    expand_row (self, position, keyval == GDK_KEY_Right);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static GtkWidget *
create_row (gpointer data)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 2);
  GtkWidget *expander = g_object_new (GTK_TYPE_IMAGE, "width-request", 20, NULL);
  GtkWidget *check = g_object_new (GTK_TYPE_CHECK_BUTTON, "can-focus", FALSE, NULL);
  GtkGesture *click = gtk_gesture_click_new ();

  g_signal_connect (click, "pressed", G_CALLBACK (on_expander_pressed), data);
  gtk_widget_add_controller (expander, GTK_EVENT_CONTROLLER (click));
  g_signal_connect_swapped (check, "toggled", G_CALLBACK (on_check_toggled), data);
  gtk_box_append (GTK_BOX (box), expander);
  gtk_box_append (GTK_BOX (box), check);
  gtk_box_append (GTK_BOX (box),
                  g_object_new (GTK_TYPE_INSCRIPTION, "hexpand", TRUE, "text-overflow",
                                GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_MIDDLE, NULL));
  return box;
}

/* The keyboard's focus is on the row, not on its check box. */
static void
speak_row (GtkWidget *item, const char *name, const MgOutlineRow *row)
{
  GtkAccessibleTristate checked = row->n_chosen == 0                 ? GTK_ACCESSIBLE_TRISTATE_FALSE
                                  : row->n_chosen < row->n_producers ? GTK_ACCESSIBLE_TRISTATE_MIXED
                                                                     : GTK_ACCESSIBLE_TRISTATE_TRUE;

  gtk_accessible_update_property (GTK_ACCESSIBLE (item), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
  gtk_accessible_update_state (
      GTK_ACCESSIBLE (item), GTK_ACCESSIBLE_STATE_CHECKED, checked, GTK_ACCESSIBLE_STATE_EXPANDED,
      row->has_children ? row->expanded : GTK_ACCESSIBLE_VALUE_UNDEFINED, -1);
}

static void
bind_row (GtkWidget *box, guint position, gpointer data)
{
  MgProducerPanel *self = data;
  MgOutlineRow row = mg_outline_get_row (self->outline, position);
  const char *name = mg_outline_get_trace (self->outline)->containers[row.container].name;
  GtkWidget *expander = gtk_widget_get_first_child (box);
  GtkCheckButton *check = GTK_CHECK_BUTTON (gtk_widget_get_next_sibling (expander));
  GtkInscription *label = GTK_INSCRIPTION (gtk_widget_get_last_child (box));
  const char *icon = !row.has_children ? NULL
                     : row.expanded    ? "pan-down-symbolic"
                                       : "pan-end-symbolic";
  gboolean flat =
      mg_outline_get_n_rows (self->outline) == mg_outline_get_root (self->outline).n_producers &&
      row.indent == 0 && !row.has_children;

  if (*name == '\0')
    name = "/";
  gtk_widget_set_margin_start (box, MIN (row.indent, MAX_INDENT) * INDENT_PX);
  gtk_widget_set_visible (expander, !flat);
  if (g_strcmp0 (gtk_image_get_icon_name (GTK_IMAGE (expander)), icon) != 0)
    gtk_image_set_from_icon_name (GTK_IMAGE (expander), icon);

  self->binding = TRUE;
  gtk_check_button_set_active (check, row.n_chosen == row.n_producers);
  gtk_check_button_set_inconsistent (check, row.n_chosen > 0 && row.n_chosen < row.n_producers);
  self->binding = FALSE;
  if (g_strcmp0 (gtk_inscription_get_text (label), name) != 0)
    {
      gtk_inscription_set_text (label, name);
      gtk_accessible_update_property (GTK_ACCESSIBLE (check), GTK_ACCESSIBLE_PROPERTY_LABEL, name,
                                      -1);
    }
  speak_row (gtk_widget_get_parent (box), name, &row);
}

static void
on_search_changed (MgProducerPanel *self)
{
  if (self->outline == NULL)
    return;
  mg_outline_search (self->outline, gtk_editable_get_text (self->search));
  gtk_selection_model_unselect_all (self->highlight);
  show_outline (self);
}

/* The highlighted rows, or with none, all that are listed. */
static void
choose_highlighted (MgProducerPanel *self, gboolean chosen)
{
  g_autoptr (GtkBitset) highlighted = gtk_selection_model_get_selection (self->highlight);
  g_autoptr (GArray) positions = g_array_new (FALSE, FALSE, sizeof (guint));
  GtkBitsetIter iter;
  guint position;

  for (gboolean more = gtk_bitset_iter_init_first (&iter, highlighted, &position); more;
       more = gtk_bitset_iter_next (&iter, &position))
    g_array_append_val (positions, position);
  if (positions->len > 0)
    mg_outline_choose_rows (self->outline, &g_array_index (positions, guint, 0), positions->len,
                            chosen);
  else
    mg_outline_choose_found (self->outline, chosen);
}

static void
activate_choose (GtkWidget *widget, const char *action, GVariant *parameter)
{
  MgProducerPanel *self = MG_PRODUCER_PANEL (widget);
  const char *what = g_variant_get_string (parameter, NULL);

  if (self->outline == NULL)
    return;
  if (g_str_equal (what, "all") || g_str_equal (what, "none") || g_str_equal (what, "only"))
    mg_outline_choose_all (self->outline, g_str_equal (what, "all"));
  if (g_str_equal (what, "add") || g_str_equal (what, "remove") || g_str_equal (what, "only"))
    choose_highlighted (self, !g_str_equal (what, "remove"));
  apply_choice (self);
}

static void
load_set (gpointer self, const char *const *paths)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (MgProducerSet) set = mg_producer_set_load (paths[0], &error);
  g_autofree guint8 *flags = NULL;
  MgOutline *outline = MG_PRODUCER_PANEL (self)->outline;

  if (outline == NULL)
    return;
  if (set != NULL)
    flags = mg_producer_set_match (set, mg_outline_get_trace (outline), &error);
  if (flags != NULL)
    mg_producers_add_result (mg_panel_get_document (self), set);
  else
    mg_toast_show_error (self, _ ("Could Not Add the Producers"), error);
}

static void
activate_load (GtkWidget *widget, const char *action, GVariant *parameter)
{
  mg_file_dialog_run (widget, MG_FILE_DIALOG_OPEN, _ ("Add Result"), NULL, load_set);
}

static void
save_set (gpointer self, const char *const *paths)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (MgProducerSet) set = NULL;

  if (MG_PRODUCER_PANEL (self)->outline == NULL)
    return;
  set = dup_chosen (self);
  if (mg_output_check_apart (
          paths[0], (const char *const *) MG_PRODUCER_PANEL (self)->listed->paths, &error) &&
      mg_producer_set_save (set, paths[0], &error))
    mg_toast_show (self, _ ("Producer set saved"));
  else
    mg_toast_show_error (self, _ ("Could Not Save the Producer Set"), error);
}

static void
activate_save (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_autofree char *name = mg_file_name_dup_with_suffix (
      mg_document_get_name (mg_panel_get_document (widget)), "-producers.json");

  mg_file_dialog_run (widget, MG_FILE_DIALOG_SAVE, _ ("Save Producer Set"), name, save_set);
}

static void
survey_free (gpointer data)
{
  Survey *survey = data;

  mg_trace_unref (survey->trace);
  mg_request_free (survey->request);
  g_free (survey->chosen);
  g_free (survey);
}

static gpointer
run_survey (gpointer input, MgProgress *progress, GError **error)
{
  Survey *survey = input;
  MgFilter everyone = survey->request->filter;

  everyone.producers = NULL;
  survey->chosen = mg_producer_set_match (survey->request->filter.producers, survey->trace, NULL);
  if (survey->chosen == NULL)
    survey->chosen = g_new0 (guint8, survey->trace->n_containers);
  return mg_selection_new_lenient (survey->trace, &everyone, error);
}

static void
on_surveyed (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  MgProducerPanel *self = owner;
  MgSelection *everyone = result;

  if (everyone == NULL)
    return;
  if (self->outline == NULL)
    self->outline = mg_outline_new (everyone->trace);
  mg_outline_set_producers (self->outline, everyone->producers, everyone->n_producers,
                            ((Survey *) input)->chosen);
  show_outline (self);
}

static void
mg_producer_panel_forget (MgPanel *panel)
{
  MgProducerPanel *self = MG_PRODUCER_PANEL (panel);

  mg_worker_cancel (self->worker);
  mg_rows_update (self->rows, 0);
  g_clear_pointer (&self->listed, mg_request_free);
  mg_discard_pointer (&self->outline, mg_outline_free);
}

static void
mg_producer_panel_update (MgPanel *panel, MgDocument *document, MgChange changes)
{
  static const MgWork work = { run_survey, on_surveyed, survey_free,
                               (GDestroyNotify) mg_selection_unref };
  MgProducerPanel *self = MG_PRODUCER_PANEL (panel);
  const MgRequest *request = mg_document_get_request (document);
  MgSource *source = mg_document_get_source (document);
  Survey *survey;

  if (changes & MG_CHANGE_SOURCE)
    {
      gtk_editable_set_text (self->search, "");
      show_outline (self);
    }
  if (source == NULL || !(changes & MG_CHANGE_REQUEST) ||
      (self->listed != NULL && mg_filter_equal (&self->listed->filter, &request->filter)))
    return;

  g_clear_pointer (&self->listed, mg_request_free);
  self->listed = mg_request_copy (request);
  survey = g_new (Survey, 1);
  *survey = (Survey){ mg_trace_ref (source->trace), mg_request_copy (request) };
  if (source->saved != NULL && survey->request->filter.op == NULL)
    survey->request->filter.op = g_strdup (source->saved->selection->op->name);
  mg_worker_run (self->worker, &work, survey);
}

static void
mg_producer_panel_finalize (GObject *object)
{
  MgProducerPanel *self = MG_PRODUCER_PANEL (object);

  mg_worker_release (self->worker);
  g_object_unref (self->rows);
  g_object_unref (self->highlight);
  G_OBJECT_CLASS (mg_producer_panel_parent_class)->finalize (object);
}

static void
mg_producer_panel_class_init (MgProducerPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = mg_producer_panel_finalize;
  MG_PANEL_CLASS (klass)->update = mg_producer_panel_update;
  MG_PANEL_CLASS (klass)->forget = mg_producer_panel_forget;
  gtk_widget_class_install_action (widget_class, "producers.choose", "s", activate_choose);
  gtk_widget_class_install_action (widget_class, "producers.load", NULL, activate_load);
  gtk_widget_class_install_action (widget_class, "producers.save", NULL, activate_save);

  gtk_widget_class_set_template_from_resource (widget_class, "/margay/mg-producer-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, MgProducerPanel, count_label);
  gtk_widget_class_bind_template_child (widget_class, MgProducerPanel, search);
  gtk_widget_class_bind_template_child (widget_class, MgProducerPanel, list);
  gtk_widget_class_bind_template_callback (widget_class, on_search_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_key_pressed);
  gtk_widget_class_bind_template_callback (widget_class, toggle_row);
}

static void
mg_producer_panel_init (MgProducerPanel *self)
{
  g_autoptr (GtkListItemFactory) factory = NULL;

  self->worker = mg_worker_new (self);
  self->rows = mg_rows_new ();
  self->highlight =
      GTK_SELECTION_MODEL (gtk_multi_selection_new (g_object_ref (G_LIST_MODEL (self->rows))));
  gtk_widget_init_template (GTK_WIDGET (self));

  factory = mg_rows_create_factory (self->rows, create_row, bind_row, self);
  g_object_set (self->list, "factory", factory, "model", self->highlight, NULL);
  mg_rows_make_one_tab_stop (GTK_WIDGET (self->list));
}
