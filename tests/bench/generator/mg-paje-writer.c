/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "mg-paje-writer.h"

#define BUFFER_SIZE (1 << 20)
#define MAX_LINE 512
#define FIRST_VALUE_ALIAS 10

/* A line is written from a template, in which T is the time, C the container, V the value,
 * N the record's number and a backslash keeps the next character. */
typedef struct
{
  const char *container_prefix;
  const char *value_prefix;
  const char *set_state_fields;
  const char *state_type, *link_type, *variable_type, *event_type;
  guint64 time_factor;
  const char *lines[MG_GENERATED_EVENT + 1];
} Dialect;

static const Dialect dialects[] = {
  [MG_DIALECT_SIMGRID] = {
    "", "", "", "2", "3", "4", "5", 1,
    {
      [MG_GENERATED_PUSH] = "12 T 2 C V",
      [MG_GENERATED_POP] = "13 T 2 C",
      [MG_GENERATED_SEND] = "15 T 3 0 P\\TP C 1_2_0_N 65536",
      [MG_GENERATED_RECEIVE] = "16 T 3 0 P\\TP C 1_2_0_N",
      [MG_GENERATED_VARIABLE] = "8 T 4 C N.000000",
      [MG_GENERATED_EVENT] = "17 T 5 C iteration",
    },
  },
  [MG_DIALECT_STARPU] = {
    "0_worker_1407351", "codelet_",
    ",Size string,Params string,Footprint string,Tag string,JobId string",
    "WS", "MPIL", "nready", "prog_event", 1000,
    {
      [MG_GENERATED_PUSH] = "12\tT\tWS\tC\tV",
      [MG_GENERATED_POP] = "13\tT\tWS\tC",
      [MG_GENERATED_SET] = "11\tT\tWS\tC\tV\t3686400\tM960x960x4\t617e5fe6\t0000000000000000\t0_N",
      [MG_GENERATED_SEND] = "15\tT\tMPIL\t0\tP\\TP\tC\tmpicom_N\t65536",
      [MG_GENERATED_RECEIVE] = "16\tT\tMPIL\t0\tP\\TP\tC\tmpicom_N",
      [MG_GENERATED_VARIABLE] = "8\tT\tnready\tC\tN.000000",
      [MG_GENERATED_EVENT] = "17\tT\tprog_event\tC\tN",
    },
  },
};

struct _MgPajeWriter
{
  const Dialect *dialect;
  FILE *file;
  guint n_ranks;
  gsize length;
  char buffer[BUFFER_SIZE];
};

static void
define_event (MgPajeWriter *self, const char *name, int id, const char *fields, const char *extra)
{
  g_autofree char *all = g_strconcat (fields, extra, NULL);
  g_auto (GStrv) each = g_strsplit (all, ",", -1);

  fprintf (self->file, "%%EventDef Paje%s %d\n", name, id);
  for (char **field = each; *field != NULL; field++)
    fprintf (self->file, "%%       %s\n", *field);
  fputs ("%EndEventDef\n", self->file);
}

static void
write_header (MgPajeWriter *self)
{
  const char *type = "Alias string,Type string,Name string";
  const char *record = "Time date,Type string,Container string";
  g_autofree char *state = g_strconcat (record, ",Value string", NULL);

  define_event (self, "DefineContainerType", 0, type, "");
  define_event (self, "DefineVariableType", 1, type, ",Color color");
  define_event (self, "DefineStateType", 2, type, "");
  define_event (self, "DefineEventType", 3, type, "");
  define_event (self, "DefineLinkType", 4, "Alias string,Type string",
                ",StartContainerType string,EndContainerType string,Name string");
  define_event (self, "DefineEntityValue", 5, type, ",Color color");
  define_event (self, "CreateContainer", 6, "Time date,Alias string,Type string",
                ",Container string,Name string");
  define_event (self, "DestroyContainer", 7, "Time date,Type string,Name string", "");
  define_event (self, "SetVariable", 8, record, ",Value double");
  define_event (self, "SetState", 11, state, self->dialect->set_state_fields);
  define_event (self, "PushState", 12, state, "");
  define_event (self, "PopState", 13, record, "");
  define_event (self, "StartLink", 15, state, ",StartContainer string,Key string,Size int");
  define_event (self, "EndLink", 16, state, ",EndContainer string,Key string");
  define_event (self, "NewEvent", 17, state, "");
}

static void
write_values (MgPajeWriter *self, guint n_values)
{
  for (guint value = 0; value < n_values; value++)
    {
      guint shade = (value + 1) * 2654435761u;

      fprintf (self->file, "5 %s%u %s ", self->dialect->value_prefix, FIRST_VALUE_ALIAS + value,
               self->dialect->state_type);
      if (value >= MG_GENERATED_FIRST_COMPUTE)
        fprintf (self->file, "compute-%u", value - MG_GENERATED_FIRST_COMPUTE);
      else
        fputs (value == MG_GENERATED_WAIT ? "Allreduce" : "Exchange", self->file);
      fprintf (self->file, " \"0.%02u 0.%02u 0.%02u\"\n", 15 + (shade >> 24) % 80,
               15 + (shade >> 16) % 80, 15 + (shade >> 8) % 80);
    }
}

/* Ranks take the aliases from 1, and the groups above them those that follow. */
static void
write_containers (MgPajeWriter *self, GArray *fan_outs, gboolean nested)
{
  static const char *const names[] = { "rank", "host", "rack" };
  const char *prefix = self->dialect->container_prefix;
  guint count = 1, first_parent = 0, next_group = self->n_ranks + 1;

  for (guint level = 0; level < fan_outs->len; level++)
    {
      guint fan_out = g_array_index (fan_outs, guint, level);
      guint height = fan_outs->len - 1 - level;
      guint first = height == 0 ? 1 : next_group;
      g_autofree char *type = height == 0 ? g_strdup ("1") : g_strdup_printf ("L%u", height);
      g_autofree char *name = height < G_N_ELEMENTS (names) ? g_strdup (names[height])
                                                            : g_strdup_printf ("group%u", height);

      if (level == 0)
        fprintf (self->file, "0 %s 0 %s\n", type, name);
      else
        fprintf (self->file, "0 %s L%u %s\n", type, height + 1, name);

      count *= fan_out;
      for (guint i = 0; i < count; i++)
        fprintf (self->file, "6 0 %s%u %s %s%u \"%s-%u\"\n", prefix, first + i, type,
                 level == 0 && (!nested || i == 0) ? "" : prefix,
                 nested ? i : first_parent + i / fan_out, name, i);
      first_parent = first;
      next_group += count;
    }
}

MgPajeWriter *
mg_paje_writer_new (const MgGeneratorParams *params, GArray *fan_outs, FILE *file)
{
  MgPajeWriter *self = g_new0 (MgPajeWriter, 1);
  const Dialect *dialect = &dialects[params->dialect];

  self->dialect = dialect;
  self->file = file;
  self->n_ranks = params->n_ranks;

  write_header (self);
  write_containers (self, fan_outs, params->nested_ranks && fan_outs->len == 1);
  if (!params->links_only)
    {
      fprintf (file, "2 %s 1 MPI_STATE\n", dialect->state_type);
      write_values (self, params->n_values);
    }
  if (params->links)
    fprintf (file, "4 %s 0 1 1 MPI_LINK\n", dialect->link_type);
  if (params->variables)
    fprintf (file, "1 %s 1 load \"1 1 1\"\n", dialect->variable_type);
  if (params->events)
    fprintf (file, "3 %s 1 MARK\n", dialect->event_type);
  return self;
}

void
mg_paje_writer_free (MgPajeWriter *self)
{
  g_free (self);
}

/* printf would take most of the generator's time. */
static inline char *
put_number (char *out, guint64 number, int min_digits)
{
  char digits[20];
  int n = 0;

  for (; number > 0 || n < min_digits; number /= 10)
    digits[n++] = '0' + number % 10;
  while (n > 0)
    *out++ = digits[--n];
  return out;
}

static char *
put_line (char *out, const Dialect *dialect, const char *template, const MgGeneratedRecord *record)
{
  guint64 time = record->time_ns * dialect->time_factor;

  for (const char *c = template; *c != '\0'; c++)
    switch (*c)
      {
      case 'T':
        out = put_number (out, time / 1000000000, 1);
        *out++ = '.';
        out = put_number (out, time % 1000000000, 9);
        break;
      case 'C':
        out = put_number (stpcpy (out, dialect->container_prefix), record->rank + 1, 1);
        break;
      case 'V':
        out =
            put_number (stpcpy (out, dialect->value_prefix), FIRST_VALUE_ALIAS + record->number, 1);
        break;
      case 'N':
        out = put_number (out, record->number, 1);
        break;
      case '\\':
        *out++ = *++c;
        break;
      default:
        *out++ = *c;
      }
  *out++ = '\n';
  return out;
}

static gboolean
flush (MgPajeWriter *self)
{
  gsize length = self->length;

  self->length = 0;
  return fwrite (self->buffer, 1, length, self->file) == length;
}

static gboolean
add_line (MgPajeWriter *self, const char *template, const MgGeneratedRecord *record)
{
  char *end = put_line (self->buffer + self->length, self->dialect, template, record);

  self->length = end - self->buffer;
  return self->length < BUFFER_SIZE - MAX_LINE || flush (self);
}

gboolean
mg_paje_writer_add (MgPajeWriter *self, const MgGeneratedRecord *records, gsize n_records)
{
  for (gsize i = 0; i < n_records; i++)
    if (!add_line (self, self->dialect->lines[records[i].kind], &records[i]))
      return FALSE;
  return TRUE;
}

gboolean
mg_paje_writer_finish (MgPajeWriter *self, guint64 end_ns)
{
  for (guint rank = 0; rank < self->n_ranks; rank++)
    if (!add_line (self, "7 T 1 C", &(MgGeneratedRecord){ .time_ns = end_ns, .rank = rank }))
      return FALSE;
  return flush (self) && fflush (self->file) == 0;
}
