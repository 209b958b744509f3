/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/mg-rows.h"

/* A list view makes the widgets of its first 200 rows at once, which takes several frames. So the
 * list gets to that length a few rows at a time. */
#define EAGER_ROWS 208
#define ROWS_PER_STEP 8

/* For the same reason, new data goes at once only to the rows in sight. */
#define WIDGETS_PER_STEP 64

#define POSITION_KEY "mg-position"

typedef struct
{
  MgRows *rows;
  MgRowCreateFunc create;
  MgRowBindFunc bind;
  gpointer data;
} Binder;

struct _MgRows
{
  GObject parent_instance;

  guint n_rows;
  guint n_offered;
  guint catch_up_source;
  GtkScrollable *view;
  GHashTable *bound; /* from a widget to its Binder */
  GHashTable *stale; /* those of the widgets that still show old data */
};

static GType
get_item_type (GListModel *model)
{
  return G_TYPE_OBJECT;
}

static guint
get_n_items (GListModel *model)
{
  return MG_ROWS (model)->n_offered;
}

static gpointer
get_item (GListModel *model, guint position)
{
  return position < get_n_items (model) ? g_object_new (G_TYPE_OBJECT, NULL) : NULL;
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (MgRows, mg_rows, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

guint
mg_rows_get_position (GtkWidget *widget)
{
  while (g_object_get_data (G_OBJECT (widget), POSITION_KEY) == NULL)
    widget = gtk_widget_get_parent (widget);
  return GPOINTER_TO_UINT (g_object_get_data (G_OBJECT (widget), POSITION_KEY)) - 1;
}

static void
bind_widget (GtkWidget *widget, Binder *binder)
{
  guint position = mg_rows_get_position (widget);

  if (position < binder->rows->n_rows)
    binder->bind (widget, position, binder->data);
}

static void
on_setup (Binder *binder, GtkListItem *item)
{
  gtk_list_item_set_child (item, binder->create (binder->data));
}

static void
on_bind (Binder *binder, GtkListItem *item)
{
  GtkWidget *widget = gtk_list_item_get_child (item);

  g_object_set_data (G_OBJECT (widget), POSITION_KEY,
                     GUINT_TO_POINTER (gtk_list_item_get_position (item) + 1));
  if (binder->rows->view == NULL)
    binder->rows->view = GTK_SCROLLABLE (gtk_widget_get_ancestor (widget, GTK_TYPE_SCROLLABLE));
  g_hash_table_insert (binder->rows->bound, widget, binder);
  bind_widget (widget, binder);
}

static void
on_unbind (Binder *binder, GtkListItem *item)
{
  g_hash_table_remove (binder->rows->bound, gtk_list_item_get_child (item));
  g_hash_table_remove (binder->rows->stale, gtk_list_item_get_child (item));
}

static void
binder_free (gpointer data)
{
  Binder *binder = data;

  g_object_unref (binder->rows);
  g_free (binder);
}

GtkListItemFactory *
mg_rows_create_factory (MgRows *self, MgRowCreateFunc create, MgRowBindFunc bind, gpointer data)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  Binder *binder = g_new (Binder, 1);

  *binder = (Binder){ g_object_ref (self), create, bind, data };
  g_object_set_data_full (G_OBJECT (factory), "mg-binder", binder, binder_free);
  g_signal_connect_swapped (factory, "setup", G_CALLBACK (on_setup), binder);
  g_signal_connect_swapped (factory, "bind", G_CALLBACK (on_bind), binder);
  g_signal_connect_swapped (factory, "unbind", G_CALLBACK (on_unbind), binder);
  return factory;
}

static void
offer (MgRows *self, guint n_offered)
{
  guint kept = MIN (self->n_offered, n_offered);
  guint removed = self->n_offered - kept;

  self->n_offered = n_offered;
  if (removed > 0 || n_offered > kept)
    g_list_model_items_changed (G_LIST_MODEL (self), kept, removed, n_offered - kept);
}

/* Rows are all of one height. */
static gboolean
is_in_sight (MgRows *self, GtkWidget *widget)
{
  GtkAdjustment *scroll = gtk_scrollable_get_vadjustment (self->view);
  double height = gtk_adjustment_get_upper (scroll) / MAX (self->n_offered, 1);
  double top = mg_rows_get_position (widget) * height - gtk_adjustment_get_value (scroll);

  return top > -2 * height && top < gtk_adjustment_get_page_size (scroll) + height;
}

static gboolean
catch_up (gpointer data)
{
  MgRows *self = data;
  guint next = self->n_offered + ROWS_PER_STEP;
  GHashTableIter iter;
  gpointer widget;

  g_hash_table_iter_init (&iter, self->stale);
  for (guint i = 0; i < WIDGETS_PER_STEP && g_hash_table_iter_next (&iter, &widget, NULL); i++)
    {
      g_hash_table_iter_remove (&iter);
      bind_widget (widget, g_hash_table_lookup (self->bound, widget));
    }
  offer (self, next > EAGER_ROWS ? self->n_rows : MIN (next, self->n_rows));

  if (self->n_offered < self->n_rows || g_hash_table_size (self->stale) > 0)
    return G_SOURCE_CONTINUE;
  self->catch_up_source = 0;
  return G_SOURCE_REMOVE;
}

void
mg_rows_update (MgRows *self, guint n_rows)
{
  GHashTableIter iter;
  gpointer widget;
  gpointer binder;

  g_clear_handle_id (&self->catch_up_source, g_source_remove);
  self->n_rows = n_rows;
  g_hash_table_iter_init (&iter, self->bound);
  while (n_rows > 0 && g_hash_table_iter_next (&iter, &widget, &binder))
    if (self->view == NULL || is_in_sight (self, widget))
      bind_widget (widget, binder);
    else
      g_hash_table_add (self->stale, widget);

  offer (self, MIN (self->n_offered, n_rows));
  if (catch_up (self))
    self->catch_up_source = g_timeout_add_full (G_PRIORITY_LOW, 16, catch_up, self, NULL);
}

static gboolean
on_key_pressed (GtkWidget *view, guint keyval, guint keycode, GdkModifierType state)
{
  if (keyval != GDK_KEY_Tab && keyval != GDK_KEY_ISO_Left_Tab)
    return GDK_EVENT_PROPAGATE;

  gtk_widget_set_can_focus (view, FALSE);
  g_signal_emit_by_name (gtk_widget_get_root (view), "move-focus",
                         state & GDK_SHIFT_MASK ? GTK_DIR_TAB_BACKWARD : GTK_DIR_TAB_FORWARD);
  gtk_widget_set_can_focus (view, TRUE);
  return GDK_EVENT_STOP;
}

void
mg_rows_make_one_tab_stop (GtkWidget *view)
{
  GtkEventController *keys = gtk_event_controller_key_new ();

  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key_pressed), view);
  gtk_widget_add_controller (view, keys);
}

static void
mg_rows_finalize (GObject *object)
{
  MgRows *self = MG_ROWS (object);

  g_clear_handle_id (&self->catch_up_source, g_source_remove);
  g_hash_table_unref (self->bound);
  g_hash_table_unref (self->stale);
  G_OBJECT_CLASS (mg_rows_parent_class)->finalize (object);
}

static void
mg_rows_class_init (MgRowsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = mg_rows_finalize;
}

static void
mg_rows_init (MgRows *self)
{
  self->bound = g_hash_table_new (NULL, NULL);
  self->stale = g_hash_table_new (NULL, NULL);
}

MgRows *
mg_rows_new (void)
{
  return g_object_new (MG_TYPE_ROWS, NULL);
}
