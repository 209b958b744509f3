/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "model/mg-pieces.h"

gboolean
mg_lane_has_pieces (const MgLane *lane)
{
  for (guint32 d = 0; lane->n_tracks > 1 && d < lane->n_tracks; d++)
    for (gsize i = 0; i < lane->tracks[d].n_states; i++)
      if (mg_state_continues (&lane->tracks[d].states[i]))
        return TRUE;
  return FALSE;
}

/* The state that holds the tick from @time on, or NULL. */
static const MgState *
find_open (const MgLane *lane, guint32 depth, MgTime time)
{
  const MgTrack *track = &lane->tracks[depth];
  gsize index = depth < lane->n_tracks ? mg_track_find (track, time) : 0;

  if (depth == lane->n_tracks || index == track->n_states ||
      mg_state_get_start (&track->states[index]) > time)
    return NULL;
  return &track->states[index];
}

static gboolean
resumes (const MgState *piece, const MgState *state)
{
  return mg_state_continues (piece) && mg_state_get_start (piece) == mg_state_get_end (state) &&
         mg_state_get_value (piece) == mg_state_get_value (state);
}

/* How many states of the same value end with @state, inside it. */
static guint
count_rivals (const MgLane *lane, const MgState *state)
{
  const MgState *open;
  gboolean is_inside = FALSE;
  guint n_rivals = 0;

  for (guint32 d = 0; (open = find_open (lane, d, mg_state_get_end (state) - 1)) != NULL; d++)
    {
      n_rivals += is_inside && mg_state_get_end (open) == mg_state_get_end (state) &&
                  mg_state_get_value (open) == mg_state_get_value (state);
      is_inside |= open == state;
    }
  return n_rivals;
}

/* When several of one value end together, nothing says which were cut. Pairing them with the pieces
 * from the innermost out keeps the count and the total time. */
const MgState *
mg_state_find_next_piece (const MgLane *lane, const MgState *state)
{
  MgTime end = mg_state_get_end (state);
  const MgState *open;
  guint n_pieces = 0;
  guint n_rivals;

  for (guint32 d = 0; (open = find_open (lane, d, end)) != NULL; d++)
    n_pieces += resumes (open, state);
  if (n_pieces == 0 || mg_state_get_start (state) == end)
    return NULL;

  n_rivals = count_rivals (lane, state);
  for (guint32 d = 0; n_pieces > n_rivals && (open = find_open (lane, d, end)) != NULL; d++)
    if (resumes (open, state) && --n_pieces == n_rivals)
      return open;
  return NULL;
}
