/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

/* Shows plain text in the toast overlay around @widget, or else in that of its window. */
void mg_toast_show (gpointer widget, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* A cause is too long for the one line of a toast, so this opens a dialog. */
void mg_toast_show_error (gpointer widget, const char *heading, const GError *error);
