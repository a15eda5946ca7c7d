#include "client/screens/parts/reach_dialog.hpp"

#include <fmt/format.h>

#include "client/reach/server_choice.hpp"
#include "shared/core/text.hpp"

namespace tutti {
namespace {

std::optional<Result<HostPort>> mapping_outcome(const Visit& visit) {
  return visit.port_mapping() != nullptr ? visit.port_mapping()->outcome() : std::nullopt;
}

bool has_given_address(const Visit& visit) {
  return !std::get<HostingPlan>(visit.plan()).public_host.empty();
}

}  // namespace

std::pair<std::string, Color> reach_in_words(const Visit& visit) {
  if (visit.port_mapping() == nullptr)
    return {"People on your network find this game under Join a game.", kQuietInk};
  const std::optional<Result<HostPort>> outside = mapping_outcome(visit);
  if (!outside) return {"Asking your router to open a port…", kQuietInk};
  if (*outside)
    return {fmt::format("Your router has opened port {}: friends anywhere can use the invite.",
                        (*outside)->port),
            kGood};
  if (!has_given_address(visit))
    return {"Your router opened no port: only people on your network can join.", kCaution};
  return {
      fmt::format(
          "Your router opened no port: the invite works if you have forwarded port {} yourself.",
          visit.invite().server.port),
      kCaution};
}

bool is_out_of_reach(const Visit& visit) {
  const std::optional<Result<HostPort>> outside = mapping_outcome(visit);
  return outside && !*outside && !has_given_address(visit);
}

ReachDialog::ReachDialog(Context& context, Visit& visit)
    : context_(context),
      visit_(visit),
      browser_({.communities = context.read(context.communities.saved()),
                .searches_nearby = false,
                .bind = context.bind}) {
  if (const auto outside = mapping_outcome(visit); outside && !*outside)
    why_ = capitalised(outside->error().message) + ".";
}

// A level may still be on its way into the room.
RoomSettings ReachDialog::settings() const {
  RoomSettings settings = visit_.session().room()->settings;
  if (visit_.session().upload_progress()) settings.playlist = {std::string{kUploadedLevel}};
  return settings;
}

// The packed level is somewhat larger than this, which the server has the last word on.
std::size_t ReachDialog::upload_bytes() const {
  const std::optional<LoadedLevel> level = visit_.session().level_to_bring();
  if (!level || std::ranges::count(settings().playlist, kUploadedLevel) == 0) return 0;
  std::size_t bytes = 1;
  for (const auto& [name, content] : *level->media) bytes += content.size();
  return bytes;
}

std::string ReachDialog::remaining_ways(const Findings& findings) const {
  const std::string_view community =
      findings.communities.empty()
          ? "Join any server of a community once. From then on, one press here opens your room "
            "there."
          : "Try again later: no server of your communities can take the room just now.";
  return fmt::format(
      "•  {}\n•  Turn UPnP on in your router, or have it forward port {} (TCP and UDP) to this "
      "machine. Then host with your public address.\n•  Let a friend host.",
      community, visit_.invite().server.port);
}

void ReachDialog::open_room_on(const FoundServer& server) {
  const std::string& password = std::get<HostingPlan>(visit_.plan()).server.password;
  // No list shows the room, and the digits keep strangers from guessing its name.
  JoinRoom room{
      .room = fmt::format("{}'s game {:06}", context_.visitor.name, random_word() % 1'000'000),
      .password = password,
      .create = Create::always,
      .settings = settings()};
  room.settings.unlisted = true;
  context_.destination = JoiningPlan{.invite = {server.invite.server, room.room, server.invite.key},
                                     .room = room,
                                     .brings_room = true,
                                     .level = visit_.session().level_to_bring()};
}

bool ReachDialog::run(const Page& page, const MenuEvent& event) {
  constexpr Rect kOfferBox{{320, 470}, {640, 60}};
  const std::shared_ptr<const Findings> findings = browser_.findings();
  const FoundServer* server = findings->is_settled || had_offer_
                                  ? server_to_host_on(findings->servers, upload_bytes())
                                  : nullptr;
  if (server != nullptr && !std::exchange(had_offer_, true)) ui_.focus.set(kOfferBox);
  context_.showing = server != nullptr      ? "unreachable offer"
                     : findings->is_settled ? "unreachable"
                                            : "unreachable asking";

  Ui ui{page, event, ui_};
  ui.page().dim(0.75F);
  ui.page().fill({{290, 100}, {700, 520}}, kDialog, 18);
  ui.page().write("Friends elsewhere cannot reach you", {{320, 118}, {640, 50}},
                  {.size = 30, .bold = true});
  ui.page().write(why_, {{320, 170}, {640, 60}}, {.size = 20, .color = kCaution, .wrap = true});
  const Label body{.size = 20, .wrap = true};
  if (server != nullptr) {
    const bool has_guests =
        visit_.session().room()->members.size() > 1 + context_.visitor.guests.size();
    ui.page().write(
        fmt::format("A server of {} can run the room instead, with your level and rules. You get a "
                    "short code to give your friends, and no list shows the room.{}",
                    server->community,
                    has_guests ? " Those who are here now will need the code too." : ""),
        {{320, 250}, {640, 200}}, body);
    if (ui.button("Open the room on " + server->name, kOfferBox, Emphasis::primary))
      open_room_on(*server);
  } else {
    ui.page().write(findings->is_settled ? remaining_ways(*findings) : "Asking your communities…",
                    {{320, 240}, {640, 280}}, body);
  }
  return ui.button("Stay with people nearby", {{320, 544}, {640, 52}}) || ui.take_back();
}

}  // namespace tutti
