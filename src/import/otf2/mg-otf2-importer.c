/* SPDX-License-Identifier: GPL-3.0-or-later */

/* OTF2, which Score-P and EZTrace 2 write: an anchor file, definitions, and files for each thread.
 */

#include "import/otf2/mg-otf2-archive.h"

static gboolean
sniff_otf2 (const char *head, gsize length)
{
  return length > 2 && head[0] == '\x03' && g_str_has_prefix (head + 2, "OTF2");
}

const MgImporter mg_otf2_importer = { "otf2", sniff_otf2, mg_otf2_archive_read };
