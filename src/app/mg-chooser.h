/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

/* A drop-down whose choices carry a line of explanation, and can be insensitive. Its "title" names
 * it for screen readers. It asks for its choices each time that it opens:
 *
 *   void fill (MgChooser *);                    call mg_chooser_add() for each
 *   void chosen (MgChooser *, const char *id); */
#define MG_TYPE_CHOOSER (mg_chooser_get_type ())
G_DECLARE_FINAL_TYPE (MgChooser, mg_chooser, MG, CHOOSER, AdwBin)

/* The choice to tick, and the text on the button. */
void mg_chooser_set_active (MgChooser *self, const char *id, const char *label);

/* @summary may be NULL. With an @obstacle, the choice is insensitive and shows that instead. */
void mg_chooser_add (MgChooser *self, const char *id, const char *label, const char *summary,
                     const char *obstacle);
/* Goes above the next choice, if one is added. @heading lasts until then. */
void mg_chooser_add_heading (MgChooser *self, const char *heading);

/* Gives the child of any menu button its whole width; GTK would centre it. */
void mg_menu_button_fill (GtkMenuButton *button);
