/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "import/paraver/mg-paraver-labels.h"
#include "util/mg-table.h"

/* The applications, nodes, tasks and threads that a trace's first line lists. */
typedef struct
{
  MgBuilder *builder;
  MgParaverLabels *labels;
  guint64 duration;
  MgTable tasks; /* by application and task, both from 1 */
  GPtrArray *task_list;
  MgTable groups; /* the containers of applications and nodes */
  guint64 n_applications;
  gboolean has_nodes;   /* tasks run on more than one */
  gboolean has_threads; /* some task has more than one */
} MgParaverThreads;

void mg_paraver_threads_init (MgParaverThreads *self, MgBuilder *builder, MgParaverLabels *labels);
void mg_paraver_threads_clear (MgParaverThreads *self);

/* Reads the header line, and sets the builder's clock. FALSE if it is malformed. */
gboolean mg_paraver_threads_read_header (MgParaverThreads *self, const char *line);

/* Makes the container of the thread with these three numbers, and those above it. */
guint32 mg_paraver_threads_add (MgParaverThreads *self, const guint64 numbers[3], guint64 line);
