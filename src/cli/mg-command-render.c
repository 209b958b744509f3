/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>

#include "analysis/mg-number.h"
#include "chart/mg-export.h"
#include "cli/mg-command.h"
#include "cli/mg-console.h"
#include "model/mg-suggest.h"
#include "util/mg-error.h"
#include "util/mg-text.h"

#define DEFAULT_SIZE "1200x700"
#define MIN_SCALE 0.25
#define MAX_SCALE 16
/* Enough for the curves of a space-time analysis to have their shape. */
#define N_CURVE_SOLVES 48

static char *size;
static char *scale;
static char *title;
static gboolean is_dark;

static const GOptionEntry options[] = {
  { "size", 0, 0, G_OPTION_ARG_STRING, &size,
    N_ ("The size in pixels, of which 96 are an inch (default 1200x700)"), "WxH" },
  { "scale", 0, 0, G_OPTION_ARG_STRING, &scale,
    N_ ("Multiply the pixels of a PNG by this, for print or dense screens"), "FACTOR" },
  { "title", 0, 0, G_OPTION_ARG_FILENAME, &title, N_ ("The title (default the trace’s name)"),
    "TEXT" },
  { "dark", 0, 0, G_OPTION_ARG_NONE, &is_dark, N_ ("Draw on a dark background") },
  G_OPTION_ENTRY_NULL,
};

typedef struct
{
  guint64 width;
  guint64 height;
  double scale;
} Canvas;

static gboolean
parse_side (const char *text, guint64 *side)
{
  return text != NULL && g_ascii_string_to_unsigned (text, 10, MG_PICTURE_MIN_SIDE,
                                                     MG_PICTURE_MAX_SIDE, side, NULL);
}

static gboolean
parse_canvas (const MgInvocation *invocation, Canvas *canvas, GError **error)
{
  g_auto (GStrv) sides = g_strsplit_set (size ?: DEFAULT_SIZE, "xX", 2);
  MgPictureFormat format;

  canvas->scale = 1;
  if (invocation->output == NULL)
    g_set_error_literal (error, MG_ERROR, MG_ERROR_USAGE, _ ("Give the file to write, with -o."));
  else if (!parse_side (sides[0], &canvas->width) || !parse_side (sides[1], &canvas->height))
    g_set_error (error, MG_ERROR, MG_ERROR_USAGE,
                 _ ("--size must be a width and a height from %d to %d, as in %s."),
                 MG_PICTURE_MIN_SIDE, MG_PICTURE_MAX_SIDE, DEFAULT_SIZE);
  else if ((scale != NULL && !mg_number_parse (scale, &canvas->scale)) ||
           canvas->scale < MIN_SCALE || canvas->scale > MAX_SCALE)
    g_set_error (error, MG_ERROR, MG_ERROR_USAGE, _ ("--scale must be a number from %g to %d."),
                 MIN_SCALE, MAX_SCALE);
  else
    return mg_picture_format_from_name (invocation->output, &format, error);
  return FALSE;
}

static MgAnalysis *
analyze (MgInvocation *invocation, GError **error)
{
  gboolean shows_levels = g_strcmp0 (invocation->request->view, "curves") == 0;
  g_autoptr (MgAnalysis) analysis = NULL;

  invocation->request->skips_levels = !shows_levels;
  if (mg_view_prepare_request (invocation->request, error))
    analysis = mg_invocation_analyze (invocation, NULL, error);
  if (analysis != NULL && shows_levels && !analysis->complete)
    return mg_analysis_refine (analysis, N_CURVE_SOLVES, invocation->progress, error);
  return g_steal_pointer (&analysis);
}

/* Not an error, since a saved analysis may bring names from another trace. */
static void
note_unknown_values (const MgSource *source, GStrv names)
{
  for (gsize i = 0; names != NULL && names[i] != NULL; i++)
    {
      g_autoptr (MgSuggester) suggester = mg_suggester_new (names[i]);
      g_autoptr (GError) note = NULL;
      guint32 v = 0;

      for (; v < source->trace->n_values && !g_str_equal (source->trace->values[v].name, names[i]);
           v++)
        mg_suggester_offer (suggester, source->trace->values[v].name);
      if (v < source->trace->n_values)
        continue;
      mg_suggester_set_error (suggester, &note, _ ("The trace has no value named “%s”."));
      mg_console_say ("%s: %s", source->paths[0], note->message);
    }
}

static gboolean
run (MgInvocation *invocation, GError **error)
{
  g_autoptr (MgAnalysis) analysis = NULL;
  g_autoptr (GFile) file = NULL;
  g_autofree char *printable = NULL;
  MgChartSpec spec;
  Canvas canvas;

  if (!parse_canvas (invocation, &canvas, error) ||
      (analysis = analyze (invocation, error)) == NULL ||
      !mg_chart_spec_init (&spec, analysis, error))
    return FALSE;

  note_unknown_values (analysis->source, invocation->request->hidden);
  note_unknown_values (analysis->source, invocation->request->isolated);
  spec.width = canvas.width;
  spec.height = canvas.height;
  spec.look.scale = canvas.scale;
  spec.look.dark = is_dark;
  spec.title = printable = mg_text_dup_printable (title ?: analysis->source->name, -1);

  mg_progress_begin (invocation->progress, N_ ("Drawing"), 0);
  file = g_file_new_for_path (invocation->output);
  return mg_export_picture_to_file (&spec, 1, file, invocation->progress, error);
}

const MgCommand mg_render_command = {
  .name = "render",
  .operands = N_ ("TRACE… -o FILE.png|svg|pdf"),
  .summary = N_ ("Draw a view, with its axes, legend and caption"),
  .topics = MG_TOPIC_ALL,
  .options = options,
  .run = run,
};
