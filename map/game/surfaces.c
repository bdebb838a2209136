/* Translates each engine's surface keywords and flags into traits, and resolves inheritance among
 * definitions. */
#include "map/game/surfaces.h"

#include <string.h>

#include "map/definitions/script.h"

enum { MAX_INHERITANCE_DEPTH = 16 };

/* A definition: the traits that it adds to and clears from those of its base, or of a plain solid
 * if it has none. */
typedef struct Surface {
    BnTraits adds, clears;
    char *base;
} Surface;

typedef struct Keyword {
    const char *word;
    BnTraits adds, clears;
} Keyword;

struct BnSurfaces {
    GHashTable *by_name;
};

static const Keyword surfaceparms[] = {{"water", BN_TRAIT_WATER, BN_TRAIT_SOLID},
                                       {"slime", BN_TRAIT_SLIME, BN_TRAIT_SOLID},
                                       {"lava", BN_TRAIT_LAVA, BN_TRAIT_SOLID},
                                       {"playerclip", BN_TRAIT_PLAYER_CLIP, BN_TRAIT_SOLID},
                                       {"monsterclip", BN_TRAIT_MONSTER_CLIP, BN_TRAIT_SOLID},
                                       {"botclip", BN_TRAIT_BOT_CLIP, BN_TRAIT_SOLID},
                                       {"fog", BN_TRAIT_FOG, BN_TRAIT_SOLID},
                                       {"origin", BN_TRAIT_ORIGIN, BN_TRAIT_SOLID},
                                       {"nonsolid", 0, BN_TRAIT_SOLID},
                                       {"areaportal", 0, BN_TRAIT_SOLID},
                                       {"clusterportal", 0, BN_TRAIT_SOLID},
                                       {"donotenter", 0, BN_TRAIT_SOLID},
                                       {"nodrop", 0, BN_TRAIT_SOLID},
                                       {"trigger", BN_TRAIT_TRIGGER, BN_TRAIT_SOLID},
                                       {"sky", BN_TRAIT_SKY, 0},
                                       {"ladder", BN_TRAIT_LADDER, 0},
                                       {"detail", BN_TRAIT_DETAIL, 0},
                                       {0}};

/* "aassolid" blocks only the game's own navigation, as bot clip does in Quake 3. */
static const Keyword material_keywords[] = {{"solid", BN_TRAIT_SOLID, 0},
                                            {"water", BN_TRAIT_WATER, BN_TRAIT_SOLID},
                                            {"nonsolid", 0, BN_TRAIT_SOLID},
                                            {"areaportal", 0, BN_TRAIT_SOLID},
                                            {"discrete", 0, BN_TRAIT_SOLID},
                                            {"qer_nocarve", 0, BN_TRAIT_SOLID},
                                            {"decal_macro", 0, BN_TRAIT_SOLID},
                                            {"playerclip", BN_TRAIT_PLAYER_CLIP, 0},
                                            {"monsterclip", BN_TRAIT_MONSTER_CLIP, 0},
                                            {"aassolid", BN_TRAIT_BOT_CLIP, 0},
                                            {"trigger", BN_TRAIT_TRIGGER, 0},
                                            {"collision", BN_TRAIT_COLLISION, 0},
                                            {"ladder", BN_TRAIT_LADDER, 0},
                                            {0}};

/* Keywords whose argument is skipped, since it could be mistaken for one of those above. */
static const Keyword material_settings[] = {{.word = "qer_editorimage"}, {.word = "description"},
                                            {.word = "diffusemap"},      {.word = "bumpmap"},
                                            {.word = "specularmap"},     {0}};

static const Keyword compile_variables[] = {
    {"%compileclip", BN_TRAITS_CLIP, BN_TRAIT_SOLID},
    {"%playerclip", BN_TRAIT_PLAYER_CLIP, BN_TRAIT_SOLID},
    {"%compilenpcclip", BN_TRAIT_MONSTER_CLIP, BN_TRAIT_SOLID},
    {"%compilewater", BN_TRAIT_WATER, BN_TRAIT_SOLID},
    {"%compileslime", BN_TRAIT_SLIME, BN_TRAIT_SOLID},
    {"%compileorigin", BN_TRAIT_ORIGIN, BN_TRAIT_SOLID},
    {"%compilehint", 0, BN_TRAIT_SOLID},
    {"%compileskip", 0, BN_TRAIT_SOLID},
    {"%compilenonsolid", 0, BN_TRAIT_SOLID},
    {"%compileblocklos", 0, BN_TRAIT_SOLID},
    {"%compilesky", BN_TRAIT_SKY, 0},
    {"%compile2dsky", BN_TRAIT_SKY, 0},
    {"%compileladder", BN_TRAIT_LADDER, 0},
    {"%compiletrigger", BN_TRAIT_TRIGGER, 0},
    {"%compiledetail", BN_TRAIT_DETAIL, 0},
    {0}};

static void free_surface(void *data) {
    g_free(((Surface *)data)->base);
    g_free(data);
}

BnSurfaces *bn_surfaces_new(void) {
    BnSurfaces *surfaces = g_new(BnSurfaces, 1);
    surfaces->by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_surface);
    return surfaces;
}

void bn_surfaces_free(BnSurfaces *surfaces) {
    g_hash_table_unref(surfaces->by_name);
    g_free(surfaces);
}

static const char *past(const char *name, const char *prefix) {
    return g_str_has_prefix(name, prefix) ? name + strlen(prefix) : name;
}

const char *bn_texture_short_name(const char *name) {
    return past(name, "textures/");
}

/* Takes the surface's base. */
static void define(BnSurfaces *surfaces, const char *name, Surface surface) {
    name = bn_texture_short_name(name);
    if (g_hash_table_contains(surfaces->by_name, name))
        g_free(surface.base);
    else
        g_hash_table_insert(surfaces->by_name, g_strdup(name), g_memdup2(&surface, sizeof surface));
}

static const Keyword *find_keyword(const Keyword *keywords, BnScriptWord word) {
    for (; keywords->word; keywords++)
        if (bn_script_word_is(word, keywords->word)) return keywords;
    return NULL;
}

static void apply(Surface *surface, const Keyword *keyword) {
    if (!keyword) return;
    surface->adds = (surface->adds & ~keyword->clears) | keyword->adds;
    surface->clears |= keyword->clears;
}

static void set_base(Surface *surface, BnScriptWord name) {
    g_free(surface->base);
    surface->base = bn_script_word_name(name);
}

static Surface read_shader(BnScript *script) {
    Surface surface = {0};
    for (BnScriptWord word, value; bn_script_next_member(script, &word);) {
        if (bn_script_word_is(word, "skyparms"))
            surface.adds |= BN_TRAIT_SKY;
        else if (bn_script_word_is(word, "q3map_clipmodel"))
            surface.adds |= BN_TRAIT_CLIPS_MODEL;
        else if (bn_script_word_is(word, "surfaceparm") && bn_script_next_member(script, &value))
            apply(&surface, find_keyword(surfaceparms, value));
        else if (bn_script_word_is(word, "q3map_baseshader") &&
                 bn_script_next_member(script, &value))
            set_base(&surface, value);
    }
    return surface;
}

void bn_surfaces_add_shaders(BnSurfaces *surfaces, const BnText *text) {
    BnScript script = bn_script_of(text);
    for (BnScriptWord kind, word; bn_script_enter(&script, &kind, &word);) {
        g_autofree char *name = bn_script_word_name(word);
        define(surfaces, name, read_shader(&script));
    }
}

static Surface read_material(BnScript *script) {
    Surface surface = {0};
    for (BnScriptWord word; bn_script_next_member(script, &word);) {
        if (find_keyword(material_settings, word))
            bn_script_next_member(script, &word);
        else if (!word.quoted)
            apply(&surface, find_keyword(material_keywords, word));
    }
    return surface;
}

void bn_surfaces_add_materials(BnSurfaces *surfaces, const BnText *text) {
    BnScript script = bn_script_of(text);
    for (BnScriptWord kind, word; bn_script_enter(&script, &kind, &word);) {
        if (bn_script_word_is(kind, "table") || bn_script_word_is(kind, "skin")) continue;
        g_autofree char *name = bn_script_word_name(word);
        define(surfaces, name, read_material(&script));
    }
}

/* From "materials/tools/clip.vmt" to "tools/clip". */
static char *material_of_path(BnScriptWord word) {
    g_autofree char *path = bn_script_word_name(word);
    if (g_str_has_suffix(path, ".vmt")) *strrchr(path, '.') = '\0';
    return g_strdup(past(path, "materials/"));
}

char *bn_surfaces_add_vmt(BnSurfaces *surfaces, const char *name, const BnText *text) {
    BnScript script = bn_script_of(text);
    Surface surface = {0};
    char *patched = NULL;
    for (BnScriptWord word, value; bn_script_next_word(&script, &word);) {
        const Keyword *variable = find_keyword(compile_variables, word);
        if (!variable && !bn_script_word_is(word, "include")) continue;
        if (!bn_script_next_word(&script, &value)) break;
        if (!variable && !patched) patched = material_of_path(value);
        if (!bn_script_word_is(value, "0")) apply(&surface, variable);
    }
    surface.base = g_strdup(patched);
    define(surfaces, name, surface);
    return patched;
}

BnTraits bn_traits_of_flags(uint32_t contents, uint32_t surface) {
    enum { SEEN_OR_CLIP = 0x3007f, AREA_PORTAL = 0x8000, SKY = 0x4, HINT_OR_SKIP = 0x300 };
    static const struct {
        uint32_t flags;
        BnTraits traits;
    } meanings[] = {{0x3, BN_TRAIT_SOLID},           {0x8, BN_TRAIT_LAVA},
                    {0x10, BN_TRAIT_SLIME},          {0x20, BN_TRAIT_WATER},
                    {0x10000, BN_TRAIT_PLAYER_CLIP}, {0x20000, BN_TRAIT_MONSTER_CLIP},
                    {0x1000000, BN_TRAIT_ORIGIN},    {BN_CONTENTS_FLAG_DETAIL, BN_TRAIT_DETAIL},
                    {0x20000000, BN_TRAIT_LADDER}};
    if (surface & HINT_OR_SKIP || contents & AREA_PORTAL) return 0;
    BnTraits traits = contents & SEEN_OR_CLIP ? 0 : BN_TRAIT_SOLID;
    for (size_t i = 0; i < G_N_ELEMENTS(meanings); i++)
        if (contents & meanings[i].flags) traits |= meanings[i].traits;
    return surface & SKY ? traits | BN_TRAIT_SKY : traits;
}

void bn_surfaces_add_wal(BnSurfaces *surfaces, const char *name, const void *bytes, size_t size) {
    enum { FLAGS_OFFSET = 88 };
    uint32_t flags[2]; /* of the surface, and of the contents */
    if (size < FLAGS_OFFSET + sizeof flags) return;
    memcpy(flags, (const char *)bytes + FLAGS_OFFSET, sizeof flags);
    BnTraits traits = bn_traits_of_flags(GUINT32_FROM_LE(flags[1]), GUINT32_FROM_LE(flags[0]));
    define(surfaces, name, (Surface){.adds = traits, .clears = BN_TRAIT_SOLID});
}

static const Surface *lookup(const BnSurfaces *surfaces, const char *name) {
    return name ? g_hash_table_lookup(surfaces->by_name, bn_texture_short_name(name)) : NULL;
}

static BnTraits inherited(const BnSurfaces *surfaces, const Surface *surface, int depth) {
    if (!surface || depth == MAX_INHERITANCE_DEPTH) return BN_TRAIT_SOLID;
    BnTraits base = inherited(surfaces, lookup(surfaces, surface->base), depth + 1);
    return (base & ~surface->clears) | surface->adds;
}

bool bn_surfaces_find(const BnSurfaces *surfaces, const char *name, BnTraits *traits) {
    const Surface *surface = lookup(surfaces, name);
    if (surface) *traits = inherited(surfaces, surface, 0);
    return surface != NULL;
}
