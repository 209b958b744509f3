/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "chart/mg-color-map.h"

#include <math.h>
#include <stdlib.h>

#include "chart/mg-color.h"

#define N_TIERS 4
/* The last two safe colours are faint on one background or the other. */
#define N_FIRST_CHOICES 6
#define N_SLOTS (N_TIERS * MG_N_SAFE_COLORS)
#define N_SAMPLED_LANES 64
#define N_SAMPLES 3072
/* A trace's own colour is kept unless it is nearer than the first to another; ours keep further. */
#define LEAST_DISTANCE 0.06
#define GOOD_DISTANCE 0.1
#define MOST_CHROMA 0.15

/* The hues of Okabe and Ito's set and an indigo, with their lightness spread further. */
static const MgColor safe_colors[MG_N_SAFE_COLORS] = {
  0x3373CD, 0xEC9F3D, 0x37977C, 0xC4542E, 0x92D2FB, 0xCF88BE, 0xECE079, 0x5A478F,
};

struct _MgColorMap
{
  const MgTrace *trace;
  const MgTrace *source;
  const MgPalette *palette;
  gboolean dark;
  MgColor slots[N_SLOTS];
  GHashTable *settled; /* name to colour */
};

typedef struct
{
  MgValue value;
  guint hits;
} Major;

/* The values of one family that matter most, the first most of all. */
typedef struct
{
  MgKind kind;
  Major items[N_SLOTS];
  guint n_items;
  MgLab taken[2 * N_SLOTS];
  guint n_taken;
} Majors;

static MgColor
fit_to_background (MgLab lab, gboolean dark)
{
  if (dark)
    lab.lightness = 0.145 + 0.72 * lab.lightness;
  return mg_color_from_lab (lab);
}

static void
fill_slots (MgColorMap *self)
{
  for (guint i = 0; i < N_SLOTS; i++)
    {
      MgLab lab = mg_color_to_lab (safe_colors[i % MG_N_SAFE_COLORS]);
      guint tier = i / MG_N_SAFE_COLORS;
      double turn = tier >= 2 ? 0.65 : 0;
      double chroma = tier == 0 ? 1 : 0.8;

      if (tier % 2 == 1)
        lab.lightness += lab.lightness > 0.66 ? -0.21 : 0.19;
      self->slots[i] = fit_to_background (
          (MgLab){ lab.lightness, chroma * (lab.a * cos (turn) - lab.b * sin (turn)),
                   chroma * (lab.a * sin (turn) + lab.b * cos (turn)) },
          self->dark);
    }
}

/* FNV-1a, since the colours in a paper's figures must not change with GLib's hash. */
static guint32
hash_name (const char *name)
{
  guint32 hash = 2166136261U;

  for (const guchar *p = (const guchar *) name; *p != '\0'; p++)
    hash = (hash ^ *p) * 16777619U;
  return hash ^ hash >> 15;
}

/* 1 for a colour at the limit of what a screen can show, and 0 for grey. */
static double
get_purity (MgColor color)
{
  guint red = color >> 16, green = color >> 8 & 0xFF, blue = color & 0xFF;

  return (MAX (red, MAX (green, blue)) - MIN (red, MIN (green, blue))) / 255.0;
}

/* Tracers write white for "no colour", SimGrid grey too for its variables, and pure primaries for
 * the rest. This keeps the hue and takes the glare off. */
static gboolean
tame (const MgValue *value, MgKind kind, MgLab *lab)
{
  MgColor color = value->color;
  double chroma, kept;

  if (color == MG_NO_COLOR)
    return FALSE;
  *lab = mg_color_to_lab (color);
  chroma = hypot (lab->a, lab->b);
  if (chroma < 0.02 && (lab->lightness > 0.96 || kind == MG_KIND_VARIABLE))
    return FALSE;
  kept = chroma > 1e-4 ? MOST_CHROMA * tanh (chroma / MOST_CHROMA) / chroma : 0;
  kept *= 1 - 0.22 * pow (get_purity (color), 3);
  *lab = (MgLab){ CLAMP (0.17 + 0.66 * lab->lightness, 0.42, 0.84), lab->a * kept, lab->b * kept };
  return TRUE;
}

/* How often each value is the innermost or outermost state at some evenly spread points. */
static guint16 *
sample_states (const MgTrace *trace)
{
  guint16 *hits = g_new0 (guint16, trace->n_values);
  guint32 stride = trace->n_lanes / N_SAMPLED_LANES | 1;
  guint n_times = N_SAMPLES / (trace->n_lanes / stride + 1);

  for (guint32 i = 0; i < trace->n_lanes; i += stride)
    for (guint j = 0; j < n_times && trace->lanes[i].kind == MG_KIND_STATE; j++)
      {
        const MgLane *lane = &trace->lanes[i];
        double place = fmod (((double) i * n_times + j) * 0.6180339887, 1);
        MgTime time = trace->start + (MgTime) (place * (trace->end - trace->start));
        guint32 value = MG_NONE;

        for (guint32 depth = 0; depth < lane->n_tracks; depth++)
          {
            const MgTrack *track = &lane->tracks[depth];
            gsize at = mg_track_find (track, time);

            if (at == track->n_states || mg_state_get_start (&track->states[at]) > time)
              break;
            value = mg_state_get_value (&track->states[at]);
            hits[value] += depth == 0;
          }
        if (value != MG_NONE)
          hits[value] += 4;
      }
  return hits;
}

static gboolean
matters_more (const Major *a, const Major *b)
{
  return a->hits != b->hits ? a->hits > b->hits : a->value.n_records > b->value.n_records;
}

static void
offer (Majors *majors, Major major)
{
  guint at = MIN (majors->n_items, N_SLOTS - 1);

  if (majors->n_items == N_SLOTS && !matters_more (&major, &majors->items[at]))
    return;
  majors->n_items = at + 1;
  for (; at > 0 && matters_more (&major, &majors->items[at - 1]); at--)
    majors->items[at] = majors->items[at - 1];
  majors->items[at] = major;
}

/* How far the nearest colour that is taken lies. */
static double
get_clearance (const Majors *majors, MgColor color)
{
  MgLab lab = mg_color_to_lab (color);
  double clearance = 1;

  for (guint i = 0; i < majors->n_taken; i++)
    clearance = fmin (clearance, mg_lab_distance (lab, majors->taken[i]));
  return clearance;
}

static MgColor
find_own_shade (const MgColorMap *self, const Majors *majors, const MgValue *value)
{
  static const double shifts[] = { 0, -0.12, 0.12, -0.24, 0.24 };
  MgLab own;

  if (!tame (value, majors->kind, &own))
    return MG_NO_COLOR;
  for (guint i = 0; i < G_N_ELEMENTS (shifts); i++)
    {
      MgLab lab = { own.lightness + shifts[i], own.a, own.b };
      MgColor color = fit_to_background (lab, self->dark);

      if (lab.lightness > 0.35 && lab.lightness < 0.88 &&
          get_clearance (majors, color) >= LEAST_DISTANCE)
        return color;
    }
  return MG_NO_COLOR;
}

static MgColor
find_slot (const MgColorMap *self, const Majors *majors, const MgValue *value)
{
  guint32 hash = hash_name (value->name);
  MgColor best = self->slots[hash % N_SLOTS];

  for (guint i = 0; i < N_SLOTS; i++)
    {
      guint slot = i < N_FIRST_CHOICES ? (hash % N_FIRST_CHOICES + i) % N_FIRST_CHOICES
                   : i < MG_N_SAFE_COLORS
                       ? i
                       : i - i % MG_N_SAFE_COLORS + (hash + i) % MG_N_SAFE_COLORS;
      MgColor color = self->slots[slot];
      double clearance = get_clearance (majors, color);

      if (clearance >= GOOD_DISTANCE)
        return color;
      if (clearance > get_clearance (majors, best))
        best = color;
    }
  return best;
}

typedef MgColor (*Finder) (const MgColorMap *self, const Majors *majors, const MgValue *value);

static void
settle (MgColorMap *self, Majors *majors, guint first, guint end, Finder find)
{
  for (const Major *major = majors->items + first; major < majors->items + end; major++)
    {
      const MgValue *value = &major->value;
      MgColor color;

      if (g_hash_table_contains (self->settled, value->name))
        continue;
      color = find (self, majors, value);
      if (color == MG_NO_COLOR)
        continue;
      g_hash_table_insert (self->settled, (gpointer) value->name, GUINT_TO_POINTER (color));
      majors->taken[majors->n_taken++] = mg_color_to_lab (color);
    }
}

static int
compare_names (const void *a, const void *b)
{
  return strcmp (((const Major *) a)->value.name, ((const Major *) b)->value.name);
}

static gboolean
is_rare (const Major *major)
{
  return major->hits < N_SAMPLES / 100;
}

/* Values choose in groups, so that rare ones do not take the best colours. */
static guint
find_group_end (const Majors *majors, guint first)
{
  guint end = first + 1;

  while (end < majors->n_items && end - first < MG_N_SAFE_COLORS &&
         is_rare (&majors->items[end]) == is_rare (&majors->items[first]))
    end++;
  return end;
}

/* Variables are never drawn among the other kinds, so each family has all the colours. */
static void
settle_trace (MgColorMap *self, const MgTrace *trace, Majors families[2])
{
  g_autofree guint16 *hits = sample_states (trace);

  families[0].n_items = families[1].n_items = 0;
  for (guint32 i = 0; i < trace->n_values; i++)
    {
      const MgValue *value = &trace->values[i];
      MgKind kind = trace->types[value->type].kind;

      if (value->n_records > 0 || trace->n_lanes == 0)
        offer (&families[kind == MG_KIND_VARIABLE],
               (Major){ *value, hits[i] + (kind == MG_KIND_STATE) });
    }

  for (Majors *majors = families; majors < families + 2; majors++)
    for (guint first = 0, end; first < majors->n_items; first = end)
      {
        end = find_group_end (majors, first);

        settle (self, majors, first, end, find_own_shade);
        /* Clashes go by name, so that two runs of a program agree however its times differ. */
        qsort (majors->items + first, end - first, sizeof (Major), compare_names);
        settle (self, majors, first, end, find_slot);
      }
}

MgColorMap *
mg_color_map_new (const MgTrace *trace, const MgTrace *source, const MgPalette *palette,
                  gboolean dark, const MgColorMap *previous)
{
  MgColorMap *self = g_new0 (MgColorMap, 1);
  Majors families[2] = { { MG_KIND_STATE }, { MG_KIND_VARIABLE } };

  self->trace = trace;
  self->source = source;
  self->palette = palette;
  self->dark = dark;
  fill_slots (self);
  if (previous != NULL && previous->trace == trace && previous->source == source &&
      previous->dark == dark)
    {
      self->settled = g_hash_table_ref (previous->settled);
      return self;
    }

  self->settled = g_hash_table_new (g_str_hash, g_str_equal);
  if (source != NULL && source != trace)
    settle_trace (self, source, families);
  settle_trace (self, trace, families);
  return self;
}

void
mg_color_map_free (MgColorMap *self)
{
  g_hash_table_unref (self->settled);
  g_free (self);
}

MgColor
mg_color_map_get (const MgColorMap *self, guint32 value)
{
  const char *name;
  gpointer settled;
  MgColor chosen;
  MgLab own;

  if (value == MG_NONE)
    return self->slots[0];
  name = self->trace->values[value].name;
  chosen = mg_palette_get_color (self->palette, name);
  if (chosen != MG_NO_COLOR)
    return chosen;
  if (g_hash_table_lookup_extended (self->settled, name, NULL, &settled))
    return GPOINTER_TO_UINT (settled);
  if (tame (&self->trace->values[value], self->trace->types[self->trace->values[value].type].kind,
            &own))
    return fit_to_background (own, self->dark);
  /* Not a safe colour, which would pass it off as one of the values that matter most. */
  return self->slots[MG_N_SAFE_COLORS + hash_name (name) % (N_SLOTS - MG_N_SAFE_COLORS)];
}
