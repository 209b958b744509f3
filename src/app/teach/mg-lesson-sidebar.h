/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/mg-panel.h"

/* The left side of the window: the controls and, in front of them, the document's lesson. The
 * right side stays free for the statistics that questions send students to. */
#define MG_TYPE_LESSON_SIDEBAR (mg_lesson_sidebar_get_type ())
G_DECLARE_FINAL_TYPE (MgLessonSidebar, mg_lesson_sidebar, MG, LESSON_SIDEBAR, MgPanel)
