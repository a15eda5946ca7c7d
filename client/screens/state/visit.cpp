#include "client/screens/state/visit.hpp"

#include "protocol/link/local_networks.hpp"

namespace tutti {
namespace {

constexpr Duration kGoodbyePatience = std::chrono::seconds{1};

}  // namespace

LocalPlan race_against(std::shared_ptr<Rival> rival, std::filesystem::path data_dir) {
  const ReplayToWatch& run = rival->run();
  MatchOptions options = run.replay->header.options;
  if (options.mode == Mode::rescue) options.mode = Mode::coop;
  return {{.data_dir = std::move(data_dir),
           .level = run.level.loaded,
           .options = options,
           .opens_boards = false},
          std::move(rival)};
}

Status Visit::start_server() {
  Result<std::unique_ptr<LocalServer>> server =
      is_alone() ? LocalServer::start(std::get<LocalPlan>(plan_).server, clock_)
                 : LocalServer::start(std::get<HostingPlan>(plan_).server);
  if (!server) return server.error();
  server_ = *std::move(server);
  return Ok{};
}

Result<std::unique_ptr<Visit>> Visit::start(VisitPlan plan, const Visitor& visitor,
                                            LevelCache& levels) {
  std::unique_ptr<Visit> visit{new Visit{std::move(plan), visitor, levels}};
  JoiningPlan joining;
  if (const auto* given = std::get_if<JoiningPlan>(&visit->plan_)) {
    joining = *given;
  } else {
    if (const Status started = visit->start_server(); !started) return started.error();
    const LocalServer& server = *visit->server_;
    joining = {.invite = {.server = server.address(), .key = server.key()}, .room = server.room()};
  }
  if (const auto* hosting = std::get_if<HostingPlan>(&visit->plan_)) {
    joining.password = hosting->server.password;
    visit->guests_.emplace(hosting->server.data_dir / "guests");
    visit->own_host_ = own_address(hosting->server.bind).text();
    if (hosting->is_for_anywhere)
      visit->mapping_.emplace(joining.invite.server.port, hosting->server.bind);
  }
  if (visit->is_alone()) {
    const LoadedLevel& level = std::get<LocalPlan>(visit->plan_).server.level;
    levels.add_copy(level);
  }
  visit->client_.emplace(
      visit->loop_,
      OnlineOptions{.server = joining.invite.server,
                    .identity = visitor.identity,
                    .client = {Hello{.name = visitor.name, .password = joining.password}},
                    .server_key = joining.invite.key,
                    .known_servers = visitor.known_servers},
      levels);
  if (joining.room) visit->join(*joining.room);
  if (joining.room && joining.brings_room) visit->session().bring(*joining.room, joining.level);
  return visit;
}

Visit::~Visit() {
  if (!client_) return;
  client_->close();
  companions_.hang_up();
  bots_.remove_all();
  const Instant deadline = steady_now() + kGoodbyePatience;
  while (!(client_->is_closed() && companions_.have_hung_up()) && steady_now() < deadline)
    loop_.run_for(std::chrono::milliseconds{2});
}

std::optional<Refusal> Visit::update() {
  if (is_alone() && session().level() && companions_.are_settled(visitor_.guests.size()) &&
      !std::exchange(has_readied_, true))
    session().request(Request::ready);
  const auto* hosting = std::get_if<HostingPlan>(&plan_);
  if (hosting != nullptr && hosting->level && session().room() &&
      !std::exchange(has_uploaded_, true))
    session().upload(*hosting->level);
  let_in_known_guests();
  client_->update();
  const std::optional<Error> trouble = update_company();
  std::optional<Refusal> refusal = session().take_refusal();
  if (!refusal && trouble) refusal = Refusal{.reason = trouble->message};
  if (auto* joining = std::get_if<JoiningPlan>(&plan_); joining != nullptr && session().room())
    joining->spare_room.clear();
  if (!refusal || refusal->scope != RefusalScope::room) return refusal;
  wants_a_room_ = try_spare_room();
  return wants_a_room_ ? std::nullopt : refusal;
}

RoomEntrance Visit::entrance() const {
  const RoomState& room = *client_->session().room();
  return {{client_->server(), room.name, client_->server_key()},
          client_->session().server_password(),
          room.locked ? room_password_ : ""};
}

std::optional<Error> Visit::update_company() {
  if (!session().room() || session().failure()) {
    part_company();
  } else if (std::optional<Error> refused =
                 companions_.follow(session(), entrance(), visitor_.guests)) {
    return refused;
  }
  return bots_.take_failure();
}

Status Visit::add_bot() {
  // A bot unranks its team, so it may join only people who have seen it before they ready.
  const RoomState& room = *session().room();
  if (is_team_mode(room.settings.options.mode) &&
      std::ranges::any_of(room.members, &MemberState::ready))
    session().configure(room.settings);
  return bots_.add(entrance());
}

void Visit::part_company() {
  companions_.leave_room();
  bots_.remove_all();
}

std::vector<ClientSession*> Visit::couch_sessions() {
  std::vector<ClientSession*> sessions{&session()};
  for (const CouchGuest& guest : visitor_.guests)
    sessions.push_back(companions_.session_of(guest.identity.public_key()));
  return sessions;
}

bool Visit::is_on_couch(const Fingerprint& member) const {
  return std::ranges::any_of(visitor_.guests, [&](const CouchGuest& guest) {
    return fingerprint_of(guest.identity.public_key()) == member;
  });
}

void Visit::restart() {
  if (is_restarting()) return;
  set_paused(false);
  restarted_from_ = session().match()->header().id;
  session().request(Request::restart);
}

bool Visit::is_restarting() {
  return session().match() != nullptr && session().match()->header().id == restarted_from_;
}

bool Visit::try_spare_room() {
  auto* joining = std::get_if<JoiningPlan>(&plan_);
  if (joining == nullptr || joining->spare_room.empty()) return false;
  joining->room->room = std::exchange(joining->spare_room, {});
  session().bring(*joining->room, joining->level);
  return true;
}

void Visit::let_in_known_guests() {
  if (!guests_) return;
  const std::vector<Knock> waiting = session().knocks();
  for (const Knock& knock : waiting) {
    const Fingerprint who = fingerprint_of(knock.player.key);
    if (guests_->has(knock.player.key) || is_on_couch(who) || is_own_bot(who))
      session().answer({knock.peer, true});
  }
}

Status Visit::answer(const Knock& knock, bool admit) {
  Status remembered = admit && guests_ ? guests_->add(knock.player) : Ok{};
  session().answer({knock.peer, admit});
  return remembered;
}

Status Visit::kick(const MemberState& member) {
  if (is_own_bot(member.fingerprint)) {
    bots_.remove(member.fingerprint);
    return Ok{};
  }
  session().kick(member.id);
  return guests_ ? guests_->remove(member.fingerprint) : Ok{};
}

void Visit::join(JoinRoom room) {
  wants_a_room_ = true;
  room_password_ = room.password;
  part_company();
  session().join(std::move(room));
}

void Visit::leave_room() {
  wants_a_room_ = false;
  part_company();
  session().request(Request::leave_room);
}

Place Visit::origin() const {
  if (is_alone()) return Place::levels;
  return is_hosting() ? Place::host : Place::join;
}

Invite Visit::invite() const {
  Invite invite{.server = client_->server(), .key = client_->server_key()};
  if (const auto& room = client_->session().room()) invite.room = room->name;
  const auto* hosting = std::get_if<HostingPlan>(&plan_);
  if (hosting == nullptr) return invite;

  invite.server.host = own_host_;
  if (const auto outside = mapping_ ? mapping_->outcome() : std::nullopt; outside && *outside)
    invite.server = **outside;
  if (!hosting->public_host.empty()) invite.server.host = hosting->public_host;
  return invite;
}

std::optional<PublicKey> Visit::changed_key() const {
  const auto* joining = std::get_if<JoiningPlan>(&plan_);
  return joining != nullptr && !joining->invite.key ? client_->refused_key() : std::nullopt;
}

}  // namespace tutti
