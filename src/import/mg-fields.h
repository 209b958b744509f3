/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "trace/mg-builder.h"
#include "util/mg-table.h"

/* User-defined fields, for formats that store numbers and not text. */

void mg_fields_add_unsigned (MgBuilder *builder, guint name, guint64 number);
void mg_fields_add_signed (MgBuilder *builder, guint name, gint64 number);

/* The type of point-to-point messages. Those of one size and tag share their fields. */
typedef struct
{
  MgBuilder *builder;
  guint32 value;
  guint size_name;
  guint tag_name;
  MgTable known;
} MgMessages;

void mg_messages_init (MgMessages *self, MgBuilder *builder);
void mg_messages_clear (MgMessages *self);
MgFields mg_messages_get_fields (MgMessages *self, guint64 size, gint64 tag);
