/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "import/mg-text-clock.h"
#include "import/pjdump/mg-pjdump-scanner.h"

/* The containers of a dump, which has only their names to tell them by. */
typedef struct _MgPjdumpContainers MgPjdumpContainers;

MgPjdumpContainers *mg_pjdump_containers_new (MgBuilder *builder);
void mg_pjdump_containers_free (MgPjdumpContainers *self);

/* Takes a Container row. */
void mg_pjdump_containers_declare (MgPjdumpContainers *self, const MgPjdumpRow *row,
                                   const MgPjdumpColumn *columns, MgPjdumpColumn name);

/* The container that a state, event or variable @row belongs to. */
guint32 mg_pjdump_containers_use (MgPjdumpContainers *self, const MgPjdumpRow *row,
                                  MgPjdumpColumn name, guint64 line);
/* One that a link names, which need not be near it in the file. */
guint32 mg_pjdump_containers_refer (MgPjdumpContainers *self, MgPjdumpColumn name, guint64 line);

/* Whether the dump has Container rows, but so far none for @container. */
gboolean mg_pjdump_containers_is_stray (MgPjdumpContainers *self, guint32 container);

void mg_pjdump_containers_finish (MgPjdumpContainers *self, MgTextClock *clock);
