#include <fmt/format.h>

#include "client/reach/server_choice.hpp"
#include "client/screens/parts/server_rows.hpp"
#include "client/screens/screen.hpp"
#include "client/ui/ui.hpp"
#include "shared/core/text.hpp"

namespace tutti {
namespace {

constexpr std::size_t kMaxInviteBytes = 1024;
constexpr Rect kJoinAddressBox{{48, 146}, {616, 52}};
constexpr Rect kJoinPasswordBox{{820, 146}, {260, 52}};
constexpr Rect kServersBox{{48, 296}, {740, 384}};
constexpr Rect kServerPanel{{820, 232}, {412, 442}};

class JoinScreen final : public Screen {
 public:
  explicit JoinScreen(Context& context)
      : context_(context), address_(kMaxInviteBytes, context.memory.address) {
    browse();
  }

  void run(const Frame& frame) override {
    follow_findings();
    const Page page = Page::over_backdrop(frame.canvas, frame.now);
    const bool has_dialog = shows_communities_;
    run_page(page, has_dialog ? MenuEvent{} : frame.event);
    if (has_dialog) run_communities(page, frame.event);
    if (wants_quick_play_ && findings_->is_settled) quick_play();
    if (!rows_.empty() && !has_dialog) context_.showing = fmt::format("servers={}", rows_.size());
  }

 private:
  void browse() {
    browser_.emplace(BrowsingPlan{.communities = context_.read(context_.communities.saved()),
                                  .favourites = context_.read(context_.favourites),
                                  .recent = context_.settings.servers,
                                  .bind = context_.bind});
  }

  // Rows come and go, and the selection must stay on its server meanwhile.
  void follow_findings() {
    std::shared_ptr<const Findings> latest = browser_->findings();
    if (latest == findings_ && search_.text() == searched_) return;
    const HostPort selected =
        list_.selected < rows_.size() ? rows_[list_.selected]->invite.server : HostPort{};
    findings_ = std::move(latest);
    searched_ = search_.text();
    rows_.clear();
    for (const FoundServer& server : findings_->servers) {
      if (!matches_search(server, searched_)) continue;
      if (server.invite.server == selected && has_touched_list_) list_.selected = rows_.size();
      rows_.push_back(&server);
    }
  }

  void run_page(const Page& page, const MenuEvent& event) {
    Ui ui{page, event, ui_};
    ui.caption("Code, invite or address", kJoinAddressBox);
    bool is_sent = ui.text_field(address_, "KQ7-M2X, tutti://… or example.org", kJoinAddressBox);
    if (ui.button("Paste", {{676, 146}, {112, 52}})) address_.set(trimmed(clipboard_text()));
    ui.caption("Password, if there is one", kJoinPasswordBox);
    is_sent = ui.text_field(password_, "None", kJoinPasswordBox, Echo::dots) || is_sent;
    if (ui.button("Join", {{1092, 146}, {140, 52}}, Emphasis::primary) || is_sent) join_typed();

    if (ui.text_field(search_, "Search servers, rooms and levels", {{48, 232}, {500, 48}}))
      ui_.focus.set(kServersBox);
    if (ui.button(communities_label(), {{560, 232}, {228, 48}})) shows_communities_ = true;
    run_servers(ui, event);
    if (ui.button(wants_quick_play_ ? "Looking…" : "Quick play", {{968, 36}, {264, 56}},
                  Emphasis::primary))
      wants_quick_play_ = true;
    if (ui.heading("Join a game", "as " + context_.visitor.name))
      context_.destination = Place::menu;
  }

  [[nodiscard]] std::string communities_label() const {
    const auto away = std::ranges::count_if(findings_->communities, [](const CommunityState& one) {
      return one.servers && !*one.servers;
    });
    return away > 0 ? fmt::format("Communities ({} away)", away)
                    : fmt::format("Communities ({})", findings_->communities.size());
  }

  [[nodiscard]] std::string_view why_list_is_empty() const {
    if (!findings_->servers.empty()) return "No server matches your search.";
    if (!findings_->is_settled) return "Looking for games…";
    if (!findings_->communities.empty())
      return "No game is nearby, and none of your communities lists one just now.";
    return "No game is nearby. Join any server of a community once, and all of its servers appear "
           "here.";
  }

  void run_servers(Ui& ui, const MenuEvent& event) {
    // Until the player does something, the selection stays at the top as the list fills.
    has_touched_list_ |= event.action != MenuAction::none && !rows_.empty();
    const ListContent content{rows_.size(),
                              [this](std::size_t i) { return row_of_server(*rows_[i]); },
                              why_list_is_empty(), ListClick::picks_if_selected};
    const bool is_picked = ui.list(list_, content, kServersBox);
    ui.page().fill(kServerPanel, faded(kWhite, 0.03F), 10);
    if (rows_.empty()) return;
    const FoundServer& server = *rows_[list_.selected];
    if (is_picked) enter(server, server.invite.room);
    run_panel(ui, server);
  }

  void run_panel(Ui& ui, const FoundServer& server) {
    Page& page = ui.page();
    page.write(server.name, {{840, 242}, {372, 40}}, {.size = 26, .bold = true});
    page.write(server.invite.server.text(), {{840, 280}, {372, 24}}, {16, kQuietInk});
    page.write(facts_of_server(server), {{840, 308}, {372, 52}}, {.size = 17, .wrap = true});

    constexpr Rect kOpenRoomsBox{{836, 400}, {380, 192}};
    std::span<const OpenRoom> rooms;
    if (server.details) rooms = server.details->open_rooms;
    ui.caption("Open rooms", kOpenRoomsBox);
    if (ui.list(rooms_,
                {rooms.size(), [&](std::size_t i) { return row_of_open_room(rooms[i]); },
                 "None to be seen"},
                kOpenRoomsBox)) {
      enter(server, rooms[rooms_.selected].name);
    }
    bool is_favourite = server.is_favourite;
    if (!ui.toggle("Favourite", is_favourite, {{836, 610}, {380, 48}})) return;
    const SavedServers& saved = context_.favourites;
    context_.notice_failure(is_favourite ? saved.add({server.invite, server.name})
                                         : saved.remove(server.invite));
    browser_->set_favourites(context_.read(saved));
  }

  void run_communities(const Page& page, const MenuEvent& event) {
    context_.showing = "communities";
    Ui ui{page, event, dialog_};
    ui.page().dim(0.75F);
    ui.page().fill({{290, 110}, {700, 500}}, kDialog, 18);
    ui.page().write("Your communities", {{320, 126}, {640, 50}}, {.size = 30, .bold = true});
    ui.page().write(
        "This screen asks each of them for its servers. One that you forget comes back if you join "
        "one of its servers again.",
        {{320, 176}, {640, 56}}, {.size = 18, .color = kQuietInk, .wrap = true});
    const std::vector<CommunityState>& known = findings_->communities;
    constexpr Rect kForgetBox{{320, 530}, {400, 56}};
    if (ui.list(communities_,
                {known.size(), [&](std::size_t i) { return row_of_community(known[i]); },
                 "You know none yet"},
                {{320, 248}, {640, 264}})) {
      dialog_.focus.set(kForgetBox);
    }
    if (!known.empty() && ui.button("Forget " + known[communities_.selected].centre.name,
                                    kForgetBox, Emphasis::danger)) {
      context_.notice_failure(
          context_.communities.saved().remove(known[communities_.selected].centre.invite));
      browse();
    }
    if (!ui.button("Close", {{736, 530}, {224, 56}}) && !ui.take_back()) return;
    shows_communities_ = false;
    dialog_ = {};
  }

  [[nodiscard]] JoiningPlan plan_for(const Invite& invite) const {
    JoiningPlan plan{invite, password_.text()};
    if (!invite.room.empty()) plan.room = {.room = invite.room, .password = password_.text()};
    return plan;
  }

  void enter(const FoundServer& server, const std::string& room) {
    const Invite invite{server.invite.server, room, server.invite.key};
    // A server may be locked by an allow list alone, so a second pick goes ahead without a
    // password.
    if (!server.details || !server.details->locked || !password_.text().empty() ||
        address_.text() == invite.text()) {
      context_.destination = plan_for(invite);
      return;
    }
    address_.set(
        invite.text());  // The password is to go there, and to nothing that was typed earlier.
    context_.notice = "Type that server's password, if you have one, and press Join";
    ui_.focus.set(kJoinPasswordBox);
  }

  void join_typed() {
    context_.memory.address = address_.text();
    const Result<Invite> invite = Invite::parse(address_.text());
    if (RoomCode::parse(address_.text())) {
      context_.destination = CodePlan{address_.text(), plan_for({})};
    } else if (invite) {
      context_.destination = plan_for(*invite);
    } else {
      context_.notice =
          address_.text().empty()
              ? "Type a room's code or a server's address, paste an invite, or pick a server"
              : invite.error().message;
    }
  }

  void quick_play() {
    wants_quick_play_ = false;
    const FoundServer* server = server_for_quick_play(findings_->servers);
    if (server == nullptr) {
      context_.notice =
          "No server with room for you was found. Join one of a community once, or host a game.";
      return;
    }
    const JoinRoom room{.room = room_for_quick_play(*server),
                        .settings = {server->details->levels}};
    context_.destination =
        JoiningPlan{.invite = {server->invite.server, room.room, server->invite.key},
                    .room = room,
                    .brings_room = true,
                    .spare_room = fmt::format("Quick play {}", random_word() % 1000)};
  }

  Context& context_;
  UiState ui_;
  UiState dialog_;
  LineEditor address_;
  LineEditor password_{kMaxLabelBytes};
  LineEditor search_{kMaxLabelBytes};
  std::optional<ServerBrowser> browser_;
  std::shared_ptr<const Findings> findings_;
  std::string searched_;
  std::vector<const FoundServer*> rows_;  // Those of the findings that match the search.
  ListState list_;
  ListState rooms_;
  ListState communities_;
  bool has_touched_list_ = false;
  bool shows_communities_ = false;
  bool wants_quick_play_ = false;
};

}  // namespace

std::unique_ptr<Screen> make_join_screen(Context& context) {
  return std::make_unique<JoinScreen>(context);
}

}  // namespace tutti
