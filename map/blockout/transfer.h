/* Puts brushes into another entity, of the same map or of one in any other dialect. */
#pragma once

#include "map/edit/edit.h"

/* Copies that are being written into one set of splices. */
typedef struct BnTransfer {
    BnSplices *splices;
    const BnMap *map, *source;
    const char *texture; /* for every face, in the map's encoding; NULL keeps their own */
    BnId last_id;
    gint64 last_block;          /* of a VMF */
    GArray *ids;                /* gets the id of each copy */
    const BnEntity *last_owner; /* of the latest copy; starts as NULL */
    BnSpan after;               /* its last member */
} BnTransfer;

/* Copies a brush of `from`, in the source, to the end of `to`. Its text stays as it is if the map
 * can take that. Otherwise it is written anew, with its textures but not their alignment. */
bool bn_transfer_brush(BnTransfer *transfer, const BnEntity *from, const BnBrush *brush,
                       const BnEntity *to, GError **error);

/* Moves the brushes among `ids` to an entity, with `texture` unless that is NULL. Their new ids are
 * appended to `moved`. An entity that loses its last brush goes, as in bn_edit_delete. */
bool bn_edit_move_brushes(BnEdit *edit, BnIds ids, BnId entity, const char *texture, GArray *moved,
                          GError **error);
