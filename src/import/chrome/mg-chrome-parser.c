/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "import/chrome/mg-chrome-parser.h"

#include <glib/gi18n.h>
#include <yajl/yajl_parse.h>

#include "import/mg-chunks.h"
#include "import/mg-importer.h"
#include "util/mg-error.h"

#define BLOCK_SIZE (256 << 10)
#define MAX_SERIES 4096
#define MAX_MEMBER_LENGTH (1 << 20)
#define ELLIPSIS "…"

/* What the parser is inside of. */
typedef enum
{
  IN_NOTHING,
  IN_FILE,
  IN_RANK,
  IN_EVENTS,
  IN_EVENT,
  IN_ID2,
  IN_ARGUMENTS,
} Place;

/* What the next value is, beyond the MgChromeKeys. */
enum
{
  KEY_OTHER = MG_CHROME_N_KEYS,
  KEY_ARGS,
  KEY_ID2,
  KEY_ARGUMENT,
  KEY_EVENTS,
  KEY_BASE_NS,
  KEY_BASE_US,
  KEY_DISTRIBUTED,
  KEY_RANK,
};

typedef struct
{
  MgChromePhases *phases;
  MgChromeFile *file;
  yajl_handle yajl;
  MgChromeEvent event;
  Place place;
  int key;
  guint depth;      /* of objects and arrays that are skipped, or kept as an argument's text */
  gboolean is_bare; /* the events are the whole file */
  gboolean has_events;
  gboolean has_objects;
  gboolean has_phases;
  gboolean has_advanced;

  const char *block;
  gsize n_counted; /* bytes of the block whose newlines are in @line */
  guint64 line;
} Parser;

static inline gboolean
is (const guchar *text, gsize length, const char *word)
{
  return length == strlen (word) && memcmp (text, word, length) == 0;
}

/* The block has room to be read past its end. */
MG_BYTES_CLONES static void
count_lines (Parser *self, gsize until)
{
  for (gsize i = self->n_counted; i < until; i += MG_BYTES_WIDTH)
    {
      guint64 newlines = mg_bytes_equal (self->block + i, '\n');

      self->line +=
          __builtin_popcountll (newlines << (MG_BYTES_WIDTH - MIN (until - i, MG_BYTES_WIDTH)));
    }
  self->n_counted = MAX (self->n_counted, until);
}

static inline MgChromeSpan
keep (Parser *self, const char *text, gsize length)
{
  GString *kept = self->event.text;
  MgChromeSpan span = { kept->len, length };

  if (G_UNLIKELY (kept->len + length >= kept->allocated_len))
    g_string_set_size (kept, kept->len + length);
  memcpy (kept->str + span.offset, text, length);
  kept->len = span.offset + length;
  kept->str[kept->len] = '\0';
  return span;
}

/* Adds to the value of the argument at hand. Objects and arrays are kept as text, up to a length.
 */
static void
extend_argument (Parser *self, const char *text, gsize length)
{
  GArray *arguments = self->event.arguments;
  MgChromeSpan *value = &g_array_index (arguments, MgChromeArgument, arguments->len - 1).value;
  gsize room = MG_CHROME_MAX_ARGUMENT_LENGTH - value->length;

  if (G_LIKELY (length <= room))
    {
      value->length += keep (self, text, length).length;
      return;
    }

  while (room > 0 && (text[room] & 0xC0) == 0x80)
    room--;
  value->length += keep (self, text, room).length;
  value->length += keep (self, ELLIPSIS, strlen (ELLIPSIS)).length;
  self->key = KEY_OTHER;
}

/* Adds an item of an object or an array, after a comma where it needs one. */
static void
add_item (Parser *self, const char *text, gsize length, const char *suffix)
{
  const GString *kept = self->event.text;

  if (self->key == KEY_ARGUMENT && self->depth > 0 &&
      strchr ("[{ ", kept->str[kept->len - 1]) == NULL)
    extend_argument (self, ", ", 2);
  if (self->key == KEY_ARGUMENT)
    extend_argument (self, text, length);
  if (self->key == KEY_ARGUMENT && suffix != NULL)
    extend_argument (self, suffix, strlen (suffix));
}

static void
take_file_member (Parser *self, const char *text, gsize length)
{
  MgDecimal number;

  if (self->key == KEY_RANK && self->file->rank == NULL)
    self->file->rank = g_strndup (text, length);
  else if (self->key == KEY_BASE_US)
    mg_chrome_parse_time (text, length, &self->file->base_time);
  else if (self->key == KEY_BASE_NS && mg_decimal_parse (text, length, &number))
    self->file->base_time = number.whole;
}

static int
on_scalar (void *data, const char *text, size_t length)
{
  Parser *self = data;

  self->has_advanced = TRUE;
  if (self->key == KEY_ARGUMENT)
    add_item (self, text, length, NULL);
  else if (self->key < MG_CHROME_N_KEYS && self->event.members[self->key].length == 0)
    self->event.members[self->key] = keep (self, text, MIN (length, MAX_MEMBER_LENGTH));
  else if (self->key > KEY_EVENTS)
    take_file_member (self, text, length);
  return TRUE;
}

static int
on_string (void *data, const guchar *text, size_t length)
{
  return on_scalar (data, (const char *) text, length);
}

static int
on_boolean (void *data, int value)
{
  return value ? on_scalar (data, "true", 4) : on_scalar (data, "false", 5);
}

static int
on_null (void *data)
{
  return on_scalar (data, "null", ((Parser *) data)->key == KEY_ARGUMENT ? 4 : 0);
}

static inline int
find_event_key (const guchar *text, gsize length)
{
  static const struct
  {
    char word[sizeof "flow_out"];
    guint8 length;
    guint8 key;
  } keys[] = {
    { "ph", 2, MG_CHROME_KEY_PH },
    { "ts", 2, MG_CHROME_KEY_TS },
    { "pid", 3, MG_CHROME_KEY_PID },
    { "tid", 3, MG_CHROME_KEY_TID },
    { "name", 4, MG_CHROME_KEY_NAME },
    { "cat", 3, MG_CHROME_KEY_CAT },
    { "dur", 3, MG_CHROME_KEY_DUR },
    { "args", 4, KEY_ARGS },
    { "id", 2, MG_CHROME_KEY_ID },
    { "tdur", 4, MG_CHROME_KEY_TDUR },
    { "id2", 3, KEY_ID2 },
    { "s", 1, MG_CHROME_KEY_S },
    { "scope", 5, MG_CHROME_KEY_SCOPE },
    { "bind_id", 7, MG_CHROME_KEY_BIND_ID },
    { "flow_in", 7, MG_CHROME_KEY_FLOW_IN },
    { "flow_out", 8, MG_CHROME_KEY_FLOW_OUT },
  };

#pragma GCC unroll 16
  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
    if (length == keys[i].length && memcmp (text, keys[i].word, keys[i].length) == 0)
      return keys[i].key;
  return KEY_OTHER;
}

static int
begin_argument (Parser *self, const guchar *text, gsize length)
{
  MgChromeArgument argument;

  if (self->event.arguments->len >= MAX_SERIES)
    return KEY_OTHER;
  argument.name = keep (self, (const char *) text, MIN (length, MG_CHROME_MAX_ARGUMENT_LENGTH));
  argument.value = (MgChromeSpan){ self->event.text->len };
  g_array_append_val (self->event.arguments, argument);
  return KEY_ARGUMENT;
}

static int
on_key (void *data, const guchar *text, size_t length)
{
  Parser *self = data;

  if (self->depth > 0)
    add_item (self, (const char *) text, length, ": ");
  else if (self->place == IN_EVENT)
    self->key = find_event_key (text, length);
  else if (self->place == IN_ARGUMENTS)
    self->key = begin_argument (self, text, length);
  else if (self->place == IN_ID2)
    self->key = is (text, length, "local") ? MG_CHROME_KEY_LOCAL_ID : MG_CHROME_KEY_ID;
  else if (self->place == IN_RANK)
    self->key = is (text, length, "rank") ? KEY_RANK : KEY_OTHER;
  else
    self->key = is (text, length, "traceEvents")           ? KEY_EVENTS
                : is (text, length, "baseTimeNanoseconds") ? KEY_BASE_NS
                : is (text, length, "beginningOfTime")     ? KEY_BASE_US
                : is (text, length, "distributedInfo")     ? KEY_DISTRIBUTED
                                                           : KEY_OTHER;
  return TRUE;
}

static int
enter (Parser *self, Place place)
{
  self->place = place;
  self->key = KEY_OTHER;
  return TRUE;
}

static int
descend (Parser *self, const char *bracket)
{
  if (self->key == KEY_ARGUMENT)
    add_item (self, bracket, 1, NULL);
  else
    self->key = KEY_OTHER;
  return ++self->depth <= MG_CHROME_MAX_DEPTH;
}

static int
ascend (Parser *self, const char *bracket)
{
  if (self->key == KEY_ARGUMENT)
    extend_argument (self, bracket, 1);
  self->depth--;
  return TRUE;
}

static int
on_object_start (void *data)
{
  Parser *self = data;

  self->has_advanced = TRUE;
  if (self->depth > 0)
    return descend (self, "{");

  if (self->place == IN_EVENTS)
    {
      count_lines (self, yajl_get_bytes_consumed (self->yajl));
      self->event.line = self->line;
      self->event.text->len = 0;
      self->event.arguments->len = 0;
      memset (self->event.members, 0, sizeof self->event.members);
      return enter (self, IN_EVENT);
    }
  if (self->place == IN_NOTHING)
    return enter (self, IN_FILE);
  if (self->key == KEY_ARGS || self->key == KEY_ID2 || self->key == KEY_DISTRIBUTED)
    return enter (self, self->key == KEY_ARGS  ? IN_ARGUMENTS
                        : self->key == KEY_ID2 ? IN_ID2
                                               : IN_RANK);
  return descend (self, "{");
}

static int
on_object_end (void *data)
{
  static const Place outer[] = {
    [IN_FILE] = IN_NOTHING, [IN_RANK] = IN_FILE,       [IN_EVENT] = IN_EVENTS,
    [IN_ID2] = IN_EVENT,    [IN_ARGUMENTS] = IN_EVENT,
  };
  Parser *self = data;

  if (self->depth > 0)
    return ascend (self, "}");
  if (self->place == IN_EVENT)
    {
      self->has_objects = TRUE;
      self->has_phases |= self->event.members[MG_CHROME_KEY_PH].length > 0;
      mg_chrome_phases_take (self->phases, self->file, &self->event);
    }
  return enter (self, outer[self->place]);
}

static int
on_array_start (void *data)
{
  Parser *self = data;

  self->has_advanced = TRUE;
  if (self->depth > 0 || (self->place != IN_NOTHING && self->key != KEY_EVENTS))
    return descend (self, "[");
  self->is_bare = self->place == IN_NOTHING;
  self->has_events = TRUE;
  return enter (self, IN_EVENTS);
}

static int
on_array_end (void *data)
{
  Parser *self = data;

  if (self->depth > 0)
    return ascend (self, "]");
  return enter (self, self->is_bare ? IN_NOTHING : IN_FILE);
}

static gboolean
fail_at_limit (Parser *self, MgInput *input, GError **error)
{
  if (self->file->tracks->len > MG_MAX_CONTAINERS)
    mg_input_fail (input, self->line, error,
                   _ ("The trace has more containers than the limit of %d"), MG_MAX_CONTAINERS);
  else if (self->file->names->len > MG_MAX_VALUES)
    mg_input_fail (input, self->line, error,
                   _ ("The trace has more distinct values than the limit of %d"), MG_MAX_VALUES);
  else if (self->depth > MG_CHROME_MAX_DEPTH)
    mg_input_fail (input, self->line, error, _ ("The JSON nests deeper than the limit of %d"),
                   MG_CHROME_MAX_DEPTH);
  else
    mg_input_fail (input, self->line, error, _ ("A string is longer than the limit of %d MiB"),
                   MG_CHROME_MAX_STRING_LENGTH >> 20);
  if (error != NULL)
    (*error)->code = MG_ERROR_LIMIT;
  return FALSE;
}

static gboolean
fail_at_syntax (Parser *self, MgInput *input, gsize offset, gsize size, GError **error)
{
  guchar *reason = yajl_get_error (self->yajl, FALSE, NULL, 0);
  g_autofree char *cause =
      g_strdup_printf (_ ("This is not valid JSON (%s)"), g_strchomp ((char *) reason));
  gsize start = offset - MIN (offset, 1);

  yajl_free_error (self->yajl, reason);
  if (g_regex_match_simple ("\\A.?(NaN|Infinity)", self->block + start, G_REGEX_RAW, 0))
    return mg_input_fail (input, self->line, error,
                          _ ("JSON has no NaN or Infinity; write null or a finite number"));
  return mg_importer_refuse_line (input, self->line, self->block + start, MIN (size - start, 3),
                                  cause, error);
}

static void
start_yajl (Parser *self)
{
  static const yajl_callbacks callbacks = {
    .yajl_null = on_null,
    .yajl_boolean = on_boolean,
    .yajl_number = on_scalar,
    .yajl_string = on_string,
    .yajl_start_map = on_object_start,
    .yajl_map_key = on_key,
    .yajl_end_map = on_object_end,
    .yajl_start_array = on_array_start,
    .yajl_end_array = on_array_end,
  };

  g_clear_pointer (&self->yajl, yajl_free);
  self->yajl = yajl_alloc (&callbacks, NULL, self);
  /* The builder makes every name valid. */
  yajl_config (self->yajl, yajl_dont_validate_strings, TRUE);
  yajl_config (self->yajl, yajl_allow_multiple_values, TRUE);
  yajl_config (self->yajl, yajl_allow_comments, TRUE);
}

/* Tracers that write a comma after every event leave one before the closing bracket. yajl stops
 * there, so a new one is brought to the same place without it. */
static void
pass_last_comma (Parser *self)
{
  const char *prefix = self->is_bare ? "[]" : "{\"traceEvents\":[]";

  start_yajl (self);
  enter (self, IN_NOTHING);
  yajl_parse (self->yajl, (const guchar *) prefix, strlen (prefix));
}

static gboolean
parse_block (Parser *self, MgInput *input, const char *block, gsize size, GError **error)
{
  for (;;)
    {
      yajl_status status;
      gsize offset;

      self->block = block;
      self->n_counted = 0;
      status = yajl_parse (self->yajl, (const guchar *) block, size);
      offset = status == yajl_status_ok ? size : MIN (yajl_get_bytes_consumed (self->yajl), size);
      count_lines (self, offset);

      if (status == yajl_status_ok)
        return TRUE;
      if (status == yajl_status_client_canceled)
        return fail_at_limit (self, input, error);
      if (self->place != IN_EVENTS || self->depth > 0 || offset == 0 || block[offset - 1] != ']')
        return fail_at_syntax (self, input, offset, size, error);
      pass_last_comma (self);
      block += offset;
      size -= offset;
    }
}

static gboolean
parse_all (Parser *self, MgReading *reading, MgInput *input, GError **error)
{
  g_autofree char *block = NULL;
  gsize n_stalled = 0;
  gssize n;

  do
    {
      /* yajl goes over an unfinished string again with each block, so blocks grow with it. */
      gsize size = MAX (BLOCK_SIZE, n_stalled);

      if (n_stalled >= MG_CHROME_MAX_STRING_LENGTH || self->file->tracks->len > MG_MAX_CONTAINERS ||
          self->file->names->len > MG_MAX_VALUES)
        return fail_at_limit (self, input, error);
      block = g_realloc (block, size + MG_CHUNK_PADDING);
      n = mg_input_read (input, block, size, error);
      if (n < 0)
        return FALSE;
      memset (block + n, 0, MG_CHUNK_PADDING);

      self->has_advanced = FALSE;
      if (!parse_block (self, input, block, n, error) ||
          !mg_importer_check (input, self->file->builder, reading->progress, error))
        return FALSE;
      n_stalled = self->has_advanced ? 0 : n_stalled + n;
    }
  while (n > 0);

  if (!self->has_events || (self->is_bare && self->has_objects && !self->has_phases))
    return mg_input_fail (
        input, 0, error,
        _ ("This JSON has no “traceEvents” array or list of events, so it is not a trace"));
  /* The format lets a bare array go unclosed. */
  if (mg_input_get_damage (input) != NULL || self->depth > 0 ||
      (self->place != IN_NOTHING && !(self->place == IN_EVENTS && self->is_bare)))
    mg_builder_note (self->file->builder, MG_REPAIR_TRUNCATED, self->line,
                     mg_input_get_damage (input));
  return TRUE;
}

gboolean
mg_chrome_parse (MgReading *reading, MgInput *input, MgChromePhases *phases, MgChromeFile *file,
                 GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GArray) arguments = g_array_new (FALSE, FALSE, sizeof (MgChromeArgument));
  Parser self = { phases, file, .event = { text, .arguments = arguments }, .key = KEY_OTHER,
                  .line = 1 };
  gboolean done;

  start_yajl (&self);
  done = parse_all (&self, reading, input, error);
  yajl_free (self.yajl);
  return done;
}
