/* What defines a command, the parsed command line that it receives, and its exit status. */
#pragma once

#include "plugin/build/build.h"

typedef enum BnExit { BN_EXIT_DONE, BN_EXIT_NO, BN_EXIT_BAD_INPUT } BnExit;

/* The parsed command line. A command's own options are static variables in its file. */
typedef struct BnRequest {
    char *path;
    char *other_path; /* NULL unless the command takes two maps */
    char **sectors;   /* all the paths if they name sector files, or else NULL */
    gboolean json, no_cache;
    GPtrArray *settings; /* "KEY=VALUE", ending with NULL; later ones win */
} BnRequest;

typedef struct BnCommand {
    const char *name, *summary, *example;
    bool takes_bnav, takes_two_maps; /* one that takes a .bnav takes sector files too */
    const char *operand;             /* its name in the usage line; NULL for a map */
    const GOptionEntry *options;
    /* Sets `error` when it returns BN_EXIT_BAD_INPUT, unless the cause has already been printed. */
    BnExit (*run)(const BnRequest *request, GError **error);
} BnCommand;

/* `args` starts with the command's name. For --help, prints the command's help and exits. */
bool bn_request_parse(BnRequest *request, const BnCommand *command, char **args, GError **error);
void bn_request_clear(BnRequest *request);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BnRequest, bn_request_clear)

BnExit bn_usage_error(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
