#include <fmt/format.h>
#include <gmock/gmock.h>

#include "client/profile/best_results.hpp"
#include "client/profile/settings_file.hpp"
#include "shared/system/files.hpp"
#include "tests/support/at_once.hpp"
#include "tests/support/paths.hpp"

namespace tutti {
namespace {

class ProfileFiles : public testing::Test {
 protected:
  // What a window does that read `before` when it opened.
  Status save(const Settings& before, const std::function<void(Settings&)>& change) const {
    Settings after = before;
    change(after);
    return save_changed_settings(file, before, after);
  }

  Settings load() { return load_settings(file, faults); }
  [[nodiscard]] std::string text() const { return std::string{text_of(*read_file(file, 1 << 20))}; }

  ScratchFolder folder;
  std::filesystem::path file = folder.path() / "file";
  std::vector<std::string> faults;
};

TEST_F(ProfileFiles, SettingsAsAnEditorSavesThemAreReadWithoutAFault) {
  folder.write("file", "\uFEFFname = Zoë\r\n# Quiet, for the night.\r\n\tmusic_volume=10 ");
  EXPECT_TRUE((load() == Settings{.name = "Zoë", .music_volume = 10}));
  EXPECT_THAT(faults, testing::IsEmpty());
}

TEST_F(ProfileFiles, SavingKeepsCommentsAndLinesThatCannotBeUsed) {
  const std::string kept =
      "# Mine.\nname = Zo\xeb\nrumble = true\ntransition = spiral\neffect_off = fog\n\n";
  folder.write("file", kept + "music_volume = 101\nserver = ?://\n");
  const Settings before = load();
  EXPECT_THAT(faults.at(0), testing::HasSubstr("line 2 of your settings is not UTF-8"));
  ASSERT_TRUE(save(before, [](Settings& settings) {
    settings.music_volume = 50;
    settings.remember(*Invite::parse("a.example:1"));
  }));
  EXPECT_EQ(text(), kept + "music_volume = 50\nserver = tutti://a.example:1/\nserver = ?://\n");
}

TEST_F(ProfileFiles, SettingsThatCannotBeReadAreNotReplaced) {
  for (const std::string& content :
       {std::string{"\xff\xfen\0=\0", 6}, "name = Ada\n" + std::string(kMaxSettingsBytes, '\n')}) {
    folder.write("file", content);
    faults.clear();
    const Settings before = load();
    EXPECT_THAT(faults, testing::ElementsAre(testing::HasSubstr(file.string())));
    EXPECT_FALSE(save(before, [](Settings& settings) { settings.frame_cap = 60; }));
    EXPECT_EQ(text(), content);
  }
}

TEST_F(ProfileFiles, ABindingIsSavedAsItWasShownThoughTheFileNamedOnlyOne) {
  folder.write("file", "key.Up = S\n");  // It swaps Up and Down.
  const Settings before = load();
  Settings after = before;
  after.keys.bind(0, *find_key("Q"));
  ASSERT_TRUE(save_changed_settings(file, before, after));
  EXPECT_TRUE(load() == after);
}

TEST_F(ProfileFiles, WindowsThatSaveAtOnceKeepEachOthersChanges) {
  const Invite earlier = *Invite::parse("earlier.example");
  folder.write("file", "server = " + earlier.text() + "\neffect_off = bloom\n");
  const Settings before = load();
  const auto change_and_save = [&](int window) {
    return static_cast<bool>(save(before, [&](Settings& settings) {
      settings.remember(*Invite::parse(fmt::format("{}.example", window)));
      settings.render.effects_off.flip(window);
      settings.keys.bind(window, *find_key(std::to_string(window)));
      if (window == 0) settings.name = "Ada";
      if (window == 1) settings.music_volume = 10;
    }));
  };
  ASSERT_EQ(succeed_at_once(5, change_and_save), 5);
  const Settings all = load();
  EXPECT_EQ(all.name, "Ada");
  EXPECT_EQ(all.music_volume, 10);
  EXPECT_EQ((all.render.effects_off ^ before.render.effects_off).to_ulong(), 0b11111U);
  for (int move = 0; move < 5; ++move)
    EXPECT_EQ(key_name(all.keys.keys.at(move)), std::to_string(move));
  ASSERT_EQ(all.servers.size(), 6U);
  EXPECT_TRUE(all.servers.back() == earlier);
}

TEST_F(ProfileFiles, WindowsThatSaveAtOnceKeepTheBestOfEachLevel) {
  const LevelId shared{{99}};
  folder.write("file", "\uFEFF" + shared.hex() + " 500 0\r\nof a later version\r\n");
  const auto finish_two_levels = [&](int window) {
    const LevelId own{{static_cast<std::uint8_t>(window)}};
    return static_cast<bool>(
        save_best_results(file, {{own, {window, 1}}, {shared, {window * 100, 2}}}));
  };
  ASSERT_EQ(succeed_at_once(6, finish_two_levels), 6);
  const BestResults best = *load_best_results(file);
  EXPECT_EQ(best.size(), 7U);
  EXPECT_EQ(best.at(shared), (BestResult{500, 0}));
  EXPECT_THAT(text(), testing::HasSubstr("of a later version\n"));

  ASSERT_TRUE(save_best_results(file, {{shared, {501, 3}}}));
  EXPECT_EQ(load_best_results(file)->at(shared), (BestResult{501, 3}));
}

}  // namespace
}  // namespace tutti
