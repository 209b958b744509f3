/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "model/mg-producer-set.h"

/* Reads a saved set, the JSON of findings (the producers of its first finding that names some but
 * not all), or a pattern a line. */
MgProducerSet *mg_producer_set_load (const char *path, GError **error);
/* NULL stands for all producers. */
gboolean mg_producer_set_save (const MgProducerSet *self, const char *path, GError **error);
