/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/mg-application.h"
#include "app/mg-arguments.h"
#include "app/mg-paths.h"

#include <glib/gi18n.h>
#include <locale.h>

#define EXIT_USAGE 2

int
main (int argc, char **argv)
{
  g_autofree char *locales = mg_paths_dup_locales ();
  g_autofree char *directory = g_get_current_dir ();
  g_autoptr (MgArguments) arguments = NULL;
  g_autoptr (MgApplication) application = NULL;
  g_autoptr (GError) error = NULL;

  setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, locales);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);

  arguments = mg_arguments_parse ((const char *const *) argv, directory, &error);
  if (arguments == NULL)
    {
      g_printerr ("margay: %s\n", error->message);
      return error->domain == G_OPTION_ERROR ? EXIT_USAGE : EXIT_FAILURE;
    }
  if (arguments->version)
    {
      g_print ("margay %s\n", PACKAGE_VERSION);
      return EXIT_SUCCESS;
    }

  application = mg_application_new (!mg_arguments_name_stream (arguments));
  return g_application_run (G_APPLICATION (application), argc, argv);
}
