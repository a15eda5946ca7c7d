#include "protocol/link/query/query_answers.hpp"
#include "protocol/link/query/query_replies.hpp"
#include "protocol/link/server_list.hpp"
#include "server/community/centre/directory.hpp"
#include "shared/core/compress.hpp"
#include "tests/fuzz/targets/targets.hpp"

namespace tutti {
namespace {

const HubSnapshot& sample_hub() {
  static const HubSnapshot hub{.name = "North",
                               .max_players = 8,
                               .max_rooms = 2,
                               .levels = {{"bar"}},
                               .rooms = {{{.name = "main", .capacity = 4}}}};
  return hub;
}

Announcement sample_announcement() {
  return {listing_of(sample_hub(), {"example.org", 2000}, {}),
          false,
          {{1, "main", true, RoomCode::drawn_from(1)}, {2, "other"}}};
}

// What a list holds can be printed, and each of its invites leads to that very server.
void require_a_sound_list(std::vector<ListedServer> servers) {
  for (ListedServer& server : servers) {
    server.complete_from({"localhost"});
    const Result<Invite> again = Invite::parse(invite_to(server).text());
    require(server.address.port == 0 || (again && *again == invite_to(server)));
  }
  require(!servers_json(servers).empty());
}

// Whatever a member says, the list that the centre makes of it can be read, and its codes lead
// there.
bool read_member_message(ByteView input) {
  Result<MemberMessage> message = decode_member_message(input);
  if (!message) return false;
  ObjectionCounts objections;
  ServerDirectory directory{objections};
  const Caller caller{message->sender, message->identity, {}, Trust::own};
  const auto* check_in = std::get_if<CheckIn>(&message->request);
  const Announcement news = check_in != nullptr && check_in->announcement ? *check_in->announcement
                                                                          : sample_announcement();
  const std::vector<GivenCode> codes = *directory.announce(caller, news, {});
  for (const GivenCode& given : codes) require(directory.find(given.code).has_value());
  if (const auto* want = std::get_if<WantRefuge>(&message->request))
    std::ignore = directory.find_refuge({}, *want, {});
  require_a_sound_list(decode_server_list(encode_server_list({"", directory.list()}))->servers);
  directory.withdraw(caller.id);
  require(directory.codes() == 0);
  return true;
}

std::vector<Bytes> member_seeds() {
  std::vector<Bytes> seeds;
  for (const MemberRequest& request : std::vector<MemberRequest>{
           CheckIn{{}, sample_announcement()}, Goodbye{}, RelayedQuestion{{}, {1}}, WantRanks{},
           Rulings{{{1, {}, {}, true, "mod", "why"}}},
           PassedReport{
               "member", 1, {.room = "main", .match = MatchId{}, .chat = {{.text = "hello"}}}},
           RoomsNow{"member", {{.name = "main", .players = {{}}}}},
           WantRefuge{{1, "main", false, RoomCode::drawn_from(2)}, 1, {"bar"}}}) {
    seeds.push_back(
        encode_member_message({.sender = {{}, 1}, .request = request}, KeyPair{SecretKey{}}));
  }
  return seeds;
}

// The input is a centre's answer to a member, or its list before that is compressed.
bool read_centre_message(ByteView input) {
  const Result<CentreMessage> message = decode_centre_message(input);
  if (message) require(static_cast<bool>(decode_centre_message(encode_centre_message(*message))));
  const Result<ServerList> list = decode_server_list(compress(input));
  if (list) require_a_sound_list(list->servers);
  return message || list;
}

std::vector<Bytes> centre_seeds() {
  std::vector<Bytes> seeds{*decompress(encode_server_list({"Owls", {sample_announcement().server}}),
                                       kMaxServerListBytes)};
  for (const CentreReply& reply :
       std::vector<CentreReply>{CheckedIn{true,
                                          ListingState::listed,
                                          "",
                                          {{1, RoomCode::drawn_from(1)}},
                                          {1},
                                          {{{"::/0", "why", 1, 2}}}},
                                ForPlayers{{{1}}}, Ruled{{"no"}},
                                Orders{{{.target = "main"}}, 1000}, RoomFound{{}, "main"}}) {
    seeds.push_back(encode_centre_message({{"Owls"}, 1, reply}));
  }
  return seeds;
}

// The input is one of a server's answers, and the other one is sound.
bool read_query_answer(ByteView input) {
  const QueryReplies sound = query_replies_for(sample_hub(), 1, {});
  QueryAnswers answers;
  for (const Bytes& reply : {sound.info, sound.rules}) answers.take(reply);
  const bool is_understood = answers.take(input) != QueryAnswers::Heard::nonsense;
  if (const std::optional<ListedServer> server = answers.server()) require_a_sound_list({*server});
  return is_understood;
}

std::vector<Bytes> answer_seeds() {
  const QueryReplies sound = query_replies_for(sample_hub(), 1, {});
  return {sound.info, sound.rules, pointer_datagram(7)};
}

}  // namespace

std::vector<FuzzTarget> community_targets() {
  return {{"member", InputShape::bytes, read_member_message, member_seeds},
          {"centre", InputShape::bytes, read_centre_message, centre_seeds},
          {"a2s_answer", InputShape::bytes, read_query_answer, answer_seeds}};
}

}  // namespace tutti
