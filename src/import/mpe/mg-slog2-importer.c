/* SPDX-License-Identifier: GPL-3.0-or-later */

/* SLOG-2, the log of Jumpshot-4: finished states, arrows and events, in a tree over time. */

#include <glib/gi18n.h>

#include "import/mpe/mg-mpe-arguments.h"
#include "import/mpe/mg-mpe-log.h"

#define VERSION "SLOG 2.0.6"
#define CATEGORIES_OFFSET 24
#define MAPS_OFFSET 48
#define DIRECTORY_OFFSET 72
/* A node's id and span, which come with its place in the file. */
#define NODE_NAME_SIZE 22
#define BLOCK_SIZE 12
#define VERTEX_SIZE 12
#define MAX_COLUMNS 64

typedef enum
{
  SHAPE_EVENT,
  SHAPE_STATE,
  SHAPE_ARROW,
  N_SHAPES
} Shape;

typedef struct
{
  MgMpeLog log;
  guint32 types[N_SHAPES];
  MgTable categories;   /* by index: the shape, the value and the arguments */
  GPtrArray *arguments; /* owns those of the categories */
  GPtrArray *columns;   /* of the timeline map in use */
  MgTable path_of_line; /* where the map has a line's numbers, one a column */
  MgTable row_of_line;  /* a line's container and lane of states */
} Reader;

static void
clear_reader (Reader *self)
{
  mg_mpe_log_clear (&self->log);
  mg_table_clear (&self->categories);
  mg_table_clear (&self->path_of_line);
  mg_table_clear (&self->row_of_line);
  g_ptr_array_unref (self->arguments);
  g_ptr_array_unref (self->columns);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reader, clear_reader)

static gboolean
sniff_slog2 (const char *head, gsize length)
{
  return length > 2 && head[0] == '\0' && g_str_has_prefix (head + 2, "SLOG 2");
}

/* Follows the offset and size at @reference. */
static MgCursor
find_block (Reader *self, MgCursor reference)
{
  MgCursor block = mg_cursor_at (self->log.file, mg_cursor_u64 (&reference));
  guint32 size = mg_cursor_u32 (&reference);

  block.failed |= reference.failed;
  return mg_cursor_take (&block, size);
}

static void
skip_methods (MgCursor *block)
{
  mg_cursor_take (block, mg_cursor_u16 (block) * sizeof (guint32));
}

static GArray *
read_arguments (Reader *self, MgCursor *block)
{
  GArray *arguments = g_array_new (FALSE, FALSE, sizeof (MgMpeArgument));
  guint n_labels = mg_cursor_u16 (block);
  MgCursor labels = *block;
  MgCursor letters;

  for (guint i = 0; i < n_labels && !block->failed; i++)
    mg_cursor_take_counted (block);
  labels.size -= block->size;

  for (letters = mg_cursor_take_counted (block); letters.size > 0;)
    {
      g_autofree char *label = mg_cursor_dup_text (mg_cursor_take_counted (&labels));
      MgMpeArgument argument = {
        mg_mpe_arguments_add_name (self->log.builder, label, arguments->len),
        mg_cursor_u8 (&letters),
      };

      g_array_append_val (arguments, argument);
    }
  g_ptr_array_add (self->arguments, arguments);
  return arguments;
}

static void
read_category (Reader *self, MgCursor *block)
{
  gint32 index = mg_cursor_u32 (block);
  g_autofree char *name = mg_cursor_dup_text (mg_cursor_take_counted (block));
  guint32 shape = mg_cursor_u32 (block);
  MgColor color = mg_cursor_u32 (block) & 0xFFFFFF;
  MgTableEntry *category;
  GArray *arguments;

  /* Whether it may be recoloured, and its line width; further on, its totals. */
  mg_cursor_take (block, 2);
  arguments = read_arguments (self, block);
  skip_methods (block);
  mg_cursor_take (block, 16);

  /* Negative ones only serve the summaries of inner nodes. */
  if (index < 0 || shape >= N_SHAPES)
    return;
  if (mg_table_find (&self->categories, index, 0) != NULL)
    {
      mg_builder_note (self->log.builder, MG_REPAIR_REDEFINED, 0, name);
      return;
    }
  category = mg_table_add (&self->categories, index, 0);
  category->numbers[0] = shape;
  category->numbers[1] = mg_builder_add_value (self->log.builder, self->types[shape], name, color);
  category->pointer = arguments;
}

static gboolean
read_categories (Reader *self, GError **error)
{
  MgCursor block = find_block (self, mg_cursor_at (self->log.file, CATEGORIES_OFFSET));

  for (guint32 n = mg_cursor_u32 (&block); n > 0 && !block.failed; n--)
    read_category (self, &block);
  return !block.failed || mg_mpe_log_fail (&self->log, _ ("definitions"), error);
}

/* Moves past a timeline map and returns its title. */
static char *
read_map (Reader *self, MgCursor *block, gboolean in_use)
{
  MgCursor title = mg_cursor_take_counted (block);
  guint32 n_columns = mg_cursor_u32 (block);

  block->failed |= n_columns > MAX_COLUMNS;
  for (guint32 i = 0; i < n_columns && !block->failed; i++)
    {
      MgCursor name = mg_cursor_take_counted (block);

      if (in_use)
        g_ptr_array_add (self->columns, mg_cursor_dup_text (name));
    }

  for (guint32 n = mg_cursor_u32 (block); n > 0 && !block->failed; n--)
    {
      guint32 line = mg_cursor_u32 (block);
      MgCursor path = mg_cursor_take (block, n_columns * sizeof (guint32));

      if (in_use && mg_table_find (&self->path_of_line, line, 0) == NULL)
        mg_table_add (&self->path_of_line, line, 0)->pointer = (gpointer) path.next;
    }
  skip_methods (block);
  return mg_cursor_dup_text (title);
}

static gboolean
read_maps (Reader *self, GError **error)
{
  MgCursor block = find_block (self, mg_cursor_at (self->log.file, MAPS_OFFSET));
  g_autoptr (GPtrArray) titles = g_ptr_array_new_with_free_func (g_free);
  guint32 n_maps = block.size > 0 ? mg_cursor_u32 (&block) : 0;
  MgCursor maps = block;
  int chosen;

  while (titles->len < n_maps && !block.failed)
    g_ptr_array_add (titles, read_map (self, &block, FALSE));
  if (block.failed)
    return mg_mpe_log_fail (&self->log, _ ("definitions"), error);
  if (n_maps == 0)
    return TRUE;

  g_ptr_array_add (titles, NULL);
  chosen = mg_importer_choose_rows (self->log.reading, self->log.input, self->log.builder,
                                    (const char *const *) titles->pdata, error);
  for (int i = 0; i <= chosen; i++)
    g_free (read_map (self, &maps, i == chosen));
  return chosen >= 0;
}

static guint32
find_container (Reader *self, guint32 line)
{
  const MgTableEntry *entry = mg_table_find (&self->path_of_line, line, 0);
  g_autofree char *name = NULL;
  guint32 container = MG_ROOT;

  if (entry != NULL && self->columns->len > 0)
    {
      MgCursor path = { entry->pointer, self->columns->len * sizeof (guint32) };

      for (guint i = 0; i < self->columns->len; i++)
        container = mg_mpe_log_get_child (&self->log, container, self->columns->pdata[i],
                                          (gint32) mg_cursor_u32 (&path));
      return container;
    }

  name = g_strdup_printf ("line %d", (gint32) line);
  if (self->columns->len > 0)
    mg_builder_note (self->log.builder, MG_REPAIR_UNDEFINED, 0, name);
  return mg_builder_add_container (self->log.builder, MG_ROOT, name, "line");
}

static const MgTableEntry *
get_row (Reader *self, guint32 line)
{
  MgTableEntry *row = mg_table_find (&self->row_of_line, line, 0);

  if (row == NULL)
    {
      row = mg_table_add (&self->row_of_line, line, 0);
      row->numbers[0] = find_container (self, line);
      row->pointer = mg_builder_get_lane (self->log.builder, row->numbers[0], self->log.state_type);
    }
  return row;
}

static void
add_primitive (Reader *self, const MgTableEntry *category, MgCursor bytes, const double times[2],
               const guint32 lines[2])
{
  MgBuilder *builder = self->log.builder;
  MgFields fields =
      bytes.size > 0 ? mg_mpe_arguments_decode (builder, category->pointer, bytes) : 0;
  MgTime start = mg_mpe_log_get_time (&self->log, times[0]);
  MgTime end = mg_mpe_log_get_time (&self->log, times[1]);
  MgTableEntry row = *get_row (self, lines[0]);
  guint32 value = category->numbers[1];

  if (category->numbers[0] == SHAPE_STATE)
    {
      mg_lane_builder_add_state (row.pointer, start, end, value, fields, 0);
    }
  else if (category->numbers[0] == SHAPE_ARROW)
    {
      guint32 to = get_row (self, lines[1])->numbers[0];

      mg_builder_add_link (builder,
                           &(MgLink){ start, end, fields, row.numbers[0], to, MG_ROOT, value }, 0);
    }
  else
    {
      MgLaneBuilder *lane = mg_builder_get_lane (builder, row.numbers[0], self->log.event_type);

      mg_lane_builder_expect_disorder (lane);
      mg_lane_builder_add_event (lane, start, value, fields, 0);
    }
}

static void
read_primitive (Reader *self, MgCursor *node)
{
  const MgTableEntry *category = mg_table_find (&self->categories, mg_cursor_u32 (node), 0);
  MgCursor bytes = mg_cursor_take_counted (node);
  guint n_vertices = mg_cursor_u16 (node);
  MgCursor vertices = mg_cursor_take (node, n_vertices * VERTEX_SIZE);
  double times[2];
  guint32 lines[2];

  if (node->failed)
    return;
  if (category == NULL || n_vertices < (category->numbers[0] == SHAPE_EVENT ? 1 : 2))
    {
      if (self->log.surveying)
        mg_builder_note (self->log.builder, MG_REPAIR_BAD_RECORD, 0, NULL);
      return;
    }

  for (int i = 0; i < 2; i++)
    {
      MgCursor vertex = mg_cursor_at (vertices, i * (n_vertices - 1) * VERTEX_SIZE);

      times[i] = mg_cursor_f64 (&vertex);
      lines[i] = mg_cursor_u32 (&vertex);
    }
  if (mg_mpe_log_admit (&self->log, times[0], times[1]))
    add_primitive (self, category, bytes, times, lines);
}

static void
read_drawables (Reader *self, MgCursor *node)
{
  for (guint32 n = mg_cursor_u32 (node); n > 0 && !node->failed; n--)
    {
      guint8 is_composite = mg_cursor_u8 (node);
      guint n_members = 1;

      node->failed |= is_composite > 1;
      if (is_composite)
        {
          mg_cursor_u32 (node);
          mg_cursor_take_counted (node);
          n_members = mg_cursor_u16 (node);
        }
      for (; n_members > 0 && !node->failed; n_members--)
        read_primitive (self, node);
    }
}

static gboolean
read_nodes (Reader *self, GError **error)
{
  MgCursor directory = find_block (self, mg_cursor_at (self->log.file, DIRECTORY_OFFSET));
  gsize n_bytes = 0;

  for (guint32 n = mg_cursor_u32 (&directory); n > 0; n--)
    {
      MgCursor entry = mg_cursor_take (&directory, NODE_NAME_SIZE + BLOCK_SIZE);
      MgCursor node = find_block (self, mg_cursor_at (entry, NODE_NAME_SIZE));

      /* Nodes that share their bytes would be counted twice, and could be read without end. */
      n_bytes += node.size;
      if (node.failed || n_bytes > self->log.file.size)
        return mg_mpe_log_fail (&self->log, _ ("directory"), error);

      /* Arrows and events, then states. */
      mg_cursor_take (&node, NODE_NAME_SIZE + BLOCK_SIZE);
      read_drawables (self, &node);
      read_drawables (self, &node);
      if (node.failed)
        return mg_mpe_log_fail (&self->log, _ ("records"), error);
      if (!mg_mpe_log_check (&self->log, error))
        return FALSE;
    }
  return !directory.failed || mg_mpe_log_fail (&self->log, _ ("directory"), error);
}

static gboolean
read_slog2 (MgReading *reading, MgInput *input, MgBuilder *builder, GError **error)
{
  g_auto (Reader) self = {
    .arguments = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref),
    .columns = g_ptr_array_new_with_free_func (g_free),
  };
  g_autofree char *version = NULL;
  MgCursor header;

  if (!mg_mpe_log_open (&self.log, reading, input, builder, error))
    return FALSE;
  header = self.log.file;
  version = mg_cursor_dup_text (mg_cursor_take_counted (&header));
  if (header.failed)
    return mg_mpe_log_fail (&self.log, _ ("header"), error);
  if (!g_str_equal (version, VERSION))
    /* Translators: both are a format and its version, such as "SLOG 2.0.3". */
    return mg_input_fail (input, 0, error, _ ("This is %s; Margay reads only %s"), version,
                          VERSION);

  self.types[SHAPE_EVENT] = self.log.event_type;
  self.types[SHAPE_STATE] = self.log.state_type;
  self.types[SHAPE_ARROW] = mg_builder_add_type (builder, MG_KIND_LINK, "Message", MG_NO_COLOR);
  if (!read_categories (&self, error) || !read_maps (&self, error) || !read_nodes (&self, error))
    return FALSE;
  mg_mpe_log_end_survey (&self.log, FALSE);
  return read_nodes (&self, error);
}

const MgImporter mg_slog2_importer = { "slog2", sniff_slog2, read_slog2 };
