/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "util/mg-progress.h"

/* A file may not grow past this size and this many times its own size when decompressed. Real
 * traces shrink 5 to 50 times. */
#define MG_MAX_EXPANSION_SIZE (256 << 20)
#define MG_MAX_EXPANSION 500

/* The bytes of a file or a pipe, decompressed, with no UTF-8 byte order mark. They are read and not
 * mapped, so a file that shrinks meanwhile cannot crash the reader. Errors name the file. */
typedef struct _MgInput MgInput;

/* @path is "-" for standard input. @progress advances by the bytes taken from the file. */
MgInput *mg_input_open (const char *path, MgProgress *progress, GError **error);
void mg_input_free (MgInput *self);

const char *mg_input_get_path (MgInput *self);
/* For messages. */
const char *mg_input_get_name (MgInput *self);

/* The first 64 KiB or so, followed by a NUL. Looking does not consume them. */
const char *mg_input_get_head (MgInput *self, gsize *length);

/* Fills @buffer unless the data ends first. Returns the bytes read, or -1 on error. */
gssize mg_input_read (MgInput *self, char *buffer, gsize size, GError **error);
GBytes *mg_input_read_all (MgInput *self, GError **error);

/* From 0 to 1; always 0 where the size is not known. */
double mg_input_get_share_read (MgInput *self);

/* Compressed data that breaks off just ends. This is why, or NULL when the end was a proper one. */
const char *mg_input_get_damage (MgInput *self);

/* Sets an MG_ERROR_INVALID that reads "file:line: message", or "file: message" for line 0. The
 * message may quote the file: it is made printable. Returns FALSE. */
gboolean mg_input_fail (MgInput *self, guint64 line, GError **error, const char *format, ...)
    G_GNUC_PRINTF (4, 5);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MgInput, mg_input_free)
