/* The traits of textures, as the game's own shaders, materials and .wal files define them. */
#pragma once

#include "map/document.h"
#include "map/game/traits.h"

/* Traits by a texture's name. The first definition of a name counts. */
typedef struct BnSurfaces BnSurfaces;

BnSurfaces *bn_surfaces_new(void);
void bn_surfaces_free(BnSurfaces *surfaces);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnSurfaces, bn_surfaces_free)

/* A Quake 3 shader script. */
void bn_surfaces_add_shaders(BnSurfaces *surfaces, const BnText *text);

/* A Doom 3 material file. */
void bn_surfaces_add_materials(BnSurfaces *surfaces, const BnText *text);

/* The Source material of this name. Returns the material that it patches, which should be added
 * too, or NULL. Free with g_free. */
char *bn_surfaces_add_vmt(BnSurfaces *surfaces, const char *name, const BnText *text);

/* The Quake 2 texture of this name. A file too short for its header is ignored. */
void bn_surfaces_add_wal(BnSurfaces *surfaces, const char *name, const void *bytes, size_t size);

/* `name` is in lower case. False if no file defines it. */
bool bn_surfaces_find(const BnSurfaces *surfaces, const char *name, BnTraits *traits);

/* Quake 2's content and surface flags. */
BnTraits bn_traits_of_flags(uint32_t contents, uint32_t surface);

#define BN_CONTENTS_FLAG_DETAIL 0x8000000U

/* The name without "textures/", which some games write and others imply. */
const char *bn_texture_short_name(const char *name);
