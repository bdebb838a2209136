/* Finds and reads agents.ini: one section for each profile, with its keys described by a schema. */
#include "plugin/config/agents.h"

#include "map/io/paths.h"

#define AGENTS_FILE "agents.ini"
#define FIELD(member) .offset = offsetof(BnProfile, member)
#define NUMBER(member, least, most)                                                                \
    { #member, BN_VALUE_NUMBER, FIELD(member), .low = (least), .high = (most) }
#define LENGTH(member) NUMBER(member, 0, BN_MAX_COORDINATE)
#define COST(member) NUMBER(member, 0.01, 1000)

enum { VERSION = 1 };

G_STATIC_ASSERT(sizeof(BnShape) == sizeof(int) && sizeof(BnCountsAs) == sizeof(int));

static const char *const shapes[] = {[BN_SHAPE_DISC] = "disc", [BN_SHAPE_BOX] = "box", NULL};

/* In the order of BnCountsAs. */
static const char *const counts_as[] = {"auto", "player", "monster", NULL};

/* In the order of BnLinkUse's bits. */
static const char *const links[] = {"teleport", "lift", "ladder", "push", NULL};

/* In the order of BnClip's bits. */
static const char *const clips[] = {"player", "monster", "bot", "removable", NULL};

const char *const bn_price_names[] = {"slime", "lava", "rocket_jump", NULL};

static const BnProperty properties[] = {
    LENGTH(width),
    LENGTH(height),
    {"shape", BN_VALUE_CHOICE, FIELD(shape), .choices = shapes},
    NUMBER(max_slope, 0, 90),
    LENGTH(step),
    LENGTH(crouch_height),
    COST(crouch_cost),
    NUMBER(wade_share, 0, 1000),
    COST(wade_cost),
    {"swim", BN_VALUE_SWITCH, FIELD(swim)},
    COST(swim_cost),
    LENGTH(climb_out),
    LENGTH(drop),
    LENGTH(jump_height),
    LENGTH(jump_distance),
    LENGTH(ledge_reach),
    NUMBER(ledge_margin, 0, 1),
    {"links", BN_VALUE_FLAGS, FIELD(links), .choices = links},
    {"passes_clip", BN_VALUE_FLAGS, FIELD(passes_clip), .choices = clips},
    {"counts_as", BN_VALUE_CHOICE, FIELD(counts_as), .choices = counts_as},
    {"quick_routes", BN_VALUE_SWITCH, FIELD(quick_routes)},
    NUMBER(speed, 1, BN_MAX_COORDINATE),
    {"prices", BN_VALUE_FLAGS, FIELD(prices), .choices = bn_price_names},
    LENGTH(rocket_jump_height),
    LENGTH(rocket_jump_distance),
};

const BnSchema bn_profile_schema = {"profile key", properties, G_N_ELEMENTS(properties)};

static const BnAgent *named(const BnAgents *agents, const char *name) {
    for (int i = 0; i < agents->count; i++)
        if (bn_text_is(name, agents->at[i].name)) return &agents->at[i];
    return NULL;
}

const char *bn_profile_fault(const BnProfile *profile) {
    if (profile->width == 0) return "needs a width above 0";
    if (profile->height == 0) return "needs a height above 0";
    if (profile->crouch_height > profile->height) return "has a crouch_height above its height";
    return NULL;
}

static bool add_agent(BnAgents *agents, const BnIniSection *section, GError **error) {
    if (!*section->name)
        return bn_input_fail(error, BN_INPUT_ERROR_SYNTAX, agents->path, section->line,
                             "a profile must start with its name, such as [player]");
    BnAgent *agent = &agents->at[agents->count++];
    *agent = (BnAgent){bn_text_to_utf8(section->name), section->line, BN_PROFILE_DEFAULT};
    if (!bn_schema_set_all(&bn_profile_schema, &agent->profile, section, agents->path, error))
        return false;
    const char *fault = named(agents, agent->name) != agent ? "is defined twice"
                                                            : bn_profile_fault(&agent->profile);
    return !fault || bn_input_fail(error, BN_INPUT_ERROR_VALUE, agents->path, agent->line,
                                   "the profile \"%s\" %s", agent->name, fault);
}

/* The index of the first profile's section. Only the version may stand above the first heading. */
static unsigned first_profile(const BnIni *ini) {
    const BnIniSection *top = ini->sections->len ? bn_ini_section(ini, 0) : NULL;
    return top && !*top->name && top->entries->len == 1 && bn_ini_find(top, BN_INI_VERSION_KEY);
}

BnAgents *bn_agents_read(const char *path, GError **error) {
    g_autoptr(BnIni) ini = bn_ini_read(path, error);
    if (!ini) return NULL;
    if (ini->sections->len && !bn_ini_check_version(ini, bn_ini_section(ini, 0), VERSION, error))
        return NULL;
    if (ini->sections->len == first_profile(ini)) {
        bn_input_fail(error, BN_INPUT_ERROR_EMPTY, path, 0, "the file is empty: it has no profile");
        return NULL;
    }
    g_autoptr(BnAgents) agents = g_atomic_rc_box_new(BnAgents);
    *agents = (BnAgents){.path = g_strdup(path), .at = g_new(BnAgent, ini->sections->len)};
    for (unsigned i = first_profile(ini); i < ini->sections->len; i++)
        if (!add_agent(agents, bn_ini_section(ini, i), error)) return NULL;
    return g_steal_pointer(&agents);
}

char *bn_agents_own_path(const BnSettings *settings, const BnGame *game) {
    if (settings->profiles) return g_strdup(settings->profiles);
    const char *name = bn_game_name(game);
    if (g_path_is_absolute(name)) return g_build_filename(name, AGENTS_FILE, NULL);
    g_auto(GStrv) data_folders = bn_data_folders();
    return g_build_filename(data_folders[0], "games", name, AGENTS_FILE, NULL);
}

BnAgents *bn_agents_load(const BnSettings *settings, const BnGame *game, GError **error) {
    if (settings->profiles) return bn_agents_read(settings->profiles, error);
    g_autofree char *own = bn_agents_own_path(settings, game);
    if (g_file_test(own, G_FILE_TEST_EXISTS)) return bn_agents_read(own, error);
    g_autofree char *path = bn_game_find_file(game, AGENTS_FILE);
    if (path) return bn_agents_read(path, error);
    bn_input_fail(error, BN_INPUT_ERROR_UNREADABLE, NULL, 0, "the game \"%s\" has no " AGENTS_FILE,
                  bn_game_name(game));
    return NULL;
}

char **bn_agents_paths(const BnSettings *settings, const BnGame *game) {
    char **paths = g_new0(char *, 3);
    paths[0] = bn_agents_own_path(settings, game);
    if (!settings->profiles) paths[1] = bn_game_find_file(game, AGENTS_FILE);
    return paths;
}

BnAgents *bn_agents_ref(BnAgents *agents) {
    return g_atomic_rc_box_acquire(agents);
}

static void clear_agents(void *data) {
    BnAgents *agents = data;
    for (int i = 0; i < agents->count; i++) g_free(agents->at[i].name);
    g_free(agents->at);
    g_free(agents->path);
}

void bn_agents_unref(BnAgents *agents) {
    g_atomic_rc_box_release_full(agents, clear_agents);
}

const BnAgent *bn_agents_find(const BnAgents *agents, const char *name, GError **error) {
    if (!name) return agents->at;
    g_autofree const char **names = g_new0(const char *, agents->count + 1);
    for (int i = 0; i < agents->count; i++) names[i] = agents->at[i].name;
    int index = bn_ini_choose(name, names, "agent", agents->path, 0, error);
    return index < 0 ? NULL : &agents->at[index];
}
