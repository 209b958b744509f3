/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/mg-navigation.h"

#include <math.h>

#define MIN_SPAN_TICKS 10

typedef struct
{
  gint64 start;
  gint64 length;
} Range;

/* Rounds away from no change, so that a small step is still a step. */
static gint64
round_outwards (double change)
{
  return change < 0 ? floor (change) : ceil (change);
}

static Range
fit (Range range, Range whole)
{
  range.length = MIN (range.length, whole.length);
  range.start = CLAMP (range.start, whole.start, whole.start + whole.length - range.length);
  return range;
}

static Range
scale (Range range, double factor, double anchor, gint64 shortest)
{
  gint64 length = MAX (range.length + round_outwards (range.length * (factor - 1)), shortest);

  return (Range){ range.start + llround ((range.length - length) * anchor), length };
}

static void
set_times (MgDocument *document, MgRegion *region, Range range)
{
  const MgTrace *trace = mg_document_get_source (document)->trace;

  range = fit (range, (Range){ trace->start, trace->end - trace->start });
  region->start = range.start;
  region->end = range.start + range.length;
}

static Range
get_rows (MgDocument *document, const MgRegion *region)
{
  if (region->n_rows > 0)
    return (Range){ region->first_row, region->n_rows };
  return (Range){ 0, mg_document_get_analysis (document)->tree->n_rows };
}

static void
set_rows (MgDocument *document, MgRegion *region, Range range)
{
  range = fit (range, (Range){ 0, mg_document_get_analysis (document)->tree->n_rows });
  region->first_row = range.start;
  region->n_rows = range.length;
}

void
mg_navigation_scale (MgDocument *document, double factor, double anchor, gboolean continues)
{
  MgRegion zoom = mg_document_get_zoom (document);

  set_times (document, &zoom,
             scale ((Range){ zoom.start, zoom.end - zoom.start }, factor, anchor, MIN_SPAN_TICKS));
  mg_document_zoom (document, &zoom, continues);
}

void
mg_navigation_scale_rows (MgDocument *document, double factor, double anchor, gboolean continues)
{
  MgRegion zoom = mg_document_get_zoom (document);

  set_rows (document, &zoom, scale (get_rows (document, &zoom), factor, anchor, 1));
  mg_document_zoom (document, &zoom, continues);
}

void
mg_navigation_pan (MgDocument *document, const MgRegion *from, double dx, double dy,
                   gboolean continues)
{
  MgRegion zoom = *from;
  Range times = { from->start, from->end - from->start };
  Range rows = get_rows (document, from);

  times.start += round_outwards (times.length * dx);
  rows.start += round_outwards (rows.length * dy);
  if (dx != 0)
    set_times (document, &zoom, times);
  set_rows (document, &zoom, rows);
  mg_document_zoom (document, &zoom, continues);
}

void
mg_navigation_zoom_to_selection (MgDocument *document)
{
  MgRegion region = *mg_document_get_selection (document);
  MgRegion zoom = mg_document_get_zoom (document);

  if (region.n_rows == 0)
    {
      region.first_row = zoom.first_row;
      region.n_rows = zoom.n_rows;
    }
  mg_document_zoom (document, &region, FALSE);
}

void
mg_navigation_step_level (MgDocument *document, int step)
{
  int last = mg_document_get_analysis (document)->levels->len - 1;
  int present = mg_document_get_level (document);
  int level = CLAMP (present - step, 0, last);

  if (level != present)
    mg_document_set_level (document, level);
}
