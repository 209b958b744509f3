/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "analysis/mg-request.h"

/* The options that both programs share. One table drives parsing, --help, the command line for a
 * request and the keys of a saved analysis. */
typedef struct _MgOptions MgOptions;

MgOptions *mg_options_new (void);
void mg_options_free (MgOptions *self);

/* A group for g_option_context_add_group(); parsing fills @self, which must outlive it. */
GOptionGroup *mg_options_create_group (MgOptions *self);

/* Leaves out of --help the options of other @topics, which are still accepted, so that one
 * selection serves every command. Call it before creating the group. */
void mg_options_set_topics (MgOptions *self, MgOptionTopic topics);
/* Gives --help the names that the option @name takes, where they come from a later layer. */
void mg_options_set_choices (MgOptions *self, const char *name, const char *const *choices);

/* The request that the parsed options describe, on top of the saved analysis that --session names.
 * @paths, the command's operands, may be NULL or empty; otherwise they replace the saved trace.
 * Relative paths are resolved against @directory unless it is NULL. --threads takes effect here. */
MgRequest *mg_options_dup_request (MgOptions *self, const char *const *paths, const char *directory,
                                   GError **error);

/* The shell line that runs @command, such as "aggregate", on @request. */
char *mg_request_dup_command (const MgRequest *self, const char *command);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MgOptions, mg_options_free)
