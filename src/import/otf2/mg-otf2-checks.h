/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* libotf2 trusts its files: it loops over any count that an anchor gives, and reads on past the end
 * of a file that is cut short. These look first. */

gboolean mg_otf2_check_anchor (const char *bytes, gsize size);

/* Whether the file of definitions or events at @path has its closing marks. */
gboolean mg_otf2_check_end (const char *path);
