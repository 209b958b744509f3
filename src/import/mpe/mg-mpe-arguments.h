/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "import/mpe/mg-cursor.h"
#include "trace/mg-builder.h"

/* How the bytes of a CLOG2 or SLOG-2 record become fields: a label and a type letter for each. */
typedef struct
{
  guint name;
  char letter;
} MgMpeArgument;

/* Names the field that @label, such as ", msg_tag=", stands before. */
guint mg_mpe_arguments_add_name (MgBuilder *builder, const char *label, guint index);

/* Reads a format such as "i=%d, load=%E" as an array of MgMpeArgument. */
GArray *mg_mpe_arguments_parse (MgBuilder *builder, const char *format);

/* Decodes as many of @arguments as @bytes hold. */
MgFields mg_mpe_arguments_decode (MgBuilder *builder, const GArray *arguments, MgCursor bytes);
