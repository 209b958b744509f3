/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <string.h>

#include "model/mg-model.h"
#include "util/mg-error.h"

/* Small traces, written in Pajé under a header that the tests share:
 *
 *   container TIME NAME PARENT     alias TIME ALIAS NAME PARENT     destroy TIME NAME
 *   set|push TIME TYPE CONTAINER VALUE                              pop TIME TYPE CONTAINER
 *   event TIME TYPE CONTAINER VALUE                                 amount TIME TYPE CONTAINER N
 *   send|receive TIME TYPE CONTAINER VALUE KEY
 *   states|events|links|variable NAME                               namesake ALIAS NAME (of states)
 *   note TIME TYPE CONTAINER VALUE FIELD (an event)
 *
 * The types State, Event and Link exist already. Lines are separated by "; ". */

char *mg_test_paje_write (const char *name, const char *script);
MgTrace *mg_test_paje_load (const char *script);

/* Of the whole trace. */
MgModel *mg_test_model_new (MgTrace *trace, const MgFilter *filter, guint n_slices);
/* Such as "a work 1 0.5; b wait 0 2": each series' path, value and signed cells. */
char *mg_test_model_describe (const MgModel *model);

#define MG_TEST_NAMES(...) ((char *[]){ __VA_ARGS__, NULL })
#define MG_TEST_LIST(...) ((const char *const[]){ __VA_ARGS__, NULL })

#define mg_assert_close(a, b)                                                                      \
  g_assert_cmpfloat_with_epsilon (a, b, 1e-9 * MAX (ABS (a), ABS (b)) + 1e-12)

#define mg_assert_error_has(error, code, part)                                                     \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_assert_error (error, MG_ERROR, code);                                                        \
    if (strstr ((error)->message, part) == NULL)                                                   \
      g_assert_cmpstr ((error)->message, ==, part);                                                \
    g_clear_error (&(error));                                                                      \
  }                                                                                                \
  G_STMT_END
