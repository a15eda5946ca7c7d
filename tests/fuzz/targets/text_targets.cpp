#include <fmt/format.h>

#include "protocol/address/address_range.hpp"
#include "protocol/link/address/known_servers.hpp"
#include "protocol/link/invite.hpp"
#include "protocol/messages/room_code.hpp"
#include "server/daemon/settings/setting_field.hpp"
#include "server/http/transport/web_server.hpp"
#include "server/records/decision_file.hpp"
#include "server/records/moderation.hpp"
#include "shared/system/files.hpp"
#include "tests/fuzz/targets/targets.hpp"
#include "tests/server/http/raw_http.hpp"
#include "tests/support/paths.hpp"

// What people type, paste and edit, and HTTP.
namespace tutti {
namespace {

constexpr std::size_t kMaxFuzzedBody = 100;

bool read_invite(ByteView input) {
  if (const auto code = RoomCode::parse(text_of(input)))
    require(RoomCode::parse(code->text()) == code);
  const Result<Invite> invite = Invite::parse(text_of(input));
  if (!invite) return false;
  const Result<Invite> again = Invite::parse(invite->text());
  require(again && *again == *invite);
  return true;
}

bool read_address_range(ByteView input) {
  const Result<AddressRange> range = AddressRange::parse(text_of(input));
  if (!range) return false;
  const Result<AddressRange> again = AddressRange::parse(range->text());
  require(again && again->first == range->first && again->prefix_bits == range->prefix_bits);
  return true;
}

bool read_known_servers(ByteView input) {
  const ScratchFolder folder;
  const KnownServers known{folder.write("known_servers", text_of(input))};
  const HostPort server{"localhost"};
  if (!known.remember(server, PublicKey{{1}})) return false;
  require(known.check(server, PublicKey{{1}}) && !known.check(server, PublicKey{{2}}));
  return true;
}

bool read_settings(ByteView input) {
  const ScratchFolder folder;
  ServerSettings settings;
  if (!apply_settings_file(settings, folder.write("tutti.toml", text_of(input)))) return false;
  for (const auto& [key, field] : fields_of(settings)) require(!field.show().empty());
  return true;
}

bool read_decisions(ByteView input) {
  const ScratchFolder folder;
  folder.write(kDecisionFile, text_of(input));
  Result<Store> store = Store::open(folder.path());
  if (!store) return false;
  require(audit_log(*store) && bans_in_force(*store, 0) && reconcile_decisions(*store));
  require(witness_keys(*store) && trusted_keys(*store));
  for (std::int64_t number = 1; number <= 6; ++number) {
    const Result<Decision> undone = undo_decision(*store, number, {"fuzzer", "to see"});
    require(undone || undone.error().kind != ErrorKind::unreadable);
  }
  require(static_cast<bool>(reconcile_decisions(*store)));  // It reads what it has written.
  return true;
}

bool serve_request(ByteView input) {
  const auto echo = [](const WebRequest& request) {
    require(request.body.size() <= kMaxFuzzedBody);
    std::string id{request.parameter("id")};
    std::erase(id, ' ');  // An echo must not pass for the sentence of a failure.
    return WebReply{.body = id};
  };
  static const std::unique_ptr<WebServer> web = *WebServer::start(
      IpAddress::parse("127.0.0.1"), 0,
      {{"GET", "/runs/{id}/replay", echo}, {"POST", "/verify", echo, kMaxFuzzedBody}}, {},
      [](std::string_view, int) {});
  const RawReply reply = RawHttp{web->port()}.send(text_of(input)).finish().receive();
  require(reply.body.find("The server failed") == std::string::npos);
  return HttpStatus{reply.status} == HttpStatus::ok;
}

FuzzTarget typed_target(std::string_view name, bool (*run)(ByteView),
                        std::vector<std::string> samples) {
  return {name, InputShape::bytes, run, [samples = std::move(samples)] {
            std::vector<Bytes> seeds;
            seeds.reserve(samples.size());
            for (const std::string& text : samples) seeds.emplace_back(text.begin(), text.end());
            return seeds;
          }};
}

std::string frozen_text(std::string_view name) {
  return std::string{text_of(*read_file(source_path("tests/compatibility/v1") / name, 1 << 20))};
}

}  // namespace

std::vector<FuzzTarget> text_targets() {
  const std::string invite = fmt::format("tutti://[::1]:7/our%20room#{}", PublicKey{}.hex());
  return {
      typed_target("invite", read_invite, {invite, "kq7-m2x", "Localhost", "127.0.0.1:27115"}),
      typed_target("address_range", read_address_range, {"192.0.2.0/24", "2001:db8::/48", "::1"}),
      typed_target("known_servers", read_known_servers, {frozen_text("profile/known_servers")}),
      typed_target("settings", read_settings, {frozen_text("tutti-server.toml")}),
      typed_target("decisions", read_decisions, {frozen_text("data/decisions.tsv")}),
      typed_target(
          "http", serve_request,
          {"GET /runs/7/replay?a=%20 HTTP/1.1\r\nAccept-Encoding: gzip\r\nRange: bytes=1-\r\n\r\n",
           "POST /verify HTTP/1.1\r\nContent-Length: 2\r\n\r\nhi",
           "POST /verify HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nhi\r\n0\r\n\r\n"})};
}

}  // namespace tutti
