/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/mg-markdown.h"

#include <md4c.h>

#define MAX_LIST_DEPTH 8
#define LIST_INDENT_PX 18
#define SHORT_CELL_CHARS 24

typedef struct
{
  const char *folder;
  GCallback on_link;
  gpointer data;

  GtkBox *page;
  GString *markup; /* of the block in hand */
  guint in_image;

  guint depth;
  guint numbers[MAX_LIST_DEPTH]; /* of each open list's next item; 0 for bullets */
  gboolean item_starts;

  GtkGrid *table;
  int row;
  int column;
} Renderer;

static GtkWidget *
take_label (Renderer *self, const char *css_class)
{
  GtkWidget *label = g_object_new (
      GTK_TYPE_LABEL, "use-markup", TRUE, "label", g_strchomp (self->markup->str), "xalign", 0.0,
      "yalign", 0.0, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "selectable", TRUE, NULL);

  if (css_class != NULL)
    gtk_widget_add_css_class (label, css_class);
  g_signal_connect_swapped (label, "activate-link", self->on_link, self->data);
  g_string_truncate (self->markup, 0);
  return label;
}

static GtkWidget *
create_marker (Renderer *self)
{
  guint *number = &self->numbers[MIN (self->depth, MAX_LIST_DEPTH) - 1];
  g_autofree char *text = NULL;

  if (self->item_starts)
    text = *number > 0 ? g_strdup_printf ("%u.", (*number)++) : g_strdup ("•");
  self->item_starts = FALSE;
  return g_object_new (GTK_TYPE_LABEL, "label", text, "width-request", LIST_INDENT_PX, "yalign",
                       0.0, NULL);
}

static void
finish_paragraph (Renderer *self, const char *css_class)
{
  GtkWidget *item;

  if (self->markup->len == 0)
    return;
  if (self->depth == 0)
    {
      gtk_box_append (self->page, take_label (self, css_class));
      return;
    }

  item = g_object_new (GTK_TYPE_BOX, "spacing", 6, "margin-start",
                       (self->depth - 1) * LIST_INDENT_PX, NULL);
  gtk_box_append (GTK_BOX (item), create_marker (self));
  gtk_box_append (GTK_BOX (item), take_label (self, css_class));
  gtk_box_append (self->page, item);
}

static void
start_table (Renderer *self)
{
  self->table = GTK_GRID (gtk_grid_new ());
  self->row = 0;
  gtk_widget_add_css_class (GTK_WIDGET (self->table), "table");
  gtk_box_append (self->page, GTK_WIDGET (self->table));
}

static void
finish_cell (Renderer *self, gboolean is_header)
{
  GtkLabel *label = GTK_LABEL (take_label (self, is_header ? "heading" : NULL));
  glong length = g_utf8_strlen (gtk_label_get_text (label), -1);

  /* Long cells would otherwise squeeze short ones down to a letter a line. */
  gtk_label_set_width_chars (label, MIN (length, SHORT_CELL_CHARS / 2));
  gtk_widget_set_hexpand (GTK_WIDGET (label), length > SHORT_CELL_CHARS);
  gtk_grid_attach (self->table, GTK_WIDGET (label), self->column++, self->row, 1, 1);
}

static int
enter_block (MD_BLOCKTYPE type, void *detail, void *data)
{
  Renderer *self = data;

  finish_paragraph (self, NULL);
  if (type == MD_BLOCK_UL || type == MD_BLOCK_OL)
    {
      self->depth++;
      self->numbers[MIN (self->depth, MAX_LIST_DEPTH) - 1] =
          type == MD_BLOCK_OL ? ((MD_BLOCK_OL_DETAIL *) detail)->start : 0;
    }
  else if (type == MD_BLOCK_LI)
    self->item_starts = TRUE;
  else if (type == MD_BLOCK_TABLE)
    start_table (self);
  else if (type == MD_BLOCK_TR)
    self->column = 0;
  return 0;
}

static int
leave_block (MD_BLOCKTYPE type, void *detail, void *data)
{
  static const char *const headings[] = { "title-1", "title-3", "heading" };
  Renderer *self = data;

  if (type == MD_BLOCK_UL || type == MD_BLOCK_OL)
    self->depth--;
  else if (type == MD_BLOCK_H)
    finish_paragraph (
        self, headings[MIN (((MD_BLOCK_H_DETAIL *) detail)->level, G_N_ELEMENTS (headings)) - 1]);
  else if (type == MD_BLOCK_TH || type == MD_BLOCK_TD)
    finish_cell (self, type == MD_BLOCK_TH);
  else if (type == MD_BLOCK_TR)
    self->row++;
  else
    finish_paragraph (self, type == MD_BLOCK_CODE ? "code" : NULL);
  return 0;
}

static void
append_escaped (Renderer *self, const char *text, gsize size)
{
  g_autofree char *escaped = g_markup_escape_text (text, size);

  g_string_append (self->markup, escaped);
}

static void
append_picture (Renderer *self, const MD_ATTRIBUTE *source)
{
  g_autofree char *path =
      g_strdup_printf ("%s%.*s", self->folder, (int) source->size, source->text);

  if (g_resources_get_info (path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL, NULL, NULL))
    gtk_box_append (self->page, gtk_picture_new_for_resource (path));
}

static const char *
get_tag (MD_SPANTYPE type)
{
  return type == MD_SPAN_EM ? "i" : type == MD_SPAN_STRONG ? "b" : type == MD_SPAN_A ? "a" : "tt";
}

static int
enter_span (MD_SPANTYPE type, void *detail, void *data)
{
  Renderer *self = data;

  if (type == MD_SPAN_IMG && self->in_image++ == 0)
    append_picture (self, &((MD_SPAN_IMG_DETAIL *) detail)->src);
  if (self->in_image > 0)
    return 0;

  g_string_append_printf (self->markup, "<%s", get_tag (type));
  if (type == MD_SPAN_A)
    {
      const MD_ATTRIBUTE *target = &((MD_SPAN_A_DETAIL *) detail)->href;

      g_string_append (self->markup, " href=\"");
      append_escaped (self, target->text, target->size);
      g_string_append_c (self->markup, '"');
    }
  g_string_append_c (self->markup, '>');
  return 0;
}

static int
leave_span (MD_SPANTYPE type, void *detail, void *data)
{
  Renderer *self = data;

  if (type == MD_SPAN_IMG)
    self->in_image--;
  else if (self->in_image == 0)
    g_string_append_printf (self->markup, "</%s>", get_tag (type));
  return 0;
}

static int
add_text (MD_TEXTTYPE type, const MD_CHAR *text, MD_SIZE size, void *data)
{
  Renderer *self = data;

  if (self->in_image > 0)
    return 0;
  if (type == MD_TEXT_SOFTBR)
    g_string_append_c (self->markup, ' ');
  else
    append_escaped (self, text, size);
  return 0;
}

GtkWidget *
mg_markdown_render (const char *text, const char *folder, GCallback on_link, gpointer data)
{
  static const MD_PARSER parser = {
    .flags = MD_FLAG_TABLES | MD_FLAG_NOHTML,
    .enter_block = enter_block,
    .leave_block = leave_block,
    .enter_span = enter_span,
    .leave_span = leave_span,
    .text = add_text,
  };
  g_autoptr (GString) markup = g_string_new (NULL);
  Renderer self = { folder, on_link, data, GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 12)),
                    markup };

  gtk_widget_add_css_class (GTK_WIDGET (self.page), "manual");
  md_parse (text, strlen (text), &parser, &self);
  return GTK_WIDGET (self.page);
}
