// How long the studio takes from an action to the finished picture, in levels of 50,000 objects.
#include <SFML/Graphics/RenderTexture.hpp>
#include <fmt/format.h>

#include "client/studio/panels/window_layout.hpp"
#include "shared/level_json/level_json.hpp"
#include "tests/bench/bench_display.hpp"
#include "tests/support/workloads.hpp"

namespace tutti::studio {
namespace {

constexpr int kObjects = 50'000;
constexpr int kRounds = 100;
constexpr int kSlowRounds = 15;

// Runs the studio's own frames, with its autosave and its checker at work behind them.
class Stopwatch {
 public:
  Stopwatch(Graphics& graphics, sf::RenderTexture& target, Gui& gui, WindowLayout& layout)
      : graphics_(graphics), target_(target), gui_(gui), layout_(layout) {}

  void run_frame() {
    layout_.bench.advance(std::chrono::steady_clock::now(), 0, {});
    {
      Canvas canvas{graphics_, target_};
      layout_.run(gui_, canvas, {}, 1.0F / 60);
    }
    target_.display();
    // Reading a pixel waits until the driver is done.
    std::ignore = graphics_.batch->mean_brightness({{}, {1, 1}});
  }

  // Each round lasts until a frame has been drawn of a scene that differs from the one before.
  void measure(std::string_view name, int rounds, const std::function<void(int)>& act) {
    std::vector<double> times;
    for (int round = 0; round < rounds; ++round) {
      while (layout_.bench.preview.newcomers()) run_frame();
      const Scene before = shown();
      const std::size_t objects_before = before.objects.size() + newcomers();
      const Instant start = std::chrono::steady_clock::now();
      act(round);
      layout_.bench.editor.document.end_step();
      do {
        run_frame();
        if (std::chrono::steady_clock::now() - start > std::chrono::minutes{1})
          throw std::runtime_error(fmt::format("{} never showed", name));
      } while (shown() == before && before.objects.size() + newcomers() == objects_before);
      times.push_back(1000 * in_seconds(std::chrono::steady_clock::now() - start));
    }
    std::ranges::sort(times);
    fmt::print("  {:<18} median {:6.1f} ms   95th percentile {:6.1f} ms   worst {:6.1f} ms\n", name,
               times[times.size() / 2], times[times.size() * 95 / 100], times.back());
  }

 private:
  [[nodiscard]] std::size_t newcomers() const {
    const Editor& editor = layout_.bench.editor;
    return layout_.bench.preview.scene_of_newcomers(editor.seed(), editor.playhead).objects.size();
  }

  // The viewport has sampled it already.
  const Scene& shown() {
    const Editor& editor = layout_.bench.editor;
    return layout_.bench.preview.scene(editor.seed(), editor.playhead);
  }

  Graphics& graphics_;
  sf::RenderTexture& target_;
  Gui& gui_;
  WindowLayout& layout_;
};

void measure_level(Graphics& graphics, sf::RenderTexture& target, Gui& gui, int live) {
  const int generations = kObjects / live;
  const ScratchFolder folder;
  const fs::path file = folder.write(
      "level.json", write_level_json(crowd_level(1, {live, generations, 4 * generations})));
  WindowLayout layout{*Project::open(file, folder.path() / "autosaves"), {}};
  Stopwatch stopwatch{graphics, target, gui, layout};
  while (!layout.bench.preview.is_ready()) stopwatch.run_frame();
  Editor& editor = layout.bench.editor;
  fmt::print("{} objects, {} alive at once\n", editor.outline().object_count(), live);

  stopwatch.measure("scrubbing", kRounds, [&](int round) {
    layout.bench.seek({editor.stage().length.units / kRounds * ((round * 37 + 1) % kRounds)});
  });

  const Subject subject = subject_in(kObjects / 2);
  const TrackRef position = *find_track(subject, "position");
  layout.bench.go_to(subject);
  layout.bench.seek(editor.start_of(subject));
  stopwatch.run_frame();
  stopwatch.measure("editing a key", kRounds, [&](int round) {
    editor.change("move", [&](Edit& edit) {
      editor.set_value(edit, position, VectorValue{Vec2{static_cast<float>(round) / 20, 1}});
    });
  });
  stopwatch.measure("undoing that", kRounds, [&](int /*round*/) { editor.undo(); });
  // Each comes to a studio at rest, so that no earlier one's bake is taken for it.
  stopwatch.measure("adding an object", kSlowRounds, [&](int /*round*/) { editor.add({}); });
  stopwatch.measure("adding a pattern", kSlowRounds,
                    [&](int /*round*/) { editor.add_clipping(*Library::load({"burst"})); });
  layout.bench.project->drop_unsaved_work();
}

}  // namespace
}  // namespace tutti::studio

int main() try {
  using namespace tutti;
  open_bench_display();
  const auto graphics = Graphics::create();
  if (!graphics) {
    fmt::print(stderr, "{}\n", graphics.error().message);
    return 1;
  }
  sf::RenderTexture target;
  target.create(1280, 720);
  studio::Gui gui;
  for (const int live : {2'000, 50'000}) studio::measure_level(**graphics, target, gui, live);
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
