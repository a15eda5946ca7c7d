#include "client/render/post/post_processor.hpp"

#include <unordered_map>

#include <SFML/Graphics/Shader.hpp>
#include <SFML/Graphics/Texture.hpp>

#include "client/render/post/post_shaders.hpp"
#include "client/render/post/post_uniforms.hpp"

namespace tutti {
namespace {

constexpr std::size_t kMaxPostShaders = 128;
constexpr float kExposureSeconds = 1.0F / 60;
constexpr float kLongestFrameSeconds = 0.25F;  // A longer step is a seek, and blurs nothing.
// The rows of each of bloom's pictures. They are fixed, so that it looks alike in any window.
constexpr std::array kGlowRows{144.0F, 72.0F, 36.0F, 18.0F, 9.0F};
// In the calm mode the brightness may leap by the first, and then rise by the second each second.
constexpr float kCalmLeap = 0.08F;
constexpr float kCalmRise = 0.8F;

Affine inverse_of(const Affine& forward) {
  const float area = cross(forward.x_axis, forward.y_axis);
  Affine back{Vec2{forward.y_axis.y, -forward.x_axis.y} / area,
              Vec2{-forward.y_axis.x, forward.x_axis.x} / area};
  back.origin = -back.direction(forward.origin);
  return back;
}

Affine world_to_places(const Viewport& viewport) {
  const auto [corner, size] = viewport.frame();
  const Affine places_to_pixels{{size.x, 0}, {0, -size.y}, corner + Vec2{0, size.y}};
  return inverse_of(places_to_pixels) * viewport.world_to_pixels();
}

std::optional<Affine> motion_between(const Affine& before, const Affine& now, float seconds) {
  if (before == now || seconds <= 0 || seconds > kLongestFrameSeconds) return std::nullopt;
  const Affine back = before * inverse_of(now);
  const float share = kExposureSeconds / seconds;
  if (!is_finite(back.point({1, 1}))) return std::nullopt;
  return Affine{(back.x_axis - Vec2{1, 0}) * share, (back.y_axis - Vec2{0, 1}) * share,
                back.origin * share};
}

// Effects that read each pixel where it lies are quicker unfiltered.
bool reads_between_pixels(PostEffect effect) {
  return effect == PostEffect::bloom || effect == PostEffect::chromatic_aberration ||
         effect == PostEffect::lens_distortion;
}

}  // namespace

struct PostProcessor::State {
  int fps = 0;
  Lens lens;
  // These three are of the picture before.
  double seconds = 0;
  std::optional<Affine> view;
  std::optional<float> brightness;

  sf::Texture picture;
  sf::Texture curves;
  std::array<sf::Texture, kGlowRows.size()> glows;
  std::unordered_map<PostEffects, sf::Shader> passes;
  sf::Shader shrink;
  sf::Shader grow;
  Figure square{Mesh{{{0, 0}, {1, 0}, {0, 1}, {1, 1}}, {{0, 1, 2}, {1, 3, 2}}}};

  // Null if the driver refuses it.
  sf::Shader* pass_for(PostEffects effects) {
    if (passes.size() > kMaxPostShaders) passes.clear();
    const auto [entry, is_new] = passes.try_emplace(effects);
    sf::Shader& pass = entry->second;
    if (is_new) pass.loadFromMemory(post_vertex_shader(), post_fragment_shader(effects));
    return pass.getNativeHandle() != 0 ? &pass : nullptr;
  }

  // A corner of the frame serves as scratch paper, since the last pass covers all of it.
  void blur(Batch& batch, const Rect& frame, sf::Shader& shader, const sf::Texture& from,
            std::size_t level) {
    const float rows = min_of(kGlowRows.at(level), frame.size.y);
    const Rect corner{frame.corner, {std::ceil(rows * frame.size.x / frame.size.y), rows}};
    const float reach = &shader == &grow ? 1 : level == 0 ? 0.25F : 0.5F;
    shader.setUniform("coarse", from);
    shader.setUniform("reach", sf::Glsl::Vec2{reach / corner.size.x, reach / corner.size.y});
    batch.cover(corner, shader);
    batch.copy(corner, glows.at(level));
    glows.at(level).setSmooth(true);
  }

  void make_glow(Batch& batch, const Rect& frame, float scatter) {
    if (grow.getNativeHandle() == 0) {
      shrink.loadFromMemory(post_vertex_shader(), blur_fragment_shader(false));
      grow.loadFromMemory(post_vertex_shader(), blur_fragment_shader(true));
    }
    for (std::size_t level = 0; level < glows.size(); ++level) {
      blur(batch, frame, shrink, level == 0 ? picture : glows.at(level - 1), level);
    }
    grow.setUniform("scatter", scatter);
    for (std::size_t level = glows.size() - 1; level-- > 0;) {
      grow.setUniform("fine", glows.at(level));
      blur(batch, frame, grow, glows.at(level + 1), level);
    }
  }

  void apply_effects(Batch& batch, const Scene& scene, const PostFrame& frame,
                     const RenderOptions& options) {
    PostEffects shown;
    bool is_filtered = false;
    for (const ScenePostEffect& entry : scene.post) {
      if (!options.allows(entry.effect) || !shows(entry, frame)) continue;
      shown.set(static_cast<std::size_t>(entry.effect));
      is_filtered = is_filtered || reads_between_pixels(entry.effect);
    }
    sf::Shader* pass = shown.any() ? pass_for(shown) : nullptr;
    if (pass == nullptr) return;

    const bool multiplies = shown == kOnlyVignette;
    if (!multiplies) {
      batch.copy(frame.frame, picture);
      picture.setSmooth(is_filtered);
      pass->setUniform("picture", picture);
    }
    for (const ScenePostEffect& entry : scene.post) {
      if (!shown.test(static_cast<std::size_t>(entry.effect))) continue;
      set_uniforms(*pass, entry, frame, curves);
      if (entry.effect == PostEffect::lens_distortion) lens = lens_of(entry, frame.frame);
      if (entry.effect != PostEffect::bloom) continue;
      make_glow(batch, frame.frame, scatter_of(entry));
      pass->setUniform("glow", glows.front());
    }
    if ((shown & kGradingEffects).any()) {
      const Color behind = frame.background;
      pass->setUniform("background", sf::Glsl::Vec3{behind.r, behind.g, behind.b});
    }
    batch.cover(frame.frame, *pass,
                multiplies ? Batch::Covering::multiplies : Batch::Covering::replaces);
  }

  // Dims the whole picture. Limiting each pixel instead would hide a hazard as it moves.
  void limit_flashes(Canvas& canvas, const Rect& frame, float elapsed) {
    const float wanted = canvas.batch().mean_brightness(frame);
    brightness = brightness ? min_of(wanted, *brightness + kCalmRise * elapsed) : wanted;
    const float allowed = *brightness + kCalmLeap;
    if (wanted <= allowed) return;
    canvas.fill(square, {{frame.size.x, 0}, {0, frame.size.y}, frame.corner},
                faded(kBlack, 1 - allowed / wanted));
  }
};

PostProcessor::PostProcessor(int fps) : state_(std::make_unique<State>()) { state_->fps = fps; }
PostProcessor::~PostProcessor() = default;

const Lens& PostProcessor::lens() const { return state_->lens; }

void PostProcessor::apply(Canvas& canvas, const Scene& scene, const Viewport& viewport,
                          const RenderOptions& options) {
  State& state = *state_;
  state.lens = {};
  if (viewport.frame().size.x < 1 || viewport.frame().size.y < 1) return;

  PostFrame frame{viewport.frame(), to_seconds(scene.time, state.fps), options.agitation()};
  const auto elapsed = static_cast<float>(frame.seconds - state.seconds);
  const Affine view = world_to_places(viewport);
  frame.motion = motion_between(state.view.value_or(view), view, elapsed);
  frame.background = scene.background;
  state.seconds = frame.seconds;
  state.view = view;

  if (canvas.batch().has_shaders()) state.apply_effects(canvas.batch(), scene, frame, options);
  if (options.calm) {
    state.limit_flashes(canvas, frame.frame, std::abs(elapsed));
  } else {
    state.brightness.reset();
  }
}

}  // namespace tutti
