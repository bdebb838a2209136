/* The classes that an editor's definition files declare, before their inheritance is resolved, and
 * the readers of those files. */
#pragma once

#include "map/definitions/entity_defs.h"

/* It owns its strings. */
typedef struct BnDeclaration {
    char *name;
    bool is_abstract;    /* only a base for others, which may share its name with a real class */
    GPtrArray *bases;    /* their names, the one that counts most first */
    BnBox box;           /* empty if it gives none */
    char *model;         /* or NULL */
    GPtrArray *defaults; /* a key's name, then its value, and so on */
    char *description;   /* or NULL */
    bool has_brushes;
    char *flags[BN_N_SPAWNFLAGS]; /* the name of each bit, or NULL */
    int rank;
} BnDeclaration;

BnDeclaration *bn_declaration_new(void);
void bn_declaration_free(BnDeclaration *declaration);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnDeclaration, bn_declaration_free)

/* From two corners, or from three sizes around the origin as in Hammer (gdclass.cpp). False if the
 * text is anything else. */
bool bn_declaration_set_box(BnDeclaration *declaration, const char *numbers);

/* Takes `name`. A `value` that is not one bit is passed over. */
void bn_declaration_name_flag(BnDeclaration *declaration, guint64 value, char *name);

/* Keeps the first paragraph of the `length` bytes, as one line, unless it has a description. */
void bn_declaration_describe(BnDeclaration *declaration, const char *text, size_t length);

/* From what stands in the brackets of model(), unless the file depends on an entity's keys. */
void bn_declaration_set_model(BnDeclaration *declaration, const char *expression);

typedef struct BnDeclarations {
    GHashTable *classes, *abstract; /* a name in lower case to its BnDeclaration */
    GHashTable *paths;              /* the set of files that were read */
    GPtrArray *faults;              /* "file:line: cause", at most one for each file */
    char *const *folders;           /* where else included files may be; borrowed, or NULL */
    int rank;                       /* of the files being read: those read earlier count more */
} BnDeclarations;

BnDeclarations bn_declarations_new(void);
void bn_declarations_clear(BnDeclarations *all);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BnDeclarations, bn_declarations_clear)

/* Takes `declaration`. An earlier one of its name stays, unless `replaces` and their ranks are
 * equal. */
void bn_declarations_add(BnDeclarations *all, BnDeclaration *declaration, bool replaces);

/* The real class of this name in any letter case, or NULL. */
BnDeclaration *bn_declarations_find(const BnDeclarations *all, const char *name);

/* Adds each real class to `defs` with all that it inherits. Key defaults are left out unless
 * `with_defaults`: most games never see them. */
void bn_declarations_resolve(const BnDeclarations *all, bool with_defaults, BnEntityDefs *defs);

/* A file that is being read. */
typedef struct BnDefinitionFile {
    BnDeclarations *all;
    const char *path;
    const char *text; /* ends with a NUL */
    bool has_fault;
} BnDefinitionFile;

/* Records the fault at `at`, if it is the file's first. Returns false. */
bool bn_definition_file_fail(BnDefinitionFile *file, const char *at, const char *cause);

/* Each keeps the classes that it can make sense of. A file of some other kind that has the same
 * suffix adds nothing, and is no fault. */
typedef void BnReadDefinitions(BnDefinitionFile *file);
BnReadDefinitions bn_read_fgd, bn_read_ent, bn_read_quaked;

/* Does nothing if the file was read before. */
void bn_declarations_read(BnDeclarations *all, const char *path, BnReadDefinitions *read);
