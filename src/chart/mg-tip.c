/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "chart/mg-tip.h"

#include <glib/gi18n.h>

#include "chart/mg-typesetter.h"

#define DIM "<span alpha=\"70%%\">%s</span>"

struct _MgTip
{
  MgTipStyle style;
  GString *text;
};

MgTip *
mg_tip_new (MgTipStyle style)
{
  MgTip *self = g_new0 (MgTip, 1);

  self->style = style;
  self->text = g_string_new (NULL);
  return self;
}

char *
mg_tip_free_to_string (MgTip *self)
{
  char *text = g_string_free (self->text, FALSE);

  g_free (self);
  return text;
}

/* @markup and @speech are formats for up to two texts. */
static void
add_line (MgTip *self, MgColor color, const char *markup, const char *speech, const char *first,
          const char *second)
{
  g_autofree char *one = mg_text_dup_shortened (first);
  g_autofree char *two = mg_text_dup_shortened (second);
  g_autofree char *line = NULL;

  if (self->style == MG_TIP_SPEECH)
    {
      if (self->text->len > 0)
        g_string_append (self->text, g_str_has_suffix (self->text->str, ".") ? " " : ". ");
      g_string_append_printf (self->text, speech, one, two);
      return;
    }
  if (self->text->len > 0)
    g_string_append_c (self->text, '\n');
  if (color != MG_NO_COLOR)
    g_string_append_printf (self->text, "<span foreground=\"#%06x\">■</span> ", color);
  line = g_markup_printf_escaped (markup, one, two);
  g_string_append (self->text, line);
}

static const char *
get_pair_format (void)
{
  /* Translators: a label and what it stands for, such as "Share: 45%". */
  return _ ("%s: %s");
}

void
mg_tip_add_heading (MgTip *self, const char *text, MgColor color)
{
  if (self->style == MG_TIP_MARKUP && self->text->len > 0)
    g_string_append (self->text, "\n<span size=\"4096\"> </span>");
  add_line (self, color, "<b>%s</b>", "%s", text, "");
}

void
mg_tip_add_fact (MgTip *self, const char *label, const char *text)
{
  add_line (self, MG_NO_COLOR, DIM "  %s", get_pair_format (), label, text);
}

void
mg_tip_add_item (MgTip *self, const char *name, MgColor color, const char *text)
{
  add_line (self, color, "%s  " DIM, get_pair_format (), name, text);
}

void
mg_tip_add_note (MgTip *self, const char *text)
{
  add_line (self, MG_NO_COLOR, DIM, "%s", text, "");
}
