/* Writes, renumbers and transforms the nested blocks of Source's VMF. */
#pragma once

#include "map/edit/write.h"

/* The span of a block, or of the "hidden" block around it if that holds nothing else. */
BnSpan bn_vmf_whole_span(const BnText *text, BnSpan span);

/* The spans after which a new entity, key or solid is inserted. */
BnSpan bn_vmf_last_entity(const BnText *text);
BnSpan bn_vmf_last_leading_key(const BnText *text, const BnEntity *entity);
BnSpan bn_vmf_last_member(const BnText *text, const BnEntity *entity);

/* Of the block whose name is at `offset`, and of the value of one of its keys. The second is empty
 * if there is no such key. */
BnSpan bn_vmf_block_span(const BnText *text, uint32_t offset);
BnSpan bn_vmf_value_span(const BnText *text, uint32_t offset, const char *key);

/* The greatest "id" of any block. */
gint64 bn_vmf_last_id(const BnText *text);

/* Gives a block, and those in it, the ids after `last_id`. */
void bn_vmf_renumber(BnSplices *splices, const BnText *text, BnSpan block, gint64 *last_id);

/* Each line is indented like the one at `indent_from`, plus `depth` tabs. */
void bn_vmf_open_block(BnLines *lines, const BnText *text, uint32_t indent_from, int depth,
                       const char *name, gint64 id);

void bn_vmf_write_solid(BnLines *lines, const BnText *text, uint32_t indent_from,
                        const BnNewBrush *brush);

/* `indent_from` is in the first line of its solid. */
void bn_vmf_write_side(BnLines *lines, const BnText *text, uint32_t indent_from,
                       const BnNewFace *face, const char *texture, gint64 id);

/* Has the entity's `output` call `input` of those named `target`. */
void bn_vmf_write_connection(BnSplices *splices, const BnText *text, const BnEntity *entity,
                             const char *output, const char *target, const char *input);

/* Removes the corners that Hammer++ keeps of a side, and computes again if they are missing. */
void bn_vmf_remove_vertices(BnSplices *splices, const BnText *text, uint32_t side);

void bn_vmf_move_solid(BnSplices *splices, const BnText *text, const BnBrush *brush,
                       BnFrame motion);
void bn_vmf_move_side(BnSplices *splices, const BnText *text, const BnBrush *brush, int plane,
                      BnVec3 offset);
