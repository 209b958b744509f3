/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "import/mg-chunks.h"

/* The first four are the MgKinds. */
typedef enum
{
  MG_PJDUMP_STATE = MG_KIND_STATE,
  MG_PJDUMP_EVENT = MG_KIND_EVENT,
  MG_PJDUMP_VARIABLE = MG_KIND_VARIABLE,
  MG_PJDUMP_LINK = MG_KIND_LINK,
  MG_PJDUMP_CONTAINER,
  MG_PJDUMP_HEADER,
  MG_PJDUMP_UNKNOWN,
} MgPjdumpKind;

/* Where every kind of row has them. */
enum
{
  MG_PJDUMP_COLUMN_CONTAINER = 1,
  MG_PJDUMP_COLUMN_TYPE,
  MG_PJDUMP_COLUMN_START,
  MG_PJDUMP_COLUMN_END,
};

typedef enum
{
  MG_PJDUMP_FAULT_NONE,
  MG_PJDUMP_FAULT_LINE_END,
  MG_PJDUMP_FAULT_OPEN_QUOTE,
  MG_PJDUMP_FAULT_FEW_COLUMNS,
  MG_PJDUMP_FAULT_NO_NUMBER,
} MgPjdumpFault;

/* Its text lies in the chunk, with any quoting undone. */
typedef struct
{
  const char *text;
  guint32 length;
  gboolean quoted;
} MgPjdumpColumn;

typedef struct
{
  MgPjdumpKind kind;
  MgPjdumpFault fault;
  guint32 line;       /* from 1, within the chunk */
  gboolean is_spaced; /* as pj_dump writes it, which leaves commas in names unquoted */
  MgPjdumpColumn whole;
  guint32 first_column;
  guint32 n_columns;
  guint32 name_column; /* of a value or a new container; for a fault, the column at fault */
  MgDecimal start;
  MgDecimal end;
  double number; /* a state's depth or a variable's amount */
} MgPjdumpRow;

typedef struct
{
  GArray *rows; /* blank lines and comments have none */
  GArray *columns;
  guint32 n_lines;
} MgPjdumpScan;

gpointer mg_pjdump_scan_new (void);
void mg_pjdump_scan_free (gpointer data);
void mg_pjdump_scan_run (MgChunk *chunk, gpointer data);
