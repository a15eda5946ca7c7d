#include <archive.h>
#include <archive_entry.h>
#include <gmock/gmock.h>

#include "shared/core/c_library.hpp"
#include "shared/core/hash.hpp"
#include "shared/level_io/files/archived_files.hpp"
#include "shared/level_io/images.hpp"
#include "shared/level_io/level_source.hpp"
#include "shared/level_io/load.hpp"
#include "shared/packed/packed.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/songs.hpp"

namespace tutti {
namespace {

using testing::HasSubstr;

enum class Packing { zip, tar, tar_gz };

struct Entry {
  std::string name;
  std::string content;
  unsigned type = AE_IFREG;
};

constexpr const char* kLevelWithBall =
    R"({"tutti": 1, "length": 60, "objects": [{"texture": "art/мяч.png"}]})";

std::string bytes_of_number(std::uint32_t number) {
  return {static_cast<char>(number), static_cast<char>(number >> 8),
          static_cast<char>(number >> 16), static_cast<char>(number >> 24)};
}

std::string png_header(std::uint32_t width, std::uint32_t height) {
  std::string size = bytes_of_number(height) + bytes_of_number(width);
  std::ranges::reverse(size);
  return std::string{"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", 16} + size;
}

// Mono, a byte for each sample.
std::string silent_wav(std::uint32_t rate, std::uint32_t samples) {
  return "RIFF" + bytes_of_number(36 + samples) + "WAVEfmt " + bytes_of_number(16) +
         bytes_of_number(0x10001) + bytes_of_number(rate) + bytes_of_number(rate) +
         bytes_of_number(0x80001) + "data" + bytes_of_number(samples) +
         std::string(samples, '\x80');
}

class Archives : public testing::TestWithParam<Packing> {
 protected:
  // Its name tells nothing of its kind.
  std::filesystem::path pack(const std::vector<Entry>& entries) {
    std::filesystem::path file = scratch_.path() / "waves.bin";
    const Owned<archive, archive_write_free> writer{archive_write_new()};
    if (GetParam() == Packing::zip) {
      archive_write_set_format_zip(writer.get());
    } else {
      archive_write_set_format_gnutar(writer.get());
    }
    if (GetParam() == Packing::tar_gz) archive_write_add_filter_gzip(writer.get());
    archive_write_set_bytes_in_last_block(writer.get(), 1);
    archive_write_open_filename(writer.get(), file.string().c_str());
    for (const Entry& entry : entries) {
      const Owned<archive_entry, archive_entry_free> header{archive_entry_new()};
      archive_entry_set_pathname(header.get(), entry.name.c_str());
      archive_entry_set_filetype(header.get(), entry.type);
      archive_entry_set_size(header.get(), std::ssize(entry.content));
      if (entry.type == AE_IFLNK) archive_entry_set_symlink(header.get(), "level.json");
      archive_write_header(writer.get(), header.get());
      archive_write_data(writer.get(), entry.content.data(), entry.content.size());
    }
    return file;
  }

  std::string refusal(const std::vector<Entry>& entries) {
    const Result<LoadedLevel> loaded = load_level(pack(entries));
    return loaded ? "it loaded" : loaded.error().message;
  }

  ScratchFolder scratch_;
};

TEST_P(Archives, GiveTheFoldersLevelHoweverTheyAreWrapped) {
  scratch_.write("plain/art/мяч.png", png_header(2, 2));
  const LevelId id = load_level(scratch_.write("plain/level.json", kLevelWithBall))->id;
  for (const std::string folder : {"", "./", "волны/", "Waves\\"}) {
    const Result<LoadedLevel> loaded = load_level(pack({{"__MACOSX/._level.json", "junk"},
                                                        {folder + "ART\\МЯЧ.png", png_header(2, 2)},
                                                        {folder + "Level.JSON", kLevelWithBall}}));
    ASSERT_TRUE(loaded) << loaded.error().message;
    EXPECT_EQ(loaded->id, id);
    EXPECT_EQ(loaded->title, "waves");
  }
}

TEST_P(Archives, GiveALoneLevelFileItsMetadataAndSong) {
  const Result<LoadedLevel> loaded =
      load_level(pack({{"tide.vgd", R"({"objects": [], "events": []})"},
                       {"metadata.vgm", R"({"song": {"title": "Tide", "bpm": 140}})"},
                       {"Audio.WAV", silent_wav(8000, 12'001)}}));
  ASSERT_TRUE(loaded) << loaded.error().message;
  EXPECT_EQ(loaded->title, "Tide");
  EXPECT_EQ(loaded->level->music, (Music{"audio.wav", 0, 140}));
  EXPECT_EQ(loaded->level->length, frames(90) + LevelTime{60 * kUnitsPerFrame / 8000});
}

TEST_P(Archives, WithALinkOrAPathThatLeavesTheFolderAreRefused) {
  for (const char* name : {"../a", "a/../../b", "/a", "..\\a", "C:\\a"}) {
    EXPECT_THAT(refusal({{name, "x"}}), HasSubstr("leads outside")) << name;
  }
  EXPECT_THAT(refusal({{"a", "", AE_IFLNK}}), HasSubstr("is a link"));
}

TEST_P(Archives, ThatUnpackToTooMuchAreRefused) {
  if (GetParam() != Packing::tar) {
    EXPECT_THAT(refusal({{"level.json", std::string(kFreeArchiveBytes + 1, ' ')}}),
                HasSubstr("unpacks to more than"));
  }
  std::vector<Entry> many(kMaxArchiveEntries + 1);
  for (std::size_t i = 0; i < many.size(); ++i) many[i].name = std::to_string(i);
  EXPECT_THAT(refusal(many), HasSubstr("more entries than the limit"));
}

TEST_P(Archives, WithNoLevelOrSeveralOrCutShortAreRefused) {
  EXPECT_THAT(refusal({{"notes.txt", "x"}}), HasSubstr("holds no level"));
  EXPECT_THAT(refusal({{"a/level.json", "x"}, {"b/level.vgd", "x"}}), HasSubstr("2 levels"));
  const std::filesystem::path file =
      pack({{"level.json", kLevelWithBall + std::string(4000, ' ')}});
  std::filesystem::resize_file(file, std::filesystem::file_size(file) / 2);
  EXPECT_THAT(load_level(file).error().message, HasSubstr("damaged"));
}

INSTANTIATE_TEST_SUITE_P(ZipAndTar, Archives,
                         testing::Values(Packing::zip, Packing::tar, Packing::tar_gz));

TEST(Song, OfEachFormatGivesAnImportedLevelItsLength) {
  const std::map<std::string, int> formats{{"song.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16},
                                           {"song.flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_16},
                                           {"song.ogg", SF_FORMAT_OGG | SF_FORMAT_VORBIS},
                                           {"song.mp3", SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III}};
  for (const auto& [name, format] : formats) {
    if (kIsWindows && name == "song.mp3")
      continue;  // No encoder there; `./run wine` brings a file.
    const ScratchFolder scratch;
    scratch.write(name, text_of(encoded_song(format, 44'100, 1, std::vector<float>(66'150))));
    const auto loaded = load_level(scratch.write("level.lsb", R"({"beatmap_objects": []})"));
    ASSERT_TRUE(loaded && loaded->level->music) << name;
    EXPECT_EQ(loaded->level->music->file, name);
    EXPECT_EQ(loaded->level->length, frames(90)) << name;
  }
}

TEST(Song, UnderAnotherNameIsTriedIfItIsTheOnlyOneAndElseCounted) {
  const ScratchFolder scratch;
  scratch.write("level.lsb", R"({"beatmap_objects": []})");
  const auto first_warning = [&] {
    Diagnostics found;
    EXPECT_TRUE(load_level(scratch.path(), found));
    return found.warnings.at(0).message;
  };
  scratch.write("MySong.wav", "RIFF");
  EXPECT_THAT(first_warning(),
              HasSubstr(kIsWindows ? "the song 'mysong.wav'" : "the song 'MySong.wav'"));
  scratch.write("Other.mp3", "ID3");
  EXPECT_THAT(first_warning(), HasSubstr("songs left out"));
}

TEST(Song, ThatCannotBePlayedIsLeftOutWithAWarning) {
  const ScratchFolder scratch;
  scratch.write("level.ogg", "OggS, and no more");
  Diagnostics found;
  const auto loaded = load_level(scratch.write("level.lsb", R"({"beatmap_objects": []})"), found);
  EXPECT_FALSE(loaded->level->music);
  EXPECT_THAT(found.warnings.at(0).message, HasSubstr("'level.ogg' cannot be played"));
}

TEST(Images, OverTheLimitAreRefusedInAFolderAndInAPackedLevel) {
  const ScratchFolder scratch;
  scratch.write("level.json", kLevelWithBall);
  scratch.write("art/мяч.png", png_header(kMaxImageSide, kMaxImageSide));
  Level level = *load_level(scratch.path())->level;
  const std::string huge = png_header(100'000, 100'000);
  scratch.write("art/мяч.png", huge);
  EXPECT_THAT(load_level(scratch.path()).error().message, HasSubstr("is 100000x100000"));

  level.media["art/мяч.png"] = sha256(bytes_of(huge));
  const Bytes packed = pack_level(level, {{"art/мяч.png", Bytes(huge.begin(), huge.end())}});
  EXPECT_THAT(load_level(scratch.write("huge.tuttilevel", text_of(packed))).error().message,
              HasSubstr("is 100000x100000"));
  const LoadedLevel arrived = *unpack_level(packed, 1 << 20);
  EXPECT_THAT(LevelFolders{}.keep(arrived, packed).error().message, HasSubstr("is 100000x100000"));
  EXPECT_THAT(find_level(arrived.id, {.bundled = packed}).error().message,
              HasSubstr("is 100000x100000"));
}

TEST(Images, TellTheirSizeByAJpegsHeaderAlone) {
  const Bytes header = from_hex("ffd8ffc0000b08ea60753001011100").value_or(Bytes{});
  const ImageSize size = image_size(header).value_or(ImageSize{});
  EXPECT_EQ(size.width, 30'000);
  EXPECT_EQ(size.height, 60'000);
  EXPECT_FALSE(image_size(bytes_of("no picture")));
}

TEST(LoadProgress, RisesToOne) {
  const ScratchFolder scratch;
  Diagnostics found;
  std::vector<double> shares;
  ASSERT_TRUE(load_level(scratch.write("a.json", R"({"tutti": 1, "length": 60})"), found,
                         [&](double share) { shares.push_back(share); }));
  ASSERT_GE(shares.size(), 2);
  EXPECT_TRUE(std::ranges::is_sorted(shares));
  EXPECT_EQ(shares.back(), 1);
}

}  // namespace
}  // namespace tutti
