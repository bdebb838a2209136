/* The addon's entity classes and keys, written as entity definitions for other editors: FGD,
 * NetRadiant's .ent, and Doom 3's .def. */
#pragma once

#include "plugin/entities/fields.h"

/* Appears in a comment at the start of each file, followed by the version of our format. */
#define BN_DEFINITIONS_SIGNATURE "brushnav definitions "
#define BN_DEFINITIONS_HEADING                                                                     \
    BN_DEFINITIONS_SIGNATURE "1. \"brushnav setup\" writes this file, and replaces any changes."

/* Half the side of the box that an editor draws for our point entities, in map units. */
enum { BN_MARKER_SIZE = 8 };

typedef enum BnKeyType {
    BN_KEY_TYPE_CHOICE,
    BN_KEY_TYPE_NUMBER,
    BN_KEY_TYPE_TEXT,
    BN_KEY_TYPE_TARGET, /* names another entity */
    BN_KEY_TYPE_NAME,   /* the name by which a target refers to this entity */
    BN_KEY_TYPE_MODEL,
    BN_KEY_TYPE_PLACEMENT, /* a scale or angles, which only TrenchBroom is told of */
} BnKeyType;

/* No key has a default value, since some editors would write that into every entity. */
typedef struct BnDefinedKey {
    BnKeyType type;
    const char *key, *label;
    char *help; /* includes the range, and the value that applies if the key is not set */
    const BnKeyChoice *choices;
    size_t n_choices;
} BnDefinedKey;

typedef struct BnDefinedClass {
    const char *classname, *help;
    bool has_brushes, shows_model;
    GArray *keys;           /* BnDefinedKey */
    char *model_expression; /* tells TrenchBroom which model it shows, and how large; or NULL */
} BnDefinedClass;

typedef struct BnDefinitions {
    BnGame *game;
    GArray *classes;                /* BnDefinedClass: brushnav's own classes */
    GArray *brush_keys, *prop_keys; /* BnDefinedKey: added to the game's own classes */
    BnKeyField *agent_field;
} BnDefinitions;

BnDefinitions *bn_definitions_new(const BnGame *game, const BnAgents *agents);
void bn_definitions_free(BnDefinitions *definitions);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnDefinitions, bn_definitions_free)

/* Adds the class of an entity that shows the overlay. `classname` must outlive `definitions`. */
void bn_definitions_add_overlay(BnDefinitions *definitions, const char *classname);

/* The BnDefinedKey to add to one of the game's own classes, or NULL. */
const GArray *bn_definitions_keys_for(const BnDefinitions *definitions, const char *classname,
                                      bool has_brushes);

/* Free each text with g_free. `source` is the path of the game's own definitions, and the text is a
 * copy of them with ours inserted. If it is NULL, the text has only our classes. */

typedef enum BnEditorDialect {
    BN_FOR_TRENCHBROOM,
    BN_FOR_OTHERS,   /* Hammer 4, J.A.C.K. and NetRadiant */
    BN_FOR_HAMMER_3, /* has no help, and only numbers as choices */
} BnEditorDialect;

/* The files that `source` includes become part of the copy. */
char *bn_fgd_text(const BnDefinitions *definitions, BnEditorDialect dialect, const char *source,
                  GError **error);

/* NetRadiant's XML. */
char *bn_ent_text(const BnDefinitions *definitions, BnEditorDialect dialect, const char *source,
                  GError **error);

/* Doom 3's entityDefs. */
char *bn_def_text(const BnDefinitions *definitions);

/* `path` may be NULL. */
bool bn_is_ent_file(const char *path);

/* ---- For the writers ---- */

/* The label of the empty value that each list of choices starts with. */
#define BN_NO_CHOICE "Not set"

/* Free with g_free. */
char *bn_choice_label(const BnKeyChoice *choice);

/* Fails if `text` is one of our own copies, whose keys would never be brought up to date. */
bool bn_definitions_check_source(const char *text, const char *source, GError **error);

/* Appends a quoted string for an FGD or an entityDef. No escape works in every reader, so quotes
 * and backslashes are replaced. */
void bn_append_quoted(GString *text, const char *words);
