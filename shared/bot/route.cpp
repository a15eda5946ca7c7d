#include "shared/bot/route.hpp"

#include <queue>
#include <unordered_set>

#include "shared/math/trig.hpp"

namespace tutti {
namespace {

constexpr int kMaxExpansions = 2500;

// What a route pays, against a reward for each tick that it survives. The reward is high enough
// that the search runs straight ahead while nothing is in the way.
constexpr float kSurvivalReward = 0.25F;
constexpr float kWalkCost = 0.025F;  // These three are for each tick.
constexpr float kCloseCost = 0.3F;
constexpr float kEdgeCost = 0.08F;
constexpr float kTurnCost = 0.2F;
constexpr float kDashCost = 4;
constexpr float kGoalPull = 0.6F;  // For each unit of distance beyond the goal's radius.

constexpr std::array<Vec2, 8> kKeyDirections{
    {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, -1}, {1, -1}, {-1, 1}}};

Vec2 world_point(ViewPoint point, const Arena& arena) {
  return arena.view.center + rotate(arena.view.heading, point * arena.reach);
}

bool is_at_edge(Vec2 position, const Arena& arena) {
  const Vec2 local = arena.local(position);
  return std::abs(local.x) > 0.9F * arena.reach.x || std::abs(local.y) > 0.9F * arena.reach.y;
}

// Distances are counted in strides, so that a level's scale does not change the bot's taste.
float stride_of(const Arena& arena) { return max_of(arena.stride, 0.05F); }

// Best first, over one node for each tick, cell of the world and phase of the dash.
class RouteSearch {
 public:
  RouteSearch(Forecast& forecast, RouteGoal goal, int hold)
      : forecast_(forecast), goal_(goal), hold_(hold) {}

  std::vector<Input> run(const Avatar& start) {
    nodes_.push_back({start});
    open_.emplace(0, 0);
    std::size_t deepest = 0;
    for (int expanded = 0; expanded < kMaxExpansions && !open_.empty(); ++expanded) {
      const std::size_t best = open_.top().second;
      open_.pop();
      if (nodes_[best].ticks > nodes_[deepest].ticks) deepest = best;
      if (nodes_[best].ticks == forecast_.ticks()) break;
      expand(best);
    }
    std::vector<Input> route(nodes_[deepest].ticks);
    for (std::size_t at = deepest; at != 0; at = nodes_[at].parent) {
      const Node& node = nodes_[at];
      std::fill(route.begin() + nodes_[node.parent].ticks, route.begin() + node.ticks, node.input);
    }
    return route;
  }

 private:
  struct Node {
    Avatar avatar;
    Input input;  // Held on the way here.
    int ticks = 0;
    float cost = 0;
    std::size_t parent = 0;
  };
  using Ranked = std::pair<float, std::size_t>;

  void expand(std::size_t parent) {
    try_input(parent, {});
    for (const Vec2 direction : kKeyDirections) try_input(parent, Input::moving(direction));
    if (nodes_[parent].avatar.dash_cooldown >= hold_) return;
    for (const Vec2 direction : kKeyDirections) try_input(parent, Input::moving(direction, true));
  }

  void try_input(std::size_t parent, Input input) {
    const Node& from = nodes_[parent];
    Node node{from.avatar, input, std::min(from.ticks + hold_, forecast_.ticks()), from.cost,
              parent};
    // Moving is cheap, so a place that was seen already is told before any hazard is tested.
    exposed_.clear();
    for (int ahead = from.ticks; ahead < node.ticks; ++ahead) {
      if (move_avatar(node.avatar, input, forecast_.arena(ahead))) {
        exposed_.emplace_back(ahead, node.avatar.position);
      }
    }
    const std::uint64_t place = place_of(node);
    if (seen_.contains(place)) return;
    for (const auto& [ahead, position] : exposed_) {
      const Danger danger = forecast_.danger(ahead, position);
      if (danger == Danger::hit) return;
      if (danger == Danger::close) node.cost += kCloseCost;
    }
    node.cost += effort(from, node);
    seen_.insert(place);
    open_.emplace(rank_of(node), nodes_.size());
    nodes_.push_back(node);
  }

  [[nodiscard]] const Arena& arena_of(const Node& node) const {
    return forecast_.arena(node.ticks - 1);
  }

  [[nodiscard]] std::uint64_t place_of(const Node& node) const {
    const float cell = kWalkPerTick * static_cast<float>(hold_) / 2 * stride_of(arena_of(node));
    const std::uint64_t dash_phase = (node.avatar.dash_cooldown + hold_ - 1) / hold_;
    return static_cast<std::uint64_t>(node.ticks) << 53 | dash_phase << 48 |
           cell_key(node.avatar.position, cell);
  }

  [[nodiscard]] float effort(const Node& from, const Node& to) const {
    const auto ticks = static_cast<float>(to.ticks - from.ticks);
    float cost = kDashCost * static_cast<float>(to.avatar.dashes - from.avatar.dashes);
    if (is_at_edge(to.avatar.position, arena_of(to))) cost += kEdgeCost * ticks;
    if (to.input == Input{}) return cost;
    const bool turns = to.input.without_dash() != from.input.without_dash();
    return cost + kWalkCost * ticks + (turns ? kTurnCost : 0);
  }

  [[nodiscard]] float rank_of(const Node& node) const {
    const Arena& arena = arena_of(node);
    const float distance =
        length(world_point(goal_.point, arena) - node.avatar.position) / stride_of(arena);
    return node.cost + kGoalPull * max_of(distance - goal_.radius, 0) -
           kSurvivalReward * static_cast<float>(node.ticks);
  }

  Forecast& forecast_;
  RouteGoal goal_;
  int hold_;
  std::vector<Node> nodes_;
  std::priority_queue<Ranked, std::vector<Ranked>, std::greater<>> open_;
  std::unordered_set<std::uint64_t> seen_;
  std::vector<std::pair<int, Vec2>> exposed_;
};

// How bad the second half of the forecast is for one who waits at `point`. It stops at `enough`.
float exposure_at(Forecast& forecast, ViewPoint point, float enough) {
  constexpr int kSampleEvery = 6;
  float exposure = 0;
  for (int ahead = forecast.ticks() - 1; ahead > forecast.ticks() / 2 && exposure < enough;
       ahead -= kSampleEvery) {
    const Danger danger = forecast.danger(ahead, world_point(point, forecast.arena(ahead)));
    if (danger != Danger::none) exposure += danger == Danger::hit ? 1 : 0.4F;
  }
  return exposure;
}

}  // namespace

ViewPoint choose_shelter(Forecast& forecast, Vec2 position, ViewPoint home) {
  const Arena& arena = forecast.arena(0);
  const float height = max_of(arena.view.size.y, 1);
  const auto inconvenience = [&](ViewPoint point) {
    const Vec2 from_home = point - home;
    return 0.5F * length(world_point(point, arena) - position) / height + 0.5F * length(from_home) +
           0.5F * dot(from_home, from_home);
  };

  ViewPoint best = home;
  float least = inconvenience(home) + exposure_at(forecast, home, INFINITY);
  constexpr int kColumns = 8;  // These two are on each side of the centre.
  constexpr int kRows = 5;
  for (int row = -kRows; row <= kRows; ++row) {
    for (int column = -kColumns; column <= kColumns; ++column) {
      const ViewPoint point{static_cast<float>(column) / kColumns, static_cast<float>(row) / kRows};
      const float base = inconvenience(point);
      const float total = base + exposure_at(forecast, point, least - base);
      if (total >= least) continue;
      least = total;
      best = point;
    }
  }
  return best;
}

std::vector<Input> find_route(Forecast& forecast, const Avatar& avatar, RouteGoal goal, int hold) {
  return RouteSearch{forecast, goal, hold}.run(avatar);
}

}  // namespace tutti
