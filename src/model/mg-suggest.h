/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Gathers the names nearest to one that matched nothing. */
typedef struct _MgSuggester MgSuggester;

/* @wanted, and each name that is offered, must outlive the suggester. */
MgSuggester *mg_suggester_new (const char *wanted);
void mg_suggester_free (MgSuggester *self);

void mg_suggester_offer (MgSuggester *self, const char *name);

/* Sets MG_ERROR_NO_MATCH: the sentence @format, with the wanted name for its %s, and then the
 * nearest names. */
void mg_suggester_set_error (MgSuggester *self, GError **error, const char *format);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MgSuggester, mg_suggester_free)
