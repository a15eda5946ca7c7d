#include "client/screens/parts/vote_dialog.hpp"

namespace tutti {
namespace {

// The level that was just played comes first.
std::vector<LevelSummary> levels_to_vote_on(const ClientSession& session) {
  const RoomState& room = *session.room();
  const auto is_in_playlist = [&](std::string_view name) {
    return std::ranges::count(room.settings.playlist, name) > 0;
  };
  std::vector<LevelSummary> levels = session.server()->levels;
  if (room.standing)
    std::erase_if(levels, [&](const LevelSummary& level) { return !is_in_playlist(level.name); });
  if (is_in_playlist(kUploadedLevel) || room.previous_level == kUploadedLevel)
    levels.insert(levels.begin(), {std::string{kUploadedLevel}, "The host's level"});
  std::ranges::stable_partition(
      levels, [&](const LevelSummary& level) { return level.name == room.previous_level; });
  return levels;
}

}  // namespace

std::ptrdiff_t votes_for(const RoomState& room, std::optional<std::string_view> level) {
  return std::ranges::count_if(room.members, [&](const MemberState& member) {
    return member.connected && !member.level_vote.empty() && (!level || member.level_vote == level);
  });
}

bool VoteDialog::run(const Page& page, const MenuEvent& event, ClientSession& session) {
  const RoomState& room = *session.room();
  const std::vector<LevelSummary> levels = levels_to_vote_on(session);
  const std::string own_vote = session.self() != nullptr ? session.self()->level_vote : "";
  const auto row = [&](std::size_t i) {
    const LevelSummary& level = levels[i];
    const std::ptrdiff_t votes = votes_for(room, level.name);
    return ListRow{
        .title = level.title + (level.name == room.previous_level ? "  (again)" : ""),
        .note = votes == 0 ? "" : fmt::format("{} {}", votes, votes == 1 ? "vote" : "votes"),
        .note_color = kAccent,
        .marker = level.name == own_vote ? kAccent : faded(kWhite, 0.15F)};
  };
  Ui ui{page, event, ui_};
  ui.page().dialog({{340, 110}, {600, 500}}, "Vote for the next level");
  const bool is_picked = ui.list(list_, {levels.size(), row}, {{370, 186}, {540, 336}});
  if (is_picked) {
    const std::string& name = levels[list_.selected].name;
    session.vote_for_level(name == own_vote ? "" : name);
  }
  return ui.button("Close", {{370, 534}, {540, 52}}) || ui.take_back() || is_picked;
}

}  // namespace tutti
