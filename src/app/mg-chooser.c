/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/mg-chooser.h"

#define MIN_LIST_PX 200

struct _MgChooser
{
  AdwBin parent_instance;

  GtkMenuButton *button;
  GtkLabel *label;
  GtkListBox *list;

  char *active;
  const char *next_heading;
  GtkWidget *active_row;
};

enum
{
  PROP_TITLE = 1
};

G_DEFINE_FINAL_TYPE (MgChooser, mg_chooser, ADW_TYPE_BIN)

static guint fill_signal;
static guint chosen_signal;

void
mg_chooser_set_active (MgChooser *self, const char *id, const char *label)
{
  g_free (self->active);
  self->active = g_strdup (id);
  if (g_strcmp0 (gtk_label_get_text (self->label), label) == 0)
    return;
  gtk_label_set_text (self->label, label);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->button),
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, label, -1);
}

static GtkWidget *
create_text (const char *text, const char *css_class)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE,
                                   "wrap-mode", PANGO_WRAP_WORD_CHAR, "max-width-chars", 44, NULL);

  if (css_class != NULL)
    gtk_widget_add_css_class (label, css_class);
  return label;
}

void
mg_chooser_add (MgChooser *self, const char *id, const char *label, const char *summary,
                const char *obstacle)
{
  GtkWidget *row = gtk_list_box_row_new ();
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12);
  GtkWidget *texts = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  const char *note = obstacle != NULL ? obstacle : summary;

  gtk_widget_set_hexpand (texts, TRUE);
  gtk_box_append (GTK_BOX (texts), create_text (label, NULL));
  if (note != NULL)
    gtk_box_append (GTK_BOX (texts), create_text (note, "note"));
  gtk_box_append (GTK_BOX (box), texts);
  if (g_strcmp0 (id, self->active) == 0)
    {
      gtk_box_append (GTK_BOX (box), gtk_image_new_from_icon_name ("object-select-symbolic"));
      self->active_row = row;
    }

  gtk_list_box_row_set_child (GTK_LIST_BOX_ROW (row), box);
  /* Arrow keys would stick at a row that is truly insensitive, and never get to read its reason. */
  gtk_list_box_row_set_activatable (GTK_LIST_BOX_ROW (row), obstacle == NULL);
  gtk_widget_set_opacity (box, obstacle == NULL ? 1 : 0.5);
  gtk_accessible_update_state (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_STATE_DISABLED,
                               obstacle != NULL, -1);
  gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_LABEL, label,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, note != NULL ? note : "",
                                  -1);
  g_object_set_data_full (G_OBJECT (row), "id", g_strdup (id), g_free);
  g_object_set_data_full (G_OBJECT (row), "heading",
                          g_strdup (g_steal_pointer (&self->next_heading)), g_free);
  gtk_list_box_append (self->list, row);
}

void
mg_chooser_add_heading (MgChooser *self, const char *heading)
{
  self->next_heading = heading;
}

void
mg_menu_button_fill (GtkMenuButton *button)
{
  gtk_widget_set_halign (gtk_widget_get_parent (gtk_menu_button_get_child (button)),
                         GTK_ALIGN_FILL);
}

static void
update_header (GtkListBoxRow *row, GtkListBoxRow *before, gpointer data)
{
  const char *heading = g_object_get_data (G_OBJECT (row), "heading");

  if (heading != NULL && gtk_list_box_row_get_header (row) == NULL)
    gtk_list_box_row_set_header (row, create_text (heading, "group-heading"));
}

static void
refill (GtkMenuButton *button, gpointer data)
{
  MgChooser *self = data;
  GtkListBoxRow *row;

  while ((row = gtk_list_box_get_row_at_index (self->list, 0)) != NULL)
    gtk_list_box_remove (self->list, GTK_WIDGET (row));
  gtk_widget_set_size_request (GTK_WIDGET (self->list),
                               MAX (gtk_widget_get_width (GTK_WIDGET (self)), MIN_LIST_PX), -1);
  self->active_row = NULL;
  self->next_heading = NULL;
  g_signal_emit (self, fill_signal, 0);
}

static void
on_popover_shown (MgChooser *self)
{

  if (self->active_row != NULL)
    gtk_widget_grab_focus (self->active_row);
}

static void
on_row_activated (MgChooser *self, GtkListBoxRow *row)
{
  g_autofree char *id = g_strdup (g_object_get_data (G_OBJECT (row), "id"));

  gtk_menu_button_popdown (self->button);
  gtk_widget_grab_focus (GTK_WIDGET (self->button));
  g_signal_emit (self, chosen_signal, 0, id);
}

static void
mg_chooser_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  gtk_accessible_update_property (GTK_ACCESSIBLE (MG_CHOOSER (object)->button),
                                  GTK_ACCESSIBLE_PROPERTY_LABEL, g_value_get_string (value), -1);
}

static void
mg_chooser_finalize (GObject *object)
{
  g_free (MG_CHOOSER (object)->active);
  G_OBJECT_CLASS (mg_chooser_parent_class)->finalize (object);
}

static void
mg_chooser_class_init (MgChooserClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->set_property = mg_chooser_set_property;
  object_class->finalize = mg_chooser_finalize;
  g_object_class_install_property (
      object_class, PROP_TITLE, g_param_spec_string ("title", NULL, NULL, NULL, G_PARAM_WRITABLE));
  fill_signal = g_signal_new ("fill", MG_TYPE_CHOOSER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                              G_TYPE_NONE, 0);
  chosen_signal = g_signal_new ("chosen", MG_TYPE_CHOOSER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 1, G_TYPE_STRING);

  gtk_widget_class_set_template_from_resource (widget_class, "/margay/mg-chooser.ui");
  gtk_widget_class_bind_template_child (widget_class, MgChooser, button);
  gtk_widget_class_bind_template_child (widget_class, MgChooser, label);
  gtk_widget_class_bind_template_child (widget_class, MgChooser, list);
  gtk_widget_class_bind_template_callback (widget_class, on_popover_shown);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
}

static void
mg_chooser_init (MgChooser *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  mg_menu_button_fill (self->button);
  gtk_list_box_set_header_func (self->list, update_header, NULL, NULL);
  gtk_menu_button_set_create_popup_func (self->button, refill, self, NULL);
}
