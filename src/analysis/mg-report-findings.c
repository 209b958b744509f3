/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>

#include "analysis/findings/mg-findings.h"
#include "analysis/mg-report.h"

static void
report_finding (MgWriter *writer, const MgModel *model, const MgFinding *finding)
{
  const MgTrace *trace = model->selection->trace;
  gboolean is_text = mg_writer_get_format (writer) == MG_FORMAT_TEXT;
  const MgModelValue *value = finding->value != MG_NONE ? &model->values[finding->value] : NULL;

  mg_writer_add_text (writer, is_text ? mg_finding_kind_get_label (finding->kind)
                                      : mg_finding_kind_get_name (finding->kind));
  mg_writer_begin_list (writer);
  for (guint32 i = 0; !is_text && i < finding->n_containers; i++)
    {
      g_autofree char *path = mg_trace_dup_path (trace, finding->containers[i]);

      mg_writer_add_text (writer, path);
    }
  mg_writer_end_list (writer);
  mg_writer_add_time (writer, &trace->clock, finding->start);
  mg_writer_add_time (writer, &trace->clock, finding->end);
  mg_writer_add_text (writer, value != NULL ? value->type_name : "");
  mg_writer_add_text (writer, value != NULL ? value->name : "");
  mg_writer_add_number (writer, finding->share);
  mg_writer_add_number (writer, finding->baseline_share);
  mg_writer_add_number (writer, finding->excess);
  mg_writer_add_text (writer, finding->text);
}

void
mg_report_findings (MgWriter *writer, const MgModel *model, const GPtrArray *findings)
{
  static const MgHeading columns[] = {
    { "kind", N_ ("Kind") },
    { "producers" },
    { "start" },
    { "end" },
    { "type" },
    { "value" },
    { "share" },
    { "baseline_share" },
    { "excess" },
    { "text", N_ ("Finding") },
  };

  if (findings->len == 0)
    mg_writer_write_prose (writer, _ ("Nothing stands out from the noise of this run."));

  mg_writer_begin_field (writer, "findings", NULL);
  mg_writer_begin_table (writer, columns, G_N_ELEMENTS (columns), 0);
  for (guint i = 0; i < findings->len; i++)
    report_finding (writer, model, findings->pdata[i]);
  mg_writer_end_table (writer);
}
