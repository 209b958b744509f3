/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Planted runs from SimGrid, where the fault is a spell of low speed on some hosts. */

#include "bench/findings/mg-planted.h"

#include <math.h>

#define STEP_S 0.01

gboolean
mg_run_command (const char *folder, const char *const *argv, GError **error)
{
  int status;

  return g_spawn_sync (folder, (char **) argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL,
                       &status, error) &&
         g_spawn_check_wait_status (status, error);
}

static guint
count_set_up_steps (const MgPlanted *self)
{
  return self->seed % 2 == self->seed / 6 % 2 ? self->n_steps / 10 : 0;
}

/* Returns a flag for each host. */
static guint8 *
plant (MgPlanted *self, GRand *rand)
{
  guint n_hosts = self->n_ranks / self->ranks_a_host,
        n_wanted = self->n_faulty / self->ranks_a_host;
  guint first = g_rand_int_range (rand, 0, n_hosts - n_wanted + 1);
  guint8 *is_slow = g_new0 (guint8, n_hosts);

  self->faulty = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint host = 0; host < n_hosts; host++)
    {
      is_slow[host] = self->scattered
                          ? (guint) g_rand_int_range (rand, 0, n_hosts - host) < n_wanted
                          : host >= first && n_wanted > 0;
      n_wanted -= is_slow[host];
    }
  for (guint rank = 0; rank < self->n_ranks; rank++)
    if (is_slow[rank / self->ranks_a_host])
      g_array_append_val (self->faulty, rank);

  /* Long enough for the slow hosts to get through their share of the steps. */
  self->fault_start = STEP_S * (count_set_up_steps (self) + self->from * self->n_steps);
  self->fault_end =
      self->fault_start + STEP_S * (self->to - self->from) * self->n_steps * self->factor;
  return is_slow;
}

static gboolean
write_text (const char *folder, const char *name, const char *text, GError **error)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);

  return g_file_set_contents (path, text, -1, error);
}

static gboolean
write_platform (MgPlanted *self, const char *folder, GError **error)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (self->seed);
  g_autofree guint8 *is_slow = plant (self, rand);
  g_autofree char *speeds =
      g_strdup_printf ("0 1\n%f %f\n%f 1\n", self->fault_start, 1 / self->factor, self->fault_end);
  g_autoptr (GString) hosts = g_string_new (NULL), links = g_string_new (NULL),
                      hostfile = g_string_new (NULL);
  g_autofree char *platform = NULL;

  for (guint host = 0; host < self->n_ranks / self->ranks_a_host; host++)
    {
      /* SimGrid lets no two hosts share a file. */
      g_autofree char *name = g_strdup_printf ("speeds-%u", host);

      if (!write_text (folder, name, is_slow[host] ? speeds : "0 1\n", error))
        return FALSE;
      g_string_append_printf (
          hosts,
          "<host id='h%u' speed='%fGf' core='%u' speed_file='%s'/>\n<link id='l%u' "
          "bandwidth='250MBps' latency='10us' sharing_policy='SPLITDUPLEX'/>\n",
          host, 1 + self->skew * sqrt (3) * g_rand_double_range (rand, -1, 1), self->ranks_a_host,
          name, host);
      g_string_append_printf (links, "<host_link id='h%u' up='l%u_UP' down='l%u_DOWN'/>\n", host,
                              host, host);
      g_string_append_printf (hostfile, "h%u:%u\n", host, self->ranks_a_host);
    }
  platform = g_strconcat (
      "<?xml version='1.0'?>\n<!DOCTYPE platform SYSTEM 'https://simgrid.org/simgrid.dtd'>\n"
      "<platform version='4.1'><zone id='cluster' routing='Cluster'>\n",
      hosts->str, links->str, "</zone></platform>\n", NULL);
  return write_text (folder, "hostfile", hostfile->str, error) &&
         write_text (folder, "platform.xml", platform, error);
}

gboolean
mg_planted_simulate (MgPlanted *self, const char *program, const char *path, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *quoted_path = g_shell_quote (path), *quoted_program = g_shell_quote (program);
  const char *by_host = self->ranks_a_host > 1 ? "yes" : "no";
  g_autofree char *command = g_strdup_printf (
      "smpirun -platform platform.xml -hostfile hostfile -trace -trace-file %s "
      "--log=root.thres:error --cfg=tracing/smpi/computing:yes --cfg=smpi/simulate-computation:no "
      "--cfg=smpi/host-speed:1Gf --cfg=network/model:CM02 --cfg=smpi/allreduce:rdb "
      "--cfg=tracing/platform/topology:no "
      "--cfg=tracing/smpi/group:%s --cfg=tracing/platform:%s %s %u %u %f %u %u",
      quoted_path, by_host, by_host, quoted_program, self->pattern, self->n_steps, self->noise,
      count_set_up_steps (self), self->seed);
  g_auto (GStrv) argv = NULL;

  return write_platform (self, folder, error) &&
         (g_file_test (path, G_FILE_TEST_EXISTS) ||
          (g_shell_parse_argv (command, NULL, &argv, error) &&
           mg_run_command (folder, (const char *const *) argv, error)));
}
