/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/mg-panel.h"

typedef struct
{
  MgDocument *document;
  GBinding *inheritance;
  MgChange pending;
  gboolean updating;

} MgPanelPrivate;

enum
{
  PROP_DOCUMENT = 1,
  N_PROPS
};

G_DEFINE_TYPE_WITH_PRIVATE (MgPanel, mg_panel, GTK_TYPE_WIDGET)

static GParamSpec *properties[N_PROPS];

static void
on_changed (MgPanel *self, MgChange changes)
{
  MgPanelPrivate *priv = mg_panel_get_instance_private (self);
  MgPanelClass *klass = MG_PANEL_GET_CLASS (self);

  if (changes & MG_CHANGE_SOURCE && klass->forget != NULL)
    klass->forget (self);
  priv->pending |= changes;
  if (priv->updating || klass->update == NULL || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  priv->updating = TRUE;
  while (priv->pending != 0 && priv->document != NULL)
    {
      changes = priv->pending;
      priv->pending = 0;
      klass->update (self, priv->document, changes);
    }
  priv->updating = FALSE;
}

MgDocument *
mg_panel_get_document (gpointer self)
{
  MgPanelPrivate *priv = mg_panel_get_instance_private (MG_PANEL (self));

  return priv->document;
}

void
mg_panel_set_document (gpointer self, MgDocument *document)
{
  MgPanelPrivate *priv = mg_panel_get_instance_private (MG_PANEL (self));

  if (priv->document == document)
    return;

  if (priv->document != NULL)
    g_signal_handlers_disconnect_by_func (priv->document, on_changed, self);
  g_set_object (&priv->document, document);
  if (document != NULL)
    g_signal_connect_swapped (document, "changed", G_CALLBACK (on_changed), self);

  /* The panels inside hear first, so that none is brought into sight with the old document. */
  g_object_notify_by_pspec (self, properties[PROP_DOCUMENT]);
  on_changed (self, MG_CHANGE_ALL);
}

MgAnalysis *
mg_panel_get_analysis (gpointer self)
{
  MgDocument *document = mg_panel_get_document (self);

  return document != NULL ? mg_document_get_analysis (document) : NULL;
}

MgRequest *
mg_panel_edit (gpointer self)
{
  MgPanelPrivate *priv = mg_panel_get_instance_private (MG_PANEL (self));

  if (priv->updating || priv->document == NULL || mg_document_get_source (priv->document) == NULL)
    return NULL;
  return mg_request_copy (mg_document_get_request (priv->document));
}

static void
mg_panel_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (mg_panel_parent_class)->map (widget);
  on_changed (MG_PANEL (widget), 0);
}

static void
mg_panel_root (GtkWidget *widget)
{
  MgPanelPrivate *priv = mg_panel_get_instance_private (MG_PANEL (widget));
  GtkWidget *outer = gtk_widget_get_ancestor (gtk_widget_get_parent (widget), MG_TYPE_PANEL);

  if (outer != NULL)
    priv->inheritance =
        g_object_bind_property (outer, "document", widget, "document", G_BINDING_SYNC_CREATE);
  GTK_WIDGET_CLASS (mg_panel_parent_class)->root (widget);
}

static void
mg_panel_unroot (GtkWidget *widget)
{
  MgPanelPrivate *priv = mg_panel_get_instance_private (MG_PANEL (widget));

  if (priv->inheritance != NULL)
    {
      g_binding_unbind (g_steal_pointer (&priv->inheritance));
      mg_panel_set_document (widget, NULL);
    }
  GTK_WIDGET_CLASS (mg_panel_parent_class)->unroot (widget);
}

static void
mg_panel_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_object (value, mg_panel_get_document (object));
}

static void
mg_panel_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  mg_panel_set_document (object, g_value_get_object (value));
}

static void
mg_panel_dispose (GObject *object)
{
  GtkWidget *child;

  mg_panel_set_document (object, NULL);
  while ((child = gtk_widget_get_first_child (GTK_WIDGET (object))) != NULL)
    gtk_widget_unparent (child);
  G_OBJECT_CLASS (mg_panel_parent_class)->dispose (object);
}

static void
mg_panel_class_init (MgPanelClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->get_property = mg_panel_get_property;
  object_class->set_property = mg_panel_set_property;
  object_class->dispose = mg_panel_dispose;
  widget_class->map = mg_panel_map;
  widget_class->root = mg_panel_root;
  widget_class->unroot = mg_panel_unroot;

  properties[PROP_DOCUMENT] = g_param_spec_object ("document", NULL, NULL, MG_TYPE_DOCUMENT,
                                                   G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY);
  g_object_class_install_properties (object_class, N_PROPS, properties);

  gtk_widget_class_set_layout_manager_type (widget_class, GTK_TYPE_BIN_LAYOUT);
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
}

static void
mg_panel_init (MgPanel *self)
{
}
