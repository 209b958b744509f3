/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/teach/mg-prose.h"

GtkWidget *
mg_prose_new (const char *text, const char *class)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE,
                                   "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL);

  if (class != NULL)
    gtk_widget_add_css_class (label, class);
  return label;
}

void
mg_prose_append (GtkBox *box, const char *class, const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list arguments;

  va_start (arguments, format);
  text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  gtk_box_append (box, mg_prose_new (text, class));
}

void
mg_prose_clear (GtkBox *box)
{
  GtkWidget *child;

  while ((child = gtk_widget_get_first_child (GTK_WIDGET (box))) != NULL)
    gtk_box_remove (box, child);

  /* Until it has been measured, GTK 4.8 remembers that nothing in the empty box wraps. */
  gtk_widget_measure (GTK_WIDGET (box), GTK_ORIENTATION_HORIZONTAL, -1, NULL, NULL, NULL, NULL);
}

static void
append_cells (GtkGrid *table, const char *const *cells, const char *class)
{
  int row = 0;

  while (gtk_grid_get_child_at (table, 0, row) != NULL)
    row++;
  for (int column = 0; cells[column] != NULL; column++)
    {
      GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", cells[column], "xalign",
                                       column > 0 ? 1.0 : 0.0, "hexpand", column == 0, NULL);

      if (column == 0)
        gtk_label_set_ellipsize (GTK_LABEL (label), PANGO_ELLIPSIZE_MIDDLE);
      gtk_widget_add_css_class (label, class);
      gtk_grid_attach (table, label, column, row, 1, 1);
    }
}

GtkGrid *
mg_prose_append_table (GtkBox *box, const char *const *headings)
{
  GtkGrid *table = g_object_new (GTK_TYPE_GRID, "column-spacing", 14, "row-spacing", 3, NULL);

  gtk_widget_add_css_class (GTK_WIDGET (table), "prose-table");
  append_cells (table, headings, "dim-label");
  gtk_box_append (box, GTK_WIDGET (table));
  return table;
}

void
mg_prose_append_row (GtkGrid *table, const char *const *cells)
{
  append_cells (table, cells, "numeric");
}
