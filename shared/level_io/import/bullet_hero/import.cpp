#include "shared/level_io/import/bullet_hero/import.hpp"

#include <algorithm>

#include "shared/core/text.hpp"
#include "shared/level/limits.hpp"
#include "shared/level_io/import/bullet_hero/events.hpp"
#include "shared/level_io/import/bullet_hero/objects.hpp"
#include "shared/level_io/import/metadata.hpp"

namespace tutti::bullet_hero {
namespace {

void add_settings(Level& level, JsonValue settings, Reader& in) {
  constexpr int kUpright = 2;
  level.fps = in.whole(settings["fps"], 60);
  level.length = frames(in.whole(settings["fdur"], 600));
  level.seed = Seed{static_cast<std::uint32_t>(in.whole(settings["seed"]))};
  if (in.whole(settings["orientation"]) == kUpright) in.lose("upright orientations left out");
}

std::string license_name(JsonValue json, Reader& in) {
  const auto [tag, payload] = tagged(json);
  if (tag == 0) return {};
  switch (tag == 1 ? in.whole(payload["license_type"], 103) : 0) {
    case 100: return "CC0";
    case 101: return "CC BY 4.0";
    case 103: return "CC BY-NC 4.0";
    default: in.lose("licence terms left out"); return "See the original level's metadata.json";
  }
}

void add_metadata(Level& level, JsonValue envelope, Reader& in) {
  constexpr int kKnownGeneration = 3;
  const JsonValue metadata = in.open(envelope, kKnownGeneration);
  level.name = printable(in.text(metadata["name"]), kMaxLevelNameBytes);
  level.description = in.text(metadata["desc"]);
  level.license = license_name(metadata["license"], in);
  std::string authors;
  for (const JsonValue author : in.list(metadata["authors"])) {
    authors += (authors.empty() ? "" : ", ") + in.text(author["name"]);
  }
  level.author = printable(authors, kMaxLevelNameBytes);
  in.lose("credits of media left out", metadata["resources_meta"].size());
}

// The metadata's faults name its own file. Only a newer generation stops the import.
Status import_metadata(Level& level, const std::filesystem::path& file, const LevelFiles& files,
                       Diagnostics& found) {
  const std::optional<JsonDocument> document = read_metadata({"metadata.json"}, file, files, found);
  if (!document && files.find("metadata.blob")) {
    found.warn(
        {.message = "the metadata is ignored: metadata.blob is in Bullet Hero's binary format"});
  }
  if (!document) return Ok{};
  Diagnostics own;
  Reader in{own};
  add_metadata(level, document->root(), in);
  in.report_losses();
  for (const Diagnostic& loss : own.warnings) found.warn(loss);
  for (Diagnostic& fault : own.errors) {
    fault.file = printable((file.parent_path() / "metadata.json").string());
    in.met_newer_generation() ? found.error(fault) : found.warn(fault);
  }
  if (in.met_newer_generation()) return Error{.kind = ErrorKind::unsupported};
  return Ok{};
}

void count_audio_losses(JsonValue track, Reader& in) {
  const JsonValue effects = track["eff"];
  if (in.number(track["spd"], 1) != 1) in.lose("song speeds left out");
  if (in.number(track["vlm"], 1) != 1) in.lose("song volumes left out");
  in.lose("volume and pan keys left out", effects["vlm"].size() + effects["stpan"].size());
  for (const JsonValue effect : effects) {
    if (effect.is_object()) in.lose("audio filters left out");
  }
}

// We play one song: the longest track whose file is there.
void add_music(Level& level, JsonValue audio, Resources& resources, Reader& in) {
  std::vector<JsonValue> tracks = in.list(audio["tracks"]);
  std::erase_if(tracks, [&](JsonValue track) { return resources.song(track["auid"]).empty(); });
  if (tracks.empty() || level.fps < 1) return;
  const auto edge = [&](JsonValue track, std::size_t which) {
    return std::int64_t{std::abs(in.whole(track["sp"].at(which), 1))};
  };
  const JsonValue track = std::ranges::max(tracks, {}, [&](JsonValue one) { return edge(one, 1); });
  const LevelTime start = time_of_frame(edge(track, 0));
  const float skipped = in.number(track["offt"]);
  level.music = Music{.file = resources.song(track["auid"]),
                      .offset = skipped - static_cast<float>(to_seconds(start, level.fps)),
                      .bpm = level.music.value_or(Music{}).bpm};
  const bool ends_early = time_of_frame(edge(track, 0) + edge(track, 1)) < level.length;
  if (ends_early || (skipped > 0 && start > LevelTime{})) {
    in.lose("songs that are no longer cut to their track's span");
  }
  in.lose("further audio tracks left out", tracks.size() - 1);
  count_audio_losses(track, in);
}

void add_contents(Level& level, JsonValue body, const LevelFiles& files, Reader& in) {
  const JsonValue game = in.open(body["game"]);
  const JsonValue listed = in.open(body["resources"]);
  add_settings(level, in.open(body["settings"]), in);
  Resources resources{listed, files, level, in};
  add_events(level, game, resources, in);
  add_music(level, in.open(body["audio"]), resources, in);
  const Result<std::vector<Draft>> drafts = read_drafts(game["objs"], listed["prefabs"], in);
  if (!drafts) return in.refuse(game["objs"], drafts.error().message);
  level.objects = objects_of(*drafts, resources, in);
}

}  // namespace
}  // namespace tutti::bullet_hero

namespace tutti {

bool looks_like_bullet_hero(JsonValue root) { return !root["tutti"] && root["g"] && root["v"]; }

Result<Level> import_bullet_hero(JsonValue root, const std::filesystem::path& file,
                                 const LevelFiles& files, Diagnostics& found) {
  if (root["v"]["level_id"]) {
    found.error(
        {.message = "this is a Bullet Hero level's metadata; open the level.json beside it"});
    return Error{};
  }
  bullet_hero::Reader in{found};
  const JsonValue body = in.open(root);
  if (body && !body["game"] && !body["settings"]) {
    in.refuse(body, "this is no Bullet Hero level: it has neither 'game' nor 'settings'");
  }
  Level level;
  bullet_hero::add_contents(level, body, files, in);
  if (in.met_newer_generation()) return Error{.kind = ErrorKind::unsupported};
  in.report_losses();
  const Status described = bullet_hero::import_metadata(level, file, files, found);
  if (!described) return described.error();
  return level;
}

}  // namespace tutti
