#include "client/screens/parts/level_view.hpp"
#include "client/screens/screen.hpp"
#include "shared/core/text.hpp"
#include "shared/system/folders.hpp"
#include "shared/system/whole_paths.hpp"

namespace tutti {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxPathBytes = 4096;
constexpr Rect kFilesBox{{48, 214}, {600, 432}};
constexpr Rect kUploadPreviewBox{{688, 214}, {544, 306}};
constexpr Rect kUploadButtonBox{{688, 584}, {544, 56}};

bool holds_a_level(const fs::path& folder) {
  return std::ranges::any_of(list_folder(folder), [](const FolderEntry& entry) {
    return !entry.is_folder && entry.path.stem() == "level";
  });
}

// The host picks a level on their disk, sees it, and sends it to the server.
class UploadScreen final : public Screen {
 public:
  UploadScreen(Context& context, Visit& visit) : context_(context), session_(visit.session()) {
    context.levels.forget_files();
    open(list_folder(context.files.own_levels).empty() ? "." : context.files.own_levels);
  }

  void run(const Frame& frame) override {
    Ui ui{Page::over_backdrop(frame.canvas, frame.now), frame.event, ui_};
    const auto row = [this](std::size_t i) {
      return ListRow{i == 0 ? ".." : printable(entries_[i].path.filename().string()),
                     entries_[i].is_folder ? "folder" : ""};
    };
    if (ui.list(list_, {entries_.size(), row}, kFilesBox))
      open(fs::path{entries_[list_.selected].path});
    constexpr Rect kPathBox{{48, 150}, {1184, 48}};
    ui.caption("Pick a file or a folder, or type its path", kPathBox);
    if (ui.text_field(path_, "", kPathBox)) open(path_.text());
    run_chosen(ui, frame.now);
    if (ui.heading("Your own level", "up to " + byte_size(session_.server()->max_upload_bytes)))
      context_.destination = Place::room_setup;
  }

 private:
  void open(const fs::path& given) {
    std::error_code ignored;
    const fs::path path = real_path(given);
    path_.set(path.string());
    const bool is_folder = fs::is_directory(path, ignored);
    if (!is_folder || holds_a_level(path)) chosen_ = path.string();
    if (!is_folder) return;
    entries_ = list_folder(path);
    entries_.insert(entries_.begin(), {path.parent_path(), true});
    list_ = {};
  }

  void run_chosen(Ui& ui, Instant now) {
    Page& page = ui.page();
    if (!chosen_)
      return LevelPreview::draw_words(page, kUploadPreviewBox,
                                      "Levels of Tutti, Bullet Hero and Afterbeat will do");
    const Result<ReadyLevel>* level = context_.levels.fetch(std::filesystem::path{*chosen_});
    if (level == nullptr) return LevelPreview::draw_words(page, kUploadPreviewBox, "Loading…");
    if (!*level)
      return LevelPreview::draw_words(page, kUploadPreviewBox, capitalised(level->error().message),
                                      kAlarm);
    context_.showing = "chosen";
    preview_.draw(page, kUploadPreviewBox, **level, context_.settings.render, now);
    page.write(printable((*level)->loaded.title), {{688, 528}, {544, 48}},
               {.size = 28, .bold = true});
    if (!ui.button("Play this next", kUploadButtonBox, Emphasis::primary)) return;
    session_.upload((*level)->loaded);
    context_.destination = Place::lobby;
  }

  Context& context_;
  ClientSession& session_;
  UiState ui_;
  std::vector<FolderEntry> entries_;  // The first leads up.
  ListState list_;
  LineEditor path_{kMaxPathBytes};
  std::optional<std::string> chosen_;
  LevelPreview preview_;
};

}  // namespace

std::unique_ptr<Screen> make_upload_screen(Context& context, Visit& visit) {
  return std::make_unique<UploadScreen>(context, visit);
}

}  // namespace tutti
