/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "analysis/mg-writer.h"
#include "app/mg-picture.h"
#include "chart/mg-export.h"

typedef enum
{
  MG_EXPORT_PICTURE,
  MG_EXPORT_CURVES,
  MG_EXPORT_PARTS,
  MG_EXPORT_MODEL,
  MG_EXPORT_LEVELS,
  MG_EXPORT_STATISTICS,
  MG_EXPORT_PRODUCER_STATISTICS,
} MgExportSubject;

/* One file to write. It owns what it points to, so that a thread can take it. */
typedef struct
{
  MgExportSubject subject;
  char *path;
  const char *suffix; /* names the format, unless the path ends in that of another */
  MgPicture *picture; /* which has the analysis, for tables too */
  MgRegion region;    /* of the statistics */
} MgExportJob;

static inline gboolean
mg_export_subject_is_picture (MgExportSubject subject)
{
  return subject <= MG_EXPORT_CURVES;
}

gboolean mg_export_job_run (const MgExportJob *self, MgProgress *progress, GError **error);
void mg_export_job_free (MgExportJob *self);
