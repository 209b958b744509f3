/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>

#include "import/otf2/mg-otf2-archive.h"

gboolean
mg_otf2_archive_read (MgReading *reading, MgInput *input, MgBuilder *builder, GError **error)
{
  return mg_input_fail (input, 0, error,
                        _ ("This is an OTF2 archive, and this Margay was built without OTF2; "
                           "install libotf2 and build it again"));
}
