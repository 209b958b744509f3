/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/mg-document.h"

#include <adwaita.h>

/* Asks what to export of @document, which has an analysis, and writes it. */
void mg_export_dialog_present (MgDocument *document, GtkWindow *parent);
