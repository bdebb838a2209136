#include "navigator/bnav.h"

#include "navigator/codec.h"
#include "navigator/ground_private.h"
#include "navigator/hash.h"
#include "navigator/navigator.h"
#include "navigator/task.h"

/* The line ends and the DOS end-of-file mark show up a transfer in text mode. */
static const char MAGIC[8] = {'B', 'N', 'A', 'V', '\r', '\n', 0x1a, '\n'};

enum { VERSION = 1, HEADER_SIZE = 28, LEAST_BLOCK_SIZE = 36 };

typedef struct Header {
    uint32_t version;
    uint64_t size, checksum; /* of the rest of the file */
} Header;

static void code_header(BnCodec *codec, Header *header) {
    bn_code_u32(codec, &header->version);
    bn_code_u64(codec, &header->size);
    bn_code_u64(codec, &header->checksum);
}

static void code_rules(BnCodec *codec, BnRules *rules) {
    bn_code_double(codec, &rules->stair_rise);
    bn_code_double(codec, &rules->max_gap);
    bn_code_double(codec, &rules->max_width);
}

static void write_view(BnCodec *codec, const BnGround *ground) {
    BnGround copy = *ground; /* a codec takes what it writes by pointer */
    code_rules(codec, &copy.summary.rules);
    bn_code_patches(codec, &copy.patches, &copy.index.count);
    bn_code_rides(codec, &copy.rides, &copy.n_rides);
    bn_code_count(codec, &copy.space.n_blocks, LEAST_BLOCK_SIZE);
    for (int i = 0; i < ground->space.n_blocks; i++) {
        BnBlock block = ground->space.blocks[i].block;
        bn_code_block(codec, &block);
    }
    for (int i = 0; i < ground->space.n_cells; i++) bn_code_flag(codec, &(bool){ground->inside[i]});
}

static void write_body(BnCodec *codec, const BnGround *ground, const char *note) {
    bn_code_text(codec, &note);
    for (int mask = 0; mask < BN_N_CLIP_SETS; mask++)
        if (bn_code_choice(codec, ground->view_of[mask], mask) == mask)
            write_view(codec, bn_ground_for(ground, (unsigned)mask));
}

bool bn_bnav_write(const BnGround *ground, const char *note, const char *path, GError **error) {
    g_autoptr(GString) file = g_string_set_size(g_string_new(NULL), HEADER_SIZE);
    write_body(&(BnCodec){.out = file}, ground, note ? note : "");
    size_t size = file->len - HEADER_SIZE;
    g_autoptr(GString) head = g_string_new_len(MAGIC, sizeof MAGIC);
    code_header(&(BnCodec){.out = head},
                &(Header){VERSION, size, bn_checksum(file->str + HEADER_SIZE, size)});
    memcpy(file->str, head->str, HEADER_SIZE);
    return g_file_set_contents_full(
        path, file->str, (gssize)file->len,
        G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING, 0666, error);
}

bool bn_bnav_recognise(const void *bytes, size_t size) {
    return size >= sizeof MAGIC && memcmp(bytes, MAGIC, sizeof MAGIC) == 0;
}

typedef struct Reading {
    BnCodec *codec;
    BnGround *ground;
    const char *note;
} Reading;

static void read_view(BnCodec *codec, BnGround *ground, BnArena *scratch) {
    const BnPatch *patches = NULL;
    int n_patches = 0, n_blocks = 0;
    code_rules(codec, &ground->summary.rules);
    bn_code_patches(codec, &patches, &n_patches);
    bn_code_rides(codec, &ground->rides, &ground->n_rides);
    bn_code_count(codec, &n_blocks, LEAST_BLOCK_SIZE);
    BnBlock *blocks = BN_NEW0(codec->arena, BnBlock, n_blocks);
    for (int i = 0; i < n_blocks; i++) bn_code_block(codec, &blocks[i]);
    if (codec->fault) return;
    bn_ground_set_patches(ground, patches, n_patches, codec->arena);
    ground->space = bn_space_of(blocks, n_blocks, codec->arena);
    bool *inside = BN_NEW0(codec->arena, bool, ground->space.n_cells);
    for (int i = 0; i < ground->space.n_cells; i++) bn_code_flag(codec, &inside[i]);
    ground->inside = inside;
    for (int i = 0; i < n_blocks; i++)
        ground->space.blocks[i].portals =
            bn_space_find_portals(&ground->space, i, codec->arena, scratch);
}

static void read_body(void *context, BnArena *arena G_GNUC_UNUSED, BnArena *scratch) {
    Reading *reading = context;
    BnCodec *codec = reading->codec;
    BnGround *ground = reading->ground;
    bn_code_text(codec, &reading->note);
    for (int mask = 0; mask < BN_N_CLIP_SETS && !codec->fault; mask++) {
        int view = bn_code_choice(codec, 0, mask);
        ground->view_of[mask] = view == mask ? (uint8_t)view : ground->view_of[view];
        if (view != mask) continue;
        if (mask) ground->views[mask] = bn_ground_new();
        read_view(codec, mask ? ground->views[mask] : ground, scratch);
    }
}

static BnGround *refuse(const char *path, const char *cause, GError **error) {
    g_autofree char *name = g_filename_display_name(path);
    g_set_error(error, BN_NAVIGATOR_ERROR, BN_NAVIGATOR_ERROR_FORMAT, "%s: %s", name, cause);
    return NULL;
}

BnGround *bn_bnav_read(const char *path, char **note, GError **error) {
    g_autofree char *bytes = NULL;
    gsize size;
    if (!g_file_get_contents(path, &bytes, &size, error)) return NULL;
    if (!bn_bnav_recognise(bytes, size)) return refuse(path, "this is not a .bnav file", error);
    BnArena arena = {0};
    BnCodec codec = {
        .at = (guint8 *)bytes + sizeof MAGIC, .end = (guint8 *)bytes + size, .arena = &arena};
    Header header = {0};
    code_header(&codec, &header);
    if (header.version > VERSION)
        return refuse(path, "it is from a later version of brushnav; update, or build it again",
                      error);
    if (codec.fault || header.size > size - HEADER_SIZE)
        return refuse(path, "the file is cut off; build it again", error);
    if (header.version != VERSION || header.checksum != bn_checksum(codec.at, size - HEADER_SIZE))
        return refuse(path, "the file is damaged: its checksum is wrong; build it again", error);

    g_autoptr(BnGround) ground = bn_ground_new();
    Reading reading = {&codec, ground, NULL};
    if (!bn_run_task(read_body, &reading, &arena, NULL))
        codec.fault = "there is not enough memory for it";
    bn_ground_adopt(ground, &arena);
    if (codec.fault) {
        g_autofree char *cause = g_strconcat("the file cannot be read: ", codec.fault, NULL);
        return refuse(path, cause, error);
    }
    if (note) *note = g_strdup(reading.note);
    return g_steal_pointer(&ground);
}
