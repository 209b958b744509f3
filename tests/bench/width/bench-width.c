/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Times every command, operator, view, export and compression on each shape of trace, at two sizes
 * ten times apart, and then ranks the slowest and those that grow fastest. The first argument is
 * margay-cli; a second keeps only the shapes whose names hold it, and a third the commands. */

#include <archive.h>
#include <archive_entry.h>
#include <glib/gstdio.h>
#include <stdio.h>

#include "bench/mg-bench.h"
#include "bench/mg-shapes.h"
#include "chart/mg-view.h"
#include "support/mg-test.h"

/* A space-time solve takes time in the cube of the slices, and is refused long before 5,000. */
#define SPACE_TIME_SLICE_DIVISOR 10
/* What is quicker than this is run again, in case it was disturbed. */
#define QUICK_S 0.5
#define N_RANKED 15

/* TRACE stands for the trace, and OUT for a scratch file's name before its suffix. */
static const char *const fixed_commands[] = {
  "info TRACE",
  "dump TRACE -u -o OUT.pjdump",
  "info OUT.pjdump",
  "dump TRACE -o OUT.json",
  "stats TRACE",
  "stats TRACE --by-producer -o OUT.csv",
  "model TRACE -o OUT.csv",
  "model TRACE -o OUT.json",
  "model TRACE -o OUT.margay-model",
  "aggregate OUT.margay-model",
  "save TRACE -o OUT.margay",
  "aggregate OUT.margay",
  "aggregate TRACE --gain entropy",
  "aggregate TRACE --producers *1",
  "aggregate TRACE --p 0 -o OUT.json",
  "aggregate TRACE --dimension space-time",
  "aggregate TRACE --dimension space-time --parts 100 -o OUT.csv",
  "aggregate TRACE --dimension space-time --group trace",
  "aggregate TRACE --dimension space-time --group similarity",
  "levels TRACE",
  "levels TRACE --dimension space-time",
  "findings TRACE",
  "compare TRACE TRACE",
  "render TRACE --view timeline --view-option find=Exchange -o OUT.png",
};

static const char *const compressions[] = { "gzip", "bzip2", "xz", "zstd" };

typedef struct
{
  const MgShape *shape;
  const char *command;
  MgBenchRun runs[2];
} Result;

static GPtrArray *
list_commands (void)
{
  GPtrArray *commands = g_ptr_array_new_with_free_func (g_free);

  for (gsize i = 0; i < G_N_ELEMENTS (fixed_commands); i++)
    g_ptr_array_add (commands, g_strdup (fixed_commands[i]));
  for (const MgOperator *const *op = mg_operator_get_all (); *op != NULL; op++)
    g_ptr_array_add (commands, g_strconcat ("aggregate TRACE --operator ", (*op)->name, NULL));
  for (const MgView *const *view = mg_view_list (); *view != NULL; view++)
    for (guint i = 0; i < 3 && !((*view)->flags & MG_VIEW_UNLISTED); i++)
      g_ptr_array_add (
          commands,
          g_strdup_printf ("render TRACE --view %s%s -o OUT.%s", (*view)->name,
                           (*view)->flags & MG_VIEW_SPACE_TIME ? " --dimension space-time" : "",
                           (const char *[]){ "png", "svg", "pdf" }[i]));
  return commands;
}

static MgBenchRun
time_command (const char *program, const char *command, const char *trace, const MgShapeSize *size)
{
  g_autofree char *out = g_strconcat (trace, "-out", NULL);
  g_autoptr (GString) line = g_string_new (command);
  MgBenchRun run, again;

  if (size->n_slices != MG_DEFAULT_SLICES)
    g_string_append_printf (line, " --slices %u",
                            size->n_slices /
                                (strstr (command, "space-time") ? SPACE_TIME_SLICE_DIVISOR : 1));
  g_string_replace (line, "OUT", out, 0);
  g_string_replace (line, "TRACE", trace, 0);

  run = mg_bench_run (1, "'%s' %s --no-cache", program, line->str);
  again = run.seconds < QUICK_S ? mg_bench_run (1, "'%s' %s --no-cache", program, line->str) : run;
  return again.seconds < run.seconds ? again : run;
}

static char *
compress (const char *path, const char *filter)
{
  g_autoptr (GMappedFile) file = g_mapped_file_new (path, FALSE, NULL);
  struct archive *archive = archive_write_new ();
  struct archive_entry *entry = archive_entry_new ();
  char *packed = g_strconcat (path, "-out.", filter, NULL);

  archive_entry_set_filetype (entry, AE_IFREG);
  archive_write_set_format_raw (archive);
  if (archive_write_add_filter_by_name (archive, filter) != ARCHIVE_OK ||
      archive_write_set_filter_option (archive, NULL, "compression-level", "1") != ARCHIVE_OK ||
      archive_write_open_filename (archive, packed) != ARCHIVE_OK ||
      archive_write_header (archive, entry) != ARCHIVE_OK ||
      archive_write_data (archive, g_mapped_file_get_contents (file),
                          g_mapped_file_get_length (file)) < 0)
    g_error ("%s: %s", packed, archive_error_string (archive));
  archive_entry_free (entry);
  archive_write_free (archive);
  return packed;
}

static double
get_growth (const Result *result)
{
  return MAX (result->runs[1].seconds / result->runs[0].seconds,
              result->runs[1].megabytes / result->runs[0].megabytes);
}

static void
print_result (const Result *result)
{
  printf ("%7.2f %7.2f %6.0f %6.0f %6.1f  %-16s %s%s\n", result->runs[0].seconds,
          result->runs[1].seconds, result->runs[0].megabytes, result->runs[1].megabytes,
          get_growth (result), result->shape->name, result->command,
          result->runs[1].succeeded ? "" : ": refused");
}

/* What both sizes refuse does not suit the shape. */
static void
add_result (GArray *results, const Result *result)
{
  if (!result->runs[0].succeeded && !result->runs[1].succeeded)
    return;
  print_result (result);
  g_array_append_vals (results, result, 1);
}

static void
clear_folder_of (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);

  for (const char *name; (name = g_dir_read_name (dir)) != NULL;)
    {
      g_autofree char *other = g_build_filename (folder, name, NULL);

      g_remove (other);
    }
}

static void
time_shape (const char *program, const MgShape *shape, GPtrArray *commands, const char *wanted,
            GArray *results)
{
  g_autofree char *small = mg_shape_generate (shape, &shape->sizes[0]);
  g_autofree char *large = mg_shape_generate (shape, &shape->sizes[1]);
  const char *paths[] = { small, large };

  for (guint c = 0; c < commands->len; c++)
    {
      Result result = { shape, commands->pdata[c] };

      for (guint i = 0; i < 2 && strstr (result.command, wanted) != NULL; i++)
        result.runs[i] = time_command (program, result.command, paths[i], &shape->sizes[i]);
      add_result (results, &result);
    }

  for (gsize c = 0; c < G_N_ELEMENTS (compressions) && shape == mg_shapes; c++)
    {
      Result result = { shape, compressions[c] };

      for (guint i = 0; i < 2 && strstr (result.command, wanted) != NULL; i++)
        {
          g_autofree char *packed = compress (paths[i], compressions[c]);

          result.runs[i] = time_command (program, "aggregate TRACE", packed, &shape->sizes[i]);
        }
      add_result (results, &result);
    }
  clear_folder_of (small);
}

static int
compare_seconds (gconstpointer a, gconstpointer b)
{
  return ((const Result *) a)->runs[1].seconds < ((const Result *) b)->runs[1].seconds ? 1 : -1;
}

static int
compare_growths (gconstpointer a, gconstpointer b)
{
  return get_growth (a) < get_growth (b) ? 1 : -1;
}

static void
rank (GArray *results, const char *title, GCompareFunc compare)
{
  printf ("\n%s\n", title);
  g_array_sort (results, compare);
  for (guint i = 0; i < MIN (results->len, N_RANKED); i++)
    print_result (&g_array_index (results, Result, i));
}

int
main (int argc, char **argv)
{
  g_autoptr (GArray) results = g_array_new (FALSE, FALSE, sizeof (Result));
  g_autoptr (GPtrArray) commands = list_commands ();

  if (argc < 2)
    return EXIT_FAILURE;

  setlinebuf (stdout);
  printf ("%15s %13s %6s\n", "seconds", "megabytes", "growth");
  for (const MgShape *shape = mg_shapes; shape->name != NULL; shape++)
    if (argc < 3 || strstr (shape->name, argv[2]) != NULL)
      time_shape (argv[1], shape, commands, argc > 3 ? argv[3] : "", results);

  rank (results, "The slowest:", compare_seconds);
  rank (results, "Those that grow fastest, in time or memory:", compare_growths);
  return EXIT_SUCCESS;
}
