/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/mg-panel.h"

/* The tree of event producers, with a check box for each. */
#define MG_TYPE_PRODUCER_PANEL (mg_producer_panel_get_type ())
G_DECLARE_FINAL_TYPE (MgProducerPanel, mg_producer_panel, MG, PRODUCER_PANEL, MgPanel)

/* Add Result: @set joins the chosen producers, or replaces them while all are chosen. */
void mg_producers_add_result (MgDocument *document, MgProducerSet *set);
/* NULL chooses all. */
void mg_producers_replace (MgDocument *document, MgProducerSet *set);
