/* Incremental reading. The reader records each entity and brush that it reads. When it meets the
 * same bytes in a later text, it takes over the result and skips them. */
#pragma once

#include "map/document.h"

typedef struct BnReader BnReader;

/* Where an entity or brush starts, with all besides its text that decides how it is read. */
typedef struct BnReadStart {
    uint32_t offset;
    int line;
    uint8_t depth; /* in VMF */
    bool hidden;   /* likewise */
    /* Only space and comments lie between it and the last of its kind. Never set in VMF. */
    bool follows;
} BnReadStart;

typedef struct BnRecorded {
    BnMapStore *store; /* holds its strings or its geometry */
    BnSpan span;
    int n_line_ends;
    uint32_t end_texture; /* of a brush: past the highest index that it uses */
    uint8_t depth;
    bool hidden, follows, is_reusable;
    bool has_instance_class; /* of an entity */
    uint8_t hints;           /* of a brush: the syntax that it showed, as bits */
    union {
        int first_brush; /* of an entity: an index into the record's brushes */
        const BnBrush *brush;
    };
    /* Of a brush, as they were before Doom 3 moved them with their entity. */
    const BnPlane *planes;
    const BnBrushSheet *sheets;
} BnRecorded;

typedef BN_LIST(BnRecorded) BnRecordedList;

struct BnReadRecord {
    BnRecordedList entities, brushes;  /* in the order of the text */
    const char *const *textures;       /* as the text spells them, in lower case */
    uint64_t reading, earlier_reading; /* serial numbers: its own, and the earlier map's or 0 */
    BnSameEnds same;                   /* of its text and the earlier map's */
};

/* Where in the earlier map the next entity, or the next brush, is looked for. */
typedef struct BnReuseCursor {
    int next, n_misses;
} BnReuseCursor;

/* Starts zeroed, but for `earlier`, and what `record` says of that. */
typedef struct BnReuse {
    const BnMap *earlier;     /* or NULL */
    uint32_t n_same_textures; /* at the start of both maps' lists, as far as is known */
    BnReuseCursor entities, brushes;
    uint32_t *textures; /* for each earlier texture: its new index plus 1, or 0 if not yet met */
    BnMapStore *last_store; /* that the new map was given */

    BnReadRecord record;       /* of the new map */
    BnReadStart entity, brush; /* those being parsed */
    uint8_t hints;             /* of all but the last brush parsed, whose own the reader holds */
} BnReuse;

void bn_reuse_begin(BnReader *reader);

/* Call each at the start of an entity or brush. If it returns true, that has been read, and
 * perhaps some that follow it, and the scanner is past them. Otherwise parse it. */
bool bn_reuse_entity(BnReader *reader, BnReadStart start);
bool bn_reuse_brush(BnReader *reader, BnReadStart start);

/* Call each after the last byte of one that was parsed. */
void bn_record_entity(BnReader *reader, const BnEntity *entity);
void bn_record_brush(BnReader *reader, const BnBrush *brush);

/* Gives the map its record, before anything that was read is changed. */
void bn_reuse_end(BnReader *reader);

/* Links the layers as they were in the earlier map. False if they may differ. */
bool bn_reuse_layers(BnReader *reader);
