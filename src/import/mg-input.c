/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "import/mg-input.h"

#include <archive.h>
#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <glib/gi18n.h>
#include <sys/stat.h>

#include "util/mg-error.h"
#include "util/mg-text.h"

#define HEAD_SIZE (64 << 10)
#define BLOCK_SIZE (128 << 10)
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define CANCEL_POLL_MS 100

struct _MgInput
{
  char *path;
  char *name;
  int fd;
  int read_errno;
  MgProgress *progress;
  struct archive *archive;
  gboolean at_end;
  char *damage;
  guint64 file_size; /* 0 for a pipe */
  guint64 n_taken;
  guint64 n_given;

  char head[HEAD_SIZE + 1];
  gsize head_start;
  gsize head_next;
  gsize head_end;
  char block[BLOCK_SIZE];
};

/* Polls first, so that a silent pipe can still be cancelled. */
static la_ssize_t
take_block (struct archive *archive, void *data, const void **block)
{
  MgInput *self = data;
  GPollFD readable = { self->fd, G_IO_IN };
  gssize n;

  do
    {
      while (g_poll (&readable, 1, CANCEL_POLL_MS) <= 0)
        if (mg_progress_is_cancelled (self->progress))
          return -1;
      n = read (self->fd, self->block, BLOCK_SIZE);
    }
  while (n < 0 && (errno == EINTR || errno == EAGAIN));

  if (n < 0)
    {
      self->read_errno = errno;
      return -1;
    }
  self->n_taken += n;
  mg_progress_advance (self->progress, n);
  *block = self->block;
  return n;
}

static gboolean
fail_with_errno (MgInput *self, int number, GError **error)
{
  g_set_error (error, G_IO_ERROR, g_io_error_from_errno (number), "%s: %s", self->name,
               g_strerror (number));
  return FALSE;
}

/* After libarchive has failed: FALSE if the file could not be read, TRUE if its data is damaged. */
static gboolean
accept_damage (MgInput *self, GError **error)
{
  const char *cause = archive_error_string (self->archive);

  self->at_end = TRUE;
  if (self->read_errno != 0)
    return fail_with_errno (self, self->read_errno, error);
  self->damage = g_strdup (cause != NULL ? cause : _ ("damaged compressed data"));
  return mg_progress_check (self->progress, error);
}

static gssize
decompress (MgInput *self, char *buffer, gsize size, GError **error)
{
  gsize done = 0;

  while (done < size && !self->at_end)
    {
      /* A failing call loses what it has copied, so none asks for more than one block of output. */
      la_ssize_t n = archive_read_data (self->archive, buffer + done, MIN (size - done, HEAD_SIZE));

      if (n < 0 && !accept_damage (self, error))
        return -1;
      self->at_end = n <= 0;
      done += MAX (n, 0);
    }

  self->n_given += done;
  if (self->n_given > MAX (MG_MAX_EXPANSION_SIZE, MG_MAX_EXPANSION * self->n_taken))
    {
      g_set_error (error, MG_ERROR, MG_ERROR_LIMIT,
                   _ ("%s: The file expands past the limit of %d times its size; if it is sound, "
                      "decompress it first"),
                   self->name, MG_MAX_EXPANSION);
      return -1;
    }
  return done;
}

static gboolean
start_archive (MgInput *self, GError **error)
{
  struct archive_entry *entry;
  int status;

  self->archive = archive_read_new ();
  archive_read_support_filter_gzip (self->archive);
  archive_read_support_filter_xz (self->archive);
  archive_read_support_filter_zstd (self->archive);
  archive_read_support_filter_bzip2 (self->archive);
  archive_read_support_format_raw (self->archive);
  archive_read_support_format_empty (self->archive);

  status = archive_read_open (self->archive, self, NULL, take_block, NULL);
  if (status == ARCHIVE_OK)
    status = archive_read_next_header (self->archive, &entry);
  self->at_end = status != ARCHIVE_OK;
  return status == ARCHIVE_OK || status == ARCHIVE_EOF || accept_damage (self, error);
}

MgInput *
mg_input_open (const char *path, MgProgress *progress, GError **error)
{
  g_autoptr (MgInput) self = g_new0 (MgInput, 1);
  gboolean is_input = g_str_equal (path, "-");
  struct stat status;
  gssize n;

  self->path = g_strdup (path);
  self->name = mg_text_dup_printable (is_input ? _ ("standard input") : path, -1);
  self->progress = progress;
  self->fd = is_input ? fcntl (STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                      : open (path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (self->fd < 0)
    {
      fail_with_errno (self, errno, error);
      return NULL;
    }

  if (fstat (self->fd, &status) == 0 && S_ISREG (status.st_mode))
    self->file_size = status.st_size;
  if (!start_archive (self, error))
    return NULL;
  n = decompress (self, self->head, HEAD_SIZE, error);
  if (n < 0)
    return NULL;
  if (n == 0 && self->damage != NULL)
    {
      mg_input_fail (self, 0, error, _ ("The compressed file is damaged or cut short (%s)"),
                     self->damage);
      return NULL;
    }

  self->head_end = n;
  self->head[n] = '\0';
  if (g_str_has_prefix (self->head, BYTE_ORDER_MARK))
    self->head_start = self->head_next = strlen (BYTE_ORDER_MARK);
  return g_steal_pointer (&self);
}

void
mg_input_free (MgInput *self)
{
  archive_read_free (self->archive);
  if (self->fd >= 0)
    close (self->fd);
  g_free (self->path);
  g_free (self->name);
  g_free (self->damage);
  g_free (self);
}

const char *
mg_input_get_path (MgInput *self)
{
  return self->path;
}

const char *
mg_input_get_name (MgInput *self)
{
  return self->name;
}

const char *
mg_input_get_head (MgInput *self, gsize *length)
{
  *length = self->head_end - self->head_start;
  return self->head + self->head_start;
}

double
mg_input_get_share_read (MgInput *self)
{
  return self->n_taken <= self->file_size ? (double) self->n_taken / MAX (self->file_size, 1) : 0;
}

const char *
mg_input_get_damage (MgInput *self)
{
  return self->damage;
}

gssize
mg_input_read (MgInput *self, char *buffer, gsize size, GError **error)
{
  gsize from_head = MIN (size, self->head_end - self->head_next);
  gssize n;

  memcpy (buffer, self->head + self->head_next, from_head);
  self->head_next += from_head;
  n = decompress (self, buffer + from_head, size - from_head, error);
  return n < 0 ? -1 : (gssize) from_head + n;
}

GBytes *
mg_input_read_all (MgInput *self, GError **error)
{
  g_autofree char *data = NULL;
  gsize size = 0;

  for (gsize capacity = HEAD_SIZE;; capacity *= 2)
    {
      gssize n;

      data = g_realloc (data, capacity);
      n = mg_input_read (self, data + size, capacity - size, error);
      if (n < 0 || !mg_progress_check (self->progress, error))
        return NULL;
      size += n;
      if (size < capacity)
        return g_bytes_new_take (g_realloc (g_steal_pointer (&data), size), size);
    }
}

gboolean
mg_input_fail (MgInput *self, guint64 line, GError **error, const char *format, ...)
{
  g_autofree char *message = NULL;
  g_autofree char *printable = NULL;
  va_list arguments;

  va_start (arguments, format);
  message = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  printable = mg_text_dup_printable (message, -1);
  if (line > 0)
    g_set_error (error, MG_ERROR, MG_ERROR_INVALID, "%s:%" G_GUINT64_FORMAT ": %s", self->name,
                 line, printable);
  else
    g_set_error (error, MG_ERROR, MG_ERROR_INVALID, "%s: %s", self->name, printable);
  return FALSE;
}
