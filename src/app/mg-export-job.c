/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/mg-export-job.h"

#include "analysis/mg-output.h"
#include "analysis/mg-report.h"

static gboolean
write_picture (const MgExportJob *self, MgProgress *progress, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (self->path);
  g_autoptr (GBytes) bytes = NULL;
  MgPictureFormat format;

  if (mg_picture_format_from_name (self->path, &format, NULL))
    return mg_export_picture_to_file (&self->picture->spec, 1, file, progress, error);

  /* In a sandbox, the name that the user typed is the only one that can be written. */
  mg_picture_format_from_name (self->suffix, &format, NULL);
  bytes = mg_export_picture (&self->picture->spec, 1, format, progress, error);
  return bytes != NULL && mg_output_save (self->path, g_bytes_get_data (bytes, NULL),
                                          g_bytes_get_size (bytes), error);
}

static MgFormat
get_table_format (const MgExportJob *self)
{
  gboolean named = g_str_has_suffix (self->path, ".json") || g_str_has_suffix (self->path, ".csv");

  return g_str_has_suffix (named ? self->path : self->suffix, ".json") ? MG_FORMAT_JSON
                                                                       : MG_FORMAT_CSV;
}

static gboolean
write_table (const MgExportJob *self, MgProgress *progress, GError **error)
{
  const MgAnalysis *analysis = self->picture->spec.analysis;
  g_autoptr (MgStatistics) statistics = NULL;
  g_autoptr (MgWriter) writer = NULL;

  if (self->subject >= MG_EXPORT_STATISTICS)
    {
      statistics =
          mg_analysis_dup_statistics (analysis, self->region.first_row, self->region.n_rows,
                                      self->region.start, self->region.end, progress, error);
      if (statistics == NULL)
        return FALSE;
    }
  writer = mg_writer_new_for_path (get_table_format (self), self->path, error);
  if (writer == NULL)
    return FALSE;

  if (self->subject == MG_EXPORT_PARTS)
    mg_report_parts (writer, analysis);
  else if (self->subject == MG_EXPORT_MODEL)
    mg_report_model (writer, analysis->model);
  else if (self->subject == MG_EXPORT_LEVELS)
    mg_report_levels (writer, analysis);
  else if (self->subject == MG_EXPORT_STATISTICS)
    mg_report_statistics (writer, statistics);
  else
    mg_report_producer_statistics (writer, statistics);
  return mg_progress_check (progress, error) && mg_writer_finish (writer, error);
}

gboolean
mg_export_job_run (const MgExportJob *self, MgProgress *progress, GError **error)
{
  if (!mg_output_check_apart (
          self->path, (const char *const *) self->picture->spec.analysis->source->paths, error))
    return FALSE;
  return mg_export_subject_is_picture (self->subject) ? write_picture (self, progress, error)
                                                      : write_table (self, progress, error);
}

void
mg_export_job_free (MgExportJob *self)
{
  g_free (self->path);
  mg_picture_free (self->picture);
  g_free (self);
}
