/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "analysis/findings/mg-peers.h"

/* An MgPeers for each family of two or more producers: those with one type of container that do the
 * same kind of work. A run's ranks are one family; a browser's threads are many. */
GPtrArray *mg_kinship_find_families (const MgModel *model);
