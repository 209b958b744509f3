/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/mg-panel.h"

/* The view options of a panel's document. Pages keep all their settings there, so that exports,
 * saved analyses and copied commands have them too. */

/* NULL when it is not set, or there is no document. */
const char *mg_view_options_get (gpointer panel, const char *name);
/* Takes pairs of a name and a text, where NULL unsets, until a name is NULL. */
void mg_view_options_set (gpointer panel, const char *name, ...) G_GNUC_NULL_TERMINATED;
/* For an option that repeats. */
void mg_view_options_include (gpointer panel, const char *name, const char *text,
                              gboolean is_included);

/* The action "option.NAME". With an @opposite it is a toggle, and otherwise it takes the text. */
typedef struct
{
  const char *name;
  const char *usual; /* the view's default */
  const char *opposite;
  gboolean is_usually_on;
} MgOptionAction;

/* @actions is static, and ends with an empty one. The panel owns the group. */
GActionMap *mg_view_options_add_actions (gpointer panel, const MgOptionAction *actions);
void mg_view_options_update_actions (gpointer panel, GActionMap *group);
