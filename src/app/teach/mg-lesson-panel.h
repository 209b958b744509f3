/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/mg-panel.h"

/* Plays the document's lesson, a step at a time. */
#define MG_TYPE_LESSON_PANEL (mg_lesson_panel_get_type ())
G_DECLARE_FINAL_TYPE (MgLessonPanel, mg_lesson_panel, MG, LESSON_PANEL, MgPanel)
