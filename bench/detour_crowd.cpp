// DetourCrowd's side of bench/crowd.py: detour_crowd NAVMESH < CHASE
#include <DetourCrowd.h>

#include <array>
#include <vector>

#include "bench/detour.h"

extern "C" {
#include "bench/chase.h"
}

namespace {

struct Game {
    dtCrowd crowd;
    std::vector<int> agents;
};

std::array<float, 3> with_y_up(Place at) {
    return {float(at.x), float(at.z), float(-at.y)};
}

// RecastDemo's defaults, which are in proportion to the agent's radius and speed.
dtCrowdAgentParams monster_params() {
    dtCrowdAgentParams params = {};
    params.radius = MONSTER_WIDTH / 2.0F;
    params.height = MONSTER_HEIGHT;
    params.maxSpeed = MONSTER_SPEED;
    params.maxAcceleration = params.maxSpeed * 8 / 3.5F;
    params.collisionQueryRange = params.radius * 12;
    params.pathOptimizationRange = params.radius * 30;
    params.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OPTIMIZE_VIS |
                         DT_CROWD_OPTIMIZE_TOPO | DT_CROWD_OBSTACLE_AVOIDANCE;
    return params;
}

// The second cheapest of the demo's four qualities.
void set_avoidance(dtCrowd &crowd) {
    dtObstacleAvoidanceParams params = *crowd.getObstacleAvoidanceParams(0);
    params.velBias = 0.5F;
    params.adaptiveDivs = 5;
    params.adaptiveRings = 2;
    params.adaptiveDepth = 2;
    crowd.setObstacleAvoidanceParams(0, &params);
}

void place(void *state, int monster, Place at) {
    static const dtCrowdAgentParams params = monster_params();
    Game &game = *static_cast<Game *>(state);
    int &agent = game.agents[monster];
    if (agent >= 0) game.crowd.removeAgent(agent);
    agent = game.crowd.addAgent(with_y_up(at).data(), &params);
    require(agent >= 0, "adding an agent");
}

void aim(void *state, int first, int count, Place target) {
    Game &game = *static_cast<Game *>(state);
    dtPolyRef polygon = 0;
    float nearest[3];
    game.crowd.getNavMeshQuery()->findNearestPoly(with_y_up(target).data(),
                                                  game.crowd.getQueryHalfExtents(),
                                                  game.crowd.getFilter(0), &polygon, nearest);
    for (int i = first; polygon && i < first + count; i++)
        game.crowd.requestMoveTarget(game.agents[i], polygon, nearest);
}

void step(void *state, int /* frame */) {
    static_cast<Game *>(state)->crowd.update(1.0F / FRAMES_A_SECOND, nullptr);
}

Place where(void *state, int monster) {
    Game &game = *static_cast<Game *>(state);
    const float *at = game.crowd.getAgent(game.agents[monster])->npos;
    return {at[0], -at[2], at[1]};
}

} // namespace

int main(int argc, char **argv) {
    require(argc == 2, "reading the arguments");
    dtNavMesh navmesh;
    load(navmesh, argv[1]);
    Chase chase = chase_read();
    Game game;
    game.agents.assign(chase.n_monsters, -1);
    require(game.crowd.init(chase.n_monsters, MONSTER_WIDTH / 2.0F, &navmesh), "making the crowd");
    set_avoidance(game.crowd);
    const Side side = {place, aim, step, where};
    chase_run(&chase, &side, &game);
    return 0;
}
