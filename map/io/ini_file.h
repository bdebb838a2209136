/* The one reader of INI text, for games, profiles, settings and preferences. It records the line of
 * each section and entry, for messages. */
#pragma once

#include "map/io/text.h"

typedef struct BnIniEntry {
    char *key; /* in lower case */
    char *value;
    int line;
} BnIniEntry;

typedef struct BnIniSection {
    char *name; /* "" for the keys before any heading */
    int line;
    GArray *entries; /* BnIniEntry */
} BnIniSection;

typedef struct BnIni {
    char *path;
    GArray *sections; /* BnIniSection */
} BnIni;

BnIni *bn_ini_read(const char *path, GError **error);

/* Faster than bn_ini_read: it may stop after the first section of this name. */
BnIni *bn_ini_read_through(const char *path, const char *section, GError **error);

/* For preferences, which must never keep a program from starting. Skips malformed lines, and takes
 * a file that cannot be read for an empty one. Never NULL. */
BnIni *bn_ini_read_leniently(const char *path);

void bn_ini_free(BnIni *ini);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnIni, bn_ini_free)

static inline const BnIniSection *bn_ini_section(const BnIni *ini, unsigned index) {
    return &g_array_index(ini->sections, BnIniSection, index);
}

static inline const BnIniEntry *bn_ini_entry(const BnIniSection *section, unsigned index) {
    return &g_array_index(section->entries, BnIniEntry, index);
}

/* The last entry with this key, which overrides earlier ones, or NULL. */
const BnIniEntry *bn_ini_find(const BnIniSection *section, const char *key);

/* The same among all sections of this name. */
const BnIniEntry *bn_ini_lookup(const BnIni *ini, const char *section, const char *key);

#define BN_INI_VERSION_KEY "version"

/* Fails if the section gives a version that is not from 1 to `latest`. Call it before reading other
 * keys, or a newer file would be blamed for its unknown keys instead. */
bool bn_ini_check_version(const BnIni *ini, const BnIniSection *section, int latest,
                          GError **error);

/* The index of `name` among `names`, which end with NULL. If it is none of them: -1, and an error
 * that calls it an unknown `what` and offers the nearest. */
int bn_ini_choose(const char *name, const char *const *names, const char *what, const char *path,
                  int line, GError **error);

/* True or false, yes or no, on or off, 1 or 0. */
bool bn_ini_parse_switch(const char *value, bool *is_on);

/* As bn_ini_choose, but all spellings of a boolean are equivalent: "yes" matches the name "true".
 */
int bn_ini_choose_value(const char *value, const char *const *names, const char *what,
                        const char *path, int line, GError **error);

static inline int bn_ini_choose_key(const BnIni *ini, const BnIniEntry *entry,
                                    const char *const *keys, GError **error) {
    return bn_ini_choose(entry->key, keys, "key", ini->path, entry->line, error);
}
