/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "import/paraver/mg-paraver-threads.h"

typedef struct
{
  guint64 index; /* among the tasks of all applications */
  guint64 first_thread;
  guint64 n_threads;
  guint64 node;
  guint32 container;
} Task;

void
mg_paraver_threads_init (MgParaverThreads *self, MgBuilder *builder, MgParaverLabels *labels)
{
  *self =
      (MgParaverThreads){ builder, labels, .task_list = g_ptr_array_new_with_free_func (g_free) };
}

void
mg_paraver_threads_clear (MgParaverThreads *self)
{
  mg_table_clear (&self->tasks);
  mg_table_clear (&self->groups);
  g_clear_pointer (&self->task_list, g_ptr_array_unref);
}

static gboolean
take (const char **p, const char *text)
{
  *p += strspn (*p, " \t");
  if (strncmp (*p, text, strlen (text)) != 0)
    return FALSE;
  *p += strlen (text);
  return TRUE;
}

static gboolean
take_number (const char **p, guint64 *number)
{
  *p += strspn (*p, " \t");
  if (!g_ascii_isdigit (**p))
    return FALSE;
  *number = g_ascii_strtoull (*p, (char **) p, 10);
  return TRUE;
}

static Task *
add_task (MgParaverThreads *self, guint64 application, guint64 number, Task task)
{
  Task *kept = g_memdup2 (&task, sizeof task);

  kept->container = MG_NONE;
  g_ptr_array_add (self->task_list, kept);
  return mg_table_add (&self->tasks, application, number)->pointer = kept;
}

/* "2(4:1,4:2)" is two tasks of four threads, on nodes 1 and 2. */
static gboolean
read_application (MgParaverThreads *self, const char **p, guint64 application, Task *task)
{
  guint64 n_tasks;

  if (!take_number (p, &n_tasks) || !take (p, "("))
    return FALSE;
  for (guint64 i = 1; i <= n_tasks; i++, task->index++)
    {
      guint64 previous_node = task->node;

      task->first_thread += task->n_threads;
      if ((i > 1 && !take (p, ",")) || !take_number (p, &task->n_threads) || !take (p, ":") ||
          !take_number (p, &task->node))
        return FALSE;
      self->has_threads |= task->n_threads > 1;
      self->has_nodes |= task->index > 0 && task->node != previous_node;
      add_task (self, application, i, *task);
    }
  return take (p, ")");
}

gboolean
mg_paraver_threads_read_header (MgParaverThreads *self, const char *line)
{
  /* The date, in brackets, holds a colon of its own. */
  const char *p = strchr (line, ')');
  MgClock clock = { .ticks_per_unit = 1000000, .in_seconds = TRUE };
  Task task = { 0 };

  if (p == NULL || !take (&p, ")") || !take (&p, ":") || !take_number (&p, &self->duration))
    return FALSE;
  if (take (&p, "_ns"))
    clock.ticks_per_unit *= 1000;
  else if (take (&p, "_ms"))
    clock.ticks_per_unit /= 1000;
  else
    take (&p, "_us");
  mg_builder_set_clock (self->builder, &clock);

  /* The processors of each node come next, and play no part. */
  if (!take (&p, ":") || (p = strchr (p, ':')) == NULL || !take (&p, ":") ||
      !take_number (&p, &self->n_applications))
    return FALSE;
  for (guint64 i = 1; i <= self->n_applications; i++)
    {
      const char *before = p;
      guint64 n_communicators;

      /* Some writers count communicators after each application. */
      if (!take (&p, ",") || !take_number (&p, &n_communicators) || *p == '(')
        p = before;
      if (!(take (&p, ":") || take (&p, ",")) || !read_application (self, &p, i, &task))
        return FALSE;
    }
  return TRUE;
}

static guint32
add_container (MgParaverThreads *self, guint32 parent, MgParaverLevel level, guint64 index,
               const guint64 *numbers)
{
  static const char *const types[MG_PARAVER_N_LEVELS] = { "APPL", "TASK", "THREAD", "NODE" };
  const char *label = mg_paraver_labels_get_row (self->labels, level, index);
  g_autoptr (GString) name = g_string_new (types[level]);

  for (int i = 0; i <= (level == MG_PARAVER_NODE ? 0 : (int) level); i++)
    g_string_append_printf (name, "%c%" G_GUINT64_FORMAT, i == 0 ? ' ' : '.', numbers[i]);
  return mg_builder_add_container (self->builder, parent, label != NULL ? label : name->str,
                                   types[level]);
}

static guint32
get_group (MgParaverThreads *self, guint32 parent, MgParaverLevel level, guint64 number)
{
  guint64 place = (guint64) parent << 8 | level;
  MgTableEntry *entry = mg_table_find (&self->groups, place, number);

  if (entry == NULL)
    {
      entry = mg_table_add (&self->groups, place, number);
      entry->numbers[0] = add_container (self, parent, level, number - 1, &number);
    }
  return entry->numbers[0];
}

/* Levels that would have one child everywhere are left out. */
guint32
mg_paraver_threads_add (MgParaverThreads *self, const guint64 numbers[3], guint64 line)
{
  const MgTableEntry *entry = mg_table_find (&self->tasks, numbers[0], numbers[1]);
  Task *task = entry != NULL
                   ? entry->pointer
                   : add_task (self, numbers[0], numbers[1], (Task){ .index = G_MAXUINT64 });
  gboolean is_listed = numbers[2] - 1 < task->n_threads;
  guint32 parent = MG_ROOT;

  if (!is_listed)
    {
      g_autofree char *name =
          g_strdup_printf ("THREAD %" G_GUINT64_FORMAT ".%" G_GUINT64_FORMAT ".%" G_GUINT64_FORMAT,
                           numbers[0], numbers[1], numbers[2]);

      mg_builder_note (self->builder, MG_REPAIR_UNDEFINED, line, name);
    }

  if (self->n_applications > 1)
    parent = get_group (self, parent, MG_PARAVER_APPLICATION, numbers[0]);
  if (self->has_nodes)
    parent = get_group (self, parent, MG_PARAVER_NODE, task->node);
  if (self->has_threads && task->container == MG_NONE)
    task->container = add_container (self, parent, MG_PARAVER_TASK, task->index, numbers);
  return add_container (self, self->has_threads ? task->container : parent, MG_PARAVER_THREAD,
                        is_listed ? task->first_thread + numbers[2] - 1 : G_MAXUINT64, numbers);
}
