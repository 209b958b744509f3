/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/mg-name-list.h"
#include "app/mg-rows.h"
#include "app/mg-swatch.h"

#include <glib/gi18n.h>

#define FEW_NAMES 8

typedef struct
{
  const char *name;
  gboolean ticked;
  MgColor color;
} Entry;

struct _MgNameList
{
  GtkPopover parent_instance;

  GtkLabel *heading;
  GtkEditable *search;
  GtkListView *list;
  GtkWidget *show_all_button;

  GHashTable *names;
  GArray *entries;
  GArray *matches; /* indices of entries */
  MgRows *rows;
  gboolean binding;
};

enum
{
  PROP_TITLE = 1
};

G_DEFINE_FINAL_TYPE (MgNameList, mg_name_list, GTK_TYPE_POPOVER)

static guint fill_signal;
static guint toggled_signal;

static Entry *
get_entry (MgNameList *self, guint position)
{
  return &g_array_index (self->entries, Entry, g_array_index (self->matches, guint, position));
}

static void
on_check_toggled (MgNameList *self, GtkCheckButton *check)
{
  g_autofree char *name = NULL;
  Entry *entry;

  if (self->binding)
    return;
  entry = get_entry (self, mg_rows_get_position (GTK_WIDGET (check)));
  entry->ticked = gtk_check_button_get_active (check);
  name = g_strdup (entry->name);
  g_signal_emit (self, toggled_signal, 0, name, entry->ticked);
}

static void
on_value_clicked (GtkWidget *button, const char *action)
{
  GtkWidget *self = gtk_widget_get_ancestor (button, MG_TYPE_NAME_LIST);
  g_autofree char *name =
      g_strdup (get_entry (MG_NAME_LIST (self), mg_rows_get_position (button))->name);

  if (g_str_equal (action, "win.recolor-value"))
    gtk_popover_popdown (GTK_POPOVER (self));
  gtk_widget_activate_action (self, action, "s", name);
}

static void
append_value_button (GtkWidget *row, GtkWidget *child, const char *label, const char *action)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", child, "has-frame", FALSE,
                                    "tooltip-text", label, NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, label,
                                  -1);
  g_signal_connect (button, "clicked", G_CALLBACK (on_value_clicked), (gpointer) action);
  gtk_box_append (GTK_BOX (row), button);
}

static GtkWidget *
create_row (gpointer data)
{
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize",
                                   PANGO_ELLIPSIZE_MIDDLE, "margin-start", 4, NULL);
  GtkWidget *check = g_object_new (GTK_TYPE_CHECK_BUTTON, "child", label, "hexpand", TRUE, NULL);

  g_signal_connect_swapped (check, "toggled", G_CALLBACK (on_check_toggled), data);
  gtk_box_append (GTK_BOX (row), check);
  append_value_button (row, gtk_image_new_from_icon_name ("view-reveal-symbolic"),
                       _ ("Show Only This Value"), "win.isolate-value");
  append_value_button (row, mg_swatch_widget_new (), _ ("Change Color"), "win.recolor-value");
  return row;
}

static void
bind_row (GtkWidget *row, guint position, gpointer data)
{
  MgNameList *self = data;
  const Entry *entry = get_entry (self, position);
  GtkCheckButton *check = GTK_CHECK_BUTTON (gtk_widget_get_first_child (row));
  GtkWidget *color_button = gtk_widget_get_last_child (row);

  self->binding = TRUE;
  gtk_check_button_set_active (check, entry->ticked);
  self->binding = FALSE;
  gtk_label_set_text (GTK_LABEL (gtk_check_button_get_child (check)), entry->name);
  gtk_accessible_update_property (GTK_ACCESSIBLE (check), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  entry->name, -1);
  gtk_widget_set_visible (color_button, entry->color != MG_NO_COLOR);
  gtk_widget_set_visible (gtk_widget_get_prev_sibling (color_button), entry->color != MG_NO_COLOR);
  mg_swatch_widget_set_color (gtk_button_get_child (GTK_BUTTON (color_button)), entry->color);
}

static void
on_activated (MgNameList *self, guint position)
{
  Entry *entry = get_entry (self, position);
  g_autofree char *name = g_strdup (entry->name);
  gboolean ticked = entry->ticked = !entry->ticked;

  mg_rows_update (self->rows, self->matches->len);
  g_signal_emit (self, toggled_signal, 0, name, ticked);
}

static void
find_matches (MgNameList *self)
{
  const char *query = gtk_editable_get_text (self->search);

  g_array_set_size (self->matches, 0);
  for (guint i = 0; i < self->entries->len; i++)
    if (strcasestr (g_array_index (self->entries, Entry, i).name, query) != NULL)
      g_array_append_val (self->matches, i);
  mg_rows_update (self->rows, self->matches->len);
}

void
mg_name_list_add (MgNameList *self, const char *name, gboolean ticked, MgColor color)
{
  Entry entry = { NULL, ticked, color };

  if (g_hash_table_contains (self->names, name))
    return;
  entry.name = g_strdup (name);
  g_hash_table_add (self->names, (gpointer) entry.name);
  g_array_append_val (self->entries, entry);
  if (color != MG_NO_COLOR)
    gtk_widget_set_visible (self->show_all_button, TRUE);
}

static void
fill (MgNameList *self)
{
  g_array_set_size (self->entries, 0);
  g_hash_table_remove_all (self->names);
  g_signal_emit (self, fill_signal, 0);
  gtk_widget_set_visible (GTK_WIDGET (self->search), self->entries->len > FEW_NAMES);
  find_matches (self);
}

void
mg_name_list_refill (MgNameList *self)
{
  if (gtk_widget_get_visible (GTK_WIDGET (self)))
    fill (self);
}

GStrv
mg_name_list_dup_ticked (MgNameList *self)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (guint i = 0; i < self->entries->len; i++)
    if (g_array_index (self->entries, Entry, i).ticked)
      g_strv_builder_add (names, g_array_index (self->entries, Entry, i).name);
  return g_strv_builder_end (names);
}

static void
mg_name_list_show (GtkWidget *widget)
{
  gtk_editable_set_text (MG_NAME_LIST (widget)->search, "");
  fill (MG_NAME_LIST (widget));
  GTK_WIDGET_CLASS (mg_name_list_parent_class)->show (widget);
}

static void
mg_name_list_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  gtk_label_set_text (MG_NAME_LIST (object)->heading, g_value_get_string (value));
}

static void
mg_name_list_finalize (GObject *object)
{
  MgNameList *self = MG_NAME_LIST (object);

  g_hash_table_unref (self->names);
  g_array_unref (self->entries);
  g_array_unref (self->matches);
  g_object_unref (self->rows);
  G_OBJECT_CLASS (mg_name_list_parent_class)->finalize (object);
}

static void
mg_name_list_class_init (MgNameListClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->set_property = mg_name_list_set_property;
  object_class->finalize = mg_name_list_finalize;
  widget_class->show = mg_name_list_show;
  g_object_class_install_property (
      object_class, PROP_TITLE, g_param_spec_string ("title", NULL, NULL, NULL, G_PARAM_WRITABLE));
  fill_signal = g_signal_new ("fill", MG_TYPE_NAME_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                              G_TYPE_NONE, 0);
  toggled_signal = g_signal_new ("toggled", MG_TYPE_NAME_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_BOOLEAN);

  gtk_widget_class_set_template_from_resource (widget_class, "/margay/mg-name-list.ui");
  gtk_widget_class_bind_template_child (widget_class, MgNameList, heading);
  gtk_widget_class_bind_template_child (widget_class, MgNameList, search);
  gtk_widget_class_bind_template_child (widget_class, MgNameList, list);
  gtk_widget_class_bind_template_child (widget_class, MgNameList, show_all_button);
  gtk_widget_class_bind_template_callback (widget_class, find_matches);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
}

static void
mg_name_list_init (MgNameList *self)
{
  g_autoptr (GtkListItemFactory) factory = NULL;
  g_autoptr (GtkNoSelection) model = NULL;

  self->names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  self->matches = g_array_new (FALSE, FALSE, sizeof (guint));
  self->rows = mg_rows_new ();
  gtk_widget_init_template (GTK_WIDGET (self));

  factory = mg_rows_create_factory (self->rows, create_row, bind_row, self);
  model = gtk_no_selection_new (g_object_ref (G_LIST_MODEL (self->rows)));
  g_object_set (self->list, "factory", factory, "model", model, NULL);
}
