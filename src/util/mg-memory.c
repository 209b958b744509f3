/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "util/mg-memory.h"

#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

/* Huge pages cost a tenth as much to touch as small ones while the system has them at hand, and
 * several times as much when it must first compact memory or ask a hypervisor. Past this size,
 * small pages are not at hand either. */
#define HUGE_SIZE ((gsize) 256 << 20)

/* The lowest limit from @group up to the root of its hierarchy. */
static guint64
read_group_limit (const char *root, char *group, const char *file)
{
  guint64 limit = G_MAXUINT64;

  for (char *end = group + strlen (group); end != NULL; end = strrchr (group, '/'))
    {
      g_autofree char *path = NULL;
      g_autofree char *text = NULL;

      *end = '\0';
      path = g_build_filename (root, group, file, NULL);
      if (g_file_get_contents (path, &text, NULL, NULL) && g_ascii_isdigit (text[0]))
        limit = MIN (limit, g_ascii_strtoull (text, NULL, 10));
    }
  return limit;
}

static guint64
find_group_limit (void)
{
  g_autofree char *text = NULL;
  g_auto (GStrv) lines = NULL;
  guint64 limit = G_MAXUINT64;

  if (!g_file_get_contents ("/proc/self/cgroup", &text, NULL, NULL))
    return limit;

  lines = g_strsplit (text, "\n", -1);
  for (char **line = lines; *line != NULL; line++)
    {
      char *version_1 = strstr (*line, ":memory:");
      guint64 found = G_MAXUINT64;

      if (g_str_has_prefix (*line, "0::"))
        found = read_group_limit ("/sys/fs/cgroup", *line + strlen ("0::"), "memory.max");
      else if (version_1 != NULL)
        found = read_group_limit ("/sys/fs/cgroup/memory", version_1 + strlen (":memory:"),
                                  "memory.limit_in_bytes");
      limit = MIN (limit, found);
    }
  return limit;
}

guint64
mg_memory_get_limit (void)
{
  guint64 physical = (guint64) sysconf (_SC_PHYS_PAGES) * sysconf (_SC_PAGESIZE);
  guint64 group = find_group_limit ();
  struct rlimit data = { RLIM_INFINITY, RLIM_INFINITY };
  struct rlimit space = data;

  getrlimit (RLIMIT_DATA, &data);
  getrlimit (RLIMIT_AS, &space);
  return MIN (MIN (physical, group), MIN (data.rlim_cur, space.rlim_cur));
}

gpointer
mg_memory_expect_use (gpointer data, gsize size)
{
  if (size >= HUGE_SIZE && data != NULL)
    {
      gsize before = (guintptr) data % sysconf (_SC_PAGESIZE);

      madvise ((char *) data - before, before + size, MADV_HUGEPAGE);
    }
  return data;
}

gpointer
mg_memory_new_table (gsize n, gsize size)
{
  gpointer table = mg_memory_expect_use (g_malloc_n (n, size), n * size);

  return table != NULL ? memset (table, 0, n * size) : NULL;
}
