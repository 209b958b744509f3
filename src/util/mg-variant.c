/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "util/mg-variant.h"

GVariant *
mg_variant_dup_trusted (GVariant *untrusted)
{
  g_autoptr (GBytes) bytes = NULL;

  if (!g_variant_is_normal_form (untrusted))
    return NULL;
  bytes = g_variant_get_data_as_bytes (untrusted);
  return g_variant_ref_sink (
      g_variant_new_from_bytes (g_variant_get_type (untrusted), bytes, TRUE));
}
