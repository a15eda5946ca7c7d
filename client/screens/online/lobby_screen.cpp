#include <fmt/format.h>

#include "client/screens/parts/boards.hpp"
#include "client/screens/parts/chat_box.hpp"
#include "client/screens/parts/couch_dialog.hpp"
#include "client/screens/parts/level_view.hpp"
#include "client/screens/parts/match_options.hpp"
#include "client/screens/parts/reach_dialog.hpp"
#include "client/screens/parts/report_dialog.hpp"
#include "client/screens/parts/vote_dialog.hpp"
#include "client/screens/screen.hpp"

namespace tutti {
namespace {

constexpr Rect kLobbyPreviewBox{{48, 150}, {416, 234}};
constexpr Rect kMembersBox{{496, 150}, {368, 384}};
constexpr Rect kLobbyChatBox{{896, 150}, {336, 426}};

std::pair<std::string_view, Color> state_of(const MemberState& member) {
  if (!member.connected) return {"away", kAlarm};
  if (member.spectator) return {"watching", kQuietInk};
  if (!member.has_level) return {"loading", kCaution};
  if (member.ready) return {"ready", kGood};
  return {"not ready", kQuietInk};
}

// A name can say anything, so it stands alone. What is true of its bearer is on the line below.
ListRow row_of_member(Visit& visit, const MemberState& member) {
  const ClientSession& session = visit.session();
  constexpr std::size_t kKeyDigits = 8;
  const auto [state, color] = state_of(member);
  std::string facts = member.fingerprint.hex().substr(0, kKeyDigits);
  if (member.id == session.room()->host) facts += " · ★ host";
  if (&member == session.self()) facts += " · you: pick to rename";
  if (member.companion)
    facts += visit.is_on_couch(member.fingerprint) ? " · on your couch" : " · on a couch";
  if (member.bot) facts += " · bot";
  if (session.is_muted(member.fingerprint)) facts += " · muted";
  std::string note{state};
  if (member.score > 0) note += fmt::format(" · {} pt", member.score);
  return {member.name, note, color, color, facts};
}

// What a player should know about the leaderboards before they ready.
std::string ranking_caution(const RoomState& room) {
  if (room.is_private()) return "Private: only this room sees its matches, so they are unranked.";
  const bool has_bots = std::ranges::any_of(
      room.members, [](const MemberState& member) { return member.bot && !member.spectator; });
  if (is_team_mode(room.settings.options.mode) && has_bots) {
    return "With a bot on the team, people's runs are unranked.";
  }
  return room.locked ? "The room is locked, but its matches are public." : "";
}

std::string mode_in_a_sentence(const RoomSettings& settings) {
  const Mode mode = settings.options.mode;
  return fmt::format("{}{}", way_sentence(way_of(mode), true),
                     is_team_mode(mode) && settings.drop_in ? " Latecomers drop in." : "");
}

std::string lobby_status(const ClientSession& session, Instant now) {
  const RoomState& room = *session.room();
  if (room.match) return "A match is running";
  if (const std::optional<Duration> wait = session.starts_in(now)) {
    return fmt::format("Starting in {:.0f} s", std::ceil(in_seconds(*wait)));
  }
  const auto ready = std::ranges::count_if(room.members, &MemberState::ready);
  const auto players = std::ranges::count(room.members, false, &MemberState::spectator);
  return fmt::format("{} of {} ready", ready, players);
}

class LobbyScreen final : public Screen {
 public:
  LobbyScreen(Context& context, Visit& visit)
      : context_(context), visit_(visit), session_(visit.session()) {}

  void run(const Frame& frame) override {
    const Page page = Page::over_backdrop(frame.canvas, frame.now);
    const bool has_dialog = picked_ || is_leaving_;
    const bool is_covered = has_dialog || couch_ || vote_ || naming_ || report_;
    if (!is_covered && is_out_of_reach(visit_) && visit_.is_reach_news())
      reach_.emplace(context_, visit_);
    const bool had_own_dialog = reach_ || couch_ || vote_ || naming_ || report_;
    run_page(page, is_covered || reach_ ? MenuEvent{} : frame.event, frame.now);
    run_own_dialogs(page, had_own_dialog ? frame.event : MenuEvent{});
    if (!has_dialog) return;
    Ui ui{page, frame.event, dialog_};
    ui.page().dim(0.75F);
    ui.page().fill({{420, 170}, {440, is_leaving_ ? 370.0F : 420.0F}}, kDialog, 18);
    if (is_leaving_ ? run_leaving_dialog(ui) : run_member_dialog(ui)) {
      picked_.reset();
      is_leaving_ = false;
    }
  }

 private:
  void run_own_dialogs(const Page& page, const MenuEvent& event) {
    const std::string name = context_.visitor.name;
    if (reach_ && reach_->run(page, event)) reach_.reset();
    if (report_) context_.showing = "report";
    if (report_ && report_->run(page, event, session_)) report_.reset();
    if (couch_ && couch_->run(page, event)) couch_.reset();
    if (vote_ || naming_) context_.showing = vote_ ? "vote" : "name";
    if (vote_ && vote_->run(page, event, session_)) vote_.reset();
    if (const std::optional<std::string> answer =
            naming_ ? naming_->run(page, event) : std::nullopt) {
      if (*answer != name) context_.rename(*answer);
      naming_.reset();
    }
    if (context_.visitor.name != name) session_.rename(context_.visitor.name);
  }

  void run_company_buttons(Ui& ui) {
    const RoomState& room = *session_.room();
    const std::ptrdiff_t votes = votes_for(room);
    if (ui.button(votes > 0 ? fmt::format("Vote for a level ({})", votes) : "Vote for a level",
                  {{230, 534}, {234, 44}}))
      vote_.emplace();
    if (ui.button(couch_label(context_.couch),
                  {{496, 534}, {session_.is_host() ? 208.0F : 368.0F, 44}}))
      open_couch();
    if (session_.is_host() && ui.button("Add a bot", {{716, 534}, {148, 44}}))
      context_.notice_failure(visit_.add_bot());
  }

  // People get their slots, and so their colours, in the order in which they joined.
  void open_couch() {
    Slot own;
    int others = 0;
    for (const MemberState& member : session_.room()->members) {
      if (&member == session_.self()) own.index = static_cast<std::uint16_t>(others);
      if (!member.bot && !member.spectator && !visit_.is_on_couch(member.fingerprint)) ++others;
    }
    couch_.emplace(context_, own, others);
  }

  void run_page(const Page& page, const MenuEvent& event, Instant now) {
    const RoomState& room = *session_.room();
    Ui ui{page, event, ui_};
    run_buttons(ui);
    draw_level(ui, now);
    run_members(ui);
    ui.caption("Chat", kLobbyChatBox);
    context_.chat.run(ui, session_, kLobbyChatBox);
    run_boards_button(ui, context_, session_, {{48, 534}, {170, 44}}, room.level);
    run_company_buttons(ui);
    ui.page().write(lobby_status(session_, now), {{896, 40}, {336, 48}},
                    {26, kAccent, HorizontalAlign::right, true});
    ui.page().write(ranking_caution(room), {{496, 88}, {736, 28}},
                    {17, kCaution, HorizontalAlign::right});
    run_footer(ui);
    if (!ui.heading(room.name, session_.server()->server_name)) return;
    if (!visit_.is_hosting()) {
      context_.destination = Place::rooms;
    } else if (std::ranges::count_if(room.members, [](const MemberState& member) {
                 return !member.bot && !member.companion;
               }) > 1) {
      is_leaving_ = true;
      dialog_ = {};
    } else {
      context_.destination = visit_.origin();
    }
  }

  // How friends get in.
  void run_footer(Ui& ui) {
    Page& page = ui.page();
    if (visit_.is_hosting()) {
      const auto [words, color] = reach_in_words(visit_);
      page.write(words, {{48, 662}, {940, 26}}, {18, color});
      page.write(visit_.invite().text(), {{48, 688}, {940, 22}}, {14, kQuietInk});
      if (is_out_of_reach(visit_) && ui.button("Other ways…", {{1004, 666}, {227, 42}}))
        reach_.emplace(context_, visit_);
      return;
    }
    const std::optional<RoomCode>& code = session_.room()->code;
    const float left = code ? 526 : 48;
    page.write(session_.server()->message_of_the_day, {{left, 664}, {1232 - left, 48}},
               {.size = 16, .color = kQuietInk, .wrap = true});
    if (!code) return;
    page.write("Friends join with the code", {{48, 664}, {250, 48}}, {18, kQuietInk});
    page.write(code->text(), {{300, 664}, {214, 48}},
               {.size = 34, .color = kCaution, .bold = true});
  }

  void run_buttons(Ui& ui) {
    const MemberState* self = session_.self();
    const bool is_ready = self != nullptr && self->ready;
    const bool watches = self != nullptr && self->spectator;
    Stack buttons = Stack::across({{48, 600}, {227, 54}});
    if (ui.button(watches    ? "Play"
                  : is_ready ? "Not ready"
                             : "Ready",
                  buttons.next(), Emphasis::primary)) {
      session_.request(watches ? Request::play : is_ready ? Request::unready : Request::ready);
    }
    if (!watches && ui.button("Only watch", buttons.next())) session_.request(Request::spectate);
    if (ui.button("Copy invite", buttons.next())) {
      set_clipboard_text(visit_.invite().text());
      context_.notice = "The invite is copied. Paste it to your friends.";
    }
    if (!session_.is_host()) return;
    if (ui.button("Levels and rules", buttons.next())) context_.destination = Place::room_setup;
    if (ui.button("Start now", buttons.next())) session_.request(Request::start);
  }

  void draw_level(Ui& ui, Instant now) {
    const RoomState& room = *session_.room();
    Page& page = ui.page();
    const std::size_t levels = room.settings.playlist.size();
    ui.caption(room.level.name != room.scheduled_level ? "Next up, by vote"
               : levels > 1 ? fmt::format("Next up, of {} levels in turn", levels)
                            : "Next up",
               kLobbyPreviewBox);
    const std::optional<float> upload = session_.upload_progress();
    if (session_.level() && !session_.download_progress() && !upload) {
      preview_.draw(page, kLobbyPreviewBox, *session_.level(), context_.settings.render, now);
    } else {
      const float share = upload.value_or(session_.download_progress().value_or(0));
      LevelPreview::draw_words(
          page, kLobbyPreviewBox,
          fmt::format("{} the level: {}", upload ? "Uploading" : "Downloading", percent_of(share)));
      page.bar(Rect::around(kLobbyPreviewBox.center() + Vec2{0, 36}, {300, 8}), share, kAccent);
    }
    page.write(room.level.title, {{48, 396}, {416, 44}}, {.size = 30, .bold = true});
    page.write(options_line(room.level.seconds, room.settings.options), {{48, 440}, {416, 28}},
               {19, kQuietInk});
    page.write(mode_in_a_sentence(room.settings), {{48, 476}, {416, 52}},
               {.size = 18, .wrap = true});
  }

  void run_members(Ui& ui) {
    std::vector<const MemberState*> members;
    for (const MemberState& member : session_.room()->members) members.push_back(&member);
    std::ranges::stable_sort(members, std::greater{}, &MemberState::score);
    // In a long list the player would never find their own row.
    constexpr std::size_t kShortList = 32;
    const auto own = std::ranges::find(members, session_.self());
    if (members.size() > kShortList && own != members.end())
      std::rotate(members.begin(), own, own + 1);
    if (context_.showing.empty()) context_.showing = fmt::format("members={}", members.size());
    ui.caption(fmt::format("Players ({})", members.size()), kMembersBox);
    const ListContent content{members.size(),
                              [&](std::size_t i) { return row_of_member(visit_, *members[i]); }};
    if (!ui.list(members_, content, kMembersBox)) return;
    const MemberState& picked = *members[members_.selected];
    if (&picked == session_.self()) {
      naming_.emplace("What should we call you?", context_.visitor.name);
    } else if (visit_.is_on_couch(picked.fingerprint)) {
      open_couch();
    } else {
      picked_ = picked.id;
      dialog_ = {};
    }
  }

  // Both dialogs give whether they are done.
  bool run_member_dialog(Ui& ui) {
    const std::vector<MemberState>& members = session_.room()->members;
    const auto member = std::ranges::find(members, *picked_, &MemberState::id);
    if (member == members.end()) return true;
    context_.showing = "member";
    ui.page().write(member->name, {{444, 190}, {392, 50}},
                    {30, kInk, HorizontalAlign::center, true});
    ui.page().write("key " + member->fingerprint.hex(), {{444, 240}, {392, 28}},
                    {16, kQuietInk, HorizontalAlign::center});
    Stack buttons = Stack::down({{460, 300}, {360, 56}}, 14);
    const bool is_muted = session_.is_muted(member->fingerprint);
    const bool mutes = ui.button(is_muted ? "Unmute" : "Mute", buttons.next());
    const bool is_own_bot = visit_.is_own_bot(member->fingerprint);
    const bool kicks = (session_.is_host() || is_own_bot) &&
                       ui.button(is_own_bot ? "Remove" : "Kick", buttons.next(), Emphasis::danger);
    const bool reports =
        session_.server()->takes_reports && !is_own_bot && ui.button("Report", buttons.next());
    if (reports) report_.emplace(session_, member->fingerprint);
    if (mutes) session_.set_muted(member->fingerprint, !is_muted);
    if (const Status kicked = kicks ? visit_.kick(*member) : Ok{}; !kicked) {
      context_.notice = kicked.error().message;
    }
    return ui.button("Close", buttons.next()) || ui.take_back() || mutes || kicks || reports;
  }

  bool run_leaving_dialog(Ui& ui) {
    ui.page().write("You are hosting, so leaving ends the game for everyone.",
                    {{452, 200}, {376, 140}},
                    {.size = 26, .align = HorizontalAlign::center, .wrap = true});
    Stack buttons = Stack::down({{460, 370}, {360, 56}}, 14);
    const bool stays = ui.button("Stay", buttons.next()) || ui.take_back();
    if (ui.button("Stop hosting", buttons.next(), Emphasis::danger))
      context_.destination = visit_.origin();
    return stays;
  }

  Context& context_;
  Visit& visit_;
  ClientSession& session_;
  UiState ui_;
  UiState dialog_;
  ListState members_;
  LevelPreview preview_;
  std::optional<ReachDialog> reach_;
  std::optional<CouchDialog> couch_;
  std::optional<VoteDialog> vote_;
  std::optional<NameDialog> naming_;
  std::optional<ReportDialog> report_;
  std::optional<PeerId> picked_;
  bool is_leaving_ = false;
};

}  // namespace

std::unique_ptr<Screen> make_lobby_screen(Context& context, Visit& visit) {
  return std::make_unique<LobbyScreen>(context, visit);
}

}  // namespace tutti
