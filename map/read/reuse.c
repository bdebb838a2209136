/* Records what is read, and takes over each entity or brush whose text the earlier map had too.
 * Strings and geometry are shared. Only ids, lines and offsets are made anew. */
#include "map/read/instance_private.h"
#include "map/read/reader_private.h"

enum { WINDOW = 8 }; /* how many are tried after the first mismatch */

enum { DOOM_3 = 1, PATCH = 2, BRUSH_DEF = 4, FACE_FLAGS = 8, TEXTURE_AXES = 16 };

static uint8_t hints_of(const BnReader *reader) {
    const BnDialectHints *hints = &reader->hints;
    return (uint8_t)(hints->doom_3 * DOOM_3 | hints->patch * PATCH | hints->brush_def * BRUSH_DEF |
                     hints->face_flags * FACE_FLAGS | reader->map->texture_axes * TEXTURE_AXES);
}

static void set_hints(BnReader *reader, unsigned bits) {
    reader->hints.doom_3 = bits & DOOM_3;
    reader->hints.patch = bits & PATCH;
    reader->hints.brush_def = bits & BRUSH_DEF;
    reader->hints.face_flags = bits & FACE_FLAGS;
    reader->map->texture_axes = bits & TEXTURE_AXES;
}

/* ---- Recording ---- */

void bn_reuse_begin(BnReader *reader) {
    enum { SLACK = 16 };
    BnReuse *reuse = &reader->reuse;
    const BnMap *earlier = reuse->earlier;
    if (earlier && (earlier->dialect == BN_DIALECT_VMF) != reader->hints.vmf)
        earlier = reuse->earlier = NULL;
    if (!earlier) return;
    reuse->textures = BN_NEW0(&reader->scratch, uint32_t, earlier->n_textures);
    BN_RESERVE(reader->tables, reader->entities, earlier->n_entities + SLACK);
    BN_RESERVE(reader->tables, reuse->record.entities, earlier->n_entities + SLACK);
    BN_RESERVE(reader->tables, reuse->record.brushes, earlier->n_brushes + SLACK);
    BN_RESERVE(&reader->scratch, reader->brushes, earlier->world->n_brushes + SLACK);
}

/* The scanner looks ahead as far as the end of a line, and to the end of the text for a comment
 * that is never closed. A part that it looked past may read differently next time. */
static BnRecorded record_of(const BnReader *reader, BnReadStart start, BnSpan span) {
    const BnScanner *scanner = &reader->scanner;
    char next = *scanner->at;
    return (BnRecorded){.store = reader->store,
                        .span = span,
                        .n_line_ends = scanner->line - start.line,
                        .depth = start.depth,
                        .hidden = start.hidden,
                        .follows = start.follows,
                        .is_reusable =
                            !scanner->comment_is_open && (next == '\n' || next == '\r' || !next)};
}

void bn_record_brush(BnReader *reader, const BnBrush *brush) {
    BnRecorded recorded = record_of(reader, reader->reuse.brush, brush->span);
    recorded.planes = brush->planes;
    recorded.sheets = brush->sheets;
    recorded.hints = hints_of(reader);
    for (int i = 0; i < brush->n_planes; i++)
        recorded.end_texture = MAX(recorded.end_texture, brush->faces[i].texture + 1);
    for (int i = 0; i < brush->n_sheets; i++)
        recorded.end_texture = MAX(recorded.end_texture, brush->sheets[i].texture + 1);
    BN_PUSH(reader->tables, reader->reuse.record.brushes, recorded);
}

static void add_recorded_entity(BnReader *reader, BnRecorded recorded, const BnEntity *entity) {
    BnReadRecord *record = &reader->reuse.record;
    recorded.span = entity->span;
    recorded.first_brush = record->brushes.count - entity->n_brushes;
    for (int i = 0; i < entity->n_brushes; i++)
        record->brushes.at[recorded.first_brush + i].brush = &entity->brushes[i];
    BN_PUSH(reader->tables, record->entities, recorded);
    reader->map->has_instance_class |= recorded.has_instance_class;
}

void bn_record_entity(BnReader *reader, const BnEntity *entity) {
    BnRecorded recorded = record_of(reader, reader->reuse.entity, entity->span);
    recorded.has_instance_class = bn_has_instance_class(entity);
    add_recorded_entity(reader, recorded, entity);
}

void bn_reuse_end(BnReader *reader) {
    BnReadRecord *record = &reader->reuse.record;
    set_hints(reader, hints_of(reader) | reader->reuse.hints);
    record->textures = BN_COPY(reader->tables, reader->textures.at, reader->textures.count);
    reader->map->record = BN_COPY(reader->tables, record, 1);
}

/* ---- Finding the same text ---- */

/* Whether a span of the earlier text, and the byte after it, are known to lie at `offset` now. */
static bool is_known_at(const BnReader *reader, BnSpan old, uint32_t offset) {
    BnSameEnds same = reader->reuse.record.same;
    size_t left = reader->scanner.text->size - offset;
    return (offset == old.start && old.end < same.start) ||
           (left == reader->reuse.earlier->text.size - old.start && left <= same.end);
}

/* The byte after it is compared too. */
static bool has_same_text(const BnReader *reader, BnSpan old, uint32_t offset) {
    if (is_known_at(reader, old, offset)) return true;
    const BnText *before = &reader->reuse.earlier->text, *text = reader->scanner.text;
    size_t size = old.end - old.start + 1, same_start = reader->reuse.record.same.start;
    size_t known = offset == old.start && offset < same_start ? same_start - offset : 0;
    return size <= text->size - offset + 1 &&
           memcmp(text->bytes + offset + known, before->bytes + old.start + known, size - known) ==
               0;
}

static bool is_at(const BnReader *reader, const BnRecorded *old, BnReadStart start) {
    return old->is_reusable && old->depth == start.depth && old->hidden == start.hidden &&
           has_same_text(reader, old->span, start.offset);
}

/* An index into `list`, or -1. Looks further ahead after 2, 4, 8 ... misses in a row, so that it
 * gets past a changed or deleted run of any length in linear time. */
static int find(const BnReader *reader, const BnRecordedList *list, BnReuseCursor *cursor,
                BnReadStart start) {
    int n_tries = ++cursor->n_misses;
    int window = n_tries & (n_tries - 1) ? 1 : WINDOW * n_tries;
    for (int i = cursor->next; i < list->count && i - cursor->next < window; i++) {
        if (!is_at(reader, &list->at[i], start)) continue;
        *cursor = (BnReuseCursor){i + 1, 0};
        return i;
    }
    return -1;
}

/* Textures are numbered as they are first met, so this meets one as parsing would. */
static bool keeps_index(BnReader *reader, uint32_t texture) {
    uint32_t *known = &reader->reuse.textures[texture];
    if (!*known) {
        const char *name = reader->reuse.earlier->record->textures[texture];
        *known = bn_reader_texture(reader, (BnToken){name, strlen(name)}) + 1;
    }
    BnReuse *reuse = &reader->reuse;
    while (reuse->n_same_textures < (uint32_t)reuse->earlier->n_textures &&
           reuse->textures[reuse->n_same_textures] == reuse->n_same_textures + 1)
        reuse->n_same_textures++;
    return *known == texture + 1;
}

static bool can_share(BnReader *reader, const BnRecorded *brushes, int count) {
    if (count > BN_MAP_MAX_BRUSHES - reader->map->n_brushes) return false;
    for (const BnRecorded *old = brushes; old < brushes + count; old++) {
        if (old->end_texture <= reader->reuse.n_same_textures) continue;
        for (int i = 0; i < old->brush->n_planes; i++)
            if (!keeps_index(reader, old->brush->faces[i].texture)) return false;
        for (int i = 0; i < old->brush->n_sheets; i++)
            if (!keeps_index(reader, old->sheets[i].texture)) return false;
    }
    return true;
}

/* ---- Taking over ---- */

/* How far a part has moved. The offset wraps round if it is negative. */
typedef struct Shift {
    uint32_t offset;
    int lines;
} Shift;

static BnSpan shifted(BnSpan span, Shift shift) {
    return (BnSpan){span.start + shift.offset, span.end + shift.offset};
}

static void keep_store(BnReader *reader, BnMapStore *store) {
    if (store != reader->reuse.last_store) bn_map_keep_store(reader->map, store);
    reader->reuse.last_store = store;
}

static void skip(BnReader *reader, const BnRecorded *old, BnReadStart start) {
    BnScanner *scanner = &reader->scanner;
    scanner->at = scanner->text->bytes + start.offset + (old->span.end - old->span.start);
    scanner->line = start.line + old->n_line_ends;
}

/* Whether the next in `list` is known to follow the one that was just taken over, as it did before.
 * Then the text between them need not be scanned, which would miss the cache at every step. */
static bool still_follows(const BnReader *reader, const BnRecordedList *list, int next) {
    if (next == list->count) return false;
    const BnRecorded *old = &list->at[next];
    return old->follows && old->is_reusable &&
           is_known_at(reader, (BnSpan){old[-1].span.end, old->span.end},
                       bn_scan_offset(&reader->scanner));
}

static BnReadStart shifted_start(const BnRecorded *old, int line, Shift shift) {
    return (BnReadStart){
        .offset = old->span.start + shift.offset, .line = line + shift.lines, .follows = true};
}

static BnBrush take_brush(BnReader *reader, const BnRecorded *old, Shift shift) {
    BnBrush brush = *old->brush;
    brush.id = bn_reader_next_id(reader);
    brush.line += shift.lines;
    brush.span = shifted(brush.span, shift);
    brush.planes = old->planes;
    brush.sheets = old->sheets;
    reader->map->n_brushes++;
    reader->map->n_flawed += brush.flaw != BN_FLAW_NONE;
    reader->reuse.hints |= old->hints;
    keep_store(reader, old->store);
    BnRecordedList *recorded = &reader->reuse.record.brushes;
    BN_PUSH(reader->tables, *recorded, *old);
    recorded->at[recorded->count - 1].span = brush.span;
    return brush;
}

static void add_brush(BnReader *reader, const BnRecorded *old, BnReadStart start, Shift shift) {
    BnRecordedList *recorded = &reader->reuse.record.brushes;
    BN_PUSH(&reader->scratch, reader->brushes, take_brush(reader, old, shift));
    recorded->at[recorded->count - 1].follows = start.follows;
    skip(reader, old, start);
}

bool bn_reuse_brush(BnReader *reader, BnReadStart start) {
    BnReuse *reuse = &reader->reuse;
    const BnRecordedList *list = reuse->earlier ? &reuse->earlier->record->brushes : NULL;
    int index = list ? find(reader, list, &reuse->brushes, start) : -1;
    if (index < 0 || !can_share(reader, &list->at[index], 1)) {
        reuse->brush = start;
        reuse->hints |= hints_of(reader);
        set_hints(reader, 0);
        return false;
    }
    const BnRecorded *old = &list->at[index];
    Shift shift = {start.offset - old->span.start, start.line - old->brush->line};
    add_brush(reader, old, start, shift);
    for (old++; still_follows(reader, list, reuse->brushes.next) && can_share(reader, old, 1);
         old++) {
        add_brush(reader, old, shifted_start(old, old->brush->line, shift), shift);
        reuse->brushes.next++;
    }
    return true;
}

static BnEntity take_entity(BnReader *reader, BnEntity entity, const BnRecorded *old_brushes,
                            BnReadStart start) {
    Shift shift = {start.offset - entity.span.start, start.line - entity.line};
    entity.id = bn_reader_next_id(reader);
    entity.line = start.line;
    entity.span = shifted(entity.span, shift);
    entity.omitted = start.hidden;
    entity.parent = -1;
    BnKey *keys = BN_NEW(reader->tables, BnKey, entity.n_keys);
    for (int i = 0; i < entity.n_keys; i++) {
        const BnKey *key = &entity.keys[i];
        keys[i] =
            (BnKey){key->name, key->value, key->line + shift.lines, shifted(key->span, shift)};
    }
    BnBrush *brushes = BN_NEW(reader->tables, BnBrush, entity.n_brushes);
    for (int i = 0; i < entity.n_brushes; i++)
        brushes[i] = take_brush(reader, &old_brushes[i], shift);
    entity.keys = keys;
    entity.brushes = brushes;
    return entity;
}

/* False if its brushes cannot be shared. */
static bool add_entity(BnReader *reader, int index, BnReadStart start) {
    BnReuse *reuse = &reader->reuse;
    const BnReadRecord *record = reuse->earlier->record;
    BnRecorded old = record->entities.at[index];
    BnEntity entity = reuse->earlier->entities[index];
    const BnRecorded *brushes = entity.n_brushes ? &record->brushes.at[old.first_brush] : NULL;
    reuse->brushes = (BnReuseCursor){old.first_brush, 0};
    if (brushes && !can_share(reader, brushes, entity.n_brushes)) return false;
    reuse->brushes.next += entity.n_brushes;
    entity = take_entity(reader, entity, brushes, start);
    keep_store(reader, old.store);
    old.follows = start.follows;
    add_recorded_entity(reader, old, &entity);
    BN_PUSH(reader->tables, reader->entities, entity);
    skip(reader, &old, start);
    return true;
}

bool bn_reuse_entity(BnReader *reader, BnReadStart start) {
    BnReuse *reuse = &reader->reuse;
    reuse->entity = start;
    const BnRecordedList *list = reuse->earlier ? &reuse->earlier->record->entities : NULL;
    int index = list ? find(reader, list, &reuse->entities, start) : -1;
    if (index < 0 || !add_entity(reader, index, start)) return false;
    const BnEntity *entities = reuse->earlier->entities;
    Shift shift = {start.offset - entities[index].span.start, start.line - entities[index].line};
    for (index++; still_follows(reader, list, index); index++) {
        if (!add_entity(reader, index,
                        shifted_start(&list->at[index], entities[index].line, shift)))
            break;
        reuse->entities.next++;
    }
    return true;
}

bool bn_reuse_layers(BnReader *reader) {
    const BnMap *earlier = reader->reuse.earlier;
    if (!earlier || earlier->instances || !bn_maps_have_same_keys(earlier, reader->map))
        return false;
    BnEntity *entities = reader->entities.at;
    for (int i = 0; i < earlier->n_entities; i++)
        if (entities[i].omitted != earlier->record->entities.at[i].hidden) return false;
    for (int i = 0; i < earlier->n_entities; i++) {
        entities[i].parent = earlier->entities[i].parent;
        entities[i].omitted = earlier->entities[i].omitted;
    }
    return true;
}
