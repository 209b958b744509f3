/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "chart/mg-palette.h"

#include <pango/pango.h>
#include <stdlib.h>

struct _MgPalette
{
  GHashTable *colors;
  GHashTable *exceptions;
  gboolean isolated; /* the exceptions are the names to show */
};

MgPalette *
mg_palette_new (void)
{
  MgPalette *self = g_new0 (MgPalette, 1);

  self->colors = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->exceptions = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  return self;
}

static void
copy_entry (gpointer name, gpointer value, gpointer table)
{
  g_hash_table_insert (table, g_strdup (name), value);
}

MgPalette *
mg_palette_copy (const MgPalette *self)
{
  MgPalette *copy = mg_palette_new ();

  g_hash_table_foreach (self->colors, copy_entry, copy->colors);
  g_hash_table_foreach (self->exceptions, copy_entry, copy->exceptions);
  copy->isolated = self->isolated;
  return copy;
}

static gboolean
tables_equal (GHashTable *a, GHashTable *b)
{
  GHashTableIter iter;
  gpointer name, value, other;

  g_hash_table_iter_init (&iter, a);
  while (g_hash_table_iter_next (&iter, &name, &value))
    if (!g_hash_table_lookup_extended (b, name, NULL, &other) || other != value)
      return FALSE;
  return g_hash_table_size (a) == g_hash_table_size (b);
}

gboolean
mg_palette_equal (const MgPalette *a, const MgPalette *b)
{
  return a->isolated == b->isolated && tables_equal (a->colors, b->colors) &&
         tables_equal (a->exceptions, b->exceptions);
}

void
mg_palette_free (MgPalette *self)
{
  g_hash_table_unref (self->colors);
  g_hash_table_unref (self->exceptions);
  g_free (self);
}

static int
compare_names (const void *a, const void *b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

static GStrv
dup_names (GHashTable *table)
{
  guint n_names;
  g_autofree gpointer *names = g_hash_table_get_keys_as_array (table, &n_names);

  qsort (names, n_names, sizeof *names, compare_names);
  return g_strdupv ((GStrv) names);
}

void
mg_palette_set_color (MgPalette *self, const char *name, MgColor color)
{
  if (color == MG_NO_COLOR)
    g_hash_table_remove (self->colors, name);
  else
    g_hash_table_insert (self->colors, g_strdup (name), GUINT_TO_POINTER (color));
}

MgColor
mg_palette_get_color (const MgPalette *self, const char *name)
{
  gpointer color;

  if (!g_hash_table_lookup_extended (self->colors, name, NULL, &color))
    return MG_NO_COLOR;
  return GPOINTER_TO_UINT (color);
}

void
mg_palette_set_hidden (MgPalette *self, const char *name, gboolean hidden)
{
  if (self->isolated ? !hidden : hidden)
    g_hash_table_insert (self->exceptions, g_strdup (name), NULL);
  else
    g_hash_table_remove (self->exceptions, name);
  /* Hiding the last name that is shown would leave nothing to look at. */
  self->isolated &= g_hash_table_size (self->exceptions) > 0;
}

gboolean
mg_palette_is_hidden (const MgPalette *self, const char *name)
{
  return g_hash_table_contains (self->exceptions, name) != self->isolated;
}

void
mg_palette_isolate (MgPalette *self, const char *name)
{
  mg_palette_show_all (self);
  self->isolated = TRUE;
  mg_palette_set_hidden (self, name, FALSE);
}

void
mg_palette_show_all (MgPalette *self)
{
  g_hash_table_remove_all (self->exceptions);
  self->isolated = FALSE;
}

gboolean
mg_palette_hides_any (const MgPalette *self)
{
  return self->isolated || g_hash_table_size (self->exceptions) > 0;
}

MgPalette *
mg_palette_new_for_request (const MgRequest *request)
{
  MgPalette *self = mg_palette_new ();

  self->isolated = request->isolated != NULL && request->isolated[0] != NULL;
  for (GStrv name = request->isolated; name != NULL && *name != NULL; name++)
    mg_palette_set_hidden (self, *name, FALSE);
  for (GStrv name = request->hidden; name != NULL && *name != NULL; name++)
    mg_palette_set_hidden (self, *name, TRUE);

  for (GStrv entry = request->colors; entry != NULL && *entry != NULL; entry++)
    {
      const char *sign = strrchr (*entry, '=');
      PangoColor color;

      if (sign != NULL && pango_color_parse (&color, sign + 1))
        g_hash_table_insert (
            self->colors, g_strndup (*entry, sign - *entry),
            GUINT_TO_POINTER ((color.red >> 8) << 16 | (color.green >> 8) << 8 | color.blue >> 8));
    }
  return self;
}

void
mg_palette_store (const MgPalette *self, MgRequest *request)
{
  g_clear_pointer (&request->hidden, g_strfreev);
  g_clear_pointer (&request->isolated, g_strfreev);
  g_clear_pointer (&request->colors, g_strfreev);

  if (g_hash_table_size (self->exceptions) > 0)
    *(self->isolated ? &request->isolated : &request->hidden) = dup_names (self->exceptions);
  if (g_hash_table_size (self->colors) > 0)
    request->colors = dup_names (self->colors);
  for (GStrv entry = request->colors; entry != NULL && *entry != NULL; entry++)
    {
      g_autofree char *name = *entry;

      *entry = g_strdup_printf ("%s=#%06x", name, mg_palette_get_color (self, name));
    }
}
