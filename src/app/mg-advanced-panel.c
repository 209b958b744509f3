/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/mg-advanced-panel.h"
#include "app/mg-chooser.h"
#include "app/mg-entry.h"
#include "app/mg-file-dialog.h"
#include "app/mg-paths.h"

#include <glib/gi18n.h>

#define AUTOMATIC "auto"
#define FROM_FILE "file"

typedef struct
{
  const char *id;
  const char *label;
  const char *summary;
} Choice;

struct _MgAdvancedPanel
{
  MgPanel parent_instance;

  MgChooser *gain_chooser;
  GtkEntry *p_entry;
  MgChooser *group_chooser;
  GtkSpinButton *depth_spin;
  MgChooser *unit_chooser;
};

G_DEFINE_FINAL_TYPE (MgAdvancedPanel, mg_advanced_panel, MG_TYPE_PANEL)

static const Choice gains[] = {
  { "count", N_ ("Cells saved"), N_ ("Each level has the least loss for its number of parts") },
  { "entropy", N_ ("Entropy"), N_ ("Ocelotl’s measure, where p means the same as there") },
  { NULL },
};

static const Choice groups[] = {
  { MG_GROUP_AUTO, N_ ("Automatic"), N_ ("The trace’s tree, with long lists split into ranges") },
  { MG_GROUP_TRACE, N_ ("As in the trace"), N_ ("The containers as they are") },
  { MG_GROUP_SIMILARITY, N_ ("By similarity"), N_ ("Producers that behave alike go together") },
  { FROM_FILE, N_ ("From a file…"),
    N_ ("An MPI hostfile, or a producer and its group on each line") },
  { NULL },
};

static const Choice units[] = {
  { AUTOMATIC, N_ ("Automatic") }, { "s", N_ ("Seconds") },      { "ms", N_ ("Milliseconds") },
  { "us", N_ ("Microseconds") },   { "ns", N_ ("Nanoseconds") }, { NULL },
};

static void
on_fill (MgAdvancedPanel *self, MgChooser *chooser)
{
  const Choice *choice = chooser == self->gain_chooser    ? gains
                         : chooser == self->group_chooser ? groups
                                                          : units;

  for (; choice->id != NULL; choice++)
    mg_chooser_add (chooser, choice->id, _ (choice->label),
                    choice->summary != NULL ? _ (choice->summary) : NULL, NULL);
}

static void
show_choice (MgChooser *chooser, const Choice *choices, const char *id)
{
  const Choice *choice = choices;
  g_autofree char *name = NULL;

  while (id != NULL && choice->id != NULL && !g_str_equal (choice->id, id))
    choice++;
  if (choice->id != NULL)
    mg_chooser_set_active (chooser, choice->id, _ (choice->label));
  else
    mg_chooser_set_active (chooser, FROM_FILE, name = mg_paths_dup_display_name (id));
}

static void
on_gain_chosen (MgAdvancedPanel *self, const char *id)
{
  g_autoptr (MgRequest) request = mg_panel_edit (self);

  request->gain =
      g_str_equal (id, mg_gain_get_name (MG_GAIN_ENTROPY)) ? MG_GAIN_ENTROPY : MG_GAIN_COUNT;
  mg_request_set_level (request, NULL);
  mg_document_set_request (mg_panel_get_document (self), request);
}

static void
set_group (gpointer self, const char *const *group)
{
  g_autoptr (MgRequest) request = mg_panel_edit (self);

  if (request == NULL)
    return;
  g_free (request->group);
  request->group = g_str_equal (*group, MG_GROUP_AUTO) ? NULL : g_strdup (*group);
  mg_document_remodel (mg_panel_get_document (self), request);
}

static void
on_group_chosen (MgAdvancedPanel *self, const char *id)
{
  if (g_str_equal (id, FROM_FILE))
    mg_file_dialog_run (self, MG_FILE_DIALOG_OPEN, _ ("Group Producers"), NULL, set_group);
  else
    set_group (self, &id);
}

static void
on_depth_changed (MgAdvancedPanel *self)
{
  g_autoptr (MgRequest) request = mg_panel_edit (self);

  if (request == NULL)
    return;
  request->depth = gtk_spin_button_get_value_as_int (self->depth_spin);
  mg_document_remodel (mg_panel_get_document (self), request);
}

static void
on_unit_chosen (MgAdvancedPanel *self, const char *id)
{
  g_autoptr (MgRequest) request = mg_panel_edit (self);

  g_free (request->time_unit);
  request->time_unit = g_str_equal (id, AUTOMATIC) ? NULL : g_strdup (id);
  mg_document_set_request (mg_panel_get_document (self), request);
}

static void
on_p_entered (gpointer data)
{
  MgAdvancedPanel *self = data;
  g_autoptr (MgRequest) request = mg_panel_edit (self);
  g_autofree char *text = g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->p_entry)));
  char *end;
  double p = g_ascii_strtod (g_strdelimit (g_strstrip (text), ",", '.'), &end);

  if (request == NULL)
    return;
  if (*end != '\0' || !(p >= 0 && p <= 1))
    {
      mg_entry_refuse (self->p_entry, _ ("Type a number from 0 to 1."));
      return;
    }
  mg_request_set_level (request, NULL);
  if (*text != '\0')
    request->p = p;
  mg_document_set_request (mg_panel_get_document (self), request);
}

static void
mg_advanced_panel_update (MgPanel *panel, MgDocument *document, MgChange changes)
{
  MgAdvancedPanel *self = MG_ADVANCED_PANEL (panel);
  const MgRequest *request = mg_document_get_request (document);
  g_autofree char *p = NULL;

  if (!(changes & MG_CHANGE_REQUEST))
    return;

  p = request->p != MG_NO_P ? g_strdup_printf ("%.6g", request->p) : g_strdup ("");
  mg_entry_show (self->p_entry, p);
  show_choice (self->gain_chooser, gains, mg_gain_get_name (request->gain));
  show_choice (self->group_chooser, groups, request->group);
  show_choice (self->unit_chooser, units, request->time_unit);
  gtk_spin_button_set_value (self->depth_spin, request->depth);
}

static void
mg_advanced_panel_class_init (MgAdvancedPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  MG_PANEL_CLASS (klass)->update = mg_advanced_panel_update;
  g_type_ensure (MG_TYPE_CHOOSER);
  gtk_widget_class_set_template_from_resource (widget_class, "/margay/mg-advanced-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, MgAdvancedPanel, gain_chooser);
  gtk_widget_class_bind_template_child (widget_class, MgAdvancedPanel, p_entry);
  gtk_widget_class_bind_template_child (widget_class, MgAdvancedPanel, group_chooser);
  gtk_widget_class_bind_template_child (widget_class, MgAdvancedPanel, depth_spin);
  gtk_widget_class_bind_template_child (widget_class, MgAdvancedPanel, unit_chooser);
  gtk_widget_class_bind_template_callback (widget_class, on_fill);
  gtk_widget_class_bind_template_callback (widget_class, on_gain_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_group_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_depth_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_unit_chosen);
}

static void
mg_advanced_panel_init (MgAdvancedPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  mg_entry_watch (self->p_entry, on_p_entered, self);
  mg_spin_button_name_zero (self->depth_spin, C_ ("tree depth", "All"));
}
