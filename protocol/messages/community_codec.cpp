#include "protocol/messages/community_generated.h"
#include "protocol/messages/detail/field_reader.hpp"
#include "protocol/messages/detail/field_writer.hpp"
#include "protocol/messages/member_messages.hpp"
#include "shared/core/compress.hpp"

namespace tutti {
namespace {

constexpr std::size_t kMaxVersionBytes = 32;
constexpr std::size_t kMaxLongTextBytes = 512;
constexpr std::int32_t kMaxLoad = 1'000'000;  // Sums of players and of rooms cannot overflow.
constexpr flatbuffers::uoffset_t kMaxCommunityTables = 2 * kMaxCommunityBans;

// A signature holds only for its purpose, though one key signs replays too.
constexpr std::string_view kMessagePurpose = "tutti member message\n";
constexpr std::string_view kEndorsementPurpose = "tutti signs with\n";

Bytes for_purpose(std::string_view purpose, ByteView content) {
  Bytes text{purpose.begin(), purpose.end()};
  append(text, content);
  return text;
}

class CommunityWriter : public FieldWriter<CommunityWriter> {
 public:
  CommunityWriter() = default;

  using FieldWriter::write;

  Offset<wire::OpenRoom> write(const OpenRoom& room) {
    return wire::CreateOpenRoom(out, write(room.name), write(room.level_title), write(room.mode),
                                room.players, room.bots, room.capacity, room.playing);
  }

  Offset<wire::ListedServer> write(const ListedServer& server) {
    const IpAddress address = server.ip.value_or(IpAddress{});
    const wire::Id16 ip{address.bytes};
    return wire::CreateListedServer(
        out, write(static_cast<const NamedServer&>(server)), server.ip ? &ip : nullptr,
        write(server.version), server.protocol_version, server.rules_version, server.players,
        server.bots, server.max_players, server.rooms, server.rooms_to_spare,
        list(server.open_rooms), list(server.levels), server.max_upload_bytes, server.locked,
        server.ranked);
  }

  Offset<wire::Greeting> write(Greeting /*greeting*/) { return wire::CreateGreeting(out); }
  Offset<wire::Goodbye> write(Goodbye /*goodbye*/) { return wire::CreateGoodbye(out); }

  Offset<wire::AnnouncedRoom> write(const AnnouncedRoom& room) {
    return wire::CreateAnnouncedRoom(out, room.number, write(room.name), room.standing,
                                     optional_part(room.code));
  }

  Offset<wire::Announcement> write(const Announcement& news) {
    return wire::CreateAnnouncement(out, write(news.server), news.draining, list(news.rooms),
                                    news.retiring);
  }

  Offset<wire::CheckIn> write(const CheckIn& check_in) {
    return wire::CreateCheckIn(out, check_in.bans_version.value,
                               optional_part(check_in.announcement));
  }

  Offset<wire::RelayedQuestion> write(const RelayedQuestion& question) {
    const wire::Id32 asker{question.asker.bytes};
    return wire::CreateRelayedQuestion(out, &asker, out.CreateVector(question.message));
  }

  Offset<wire::WantRanks> write(const WantRanks& want) {
    const wire::Id16 match{want.match.bytes};
    return wire::CreateWantRanks(out, &match);
  }

  Offset<wire::Ruling> write(const Ruling& ruling) {
    const wire::Id16 match{ruling.match.bytes};
    return wire::CreateRuling(out, ruling.number, &match, ruling.slot.index, ruling.is_struck,
                              write(ruling.who), write(ruling.reason));
  }

  Offset<wire::Rulings> write(const Rulings& all) {
    return wire::CreateRulings(out, list(all.rulings));
  }

  Offset<wire::WantRefuge> write(const WantRefuge& want) {
    return wire::CreateWantRefuge(out, write(want.room), want.players, list(want.levels),
                                  want.upload_bytes, want.protocol_version, want.rules_version);
  }

  Offset<wire::Person> write(const PlayerInfo& player) {
    const wire::Id32 key{player.key.bytes};
    return wire::CreatePerson(out, write(player.name), &key, player.bot);
  }

  Offset<wire::SaidLine> write(const SaidLine& line) {
    return wire::CreateSaidLine(out, write(line.speaker), write(line.text), line.at,
                                line.kept_until);
  }

  Offset<wire::PlayerReport> write(const PlayerReport& report) {
    const wire::Id16 match{report.match.value_or(MatchId{}).bytes};
    return wire::CreatePlayerReport(out, write(report.room), write(report.reporter),
                                    write(report.accused), static_cast<std::uint8_t>(report.cause),
                                    write(report.comment), report.match ? &match : nullptr,
                                    report.tick.index, report.at, list(report.chat));
  }

  Offset<wire::PassedReport> write(const PassedReport& passed) {
    return wire::CreatePassedReport(out, write(passed.server_name), passed.number,
                                    write(passed.report));
  }

  Offset<wire::LivePlayer> write(const LivePlayer& present) {
    return wire::CreateLivePlayer(out, write(present.player), present.is_muted);
  }

  Offset<wire::LiveRoom> write(const LiveRoom& room) {
    return wire::CreateLiveRoom(out, write(room.name), write(room.level_title), room.playing,
                                room.is_private, list(room.players));
  }

  Offset<wire::RoomsNow> write(const RoomsNow& now) {
    return wire::CreateRoomsNow(out, write(now.server_name), list(now.rooms));
  }

  Offset<wire::Order> write(const Order& order) {
    return wire::CreateOrder(out, static_cast<std::uint8_t>(order.kind), write(order.target),
                             write(order.text), write(order.who), order.seconds);
  }

  Offset<wire::Orders> write(const Orders& all) {
    return wire::CreateOrders(out, list(all.orders), all.look_again_ms);
  }

  Offset<wire::Acknowledged> write(Acknowledged /*done*/) { return wire::CreateAcknowledged(out); }

  Offset<wire::CommunityBan> write(const CommunityBan& ban) {
    return wire::CreateCommunityBan(out, write(ban.subject), write(ban.reason), ban.since,
                                    ban.until.value_or(0));
  }

  Offset<wire::GivenCode> write(const GivenCode& given) {
    return wire::CreateGivenCode(out, given.room, write(given.code));
  }

  Offset<wire::CheckedIn> write(const CheckedIn& news) {
    return wire::CreateCheckedIn(out, news.is_trusted, static_cast<std::uint8_t>(news.listing),
                                 write(news.why_refused), list(news.codes), news.bans_version.value,
                                 news.bans ? list(*news.bans) : 0, news.news_interval_ms,
                                 list(news.strikes), news.wants_rooms);
  }

  Offset<wire::Packed> write(const Bytes& bytes) {
    return wire::CreatePacked(out, out.CreateVector(bytes));
  }

  Offset<wire::ForPlayers> write(const ForPlayers& all) {
    return wire::CreateForPlayers(out, list(all.messages));
  }

  Offset<wire::Ruled> write(const Ruled& ruled) {
    return wire::CreateRuled(out, list(ruled.objections));
  }
};

class CommunityReader : public FieldReader<CommunityReader> {
 public:
  using FieldReader::read;

  int load(std::int32_t raw) { return count(raw, kMaxLoad); }

  std::int64_t time(std::int64_t raw) {
    if (raw < 0 || raw > std::int64_t{1} << 50) fail(fmt::format("{} is not a time", raw));
    return raw;
  }

  OpenRoom read(const wire::OpenRoom& raw) {
    return {text(raw.name(), kMaxLabelBytes),
            text(raw.level_title(), kMaxShownTitleBytes),
            text(raw.mode(), kMaxVersionBytes),
            load(raw.players()),
            count(raw.bots(), raw.players()),
            load(raw.capacity()),
            raw.playing()};
  }

  ListedServer read(const wire::ListedServer& raw) {
    ListedServer server{part<NamedServer>(raw.server())};
    if (raw.ip() != nullptr)
      std::ranges::copy(*raw.ip()->bytes(), server.ip.emplace().bytes.begin());
    server.version = text(raw.version(), kMaxVersionBytes);
    server.protocol_version = raw.protocol_version();
    server.rules_version = raw.rules_version();
    server.players = load(raw.players());
    server.bots = count(raw.bots(), raw.players());
    server.max_players = load(raw.max_players());
    server.rooms = load(raw.rooms());
    server.rooms_to_spare = load(raw.rooms_to_spare());
    server.open_rooms = list<OpenRoom>(raw.open_rooms(), kMaxOpenRoomsShown);
    server.levels = list<std::string>(raw.levels(), kMaxListedLevels);
    server.max_upload_bytes = raw.max_upload_bytes();
    server.locked = raw.locked();
    server.ranked = raw.ranked();
    return server;
  }

  static Greeting read(const wire::Greeting& /*raw*/) { return {}; }
  static Goodbye read(const wire::Goodbye& /*raw*/) { return {}; }

  AnnouncedRoom read(const wire::AnnouncedRoom& raw) {
    return {raw.number(), text(raw.name(), kMaxLabelBytes), raw.standing(),
            optional_code(raw.code())};
  }

  Announcement read(const wire::Announcement& raw) {
    return {part<ListedServer>(raw.server()), raw.draining(),
            list<AnnouncedRoom>(raw.rooms(), kMaxAnnouncedRooms), raw.retiring()};
  }

  CheckIn read(const wire::CheckIn& raw) {
    return {{raw.bans_version()}, optional_part<Announcement>(raw.announcement())};
  }

  static RelayedQuestion read(const wire::RelayedQuestion& raw) {
    return {id<PublicKey>(raw.asker()), copy(raw.message())};
  }

  static WantRanks read(const wire::WantRanks& raw) { return {id<MatchId>(raw.match())}; }

  static Ruling read(const wire::Ruling& raw) {
    return {
        raw.number(),    id<MatchId>(raw.match()),        {raw.slot()},
        raw.is_struck(), text(raw.who(), kMaxLabelBytes), text(raw.reason(), kMaxLongTextBytes)};
  }

  Rulings read(const wire::Rulings& raw) {
    return {list<Ruling>(raw.rulings(), kMaxRulingsAtOnce)};
  }

  WantRefuge read(const wire::WantRefuge& raw) {
    return {part<AnnouncedRoom>(raw.room()),
            load(raw.players()),
            list<std::string>(raw.levels(), kMaxPlaylist),
            raw.upload_bytes(),
            raw.protocol_version(),
            raw.rules_version()};
  }

  static PlayerInfo read(const wire::Person& raw) {
    return {text(raw.name(), kMaxNameBytes), id<PublicKey>(raw.key()), raw.bot()};
  }

  SaidLine read(const wire::SaidLine& raw) {
    return {"", part<PlayerInfo>(raw.speaker()), text(raw.text(), kMaxChatBytes), time(raw.at()),
            time(raw.kept_until())};
  }

  PlayerReport read(const wire::PlayerReport& raw) {
    return {text(raw.room(), kMaxLabelBytes),
            part<PlayerInfo>(raw.reporter()),
            part<PlayerInfo>(raw.accused()),
            choice(raw.cause(), ReportCause::other),
            text(raw.comment(), kMaxChatBytes),
            raw.match() != nullptr ? std::optional{id<MatchId>(raw.match())} : std::nullopt,
            {count(raw.tick())},
            time(raw.at()),
            list<SaidLine>(raw.chat(), kMaxLinesOfReport)};
  }

  PassedReport read(const wire::PassedReport& raw) {
    return {text(raw.server_name(), kMaxLabelBytes), raw.number(),
            part<PlayerReport>(raw.report())};
  }

  LivePlayer read(const wire::LivePlayer& raw) {
    return {part<PlayerInfo>(raw.player()), raw.is_muted()};
  }

  LiveRoom read(const wire::LiveRoom& raw) {
    return {text(raw.name(), kMaxLabelBytes), text(raw.level_title(), kMaxTitleBytes),
            raw.playing(), raw.is_private(), list<LivePlayer>(raw.players(), kMaxPlayersShown)};
  }

  RoomsNow read(const wire::RoomsNow& raw) {
    return {text(raw.server_name(), kMaxLabelBytes), list<LiveRoom>(raw.rooms(), kMaxRoomsShown)};
  }

  // A centre has no say in whether a member serves.
  Order read(const wire::Order& raw) {
    return {choice(raw.kind(), OrderKind::close), text(raw.target(), kMaxLabelBytes),
            text(raw.text(), kMaxOrderTextBytes), text(raw.who(), kMaxLabelBytes),
            count(raw.seconds(), kMaxMuteSeconds)};
  }

  Orders read(const wire::Orders& raw) {
    return {list<Order>(raw.orders(), kMaxOrdersAtOnce), raw.look_again_ms()};
  }

  static Acknowledged read(const wire::Acknowledged& /*raw*/) { return {}; }

  CommunityBan read(const wire::CommunityBan& raw) {
    return {text(raw.subject(), kMaxLabelBytes), text(raw.reason(), kMaxLongTextBytes),
            time(raw.since()), raw.until() != 0 ? std::optional{time(raw.until())} : std::nullopt};
  }

  GivenCode read(const wire::GivenCode& raw) { return {raw.room(), code(raw.code())}; }

  CheckedIn read(const wire::CheckedIn& raw) {
    CheckedIn news{raw.is_trusted(),
                   choice(raw.listing(), ListingState::refused),
                   text(raw.why_refused(), kMaxLongTextBytes),
                   list<GivenCode>(raw.codes(), kMaxAnnouncedRooms),
                   {raw.bans_version()}};
    if (raw.bans() != nullptr) news.bans = list<CommunityBan>(raw.bans(), kMaxCommunityBans);
    news.news_interval_ms = raw.news_interval_ms();
    news.strikes = list<RunStruck>(raw.strikes(), kMaxStrikeNotices);
    news.wants_rooms = raw.wants_rooms();
    return news;
  }

  static Bytes read(const wire::Packed& raw) { return copy(raw.bytes()); }
  ForPlayers read(const wire::ForPlayers& raw) {
    return {list<Bytes>(raw.messages(), kMaxPlayers)};
  }
  Ruled read(const wire::Ruled& raw) {
    return {list<std::string>(raw.objections(), kMaxRulingsAtOnce)};
  }
};

ByteView without_signature(ByteView bytes) {
  return bytes.first(bytes.size() - std::min(bytes.size(), sizeof(Signature)));
}

}  // namespace

Bytes encode_server_list(const ServerList& list) {
  CommunityWriter writer;
  return compress(writer.finish(
      wire::CreateServerList(writer.out, writer.write(list.name), writer.list(list.servers))));
}

Result<ServerList> decode_server_list(ByteView bytes) {
  const Result<Bytes> plain = decompress(bytes, kMaxServerListBytes);
  if (!plain) return plain.error();
  Bytes aligned;
  const auto* root = verified_root<wire::ServerList>(*plain, aligned, kMaxCommunityTables);
  if (root == nullptr) return Error{"a list of servers is not a valid FlatBuffer"};
  CommunityReader reader;
  return reader.unless_faulty(
      ServerList{CommunityReader::text(root->name(), kMaxLabelBytes),
                 reader.list<ListedServer>(root->servers(), kMaxListedServers)});
}

Signature endorse(const KeyPair& identity, const PublicKey& signer) {
  return identity.sign(for_purpose(kEndorsementPurpose, signer.bytes));
}

bool MemberMessage::is_endorsed() const {
  return is_signed_by(identity, for_purpose(kEndorsementPurpose, sender.signer.bytes), endorsement);
}

Bytes encode_member_message(const MemberMessage& message, const KeyPair& signer) {
  const wire::Id32 key{message.sender.signer.bytes};
  const wire::Id32 identity{message.identity.bytes};
  const wire::Id64 endorsement{message.endorsement.bytes};
  const wire::Id32 centre{message.centre.bytes};
  Bytes bytes = CommunityWriter{}.finish<wire::MemberRequestTraits>(
      message.request, [&](auto& out, auto tag, auto body) {
        return wire::CreateMemberMessage(out, &key, message.sender.instance, &identity,
                                         &endorsement, &centre, message.sent_at_ms, tag, body);
      });
  append(bytes, signer.sign(for_purpose(kMessagePurpose, bytes)).bytes);
  return bytes;
}

Result<MemberMessage> decode_member_message(ByteView bytes) {
  Bytes aligned;
  const auto* root = verified_root<wire::MemberMessage>(without_signature(bytes), aligned);
  CommunityReader reader;
  Result<MemberRequest> request =
      reader.read_body<MemberRequest, wire::Greeting, wire::CheckIn, wire::Goodbye,
                       wire::RelayedQuestion, wire::WantRanks, wire::Rulings, wire::WantRefuge,
                       wire::PassedReport, wire::RoomsNow>(root);
  if (!request) return request.error();
  return reader.unless_faulty(
      MemberMessage{{CommunityReader::id<PublicKey>(root->signer()), root->instance()},
                    CommunityReader::id<PublicKey>(root->identity()),
                    CommunityReader::id<Signature>(root->endorsement()),
                    CommunityReader::id<PublicKey>(root->centre()),
                    reader.time(root->sent_at_ms()),
                    *std::move(request)});
}

bool is_signed_by_member(ByteView bytes, const PublicKey& signer) {
  const ByteView content = without_signature(bytes);
  const std::optional<Signature> signature = Signature::from_bytes(bytes.subspan(content.size()));
  return signature && is_signed_by(signer, for_purpose(kMessagePurpose, content), *signature);
}

Bytes encode_centre_message(const CentreMessage& message) {
  CommunityWriter writer;
  return writer.finish<wire::CentreReplyTraits>(message.reply, [&](auto& out, auto tag, auto body) {
    return wire::CreateCentreMessage(out, writer.write(message.centre), message.now_ms, tag, body);
  });
}

Result<CentreMessage> decode_centre_message(ByteView bytes) {
  Bytes aligned;
  const auto* root = verified_root<wire::CentreMessage>(bytes, aligned, kMaxCommunityTables);
  CommunityReader reader;
  Result<CentreReply> reply =
      reader.read_body<CentreReply, wire::Acknowledged, wire::CheckedIn, wire::ForPlayers,
                       wire::Ruled, wire::RoomFound, wire::Orders>(root);
  if (!reply) return reply.error();
  return reader.unless_faulty(CentreMessage{reader.part<NamedServer>(root->centre()),
                                            reader.time(root->now_ms()), *std::move(reply)});
}

}  // namespace tutti
