#include "client/reach/code_search.hpp"

#include <fmt/format.h>

#include "protocol/link/server_list.hpp"

namespace tutti {

CodeSearch::CodeSearch(std::string_view typed, std::vector<SavedServer> communities)
    : code_(*RoomCode::parse(typed)),
      host_(HostPort::parse(typed)),
      communities_(std::move(communities)) {
  for (const SavedServer& community : communities_)
    calls_.emplace_back(loop_, community.invite, FindRoom{code_});
}

const std::optional<Result<Invite>>& CodeSearch::poll() {
  loop_.poll();
  if (outcome_ || lookup_) return outcome_;
  const auto has_room = [](const CentreCall& call) { return call.outcome() && *call.outcome(); };
  if (!first_found_at_ && std::ranges::any_of(calls_, has_room)) first_found_at_ = loop_.now();
  const bool have_all_answered = std::ranges::all_of(
      calls_, [](const CentreCall& call) { return call.outcome().has_value(); });
  if (have_all_answered || loop_.now() - first_found_at_.value_or(loop_.now()) > kGrace) conclude();
  return outcome_;
}

void CodeSearch::conclude() {
  std::optional<std::size_t> finder;
  for (std::size_t index = 0; index < calls_.size(); ++index) {
    const std::optional<Result<CentreAnswer>>& answer = calls_[index].outcome();
    if (!answer || !*answer) continue;
    const Invite invite = invite_to((*answer)->room->server, (*answer)->room->room);
    // That hardly happens by chance, so one of them may be trying to catch other communities'
    // players.
    if (finder && **outcome_ != invite) {
      outcome_ = Error{
          fmt::format("both {} and {} claim the code {}; ask for the invite, or forget one of them",
                      communities_[*finder].name, communities_[index].name, code_.text())};
      return;
    }
    finder = index;
    outcome_ = invite;
  }
  if (!outcome_ && !host_) outcome_ = not_found();
  if (outcome_) return;
  lookup_.emplace(loop_, host_->host, [this](const Result<std::vector<IpAddress>>& found) {
    outcome_ = found && !found->empty() ? Result<Invite>{Invite{*host_}} : not_found();
  });
}

Error CodeSearch::not_found() const {
  if (communities_.empty()) {
    return {
        fmt::format("the code {} needs its community, and you know none yet: join one of its "
                    "servers once, or ask for the invite",
                    code_.text())};
  }
  std::string reasons;
  for (std::size_t index = 0; index < std::min<std::size_t>(calls_.size(), 3); ++index) {
    reasons += fmt::format("{}{}: {}", index == 0 ? "" : "; ", communities_[index].name,
                           calls_[index].outcome()->error().message);
  }
  return {fmt::format("the room was not found ({})", reasons)};
}

}  // namespace tutti
