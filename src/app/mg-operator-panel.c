/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/mg-chooser.h"
#include "app/mg-name-list.h"
#include "app/mg-operator-panel.h"

#include <glib/gi18n.h>

#define MAX_NAMES_SHOWN 12

struct _MgOperatorPanel
{
  MgPanel parent_instance;

  MgChooser *operator_chooser;
  GtkWidget *types_button;
  GtkLabel *types_label;
  GtkWidget *idle_button;
  GtkLabel *idle_label;
  MgChooser *view_chooser;
};

G_DEFINE_FINAL_TYPE (MgOperatorPanel, mg_operator_panel, MG_TYPE_PANEL)

static const MgOperator *
get_operator (MgDocument *document)
{
  const char *name = mg_document_get_request (document)->filter.op;
  const MgOperator *op = name != NULL ? mg_operator_find (name, NULL) : NULL;
  MgSource *source = mg_document_get_source (document);

  if (op != NULL || source == NULL)
    return op;
  return source->saved != NULL ? source->saved->selection->op
                               : mg_operator_get_default (source->trace);
}

static void
on_fill_operators (MgOperatorPanel *self)
{
  MgSource *source = mg_document_get_source (mg_panel_get_document (self));

  for (const MgOperator *const *op = mg_operator_get_all (); *op != NULL; op++)
    mg_chooser_add (self->operator_chooser, (*op)->name, _ ((*op)->label), _ ((*op)->description),
                    mg_source_get_obstacle (source, *op));
}

static void
on_operator_chosen (MgOperatorPanel *self, const char *name)
{
  MgDocument *document = mg_panel_get_document (self);
  g_autoptr (MgRequest) request = mg_panel_edit (self);
  const MgOperator *old = get_operator (document);
  const MgOperator *op = mg_operator_find (name, NULL);

  if (request == NULL || op == old)
    return;

  if (op->kinds != old->kinds)
    g_clear_pointer (&request->filter.types, g_strfreev);
  g_free (request->filter.op);
  request->filter.op = g_strdup (name);
  mg_document_remodel (document, request);
}

static gboolean
holds (GStrv names, const char *name)
{
  return names != NULL && g_strv_contains ((const char *const *) names, name);
}

static void
on_fill_types (MgOperatorPanel *self, MgNameList *list)
{
  MgDocument *document = mg_panel_get_document (self);
  const MgTrace *trace = mg_document_get_source (document)->trace;
  MgAnalysis *analysis = mg_document_get_analysis (document);
  GStrv named = mg_document_get_request (document)->filter.types;

  for (guint32 t = 0; t < trace->n_types; t++)
    if (mg_operator_can_use (get_operator (document), &trace->types[t]))
      mg_name_list_add (list, trace->types[t].name,
                        named != NULL || analysis == NULL ? holds (named, trace->types[t].name)
                                                          : analysis->selection->types[t],
                        MG_NO_COLOR);
}

static void
take_ticked (MgOperatorPanel *self, MgNameList *list, MgRequest *request, GStrv *names)
{
  g_strfreev (*names);
  *names = mg_name_list_dup_ticked (list);
  if (**names == NULL)
    g_clear_pointer (names, g_strfreev);
  mg_document_remodel (mg_panel_get_document (self), request);
}

static void
on_type_toggled (MgOperatorPanel *self, const char *name, gboolean ticked, MgNameList *list)
{
  g_autoptr (MgRequest) request = mg_panel_edit (self);

  take_ticked (self, list, request, &request->filter.types);
  /* With none ticked, the default types are in use again. */
  if (request->filter.types == NULL)
    mg_name_list_refill (list);
}

static void
on_fill_idle (MgOperatorPanel *self, MgNameList *list)
{
  GStrv idle = mg_document_get_request (mg_panel_get_document (self))->filter.idle;
  MgAnalysis *analysis = mg_panel_get_analysis (self);
  g_auto (GStrv) likely =
      analysis != NULL ? mg_selection_dup_likely_idle (analysis->selection) : NULL;

  for (guint i = 0; likely != NULL && likely[i] != NULL; i++)
    mg_name_list_add (list, likely[i], holds (idle, likely[i]), MG_NO_COLOR);
  for (guint i = 0; idle != NULL && idle[i] != NULL; i++)
    mg_name_list_add (list, idle[i], TRUE, MG_NO_COLOR);
  for (guint32 v = 0; analysis != NULL && v < analysis->trace->n_values; v++)
    {
      const MgValue *value = &analysis->trace->values[v];

      if (value->n_records > 0 && analysis->selection->types[value->type])
        mg_name_list_add (list, value->name, FALSE, MG_NO_COLOR);
    }
}

static void
on_idle_toggled (MgOperatorPanel *self, const char *name, gboolean ticked, MgNameList *list)
{
  g_autoptr (MgRequest) request = mg_panel_edit (self);

  take_ticked (self, list, request, &request->filter.idle);
}

static void
on_fill_views (MgOperatorPanel *self)
{
  MgAnalysis *analysis = mg_panel_get_analysis (self);

  for (const MgView *const *view = mg_view_list (); *view != NULL; view++)
    if ((*view)->flags & MG_VIEW_SPACE_OPERATOR)
      mg_chooser_add (self->view_chooser, (*view)->name, _ ((*view)->label), _ ((*view)->summary),
                      analysis != NULL ? mg_view_get_objection (*view, analysis) : NULL);
}

static void
on_view_chosen (MgOperatorPanel *self, const char *name)
{
  mg_document_set_view (mg_panel_get_document (self), name);
}

static void
show_names (GtkWidget *button, GtkLabel *label, GStrv names, const char *when_none)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; names != NULL && names[i] != NULL && i <= MAX_NAMES_SHOWN; i++)
    g_string_append_printf (text, "%s%s", i > 0 ? ", " : "", i < MAX_NAMES_SHOWN ? names[i] : "…");
  if (text->len == 0)
    g_string_assign (text, when_none);
  if (g_str_equal (gtk_label_get_text (label), text->str))
    return;
  gtk_label_set_text (label, text->str);
  gtk_widget_set_tooltip_text (button, text->str);
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  text->str, -1);
}

static void
mg_operator_panel_update (MgPanel *panel, MgDocument *document, MgChange changes)
{
  MgOperatorPanel *self = MG_OPERATOR_PANEL (panel);
  const MgRequest *request = mg_document_get_request (document);
  MgAnalysis *analysis = mg_document_get_analysis (document);
  const MgOperator *op = get_operator (document);
  const MgView *view = request->view != NULL ? mg_view_find (request->view) : NULL;
  g_auto (GStrv) types = NULL;

  if (!(changes & (MG_CHANGE_REQUEST | MG_CHANGE_ANALYSIS)))
    return;

  /* The choice shows at once, though its picture may take a while or be refused. */
  if (view == NULL || !(view->flags & MG_VIEW_SPACE_OPERATOR) ||
      (analysis != NULL && mg_view_get_objection (view, analysis) != NULL))
    view = mg_document_get_space_operator (document);
  types = analysis != NULL ? mg_selection_dup_type_names (analysis->selection) : NULL;

  mg_chooser_set_active (self->operator_chooser, op != NULL ? op->name : NULL,
                         op != NULL ? _ (op->label) : "");
  mg_chooser_set_active (self->view_chooser, view != NULL ? view->name : NULL,
                         view != NULL ? _ (view->label) : "");
  show_names (self->types_button, self->types_label, types, "");
  show_names (self->idle_button, self->idle_label,
              op != NULL && op->uses_idle ? request->filter.idle : NULL,
              C_ ("idle states", "None"));
  gtk_widget_set_sensitive (self->idle_button, op != NULL && op->uses_idle);
}

static void
mg_operator_panel_class_init (MgOperatorPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  MG_PANEL_CLASS (klass)->update = mg_operator_panel_update;
  g_type_ensure (MG_TYPE_CHOOSER);
  g_type_ensure (MG_TYPE_NAME_LIST);
  gtk_widget_class_set_template_from_resource (widget_class, "/margay/mg-operator-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, MgOperatorPanel, operator_chooser);
  gtk_widget_class_bind_template_child (widget_class, MgOperatorPanel, types_button);
  gtk_widget_class_bind_template_child (widget_class, MgOperatorPanel, types_label);
  gtk_widget_class_bind_template_child (widget_class, MgOperatorPanel, idle_button);
  gtk_widget_class_bind_template_child (widget_class, MgOperatorPanel, idle_label);
  gtk_widget_class_bind_template_child (widget_class, MgOperatorPanel, view_chooser);
  gtk_widget_class_bind_template_callback (widget_class, on_fill_operators);
  gtk_widget_class_bind_template_callback (widget_class, on_operator_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_fill_types);
  gtk_widget_class_bind_template_callback (widget_class, on_type_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_fill_idle);
  gtk_widget_class_bind_template_callback (widget_class, on_idle_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_fill_views);
  gtk_widget_class_bind_template_callback (widget_class, on_view_chosen);
}

static void
mg_operator_panel_init (MgOperatorPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  mg_menu_button_fill (GTK_MENU_BUTTON (self->types_button));
  mg_menu_button_fill (GTK_MENU_BUTTON (self->idle_button));
}
