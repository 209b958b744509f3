/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "app/mg-document.h"

/* The base of every widget that shows a document. It holds one child. A panel inside another takes
 * its "document" from that one, so only the outermost is ever given one. */
#define MG_TYPE_PANEL (mg_panel_get_type ())
G_DECLARE_DERIVABLE_TYPE (MgPanel, mg_panel, MG, PANEL, GtkWidget)

struct _MgPanelClass
{
  GtkWidgetClass parent_class;

  /* Brings the widgets up to date. Changes add up while the panel is out of sight, and arrive when
   * it is mapped. It is never called without a document; another document is MG_CHANGE_ALL. */
  void (*update) (MgPanel *self, MgDocument *document, MgChange changes);
  /* Lets go of all that holds on to the trace, which can be gigabytes. It is called at once, in
   * sight or not, when the document is replaced or taken away, or reads its trace again. */
  void (*forget) (MgPanel *self);
};

/* These take any panel, to spare the casts. */
MgDocument *mg_panel_get_document (gpointer self);
void mg_panel_set_document (gpointer self, MgDocument *document);
/* NULL without a document or an analysis. */
MgAnalysis *mg_panel_get_analysis (gpointer self);

/* For the handlers of controls: a copy of the request to change and hand back to the document. It
 * is NULL when the control is only being set by update(), or when no trace has been read. */
MgRequest *mg_panel_edit (gpointer self);
