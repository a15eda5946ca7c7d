#include "shared/replay/desync_report.hpp"

#include "shared/core/compress.hpp"
#include "shared/core/text.hpp"
#include "shared/replay/desync_generated.h"
#include "shared/replay/log_codec.hpp"

namespace tutti {

Bytes write_desync_report(const MatchHeader& header, ByteView log, Playback& playback) {
  const Mismatch& mismatch = playback.first_mismatch().value();
  std::vector<stored::Reading> readings;
  for (const Reading& reading : take_readings(playback.match(), playback.timeline())) {
    readings.emplace_back(reading.subject, reading.value, static_cast<std::uint8_t>(reading.track));
  }
  flatbuffers::FlatBufferBuilder out;
  stored::FinishDesyncReportBuffer(
      out, stored::CreateDesyncReport(out, out.CreateString(program_version()),
                                      out.CreateVector(encode_header(header)),
                                      out.CreateVector(log.data(), log.size()), mismatch.tick.index,
                                      mismatch.stored.state.value, mismatch.stored.scene.value,
                                      mismatch.computed.state.value, mismatch.computed.scene.value,
                                      out.CreateVectorOfStructs(readings)));
  return compress({out.GetBufferPointer(), out.GetSize()});
}

Result<DesyncReport> read_desync_report(ByteView file) {
  const Result<Bytes> bytes = decompress(file, kMaxDesyncReportBytes);
  if (!bytes) return Error{"it is not a desync report: " + bytes.error().message};
  flatbuffers::Verifier verifier{bytes->data(), bytes->size()};
  if (!stored::VerifyDesyncReportBuffer(verifier)) return Error{"it is not a desync report"};
  const stored::DesyncReport& raw = *stored::GetDesyncReport(bytes->data());
  Result<MatchHeader> header = decode_header({raw.header()->data(), raw.header()->size()});
  if (!header) return header.error();

  DesyncReport report{printable(raw.program_version()->string_view(), kMaxNameBytes),
                      *std::move(header),
                      {raw.log()->begin(), raw.log()->end()},
                      {{raw.tick()},
                       {{raw.server_state()}, {raw.server_scene()}},
                       {{raw.client_state()}, {raw.client_scene()}}}};
  for (const stored::Reading* reading : *raw.readings()) {
    const auto track = static_cast<ReadingTrack>(reading->track());
    if (track > ReadingTrack::avatar_directions) return Error{"the report reads an unknown track"};
    report.readings.push_back({track, reading->subject(), reading->value()});
  }
  return report;
}

Result<Diagnosis> diagnose(const DesyncReport& report, std::shared_ptr<const BakedLevel> baked) {
  Playback playback{report.header, std::move(baked)};
  LogDecoder decoder;
  const Match& match = playback.match();
  for (ByteView log = report.log; match.tick <= report.mismatch.tick && !match.finished;) {
    const Result<bool> can_step = decoder.feed(log, playback);
    if (!can_step) return can_step.error();
    if (!*can_step) return Error{"the report's log ends before the tick that it is about"};
    playback.step();
  }
  const std::vector<Reading> ours = take_readings(match, playback.timeline());
  return Diagnosis{
      {match.state_hash, match.scene_hash},
      first_difference(report.readings, ours, playback.timeline().baked().instances())};
}

}  // namespace tutti
