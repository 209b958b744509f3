/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "trace/mg-trace.h"

/* What there is to say about something in a chart, said once for both the tooltip and the screen
 * reader. Every text is plain, and is escaped here. */
typedef struct _MgTip MgTip;

typedef enum
{
  MG_TIP_MARKUP,
  MG_TIP_SPEECH,
} MgTipStyle;

MgTip *mg_tip_new (MgTipStyle style);
char *mg_tip_free_to_string (MgTip *self);

/* Starts a section. @color is MG_NO_COLOR for no swatch. */
void mg_tip_add_heading (MgTip *self, const char *text, MgColor color);
void mg_tip_add_fact (MgTip *self, const char *label, const char *text);
/* One line of a list of values. */
void mg_tip_add_item (MgTip *self, const char *name, MgColor color, const char *text);
void mg_tip_add_note (MgTip *self, const char *text);
