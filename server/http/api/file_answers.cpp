// Replays and levels, going out and coming in.

#include <fmt/format.h>

#include "server/host/log.hpp"
#include "server/http/api/answers.hpp"
#include "server/http/api/asking.hpp"
#include "server/records/ingest.hpp"
#include "server/records/level_archive.hpp"
#include "server/records/moderation.hpp"
#include "shared/builtin/builtin.hpp"
#include "shared/core/text.hpp"
#include "shared/packed/packed.hpp"
#include "shared/replay/bundle.hpp"
#include "shared/replay/replay_writer.hpp"
#include "shared/system/child_process.hpp"
#include "shared/system/files.hpp"

namespace tutti::answers {
namespace {

constexpr std::size_t kMaxVerifierMemory = std::size_t{1} << 30;

WebReply download_named(std::string_view stem, std::string_view extension) {
  return {.content_type = "application/octet-stream",
          .headers = {{"Content-Disposition",
                       fmt::format("attachment; filename=\"{}{}\"", stem, extension)}}};
}

Bytes bundle_part(const std::filesystem::path& file, std::size_t max_bytes) {
  Result<Bytes> bytes = read_file(file, max_bytes);
  if (bytes || bytes.error().kind == ErrorKind::unreadable) return stored(std::move(bytes));
  throw Refused{HttpStatus::unprocessable,
                fmt::format("The bundle would be over {}; download the replay and its level apart.",
                            byte_size(kMaxServedBundleBytes))};
}

WebReply bundle_of(Store& store, const MatchId& id, Audience audience) {
  const LevelId level = existing(stored(find_match(store, id, audience)), "match").level;
  const Bytes played = bundle_part(existing(stored(replay_file(store, id, audience)), "replay"),
                                   kMaxServedBundleBytes);
  const Bytes packed = bundle_part(existing(stored(level_file(store, level, audience)), "level"),
                                   kMaxServedBundleBytes - played.size());
  const Bytes bundled = stored(bundle_replay(played, packed));
  WebReply reply = download_named(id.hex(), kReplayExtension);
  reply.body = text_of(bundled);
  return reply;
}

// The verifier would tell a stranger about any level that it finds. So unless the file names a
// public one, its data folder is one that has no archive.
std::filesystem::path verifier_data_folder(Store& store, ByteView file) {
  const Result<MatchHeader> header = read_replay_header(file);
  const bool is_public = header && stored(level_file(store, header->level));
  return is_public ? store.data_dir() : store.replays_dir();
}

std::vector<std::string> verifier_command(ApiContext& context, ByteView file) {
  RecordsVisit visit{context};
  std::vector<std::string> command{context.tuttictl, "verify", std::string{kChildFile}, "--json"};
  command.insert(command.end(), {"--data", verifier_data_folder(visit.store, file)});
  for (const PublicKey& key : stored(trusted_keys(visit.store))) {
    command.insert(command.end(), {"--trust", key.hex()});
  }
  return command;
}

// A stranger's file is played in another process, which can be killed even inside one endless tick,
// and whose memory is not the matches'.
WebJson run_verifier(ApiContext& context, ByteView file) {
  const Duration limit = context.settings.verify_max_time;
  const Result<ChildOutcome> run =
      run_child({.command = verifier_command(context, file),
                 .file = [file]() mutable { return std::exchange(file, {}); },
                 .bounds = ChildBounds{limit, kMaxVerifierMemory, context.stop.get_token()}});
  if (!run) {
    log_warning(run.error().message);
    throw Refused{HttpStatus::not_implemented, "This server cannot verify; its log says why."};
  }
  if (context.stop.stop_requested()) {
    throw Refused{HttpStatus::unavailable, "The server is shutting down."};
  }
  WebJson report = WebJson::parse(run->output, nullptr, false);
  if (report.contains("verdict")) return report;
  context.counters.count_verification("stopped");
  throw Refused{HttpStatus::unprocessable,
                fmt::format("Verifying it {}; run `tuttictl verify` on your own machine.",
                            run->was_cut_short ? fmt::format("takes over {:g} s", in_seconds(limit))
                                               : fmt::format("failed, or takes over {} of memory",
                                                             byte_size(kMaxVerifierMemory)))};
}

}  // namespace

WebReply replay(ApiContext& context, const WebRequest& request) {
  const auto id = asked_id<MatchId>(request, "match");
  RecordsVisit visit{context};
  WebReply reply = download_named(id.hex(), kReplayExtension);
  reply.file = existing(stored(replay_file(visit.store, id)), "replay");
  return reply;
}

WebReply bundle(ApiContext& context, const WebRequest& request) {
  const auto id = asked_id<MatchId>(request, "match");
  RecordsVisit visit{context, context.bundlings};
  return bundle_of(visit.store, id, Audience::anyone);
}

WebReply any_bundle(ApiContext& context, const WebRequest& request) {
  ModeratorVisit visit{context, request, context.bundlings};
  return bundle_of(visit.store, asked_id<MatchId>(request, "match"), Audience::moderators);
}

WebReply level(ApiContext& context, const WebRequest& request) {
  const auto id = asked_id<LevelId>(request, "level");
  RecordsVisit visit{context};
  const std::optional<std::filesystem::path> file = stored(level_file(visit.store, id));
  WebReply reply = download_named(id.hex(), archived_level_path({}, id).extension().string());
  if (file) {
    reply.file = *file;
  } else {  // A replay from elsewhere may be of a built-in level that nobody has played here.
    reply.body = text_of(pack_level(*existing(builtin_level(id), "level").level, {}));
  }
  return reply;
}

WebReply verify(ApiContext& context, const WebRequest& request) {
  if (context.settings.verify_max_jobs == 0) {
    throw Refused{HttpStatus::forbidden, "This server's operator has turned verifying off."};
  }
  const Turn turn{context.verifications};
  WebJson report = run_verifier(context, request.body);
  context.counters.count_verification(report["verdict"]);
  report.erase("file");
  report.erase("flags");
  if (report["verdict"] == verdict_name(Verdict::missing_level)) {
    // The tool's own reason speaks of its flags and of our paths.
    report["reason"] = "this server lacks the level, and the file holds no sound copy of it";
  }
  return json_reply(report);
}

WebReply publish(ApiContext& context, const WebRequest& request) {
  RecordsVisit visit{context, context.intakes};
  Result<Ingested> outcome = ingest_published(visit.store, request.body);
  if (!outcome && outcome.error().kind == ErrorKind::unsupported) {
    throw Refused{HttpStatus::not_implemented,
                  fmt::format("This server is too old for it: {}.", outcome.error().message)};
  }
  const Ingested ingested = stored(std::move(outcome));
  if (!ingested.accepted()) {
    throw Refused{
        ingested.intake == Intake::untrusted ? HttpStatus::forbidden : HttpStatus::unprocessable,
        fmt::format("The replay is refused: {}.", ingested.reason)};
  }
  const bool is_new = ingested.intake == Intake::recorded;
  if (is_new) log_info(fmt::format("another server published match {}", ingested.match.hex()));
  return json_reply({{"match", ingested.match.hex()}, {"duplicate", !is_new}},
                    is_new ? HttpStatus::created : HttpStatus::ok);
}

}  // namespace tutti::answers
