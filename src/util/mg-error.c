/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "util/mg-error.h"

GQuark
mg_error_quark (void)
{
  return g_quark_from_static_string ("mg-error-quark");
}
