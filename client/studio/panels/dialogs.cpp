#include "client/studio/panels/dialogs.hpp"

#include "client/studio/gui/imgui_versions.hpp"
#include "client/studio/gui/text_input.hpp"
#include "client/studio/gui/widgets.hpp"
#include "client/studio/model/object_commands.hpp"
#include "shared/builtin/builtin.hpp"
#include "shared/core/text.hpp"
#include "shared/level_io/images.hpp"
#include "shared/level_io/level_export.hpp"
#include "shared/level_io/level_source.hpp"
#include "shared/level_io/media.hpp"
#include "shared/system/environment.hpp"
#include "shared/system/folders.hpp"

namespace tutti::studio {
namespace {

constexpr std::string_view kOwnFolderHelp = "The level gets a folder of its own in this one";

// A row of buttons, of which Enter presses the first and Escape the one called "Cancel".
std::string_view answer_among(std::initializer_list<const char*> labels) {
  ImGui::Dummy({0, em(0.4F)});
  std::string_view answer;
  for (const char* label : labels) {
    const bool is_first = label == *labels.begin();
    if (!is_first) ImGui::SameLine();
    const float width = max_of(ImGui::CalcTextSize(label).x + em(2), em(5.5F));
    if (is_first ? primary_button(label, width) : ImGui::Button(label, {width, 0})) answer = label;
    if ((is_first && is_key_pressed(sf::Keyboard::Enter)) ||
        (std::string_view{label} == "Cancel" && is_key_pressed(sf::Keyboard::Escape)))
      answer = label;
  }
  return answer;
}

void close_dialog(Workbench& bench) {
  bench.dialog = Dialog::none;
  bench.after_saving = {};
}

void go_on_after_saving(Workbench& bench) {
  bench.dialog = Dialog::none;
  if (const std::function<void()> next = std::exchange(bench.after_saving, {})) next();
}

// `prepare` is given the new project before it takes the old one's place.
void switch_to(Workbench& bench, std::string source, std::function<Status(Project&)> prepare = {}) {
  bench.dialog = Dialog::none;
  bench.unless_unsaved([&bench, source = std::move(source), prepare = std::move(prepare)] {
    Result<std::unique_ptr<Project>> opened = Project::open(source, bench.folders.autosaves);
    if (!opened) return bench.say(opened.error().message, true);
    if (!prepare || bench.succeeds(prepare(**opened))) bench.next_project = *std::move(opened);
  });
}

Status attach_file(Workbench& bench, const fs::path& path) {
  Editor& editor = bench.editor;
  const Subject subject = editor.selection.focus;
  const bool is_font = bench.dialog == Dialog::font;
  const bool is_done =
      editor.try_change(is_font ? "choose font" : "choose texture", [&](Edit& edit) -> Status {
        if (!is_object(subject) || edit.object(subject).text.has_value() != is_font)
          return Error{"the object is gone"};
        const Result<std::string> name = bench.project->take_in(edit, path);
        if (!name) return name.error();
        if (is_font && !names_font_file(*name)) return Error{"a font is a .ttf, .otf or .ttc file"};
        const std::optional<ImageSize> size = image_size(edit.media().at(*name));
        if (!is_font && (!size || std::max(size->width, size->height) > kMaxImageSide))
          return Error{
              "a texture is a PNG, JPEG, BMP, GIF or TGA image of up to 8192 pixels a side"};
        for (const Subject each : editor.selection.subjects) {
          if (!is_object(each)) continue;
          Object& object = edit.object(each);
          if (object.text.has_value() == is_font && object.prefab.empty())
            (is_font ? object.text->font : object.texture) = *name;
        }
        return Ok{};
      });
  if (is_done) return Ok{};
  return Error{*std::exchange(editor.complaint, {})};
}

Status use_chosen_file(Workbench& bench, const std::string& path) {
  if (bench.dialog == Dialog::song) return choose_song(*bench.project, path);
  if (bench.dialog != Dialog::open) return attach_file(bench, path);
  if (!is_present(path) && !names_builtin_level(path))
    return Error{"there is no such file or folder"};
  switch_to(bench, path);
  return Ok{};
}

fs::path likely_folder(const char* below_home) {
  const fs::path home = home_folder_of().value_or(".");
  return is_present(home / below_home) ? home / below_home : home;
}

void run_conflict(Workbench& bench) {
  section("The file has changed");
  paragraph(
      "Another program changed it while you have unsaved work here. Reloading can be undone. "
      "If you keep yours, saving puts the other version aside as a .bak file.",
      kInk);
  const std::string_view answer = answer_among({"Keep mine", "Reload"});
  if (answer == "Keep mine") bench.project->keep_own_version();
  if (answer == "Reload") bench.project->reload();
}

bool link_row(const std::string& words, Color color) {
  const IdScope scope{words};
  const Rect box{room_left().corner + Vec2{em(0.4F), 0}, {room_left().size.x, em()}};
  const bool is_clicked = ImGui::Selectable("##link", false, ImGuiSelectableFlags_DontClosePopups);
  draw_words(printable(words), box, color);
  return is_clicked;
}

}  // namespace

bool Dialogs::succeeds(const Status& status) {
  trouble_ = status ? "" : capitalised(status.error().message);
  return static_cast<bool>(status);
}

void Dialogs::prepare(const Workbench& bench) {
  const fs::path& levels = bench.folders.levels;
  trouble_.clear();
  wants_keyboard_ = true;
  folder_ = levels.string();
  name_ = free_name(bench.dialog == Dialog::save_as ? bench.project->title() : "My level",
                    [&](const std::string& name) { return is_present(levels / name); });
  file_in_the_way_.clear();
  if (bench.dialog == Dialog::export_level) {
    name_ = bench.project->title();
    folder_ = likely_folder("Desktop").string();
  }
  if (bench.dialog == Dialog::welcome) {
    recoverable_ = Autosave::origins_in(bench.folders.autosaves);
    own_levels_.clear();
    for (const FolderEntry& entry : list_folder(levels)) own_levels_.push_back(entry.path);
  }
  using Endings = std::vector<std::string_view>;
  if (bench.dialog == Dialog::open)
    browser_.emplace(is_present(levels) ? levels : ".",
                     Endings{".json", ".vgd", ".lsb", ".zip", ".gz", ".tar"});
  if (bench.dialog == Dialog::song)
    browser_.emplace(likely_folder("Music"), Endings{".ogg", ".opus", ".mp3", ".flac", ".wav"});
  if (bench.dialog == Dialog::texture)
    browser_.emplace(likely_folder("Pictures"),
                     Endings{".png", ".jpg", ".jpeg", ".bmp", ".gif", ".tga"});
  if (bench.dialog == Dialog::font)
    browser_.emplace(system_fonts_folder(), Endings{".ttf", ".otf", ".ttc"});
}

void Dialogs::run_recovery(Workbench& bench) {
  section("Recover unsaved work?");
  paragraph("The studio ended last time with changes to " + bench.project->title() +
                " that were not saved.",
            kInk);
  const std::string_view answer = answer_among({"Recover", "Discard them"});
  if (answer == "Recover") succeeds(bench.project->recover());
  if (answer == "Discard them") bench.project->decline_recovery();
}

void Dialogs::run_welcome(Workbench& bench) {
  section("Make a level");
  paragraph("Start from a song, or go on with a level of Tutti, Bullet Hero or Afterbeat.", kInk);
  const float rows =
      static_cast<float>(recoverable_.size() + own_levels_.size() + builtin_level_names().size());
  ImGui::BeginChild("levels", {0, em(min_of(rows * 1.3F + 4.8F, 17))});
  if (!recoverable_.empty()) paragraph("Unsaved work");
  for (const std::string& origin : recoverable_) {
    if (link_row(origin, kCaution)) switch_to(bench, origin);
  }
  if (!own_levels_.empty()) paragraph("Your levels");
  for (const fs::path& level : own_levels_) {
    if (link_row(level.filename().string(), kInk)) switch_to(bench, level.string());
  }
  paragraph("Built in, to learn from or remix");
  for (const std::string& name : builtin_level_names()) {
    if (link_row(capitalised(name), kInk)) switch_to(bench, name);
  }
  ImGui::EndChild();
  const std::string_view answer = answer_among({"New level", "Open…", "Cancel"});
  if (answer == "New level") bench.dialog = Dialog::new_level;
  if (answer == "Open…") bench.dialog = Dialog::open;
  if (answer == "Cancel") bench.depart(Departure::menu);
}

void Dialogs::run_place_fields(std::string_view help) {
  field("Name");
  if (std::exchange(wants_keyboard_, false)) ImGui::SetKeyboardFocusHere();
  text_input("##name", name_, ImGuiInputTextFlags_AutoSelectAll);
  text_field("In the folder", folder_, help);
}

Result<fs::path> Dialogs::place() const {
  const std::string name{trimmed(name_)};
  if (name.empty() || name.starts_with('.') || name.find_first_of("/\\") != std::string::npos)
    return Error{"give it a name that has no slash, and does not start with a dot"};
  return fs::path{folder_} / name / "level.json";
}

void Dialogs::run_new(Workbench& bench) {
  section("New level");
  paragraph("It starts with a few hazards to change or delete. Next you choose its song.", kInk);
  run_place_fields(kOwnFolderHelp);
  const std::string_view answer = answer_among({"Create", "Cancel"});
  if (answer == "Cancel") close_dialog(bench);
  if (answer != "Create") return;
  const Result<fs::path> file = place();
  const Draft empty{.media = std::make_shared<MediaFiles>()};
  if (!succeeds(file ? check_is_vacant(empty, *file) : file.error())) return;
  switch_to(bench, file->string(), [&bench](Project& project) {
    if (project.can_recover()) return Status{Ok{}};  // Saving would discard that.
    bench.next_dialog = Dialog::song;
    return project.save();
  });
}

void Dialogs::run_save_as(Workbench& bench) {
  section("Save as a new level");
  paragraph("Whatever it was opened from stays as it is.", kInk);
  run_place_fields(kOwnFolderHelp);
  const std::string_view answer = answer_among({"Save", "Cancel"});
  if (answer == "Cancel") close_dialog(bench);
  if (answer != "Save") return;
  const Result<fs::path> file = place();
  if (!succeeds(file ? bench.project->save_as(*file, std::string{trimmed(name_)}) : file.error()))
    return;
  bench.say("Saved " + printable(file->string()));
  go_on_after_saving(bench);
}

void Dialogs::run_export(Workbench& bench) {
  section("Export");
  paragraph("One zip with the level and its media, which opens wherever a level does.", kInk);
  run_place_fields("The zip is written into this one");
  const Result<fs::path> inside = place();
  const fs::path file = inside ? inside->parent_path() += kExportExtension : fs::path{};
  const bool replaces = inside && file == file_in_the_way_;
  // Enter must not replace a file by being pressed twice.
  const std::string_view answer =
      replaces ? answer_among({"Cancel", "Replace it"}) : answer_among({"Export", "Cancel"});
  if (answer == "Cancel") return close_dialog(bench);
  if (answer.empty() || !succeeds(inside ? Status{Ok{}} : inside.error())) return;
  if (!replaces && is_present(file)) {
    file_in_the_way_ = file;
    succeeds(Error{printable(file.string()) + " exists already"});
    return;
  }
  const Result<LoadedLevel> level = bench.project->snapshot();
  if (!succeeds(level ? export_level(*level, file) : level.error())) return;
  bench.say("Exported " + printable(file.string()));
  close_dialog(bench);
}

void Dialogs::run_browser(Workbench& bench, const char* title, const char* hint) {
  section(title);
  paragraph(hint, kInk);
  const bool is_confirmed = browser_->run();
  const std::string_view answer = answer_among({"Choose", "Cancel"});
  if (answer == "Cancel") return close_dialog(bench);
  if ((answer != "Choose" && !is_confirmed) || browser_->enter_choice()) return;
  const Dialog asked = bench.dialog;
  if (succeeds(use_chosen_file(bench, browser_->choice())) && bench.dialog == asked)
    close_dialog(bench);
}

void Dialogs::run_unsaved(Workbench& bench) {
  section("Save your changes?");
  paragraph(bench.project->title() + " has changes that are not saved.", kInk);
  const std::string_view answer = answer_among({"Save", "Don't save", "Cancel"});
  if (answer == "Cancel") close_dialog(bench);
  if (answer == "Don't save" || (answer == "Save" && bench.save())) go_on_after_saving(bench);
}

void Dialogs::run_asked(Workbench& bench) {
  switch (bench.dialog) {
    case Dialog::welcome: return run_welcome(bench);
    case Dialog::new_level: return run_new(bench);
    case Dialog::save_as: return run_save_as(bench);
    case Dialog::export_level: return run_export(bench);
    case Dialog::unsaved: return run_unsaved(bench);
    case Dialog::open:
      return run_browser(bench, "Open a level",
                         "A folder, a file or an archive, of Tutti, Bullet Hero or Afterbeat.");
    case Dialog::song:
      return run_browser(
          bench, "Choose a song",
          "Ogg, MP3, FLAC or WAV. The level takes its tempo and its length from it.");
    case Dialog::texture:
      return run_browser(bench, "Choose a texture", "It is copied into the level's folder.");
    case Dialog::font:
      return run_browser(bench, "Choose a font", "It is copied into the level's folder.");
    case Dialog::none: return;
  }
}

void Dialogs::run(Workbench& bench) {
  const Project& project = *bench.project;
  if (std::exchange(prepared_, bench.dialog) != bench.dialog) prepare(bench);
  const bool is_wanted = bench.is_asking();
  if (is_wanted && !ImGui::IsPopupOpen("dialog")) {
    bench.stop();
    ImGui::OpenPopup("dialog");
    return;  // The key that asked for it must not answer it.
  }
  ImGui::SetNextWindowPos(im(vec(ImGui::GetIO().DisplaySize) * 0.5F), ImGuiCond_Always,
                          {0.5F, 0.5F});
  ImGui::SetNextWindowSize({em(31), 0});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(1.1F), em(0.8F)});
  const bool is_open = ImGui::BeginPopupModal(
      "dialog", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
  ImGui::PopStyleVar();
  if (!is_open) return;
  if (!is_wanted) {
    ImGui::CloseCurrentPopup();
  } else if (project.can_recover()) {
    run_recovery(bench);
  } else {
    bench.dialog != Dialog::none ? run_asked(bench) : run_conflict(bench);
  }
  if (!trouble_.empty()) paragraph(trouble_, kAlarm);
  ImGui::EndPopup();
}

}  // namespace tutti::studio
