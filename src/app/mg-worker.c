/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/mg-worker.h"
#include "app/mg-discard.h"

#define BLINK_MS 200
/* A thread that waits on a pipe cannot be cancelled, and must not keep the program alive. */
#define DRAIN_SECONDS 3

typedef struct
{
  const MgWork *work;
  gpointer input;
  GCancellable *cancellable;
  MgProgress *progress;
} Job;

struct _MgWorker
{
  GObject parent_instance;

  gpointer owner;
  Job *running; /* may have been cancelled */
  Job *wanted;  /* the newest request: the running job, or one that waits for it */
  gboolean slow;
  guint blink_source;
};

enum
{
  PROP_BUSY = 1,
  PROP_SLOW,
  N_PROPS
};

G_DEFINE_FINAL_TYPE (MgWorker, mg_worker, G_TYPE_OBJECT)

static GParamSpec *properties[N_PROPS];
static guint n_threads_running;

static void
job_free (Job *job)
{
  mg_discard (job->input, job->work->free_input);
  g_object_unref (job->cancellable);
  mg_progress_free (job->progress);
  g_free (job);
}

static void
run_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Job *job = data;
  GError *error = NULL;
  gpointer result = job->work->run (job->input, job->progress, &error);

  if (result != NULL)
    g_task_return_pointer (task, result, job->work->free_result);
  else
    g_task_return_error (task, error);
}

static void
on_blink_passed (gpointer data)
{
  MgWorker *self = data;

  self->blink_source = 0;
  self->slow = TRUE;
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_SLOW]);
}

static void
notify_if_idle (MgWorker *self)
{
  if (self->wanted != NULL)
    return;

  g_clear_handle_id (&self->blink_source, g_source_remove);
  self->slow = FALSE;
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_SLOW]);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_BUSY]);
}

static void start_wanted (MgWorker *self);

static void
on_job_returned (GObject *source, GAsyncResult *task, gpointer data)
{
  MgWorker *self = MG_WORKER (source);
  Job *job = g_steal_pointer (&self->running);
  g_autoptr (GError) error = NULL;
  gpointer result = g_task_propagate_pointer (G_TASK (task), &error);

  n_threads_running--;
  if (job == self->wanted)
    {
      self->wanted = NULL;
      job->work->done (self->owner, job->input, result, error);
      notify_if_idle (self);
    }
  if (job->work->free_result != NULL)
    mg_discard (result, job->work->free_result);
  job_free (job);
  start_wanted (self);
}

static void
start_wanted (MgWorker *self)
{
  g_autoptr (GTask) task = NULL;

  if (self->running != NULL || self->wanted == NULL)
    return;

  self->running = self->wanted;
  n_threads_running++;
  task = g_task_new (self, NULL, on_job_returned, NULL);
  g_task_set_task_data (task, self->running, NULL);
  g_task_run_in_thread (task, run_in_thread);
}

static void
drop_wanted (MgWorker *self)
{
  Job *job = g_steal_pointer (&self->wanted);

  if (job != NULL && job == self->running)
    g_cancellable_cancel (job->cancellable);
  else if (job != NULL)
    job_free (job);
}

void
mg_worker_run (MgWorker *self, const MgWork *work, gpointer input)
{
  Job *job = g_new (Job, 1);

  job->work = work;
  job->input = input;
  job->cancellable = g_cancellable_new ();
  job->progress = mg_progress_new (job->cancellable);

  drop_wanted (self);
  self->wanted = job;
  start_wanted (self);
  if (!self->slow && self->blink_source == 0)
    self->blink_source = g_timeout_add_once (BLINK_MS, on_blink_passed, self);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_BUSY]);
}

void
mg_worker_cancel (MgWorker *self)
{
  if (self->wanted == NULL)
    return;

  drop_wanted (self);
  notify_if_idle (self);
}

void
mg_worker_release (MgWorker *self)
{
  mg_worker_cancel (self);
  g_object_unref (self);
}

gboolean
mg_worker_get_busy (MgWorker *self)
{
  return self->wanted != NULL;
}

gboolean
mg_worker_get_slow (MgWorker *self)
{
  return self->slow;
}

MgProgress *
mg_worker_get_progress (MgWorker *self)
{
  return self->wanted != NULL ? self->wanted->progress : NULL;
}

static void
on_drain_expired (gpointer data)
{
  *(guint *) data = 0;
}

void
mg_worker_drain (void)
{
  guint deadline = 0;

  deadline = g_timeout_add_once (DRAIN_SECONDS * 1000, on_drain_expired, &deadline);
  while (n_threads_running > 0 && deadline != 0)
    g_main_context_iteration (NULL, TRUE);
  g_clear_handle_id (&deadline, g_source_remove);
  mg_discard_flush ();
}

static void
mg_worker_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  MgWorker *self = MG_WORKER (object);

  g_value_set_boolean (value, id == PROP_BUSY ? mg_worker_get_busy (self) : self->slow);
}

static void
mg_worker_class_init (MgWorkerClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = mg_worker_get_property;
  properties[PROP_BUSY] = g_param_spec_boolean ("busy", NULL, NULL, FALSE, G_PARAM_READABLE);
  properties[PROP_SLOW] = g_param_spec_boolean ("slow", NULL, NULL, FALSE, G_PARAM_READABLE);
  g_object_class_install_properties (object_class, N_PROPS, properties);
}

static void
mg_worker_init (MgWorker *self)
{
}

MgWorker *
mg_worker_new (gpointer owner)
{
  MgWorker *self = g_object_new (MG_TYPE_WORKER, NULL);

  self->owner = owner;
  return self;
}
