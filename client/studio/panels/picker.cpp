#include "client/studio/panels/picker.hpp"

#include "client/studio/gui/widgets.hpp"

namespace tutti::studio {
namespace {

constexpr std::size_t kMostContentsMarked = 300;

bool is_seen(const Scene& scene, const SceneObject& object) {
  return object.drawn &&
         std::ranges::any_of(scene.look_of(object).colors, [](Color color) { return color.a > 0; });
}

// The one in front, unless one that is selected lies there too.
std::optional<InstanceIndex> instance_at(const Workbench& bench, const Scene& scene,
                                         const Viewport& view) {
  static const Mesh square{{kBoxCorners.begin(), kBoxCorners.end()}, {{0, 1, 2}, {0, 2, 3}}};
  const BakedLevel& baked = *bench.preview.baked();
  std::optional<std::tuple<bool, std::int32_t, InstanceIndex>> best;
  for (const SceneObject& object : scene.objects) {
    const bool is_selected =
        baked.instances()[object.instance].copy == kNoCopy &&
        bench.editor.selection.subjects.contains(bench.preview.subject_of(object.instance));
    if (!is_seen(scene, object) && !is_selected) continue;
    const Mesh* mesh = is_selected ? nullptr : baked.shape(object.instance);
    if (!touches({pointer(), em(0.2F)}, mesh != nullptr ? *mesh : square,
                 view.world_to_pixels() * object.box))
      continue;
    const std::tuple rank{is_selected, baked.instances()[object.instance].layer, object.instance};
    if (!best || rank > *best) best = rank;
  }
  return best ? std::optional{std::get<2>(*best)} : std::nullopt;
}

// The instance's own subject, and then those of the placements around it. Empty if one is gone.
std::vector<Subject> subjects_around(const Workbench& bench, InstanceIndex index) {
  const std::span<const Instance> instances = bench.preview.baked()->instances();
  std::vector<Subject> chain;
  for (InstanceIndex at = index; at != kNoInstance; at = instances[at].placement) {
    if (instances[at].copy != kNoCopy) continue;
    if (!bench.editor.draft().has(chain.emplace_back(bench.preview.subject_of(at)))) return {};
  }
  return chain;
}

auto find_in_home(const std::vector<Subject>& chain, const Draft& draft, const std::string& home) {
  return std::ranges::find_if(chain, [&](Subject each) { return draft.find(each)->home == home; });
}

// A backdrop that covers the whole box is not meant.
Subjects objects_shown(const Workbench& bench, const Scene& scene, const Viewport& view,
                       const std::optional<Rect>& box) {
  const std::string home = bench.editor.home();
  Subjects objects;
  for (const SceneObject& object : scene.objects) {
    const Affine place = view.world_to_pixels() * object.box;
    const Vec2 size{std::abs(place.x_axis.x) + std::abs(place.y_axis.x),
                    std::abs(place.x_axis.y) + std::abs(place.y_axis.y)};
    const bool is_boxed =
        !box || (contains(*box, place.origin) && (size.x <= box->size.x || size.y <= box->size.y));
    if (!is_boxed || !is_seen(scene, object)) continue;
    const std::vector<Subject> chain = subjects_around(bench, object.instance);
    if (const auto found = find_in_home(chain, bench.editor.draft(), home); found != chain.end())
      objects.insert(*found);
  }
  return objects;
}

}  // namespace

void Picker::look_through_holders(Workbench& bench, InstanceIndex picked) {
  const std::span<const Instance> instances = bench.preview.baked()->instances();
  viewed_holders_.clear();
  std::optional<LevelTime> start_of_copy;
  for (InstanceIndex at = instances[picked].placement; at != kNoInstance;
       at = instances[at].placement) {
    viewed_holders_.insert(at);
    if (!start_of_copy) start_of_copy = instances[at].start;
    if (instances[at].copy != kNoCopy) continue;
    const Subject placement = bench.preview.subject_of(at);
    if (!bench.editor.draft().object(placement).prefab.empty())
      bench.editor.look_through(placement, *start_of_copy - instances[at].start);
    start_of_copy.reset();
  }
}

bool Picker::press(Workbench& bench, const Scene& scene, const Viewport& view) {
  Editor& editor = bench.editor;
  const ImGuiIO& io = ImGui::GetIO();
  const std::optional<InstanceIndex> picked = instance_at(bench, scene, view);
  const std::vector<Subject> chain =
      picked ? subjects_around(bench, *picked) : std::vector<Subject>{};
  before_box_ = io.KeyCtrl ? editor.selection.subjects : Subjects{};
  if (chain.empty()) {
    box_corner_ = pointer();
    // Inside a prefab the focus stays, or the box would select outside it.
    if (!io.KeyCtrl && editor.home().empty()) editor.select(Subject::level);
    return false;
  }
  auto meant = std::min(find_in_home(chain, editor.draft(), editor.home()), chain.end() - 1);
  if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left) && meant != chain.begin()) --meant;
  look_through_holders(bench, *picked);
  bench.wanted_tab = SideTab::inspector;
  if (editor.selection.subjects.contains(*meant)) {
    editor.selection.focus = *meant;
    if (!io.KeyCtrl && !io.KeyShift && editor.selection.subjects.size() > 1)
      clicked_among_several_ = *meant;
  } else if (io.KeyShift) {
    box_corner_ = pointer();
    editor.select_range(*meant);
  } else {
    io.KeyCtrl ? editor.toggle(*meant) : editor.select(*meant);
  }
  return !box_corner_;
}

void Picker::run(Workbench& bench, const Scene& scene, const Viewport& view) {
  Editor& editor = bench.editor;
  if (std::exchange(bench.wants_picture_selected, false))
    editor.select_objects(objects_shown(bench, scene, view, std::nullopt));
  if (ImGui::IsMouseDragging(ImGuiMouseButton_Left, em(0.2F))) clicked_among_several_.reset();
  if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
    box_corner_.reset();
    const std::optional<Subject> clicked = std::exchange(clicked_among_several_, {});
    if (clicked && editor.draft().has(*clicked)) editor.select(*clicked);
  }
  if (!box_corner_ || !ImGui::IsMouseDragging(ImGuiMouseButton_Left, em(0.2F))) return;
  const Rect box = rect_between(*box_corner_, pointer());
  fill_box(box, faded(kAccent, 0.1F));
  outline_box(box, faded(kAccent, 0.7F));
  Subjects objects = objects_shown(bench, scene, view, box);
  for (const Subject earlier : before_box_) {
    if (editor.draft().find(earlier) != nullptr) objects.insert(earlier);
  }
  if (!objects.empty() || editor.home().empty()) editor.select_objects(std::move(objects));
}

std::vector<const SceneObject*> Picker::selected_in(const Workbench& bench,
                                                    const Scene& scene) const {
  const Editor& editor = bench.editor;
  const Subjects& selected = editor.selection.subjects;
  if (selected.empty() || !is_object(*selected.rbegin())) return {};
  const std::span<const Instance> instances = bench.preview.baked()->instances();
  std::map<Subject, const SceneObject*> copies;
  for (const SceneObject& object : scene.objects) {
    const Subject subject = bench.preview.subject_of(object.instance);
    if (!selected.contains(subject)) continue;
    const Instance& instance = instances[object.instance];
    const bool is_viewed =
        instance.placement == kNoInstance ||
        (editor.placement_of(subject) == bench.preview.subject_of(instance.placement) &&
         editor.start_of(subject) == instance.start);
    if (instance.copy != kNoCopy || !is_viewed) continue;
    if (!copies.contains(subject) || viewed_holders_.contains(instance.placement))
      copies[subject] = &object;
  }
  std::vector<const SceneObject*> found;
  found.reserve(copies.size());
  for (const auto& [subject, object] : copies) found.push_back(object);
  return found;
}

void outline_in_picture(const Affine& box, Color color, float thickness) {
  for (std::size_t i = 0; i < 4; ++i)
    draw_line(box.point(kBoxCorners.at(i)), box.point(kBoxCorners.at((i + 1) % 4)), color,
              thickness);
}

void mark_contents(const Workbench& bench, const Scene& scene, const Viewport& view) {
  if (bench.editor.stage().prefabs.empty()) return;
  const std::span<const Instance> instances = bench.preview.baked()->instances();
  std::size_t marked = 0;
  for (const SceneObject& object : scene.objects) {
    InstanceIndex holder = instances[object.instance].placement;
    while (holder != kNoInstance &&
           !bench.editor.selection.subjects.contains(bench.preview.subject_of(holder)))
      holder = instances[holder].placement;
    if (holder == kNoInstance || !is_seen(scene, object)) continue;
    if (++marked > kMostContentsMarked) return;
    outline_in_picture(view.world_to_pixels() * object.box, faded(kViolet, 0.55F), 1);
  }
}

}  // namespace tutti::studio
