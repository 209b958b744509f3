/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Input past a limit is refused by a process that may use little memory and processor time, though
 * the input never ends. */

#include <gio/gio.h>
#include <signal.h>
#include <sys/resource.h>

#include "import/formats/mg-expect.h"

/* Sanitizers reserve far more memory than they use, and slow everything down. */
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define SANITIZED TRUE
#elif defined(__has_feature)
#define SANITIZED (__has_feature (address_sanitizer) || __has_feature (thread_sanitizer))
#else
#define SANITIZED FALSE
#endif

#define MAX_SECONDS 30
#define BATCH_SIZE 65536
#define PRV_HEADER "#Paraver (01/02/24 at 10:30):900_ns:1(1):1:1(1:1),0\n"

typedef struct
{
  const char *name;
  const char *head;
  const char *repeated; /* a format, for a rising number and the next */
  guint n_repeats;      /* 0 for no end */
  rlim_t megabytes;
  const char *pattern;
} Case;

static const Case cases[] = {
  { "line", PRV_HEADER "2", ":1111111111111111111111111111111", 0, 400,
    "*:2: The line is longer than the limit of 16 MiB*" },
  { "json-depth", "[{\"ph\":\"X\",\"args\":", "[", 0, 200,
    "*nests deeper than the limit of 20000*" },
  { "json-string", "{\"traceEvents\":[],\"a\":\"",
    "xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx", 0,
    1000, "*string is longer than the limit of 256 MiB*" },
  { "nesting", "[", "{\"ph\":\"B\",\"ts\":%u},", 30000, 200,
    "*nest deeper than the limit of 20000*" },
  { "tree-depth", "", "Container, c%u, T, 0, 1, 1, c%u\n", 30000, 200,
    "*Containers nest deeper than the limit of 20000*" },
  { "types", PRV_HEADER, "2:1:1:1:1:0:1%08u:0\n", 0, 2000, "*more types than the limit*" },
  { "containers", "", "Link,0,L,0,0,0,v,a%u,b%u\n", 0, 2000, "*more containers than the limit*" },
  { "threads", "[", "{\"ph\":\"B\",\"ts\":0,\"pid\":%u},", 0, 2000,
    "*more containers than the limit*" },
  { "values", "", "Event,a,E,0,%u\n", 0, 3000, "*more distinct values than the limit*" },
};

static void
set_limits (gpointer data)
{
  rlim_t bytes = ((const Case *) data)->megabytes << 20;

  setrlimit (RLIMIT_DATA, &(struct rlimit){ bytes, bytes });
  setrlimit (RLIMIT_CPU, &(struct rlimit){ MAX_SECONDS, MAX_SECONDS });
}

static void
feed (const Case *shape, GOutputStream *stream)
{
  g_autoptr (GString) batch = g_string_new (shape->head);
  gboolean is_constant = strchr (shape->repeated, '%') == NULL;
  guint n = 0;

  do
    for (g_string_truncate (batch, n == 0 ? batch->len : 0);
         batch->len < BATCH_SIZE && (shape->n_repeats == 0 || n < shape->n_repeats); n++)
      if (is_constant)
        g_string_append (batch, shape->repeated);
      else
        g_string_append_printf (batch, shape->repeated, n, n + 1);
  while (batch->len > 0 &&
         g_output_stream_write_all (stream, batch->str, batch->len, NULL, NULL, NULL));
  g_output_stream_close (stream, NULL, NULL);
}

static void
test_limit (gconstpointer data)
{
  const Case *shape = data;
  g_autofree char *messages = mg_test_dup_scratch_path (shape->name);
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDIN_PIPE);
  g_autoptr (GSubprocess) process = NULL;
  g_autoptr (GString) message = NULL;

  if (shape->megabytes >= 1000 && !g_test_slow ())
    {
      g_test_skip ("this one takes seconds and a gigabyte; pass -m slow");
      return;
    }

  if (!SANITIZED)
    g_subprocess_launcher_set_child_setup (launcher, set_limits, (gpointer) shape, NULL);
  g_subprocess_launcher_set_stderr_file_path (launcher, messages);
  process = g_subprocess_launcher_spawn (launcher, NULL, g_getenv ("MARGAY_CLI"), "info",
                                         "--threads=2", "-", NULL);
  feed (shape, g_subprocess_get_stdin_pipe (process));
  g_subprocess_wait (process, NULL, NULL);

  message = mg_expect_contents (messages);
  if (!g_pattern_match_simple (shape->pattern, message->str))
    g_assert_cmpstr (message->str, ==, shape->pattern);
  g_assert_true (g_subprocess_get_if_exited (process));
  g_assert_cmpint (g_subprocess_get_exit_status (process), ==, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  signal (SIGPIPE, SIG_IGN);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_strconcat ("/limits/", cases[i].name, NULL);

      g_test_add_data_func (path, &cases[i], test_limit);
    }
  return g_test_run ();
}
