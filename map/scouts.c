#include "map/scouts.h"

#include "base/thread.h"

/* Bytes. Less is not worth a thread. */
enum { LEAST_PART = 128 * 1024 };

typedef struct Find {
    BnBrush brush; /* with the scout's own textures */
    int n_line_ends;
    bool has_axes;
} Find;

typedef struct Scout {
    BnThread thread;
    uint32_t start, end;
    BnReader reader;
    BnMap map;
    BnArena arena;
    BN_LIST(Find) finds;
    int n_passed;
    uint32_t *textures; /* for each of its own, the map's index + 1 once that is known */
} Scout;

struct BnScouts {
    BnArena *heir;
    int count, n_reached;
    Scout at[];
};

static bool starts_plain_brush(const char *brace) {
    return brace[1 + strspn(brace + 1, " \t\r\n")] == '(';
}

static bool read_one(Scout *scout) {
    BnReader *reader = &scout->reader;
    reader->brushes.count = reader->scanner.line = 0;
    scout->map.texture_axes = false;
    if (!bn_read_brush(reader)) return false;
    BN_PUSH(&reader->scratch, scout->finds,
            (Find){reader->brushes.at[0], reader->scanner.line, scout->map.texture_axes});
    return true;
}

static void read_part(Scout *scout) {
    BnScanner *scanner = &scout->reader.scanner;
    const char *end = scanner->text->bytes + scout->end;
    while (scanner->at < end) {
        const char *brace = memchr(scanner->at, '{', (size_t)(end - scanner->at));
        if (!brace) return;
        scanner->at = brace;
        if (!starts_plain_brush(brace))
            scanner->at++;
        else if (!read_one(scout))
            return;
    }
}

/* What a scout fails at, the reader tries again and reports. */
static void scout_ahead(void *data) {
    Scout *scout = data;
    jmp_buf out_of_memory;
    scout->arena.on_failure = scout->reader.scratch.on_failure = &out_of_memory;
    if (!setjmp(out_of_memory)) read_part(scout);
    scout->arena.on_failure = scout->reader.scratch.on_failure = NULL;
}

BnScouts *bn_scouts_send(const BnReader *reader) {
    const BnScanner *scanner = &reader->scanner;
    size_t size = scanner->text->size;
    int count = (int)CLAMP(size / LEAST_PART, 1, (size_t)reader->n_threads) - 1;
    BnScouts *scouts = g_malloc0(sizeof *scouts + (size_t)count * sizeof(Scout));
    *scouts = (BnScouts){reader->arena, count, 0};
    for (int i = 0; i < count; i++) {
        Scout *scout = &scouts->at[i];
        scout->start = (uint32_t)(size * (size_t)(i + 1) / (size_t)(count + 1));
        scout->end = (uint32_t)(size * (size_t)(i + 2) / (size_t)(count + 1));
        BnScanner own = bn_scanner_at(scanner->text, scout->start);
        own.path = scanner->path;
        bn_reader_init(&scout->reader, own, &scout->map, &scout->arena);
        bn_thread_start(&scout->thread, scout_ahead, scout);
    }
    return scouts;
}

void bn_scouts_recall(BnScouts *scouts) {
    for (Scout *scout = scouts->at; scout < scouts->at + scouts->count; scout++) {
        bn_thread_join(&scout->thread);
        bn_reader_clear(&scout->reader);
        bn_arena_adopt(scouts->heir, &scout->arena);
    }
    g_free(scouts);
}

static Scout *scout_at(BnReader *reader, uint32_t offset) {
    BnScouts *scouts = reader->scouts;
    for (; scouts->n_reached < scouts->count && scouts->at[scouts->n_reached].start <= offset;
         scouts->n_reached++) {
        Scout *scout = &scouts->at[scouts->n_reached];
        bn_thread_join(&scout->thread);
        scout->textures = BN_NEW0(&reader->scratch, uint32_t, scout->reader.textures.count);
    }
    return scouts->n_reached ? &scouts->at[scouts->n_reached - 1] : NULL;
}

static const Find *find_at(Scout *scout, uint32_t offset) {
    for (; scout->n_passed < scout->finds.count; scout->n_passed++) {
        const Find *find = &scout->finds.at[scout->n_passed];
        if (find->brush.span.start >= offset) return find->brush.span.start == offset ? find : NULL;
    }
    return NULL;
}

static uint32_t texture_in_map(BnReader *reader, Scout *scout, uint32_t own) {
    const char *name = scout->reader.textures.at[own];
    if (!scout->textures[own])
        scout->textures[own] = bn_reader_texture(reader, (BnToken){name, strlen(name)}) + 1;
    return scout->textures[own] - 1;
}

bool bn_scouts_supply(BnReader *reader, BnBrush *brush) {
    Scout *scout = reader->scouts ? scout_at(reader, brush->span.start) : NULL;
    const Find *find = scout ? find_at(scout, brush->span.start) : NULL;
    if (!find) return false;
    BnBrush whole = find->brush;
    whole.id = brush->id;
    whole.line = brush->line;
    BnFace *faces = (BnFace *)whole.faces;
    for (int i = 0; i < whole.n_planes; i++)
        faces[i].texture = texture_in_map(reader, scout, faces[i].texture);
    BN_PUSH(&reader->scratch, reader->brushes, whole);
    reader->signs.face_flags |= whole.flags != NULL;
    reader->map->texture_axes |= find->has_axes;
    reader->scanner.at = reader->scanner.text->bytes + whole.span.end;
    reader->scanner.line += find->n_line_ends;
    return true;
}
