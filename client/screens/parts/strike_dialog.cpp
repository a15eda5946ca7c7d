#include "client/screens/parts/strike_dialog.hpp"

#include <fmt/format.h>

#include "shared/system/line_file.hpp"

namespace tutti {
namespace {

constexpr std::size_t kMaxSeenStrikesBytes = std::size_t{1} << 20;

}  // namespace

void StrikeDialog::follow(const Context& context, ClientSession& session) {
  for (RunStruck& strike : session.take_strikes()) {
    std::string mark = strike.match.hex() + " " + fingerprint_of(strike.player).hex();
    // If the file cannot be read, the player is told again.
    const Result<TextLines> seen = read_lines(context.files.seen_strikes, kMaxSeenStrikesBytes);
    if ((seen && std::ranges::count(*seen, mark) > 0) || waiting_.size() == kMaxWaiting ||
        std::ranges::count(waiting_, mark, &Notice::mark) > 0)
      continue;
    const bool is_guest =
        strike.player != context.visitor.identity.public_key() && session.self() != nullptr;
    waiting_.push_back({std::move(mark), is_guest ? session.self()->name : "", std::move(strike)});
  }
}

void StrikeDialog::run(Context& context, const Page& page, const MenuEvent& event) {
  const Notice& notice = waiting_.front();
  context.showing = "strike";
  Ui ui{page, event, ui_};
  ui.page().dialog({{320, 150}, {640, 400}}, "A run was struck");
  ui.page().write(
      fmt::format("A moderator took {} run on {} off the leaderboard, and said:",
                  notice.name.empty() ? "your" : notice.name + "'s", notice.strike.level_title),
      {{350, 220}, {580, 64}}, {.size = 20, .color = kQuietInk, .wrap = true});
  ui.page().write(notice.strike.reason, {{350, 292}, {580, 160}}, {.size = 24, .wrap = true});
  if (!ui.button("OK", {{350, 468}, {580, 56}}, Emphasis::primary) && !ui.take_back()) return;

  context.notice_failure(update_lines(
      context.files.seen_strikes, kMaxSeenStrikesBytes, [&](TextLines& seen) -> Status {
        if (seen.size() >= kMaxRemembered)
          seen.erase(seen.begin(), seen.end() - (kMaxRemembered - 1));
        seen.push_back(notice.mark);
        return Ok{};
      }));
  waiting_.pop_front();
}

}  // namespace tutti
