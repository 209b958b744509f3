/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "chart/mg-color.h"

#include <math.h>

/* Where black and white text have about the same contrast. */
#define MIDDLE_LIGHTNESS 0.645

static double
get_channel (MgColor color, int shift)
{
  return (color >> shift & 0xFF) / 255.0;
}

static MgColor
pack (double red, double green, double blue)
{
  return (MgColor) (lround (red * 255) << 16 | lround (green * 255) << 8 | lround (blue * 255));
}

static double
to_linear (double channel)
{
  return channel <= 0.04045 ? channel / 12.92 : pow ((channel + 0.055) / 1.055, 2.4);
}

static double
from_linear (double light)
{
  light = CLAMP (light, 0, 1);
  return light <= 0.0031308 ? light * 12.92 : 1.055 * pow (light, 1 / 2.4) - 0.055;
}

MgLab
mg_color_to_lab (MgColor color)
{
  double red = to_linear (get_channel (color, 16));
  double green = to_linear (get_channel (color, 8));
  double blue = to_linear (get_channel (color, 0));
  double l = cbrt (0.4122214708 * red + 0.5363325363 * green + 0.0514459929 * blue);
  double m = cbrt (0.2119034982 * red + 0.6806995451 * green + 0.1073969566 * blue);
  double s = cbrt (0.0883024619 * red + 0.2817188376 * green + 0.6299787005 * blue);

  return (MgLab){
    0.2104542553 * l + 0.7936177850 * m - 0.0040720468 * s,
    1.9779984951 * l - 2.4285922050 * m + 0.4505937099 * s,
    0.0259040371 * l + 0.7827717662 * m - 0.8086757660 * s,
  };
}

static double
cube (double x)
{
  return x * x * x;
}

MgColor
mg_color_from_lab (MgLab lab)
{
  lab.lightness = CLAMP (lab.lightness, 0, 1);
  for (;;)
    {
      double l = cube (lab.lightness + 0.3963377774 * lab.a + 0.2158037573 * lab.b);
      double m = cube (lab.lightness - 0.1055613458 * lab.a - 0.0638541728 * lab.b);
      double s = cube (lab.lightness - 0.0894841775 * lab.a - 1.2914855480 * lab.b);
      double red = 4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s;
      double green = -1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s;
      double blue = -0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s;

      if (fmin (red, fmin (green, blue)) > -0.002 && fmax (red, fmax (green, blue)) < 1.002)
        return pack (from_linear (red), from_linear (green), from_linear (blue));
      lab.a *= 0.95;
      lab.b *= 0.95;
    }
}

double
mg_lab_distance (MgLab a, MgLab b)
{
  double lightness = a.lightness - b.lightness;

  return sqrt (lightness * lightness + (a.a - b.a) * (a.a - b.a) + (a.b - b.b) * (a.b - b.b));
}

MgColor
mg_color_mix (MgColor under, MgColor over, double amount)
{
  double channels[3];

  for (int i = 0; i < 3; i++)
    channels[i] = get_channel (under, 8 * i) * (1 - amount) + get_channel (over, 8 * i) * amount;
  return pack (channels[2], channels[1], channels[0]);
}

MgColor
mg_color_get_ink (MgColor ground)
{
  if (mg_color_to_lab (ground).lightness > MIDDLE_LIGHTNESS)
    return mg_color_mix (ground, 0x000000, 0.85);
  return 0xFFFFFF;
}

void
mg_color_set_source (cairo_t *cr, MgColor color, double alpha)
{
  cairo_set_source_rgba (cr, get_channel (color, 16), get_channel (color, 8),
                         get_channel (color, 0), alpha);
}
