/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/details/mg-view-options.h"

/* Options are NAME=VALUE, as an environment is, so GLib's calls for one serve. */

const char *
mg_view_options_get (gpointer panel, const char *name)
{
  MgDocument *document = mg_panel_get_document (panel);

  return document != NULL
             ? g_environ_getenv (mg_document_get_request (document)->view_options, name)
             : NULL;
}

static void
submit (gpointer panel, MgRequest *request)
{
  if (request->view_options != NULL && request->view_options[0] == NULL)
    g_clear_pointer (&request->view_options, g_strfreev);
  mg_document_set_request (mg_panel_get_document (panel), request);
}

void
mg_view_options_set (gpointer panel, const char *name, ...)
{
  g_autoptr (MgRequest) request = mg_panel_edit (panel);
  va_list arguments;

  if (request == NULL)
    return;
  va_start (arguments, name);
  for (; name != NULL; name = va_arg (arguments, const char *))
    {
      const char *text = va_arg (arguments, const char *);

      request->view_options = g_environ_unsetenv (request->view_options, name);
      if (text != NULL)
        request->view_options = g_environ_setenv (request->view_options, name, text, TRUE);
    }
  va_end (arguments);
  submit (panel, request);
}

void
mg_view_options_include (gpointer panel, const char *name, const char *text, gboolean is_included)
{
  g_autoptr (MgRequest) request = mg_panel_edit (panel);
  g_autoptr (GStrvBuilder) options = g_strv_builder_new ();
  g_autofree char *option = g_strconcat (name, "=", text, NULL);

  if (request == NULL)
    return;
  for (GStrv old = request->view_options; old != NULL && *old != NULL; old++)
    if (!g_str_equal (*old, option))
      g_strv_builder_add (options, *old);
  if (is_included)
    g_strv_builder_add (options, option);
  g_strfreev (request->view_options);
  request->view_options = g_strv_builder_end (options);
  submit (panel, request);
}

static void
on_change_state (GSimpleAction *action, GVariant *state, gpointer panel)
{
  const MgOptionAction *option = g_object_get_data (G_OBJECT (action), "option");
  const char *text;

  if (option->opposite != NULL)
    text =
        g_variant_get_boolean (state) == option->is_usually_on ? option->usual : option->opposite;
  else
    text = g_variant_get_string (state, NULL);
  mg_view_options_set (panel, option->name, g_str_equal (text, option->usual) ? NULL : text, NULL);
}

static GVariant *
make_state (const MgOptionAction *option, const char *text)
{
  if (option->opposite != NULL)
    return g_variant_new_boolean (option->is_usually_on !=
                                  (g_strcmp0 (text, option->opposite) == 0));
  return g_variant_new_take_string (g_utf8_make_valid (text ?: option->usual, -1));
}

GActionMap *
mg_view_options_add_actions (gpointer panel, const MgOptionAction *actions)
{
  g_autoptr (GSimpleActionGroup) group = g_simple_action_group_new ();

  for (const MgOptionAction *option = actions; option->name != NULL; option++)
    {
      g_autoptr (GSimpleAction) action = g_simple_action_new_stateful (
          option->name, option->opposite != NULL ? NULL : G_VARIANT_TYPE_STRING,
          make_state (option, NULL));

      g_object_set_data (G_OBJECT (action), "option", (gpointer) option);
      g_signal_connect (action, "change-state", G_CALLBACK (on_change_state), panel);
      g_action_map_add_action (G_ACTION_MAP (group), G_ACTION (action));
    }
  gtk_widget_insert_action_group (panel, "option", G_ACTION_GROUP (group));
  return G_ACTION_MAP (group);
}

void
mg_view_options_update_actions (gpointer panel, GActionMap *group)
{
  g_auto (GStrv) names = g_action_group_list_actions (G_ACTION_GROUP (group));

  for (GStrv name = names; *name != NULL; name++)
    {
      GAction *action = g_action_map_lookup_action (group, *name);

      g_simple_action_set_state (G_SIMPLE_ACTION (action),
                                 make_state (g_object_get_data (G_OBJECT (action), "option"),
                                             mg_view_options_get (panel, *name)));
    }
}
