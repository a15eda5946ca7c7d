#pragma once

#include <set>

#include "protocol/session/client/board_browser.hpp"
#include "protocol/session/level_transfer.hpp"
#include "protocol/session/live_match.hpp"
#include "protocol/session/room_updates.hpp"

namespace tutti {

struct ClientOptions {
  Hello hello;
  Simulation simulation = Simulation::for_drawing;  // Only drawing needs a level's media.
  bool is_load_test = false;  // Its matches are LoadMatches, which only `joined_match` gives.
  // It shares a window with another session, whose levels it is given instead of fetching its own.
  bool is_companion = false;
};

// A client's whole dealings with one server, over as many connections as it takes. It holds no
// socket or clock: after any call, send what `take_outgoing` gives.
class ClientSession {
 public:
  static constexpr std::size_t kMaxChatLines = 200;
  static constexpr std::size_t kMaxStrikesHeld = 16;

  // `levels` must outlive it.
  ClientSession(ClientOptions options, LevelCache& levels);

  // ---- For the link
  void connection_opened(Instant now);
  void connection_lost();
  void receive(ByteView message, Instant now);
  void receive_datagram(ByteView packet, Instant now);
  // Call it at least sixty times a second, and before drawing.
  void advance_to(Instant now);
  [[nodiscard]] std::vector<Outgoing> take_outgoing() { return out_.take(); }
  // Under which the datagrams are sealed, once this connection has been given one.
  [[nodiscard]] std::optional<ChannelId> channel() const { return channel_; }
  [[nodiscard]] bool is_server_silent(Instant now) const;
  void fail(Error error);
  // The server that this one has sent us on to, once. The next connection is to be made there.
  [[nodiscard]] std::optional<NamedServer> take_move() { return std::exchange(move_, {}); }

  // ---- For the player. What is asked while there is no connection is dropped, but for `join`,
  // which is asked again on each new one.
  void set_input_source(InputSource source) { source_ = std::move(source); }
  void join(JoinRoom room);
  // Joins with the settings of a room on another server, less the levels that this one lacks. The
  // room's host uploads `level` if the playlist names an upload, or if nothing is left of it.
  void bring(JoinRoom room, std::optional<LoadedLevel> level);
  // What to bring along if this room is to go on elsewhere: its upload, or else its next level.
  [[nodiscard]] std::optional<LoadedLevel> level_to_bring() const;
  void request(Request request);
  void configure(RoomSettings settings);
  void kick(PeerId member);
  // The doorkeeper's, to one of `knocks`.
  void answer(const AnswerKnock& answer);
  void say(std::string text);
  // Begins a report with the running or latest match, and the tick that has been reached.
  [[nodiscard]] ReportPlayer draft_report() const;
  void report(const ReportPlayer& report) { send(report); }
  void rename(std::string name);
  void vote_for_level(std::string name);
  // A companion takes that level up if it is the room's.
  void share_level(const ReadyLevel& level);
  // The host's: the room plays this level next, if the server takes uploads.
  void upload(const LoadedLevel& level);
  void set_muted(const Fingerprint& player, bool muted);
  [[nodiscard]] BoardBrowser& boards() { return boards_; }

  // ---- What to show
  // Final: the server refused the connection, or cannot be reached or understood.
  [[nodiscard]] const std::optional<Error>& failure() const { return failure_; }
  [[nodiscard]] bool is_connected() const { return is_welcome_; }
  // Whoever hosts the game has yet to let us in.
  [[nodiscard]] bool is_knocking() const { return is_knocking_; }
  // Those who wait for us to let them in.
  [[nodiscard]] const std::vector<Knock>& knocks() const { return knocks_; }
  [[nodiscard]] const std::optional<Welcome>& server() const { return server_; }
  [[nodiscard]] const std::optional<RoomList>& room_list() const { return room_list_; }
  [[nodiscard]] const std::optional<RoomState>& room() const { return room_; }
  [[nodiscard]] const MemberState* self() const;
  [[nodiscard]] bool is_host() const;
  // It is empty after a move to another server.
  [[nodiscard]] const std::string& server_password() const { return options_.hello.password; }
  [[nodiscard]] std::optional<Duration> starts_in(Instant now) const;
  // The latest one that is not final, once.
  [[nodiscard]] std::optional<Refusal> take_refusal() { return std::exchange(refusal_, {}); }
  [[nodiscard]] const std::deque<ChatLine>& chat() const { return chat_; }
  [[nodiscard]] std::size_t chat_lines_heard() const { return chat_lines_heard_; }
  // The latest line of chat that is the server's own, once.
  [[nodiscard]] std::optional<std::string> take_announcement() {
    return std::exchange(announcement_, {});
  }
  // Each that the server has sent, once. A later connection is sent it again.
  [[nodiscard]] std::vector<RunStruck> take_strikes() { return std::exchange(strikes_, {}); }
  [[nodiscard]] bool is_muted(const Fingerprint& player) const { return muted_.contains(player); }

  // The room's level, once it is here.
  [[nodiscard]] const std::optional<ReadyLevel>& level() const { return level_; }
  // From 0 to 1, while one is under way.
  [[nodiscard]] std::optional<float> download_progress() const;
  [[nodiscard]] std::optional<float> upload_progress() const;

  // The running match, or else the latest one in this room. The next match replaces it: tell them
  // apart by the header's id, and keep no pointer across calls that change the session.
  [[nodiscard]] const LiveMatch* match() const { return dynamic_cast<LiveMatch*>(match_.get()); }
  [[nodiscard]] const JoinedMatch* joined_match() const { return match_.get(); }
  // Whether the player had a run in that match, and the server ranks runs.
  [[nodiscard]] bool is_rank_due() const;
  // The rank of the player's latest run, once the server has said. It comes even after leaving.
  [[nodiscard]] const RunRank* rank_in(const MatchId& match) const;
  [[nodiscard]] std::uint64_t malformed_packets() const { return malformed_packets_; }

 private:
  struct Upload {
    LevelId level;
    Bytes packed;
    std::size_t sent = 0;
  };

  struct LevelJob {
    LevelId level;
    LevelCache::Ticket ticket;
    bool is_download = false;
  };

  void send(const ClientMessage& message);
  void forget_room();
  void ask_for_room();
  void upload_brought_level();
  [[nodiscard]] bool wants_media() const { return options_.simulation == Simulation::for_drawing; }
  void fetch_level();
  void collect_level();
  void adopt_level(ReadyLevel level);
  void receive_packet(ByteView packet, Outgoing::Route route, Instant now);

  void handle(Welcome& welcome, Instant now);
  void handle(Refusal& refusal, Instant now);
  void handle(RoomList& rooms, Instant now);
  void handle(RoomUpdate& part, Instant now);
  void follow_room(Instant now);
  void handle(ChatLine& line, Instant now);
  void handle(MatchStart& start, Instant now);
  void handle(MatchEnd& end, Instant now);
  void handle(Pong& pong, Instant now);
  void handle(WantChunk& want, Instant now);
  void handle(LevelChunk& chunk, Instant now);
  void handle(Tunnelled& tunnelled, Instant now);
  void handle(ListedBoards& boards, Instant /*now*/) { boards_.receive(std::move(boards)); }
  void handle(ListedPage& page, Instant /*now*/) { boards_.receive(std::move(page)); }
  void handle(RunChunk& chunk, Instant /*now*/) { boards_.receive(chunk); }
  void handle(RunRank& rank, Instant now);
  void handle(Knocks& knocks, Instant /*now*/) { knocks_ = std::move(knocks.waiting); }
  void handle(MoveOn& move, Instant now);
  void handle(RunStruck& strike, Instant now);
  // Only a CentreCall asks what these three answer.
  static void handle(ServerListPart& /*part*/, Instant /*now*/) {}
  static void handle(RoomFound& /*found*/, Instant /*now*/) {}
  static void handle(Referral& /*referral*/, Instant /*now*/) {}

  ClientOptions options_;
  LevelCache& levels_;
  BoardBrowser boards_{levels_};
  InputSource source_;
  Outbox out_;

  bool is_open_ = false;
  bool is_welcome_ = false;
  bool is_knocking_ = false;
  std::vector<Knock> knocks_;
  Instant heard_at_;
  Instant pinged_at_;
  std::optional<Error> failure_;
  std::optional<Refusal> refusal_;
  std::optional<Welcome> server_;
  std::optional<RoomList> room_list_;

  std::optional<JoinRoom> wanted_room_;
  bool is_room_brought_ = false;  // Its playlist has yet to be fitted to this server.
  std::optional<LoadedLevel> brought_level_;
  std::vector<std::string> brought_playlist_;  // It is set again once that level has been taken.
  std::optional<LoadedLevel> uploaded_level_;  // The latest in this room, by whichever host.
  std::optional<NamedServer> move_;
  std::optional<RoomState> room_;
  RoomUpdateReader room_updates_;
  Instant room_heard_at_;
  std::deque<ChatLine> chat_;
  std::size_t chat_lines_heard_ = 0;
  std::optional<std::string> announcement_;
  std::set<Fingerprint> muted_;
  std::vector<RunStruck> strikes_;

  std::optional<ReadyLevel> level_;
  std::optional<LevelId> announced_level_;  // What this connection has said that it has.
  std::optional<LevelDownload> download_;
  std::optional<LevelJob> level_job_;
  std::optional<Upload> upload_;

  std::unique_ptr<JoinedMatch> match_;
  std::optional<MatchEnd> latest_end_;  // It can overtake the start for one who joins at the last.
  std::optional<RunRank> latest_rank_;
  std::optional<ChannelId> channel_;
  std::uint64_t malformed_packets_ = 0;
};

}  // namespace tutti
