/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* The same data, marked as trusted, or NULL unless it is in normal form. Do this before walking a
 * long array from a file: GVariant otherwise checks all earlier offsets for each child. */
GVariant *mg_variant_dup_trusted (GVariant *untrusted);
