/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "chart/mg-export.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <glib/gi18n.h>
#include <math.h>

#include "analysis/mg-output.h"
#include "util/mg-error.h"

#define POINTS_PER_PIXEL 0.75
/* Vector formats have no pixels to snap to; this grid is finer than any printer shows. */
#define VECTOR_SCALE 4

gboolean
mg_picture_format_from_name (const char *name, MgPictureFormat *format, GError **error)
{
  static const char *const suffixes[] = { ".png", ".svg", ".pdf" };
  const char *suffix = strrchr (name, '.');

  for (guint i = 0; i < G_N_ELEMENTS (suffixes) && suffix != NULL; i++)
    if (g_ascii_strcasecmp (suffix, suffixes[i]) == 0)
      {
        *format = i;
        return TRUE;
      }
  g_set_error_literal (error, MG_ERROR, MG_ERROR_USAGE,
                       _ ("The name of a picture must end in .png, .svg or .pdf"));
  return FALSE;
}

static cairo_status_t
append_bytes (void *array, const unsigned char *data, unsigned int length)
{
  g_byte_array_append (array, data, length);
  return CAIRO_STATUS_SUCCESS;
}

static cairo_surface_t *
create_surface (MgPictureFormat format, double width, double height, double scale,
                GByteArray *bytes)
{
  cairo_surface_t *surface;

  if (format == MG_PICTURE_PNG)
    {
      surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, ceil (width * scale),
                                            ceil (height * scale));
      cairo_surface_set_device_scale (surface, scale, scale);
    }
  else if (format == MG_PICTURE_SVG)
    {
      surface = cairo_svg_surface_create_for_stream (append_bytes, bytes, width, height);
      cairo_svg_surface_set_document_unit (surface, CAIRO_SVG_UNIT_PX);
    }
  else
    {
      surface = cairo_pdf_surface_create_for_stream (append_bytes, bytes, width * POINTS_PER_PIXEL,
                                                     height * POINTS_PER_PIXEL);
      cairo_pdf_surface_set_metadata (surface, CAIRO_PDF_METADATA_CREATOR, "Margay");
    }
  return surface;
}

static gboolean
check_size (double width, double height, double scale, GError **error)
{
  if (fmin (width, height) >= MG_PICTURE_MIN_SIDE &&
      fmax (width, height) * scale <= MG_PICTURE_MAX_SIDE)
    return TRUE;
  g_set_error (error, MG_ERROR, MG_ERROR_USAGE,
               _ ("Each side of a picture must be from %d to %d pixels"), MG_PICTURE_MIN_SIDE,
               MG_PICTURE_MAX_SIDE);
  return FALSE;
}

static MgChart *
lay_out (const MgChartSpec *given, double scale, double plot_left, MgProgress *progress,
         GError **error)
{
  MgChartSpec spec = *given;

  spec.look.transparent = FALSE;
  spec.look.legend = TRUE;
  spec.look.caption = TRUE;
  spec.look.scale = scale;
  spec.plot_left = fmax (spec.plot_left, plot_left);
  return mg_chart_new (&spec, progress, error);
}

/* Their plots start at one x, so that their times line up. */
static GPtrArray *
lay_out_all (const MgChartSpec *specs, guint n_specs, double scale, MgProgress *progress,
             GError **error)
{
  g_autoptr (GPtrArray) charts = g_ptr_array_new_with_free_func ((GDestroyNotify) mg_chart_unref);
  double plot_left = 0;

  for (guint pass = 0; pass < MIN (n_specs, 2); pass++)
    {
      g_ptr_array_set_size (charts, 0);
      for (guint i = 0; i < n_specs; i++)
        {
          MgChart *chart = lay_out (&specs[i], scale, plot_left, progress, error);

          if (chart == NULL)
            return NULL;
          plot_left = fmax (plot_left, mg_chart_get_plot (chart)->x);
          g_ptr_array_add (charts, chart);
        }
    }
  return g_steal_pointer (&charts);
}

static cairo_status_t
draw_all (GPtrArray *charts, cairo_surface_t *surface, MgPictureFormat format)
{
  cairo_t *cr = cairo_create (surface);
  cairo_status_t status;

  if (format == MG_PICTURE_PDF)
    cairo_scale (cr, POINTS_PER_PIXEL, POINTS_PER_PIXEL);
  for (guint i = 0; i < charts->len; i++)
    {
      mg_chart_draw (charts->pdata[i], cr);
      cairo_translate (cr, 0, ceil (mg_chart_get_spec (charts->pdata[i])->height));
    }
  status = cairo_status (cr);
  cairo_destroy (cr);
  return status;
}

GBytes *
mg_export_picture (const MgChartSpec *specs, guint n_specs, MgPictureFormat format,
                   MgProgress *progress, GError **error)
{
  double scale = format == MG_PICTURE_PNG && specs->look.scale > 0 ? specs->look.scale : 1;
  g_autoptr (GByteArray) bytes = g_byte_array_new ();
  g_autoptr (GPtrArray) charts = NULL;
  cairo_surface_t *surface;
  cairo_status_t status;
  double height = 0;

  for (guint i = 0; i < n_specs; i++)
    height += ceil (specs[i].height);
  if (!check_size (specs->width, height, scale, error))
    return NULL;
  mg_progress_begin (progress, N_ ("Drawing"), 0);
  charts = lay_out_all (specs, n_specs, format == MG_PICTURE_PNG ? scale : VECTOR_SCALE, progress,
                        error);
  if (charts == NULL)
    return NULL;

  surface = create_surface (format, specs->width, height, scale, bytes);
  status = draw_all (charts, surface, format);
  if (status == CAIRO_STATUS_SUCCESS && format == MG_PICTURE_PNG)
    status = cairo_surface_write_to_png_stream (surface, append_bytes, bytes);
  cairo_surface_finish (surface);
  if (status == CAIRO_STATUS_SUCCESS)
    status = cairo_surface_status (surface);
  cairo_surface_destroy (surface);

  if (status != CAIRO_STATUS_SUCCESS)
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("The picture could not be drawn: %s"),
                   cairo_status_to_string (status));
      return NULL;
    }
  if (!mg_progress_check (progress, error))
    return NULL;
  return g_byte_array_free_to_bytes (g_steal_pointer (&bytes));
}

gboolean
mg_export_picture_to_file (const MgChartSpec *specs, guint n_specs, GFile *file,
                           MgProgress *progress, GError **error)
{
  g_autofree char *name = g_file_get_basename (file);
  g_autoptr (GBytes) bytes = NULL;
  MgPictureFormat format;

  if (!mg_picture_format_from_name (name, &format, error))
    return FALSE;
  if (g_file_peek_path (file) == NULL)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                           _ ("Pictures can only be saved to a local folder"));
      return FALSE;
    }
  for (guint i = 0; i < n_specs; i++)
    if (!mg_output_check_apart (g_file_peek_path (file),
                                (const char *const *) specs[i].analysis->source->paths, error))
      return FALSE;
  bytes = mg_export_picture (specs, n_specs, format, progress, error);
  return bytes != NULL && mg_output_save (g_file_peek_path (file), g_bytes_get_data (bytes, NULL),
                                          g_bytes_get_size (bytes), error);
}
