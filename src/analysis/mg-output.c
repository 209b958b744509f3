/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "analysis/mg-output.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gio.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "util/mg-error.h"

struct _MgOutput
{
  int fd;
  int failure; /* an errno, or 0 */
  char *name;  /* as it was given; NULL for standard output */
  char *target;
  char *temporary; /* NULL unless it is yet to replace the target */
};

MgOutput *
mg_output_new_for_stdout (void)
{
  MgOutput *self = g_new0 (MgOutput, 1);

  self->fd = STDOUT_FILENO;
  return self;
}

static gboolean
check (const MgOutput *self, GError **error)
{
  if (self->failure == 0)
    return TRUE;
  g_set_error (error, G_IO_ERROR, g_io_error_from_errno (self->failure),
               /* Translators: a file's name, and the system's reason. */
               _ ("%s: cannot write: %s"), self->name ?: _ ("standard output"),
               g_strerror (self->failure));
  return FALSE;
}

/* @old describes the file to be replaced, or is NULL. */
static void
open_temporary (MgOutput *self, const GStatBuf *old)
{
  g_autofree char *folder = NULL;

  self->target = realpath (self->name, NULL) ?: g_strdup (self->name);
  folder = g_path_get_dirname (self->target);
  self->temporary = g_build_filename (folder, ".margay-XXXXXX", NULL);
  self->fd = g_mkstemp_full (self->temporary, O_WRONLY | O_CLOEXEC,
                             old != NULL ? (int) old->st_mode & 0777 : 0666);
}

MgOutput *
mg_output_new_for_path (const char *path, GError **error)
{
  g_autoptr (MgOutput) self = g_new0 (MgOutput, 1);
  GStatBuf status;
  gboolean exists = g_stat (path, &status) == 0;

  self->name = g_strdup (path);
  if (exists && !S_ISREG (status.st_mode))
    self->fd = g_open (path, O_WRONLY | O_CLOEXEC, 0);
  else
    open_temporary (self, exists ? &status : NULL);

  if (self->fd < 0)
    {
      self->failure = errno;
      g_clear_pointer (&self->temporary, g_free);
    }
  return check (self, error) ? g_steal_pointer (&self) : NULL;
}

void
mg_output_free (MgOutput *self)
{
  if (self->name != NULL && self->fd >= 0)
    close (self->fd);
  if (self->temporary != NULL)
    g_unlink (self->temporary);
  g_free (self->name);
  g_free (self->target);
  g_free (self->temporary);
  g_free (self);
}

gboolean
mg_output_write (MgOutput *self, const void *data, gsize size)
{
  for (gsize done = 0; done < size && self->failure == 0;)
    {
      gssize written = write (self->fd, (const char *) data + done, size - done);

      if (written >= 0)
        done += written;
      else if (errno != EINTR)
        self->failure = errno;
    }
  return self->failure == 0;
}

gboolean
mg_output_finish (MgOutput *self, GError **error)
{
  if (self->failure == 0 && self->temporary != NULL)
    {
      if (fsync (self->fd) == 0 && g_rename (self->temporary, self->target) == 0)
        g_clear_pointer (&self->temporary, g_free);
      else
        self->failure = errno;
    }
  return check (self, error);
}

gboolean
mg_output_save (const char *path, const void *data, gsize size, GError **error)
{
  g_autoptr (MgOutput) self = mg_output_new_for_path (path, error);

  if (self == NULL)
    return FALSE;
  mg_output_write (self, data, size);
  return mg_output_finish (self, error);
}

gboolean
mg_output_check_apart (const char *path, const char *const *inputs, GError **error)
{
  GStatBuf output;
  GStatBuf input;

  if (g_stat (path, &output) != 0 || !S_ISREG (output.st_mode))
    return TRUE;
  for (; *inputs != NULL; inputs++)
    if ((g_str_equal (*inputs, "-") ? fstat (STDIN_FILENO, &input) : g_stat (*inputs, &input)) ==
            0 &&
        input.st_dev == output.st_dev && input.st_ino == output.st_ino)
      {
        g_set_error (error, MG_ERROR, MG_ERROR_USAGE,
                     _ ("%s: this is the trace itself. Choose another file to write to."), path);
        return FALSE;
      }
  return TRUE;
}
