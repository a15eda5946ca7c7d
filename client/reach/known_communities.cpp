#include "client/reach/known_communities.hpp"

#include "protocol/link/server_list.hpp"

namespace tutti {

Result<bool> KnownCommunities::meet(const NamedServer& centre) {
  const SavedServer named{invite_to(centre), centre.name};
  std::vector<std::string> ignored;
  const std::vector<SavedServer> known = saved_.read(ignored);
  const auto same =
      std::ranges::find(known, centre.key, [](const SavedServer& one) { return *one.invite.key; });
  if (same != known.end()) {
    if (*same != named) check_.emplace(loop_, named.invite, FindServers{});
    return false;
  }
  const Status added = saved_.add(named);
  return added ? Result<bool>{true} : added.error();
}

Status KnownCommunities::update() {
  if (!is_checking()) return Ok{};
  loop_.poll();
  if (!check_->outcome()) return Ok{};
  const Result<CentreAnswer> answer = *check_->outcome();
  check_.reset();
  return answer ? saved_.add({invite_to(answer->centre), answer->centre.name}) : Ok{};
}

}  // namespace tutti
