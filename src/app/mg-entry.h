/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

/* Entries for numbers that the document can change too. */

/* Calls @entered when the user has edited the text, and presses Enter or moves on. */
void mg_entry_watch (GtkEntry *entry, void (*entered) (gpointer data), gpointer data);
/* Sets the text, as the document has it. */
void mg_entry_show (GtkEntry *entry, const char *text);
/* Marks the text as wrong, until it changes. */
void mg_entry_refuse (GtkEntry *entry, const char *reason);

/* Shows a word, such as "Automatic", for 0. @word is static. */
void mg_spin_button_name_zero (GtkSpinButton *spin, const char *word);
