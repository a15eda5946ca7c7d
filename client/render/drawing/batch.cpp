#include "client/render/drawing/batch.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include <SFML/Graphics/RenderTarget.hpp>
#include <SFML/Graphics/Shader.hpp>
#include <SFML/Graphics/Texture.hpp>
#include <SFML/OpenGL.hpp>
#include <SFML/Window/Context.hpp>

// It builds on the header of OpenGL 1.1, which is all that Windows has.
#include <GL/glext.h>

namespace tutti {
namespace {

// Bounds the memory of a frame, however much it holds.
constexpr std::size_t kMaxBatchVertices = 1 << 17;
constexpr int kBrightnessRows = 18;

const std::string kShaderPrelude = R"(#version 120
  varying vec4 v_left, v_right;
  varying vec3 v_ramp;
  varying vec2 v_uv;
  varying float v_form;
)";

constexpr const char* kVertexShader = R"(
  uniform vec2 target_size;
  attribute vec2 position, uv;
  attribute vec4 left, right;
  attribute vec3 ramp;
  attribute float form;
  void main() {
    gl_Position = vec4((position / target_size - 0.5) * vec2(2.0, -2.0), 0.0, 1.0);
    v_left = left;
    v_right = right;
    v_ramp = ramp;
    v_uv = uv;
    v_form = form;
  })";

const std::string kFragmentPrelude = kShaderPrelude + R"(
  uniform sampler2D image;
  vec4 paint() { return mix(v_left, v_right, clamp(v_ramp.x + length(v_ramp.yz), 0.0, 1.0)); }
)";

// By Material::Kind.
constexpr std::array kFragmentShaders{
    R"(void main() {
      // Each edge of a cutout fades over the pixel outside it, as a mesh's rim does.
      vec2 dx = dFdx(v_uv), dy = dFdy(v_uv);
      vec2 sides = clamp((0.5 - abs(v_uv)) * inversesqrt(dx * dx + dy * dy + 1e-20) + 1.0, 0.0, 1.0);
      bool is_disc = v_form > 1.5;
      float radius = length(v_uv);
      vec2 outward = is_disc ? v_uv : vec2(v_form);
      float depth = is_disc ? (0.5 - radius) * radius : -dot(outward, v_uv);
      vec2 slope = vec2(dot(outward, dx), dot(outward, dy));
      float inside = clamp(depth * inversesqrt(dot(slope, slope) + 1e-20) + 1.0, 0.0, 1.0);
      gl_FragColor = paint() * vec4(1.0, 1.0, 1.0, is_disc ? inside : inside * sides.x * sides.y);
    })",
    "void main() { gl_FragColor = paint() * texture2D(image, v_uv); }",
    R"(void main() {
      // A stroke of small text can lie between the centres of two pixels, so each takes four samples.
      vec2 dx = dFdx(v_uv), dy = dFdy(v_uv);
      vec2 first = 0.125 * dx + 0.375 * dy, second = 0.375 * dx - 0.125 * dy;
      vec4 depths = vec4(texture2D(image, v_uv + first).a, texture2D(image, v_uv - first).a,
                         texture2D(image, v_uv + second).a, texture2D(image, v_uv - second).a);
      // The field changes by 1 over 16 of the atlas's 2,048 texels. An edge takes half a pixel.
      float edge = clamp(32.0 * (length(dx) + length(dy)), 0.001, 0.9 - 2.0 * v_ramp.x);
      vec4 inside = clamp((depths - 0.5 + v_ramp.x) / edge + 0.5, 0.0, 1.0);
      gl_FragColor = vec4(v_left.rgb, v_left.a * dot(inside, vec4(0.25)));
    })"};

struct VertexAttribute {
  const char* name;
  GLint count;
  GLenum type;
  std::size_t offset;
  bool is_color = false;
};

constexpr std::array<VertexAttribute, 6> kVertexAttributes{{
    {"position", 2, GL_FLOAT, offsetof(BatchVertex, position)},
    {"left", 4, GL_UNSIGNED_BYTE, offsetof(BatchVertex, left), true},
    {"right", 4, GL_UNSIGNED_BYTE, offsetof(BatchVertex, right), true},
    {"ramp", 3, GL_FLOAT, offsetof(BatchVertex, ramp)},  // With `radial`, which follows it.
    {"uv", 2, GL_FLOAT, offsetof(BatchVertex, uv)},
    {"form", 1, GL_UNSIGNED_BYTE, offsetof(BatchVertex, form)},
}};

struct Program {
  sf::Shader shader;
  std::array<GLint, kVertexAttributes.size()> locations{};  // -1 for one that it does not read.
};

template <class Function>
bool load_gl_function(Function& function, const char* name) {
  function = reinterpret_cast<Function>(sf::Context::getFunction(name));
  return function != nullptr;
}

void bind_texture(const Material& material) {
  sf::Texture::bind(material.texture);
  if (material.texture == nullptr) return;
  constexpr std::array<GLint, 3> kModes{GL_CLAMP_TO_EDGE, GL_REPEAT, GL_MIRRORED_REPEAT};
  const GLint mode = kModes.at(static_cast<std::size_t>(material.wrap));
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, mode);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, mode);
}

void draw_triangles(std::span<const std::uint32_t> indices) {
  glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(indices.size()), GL_UNSIGNED_INT,
                 indices.data());
}

void draw_without_shaders(Material::Kind kind, Vec2 target_size, std::span<BatchVertex> vertices,
                          std::span<const std::uint32_t> indices) {
  const bool is_glyph = kind == Material::Kind::glyph;
  for (BatchVertex& vertex : vertices) {
    const float share = is_glyph ? 0 : clamp_to(vertex.ramp + length(vertex.radial), 0, 1);
    for (std::size_t i = 0; i < vertex.left.size(); ++i) {
      vertex.left[i] = static_cast<std::uint8_t>(mix(vertex.left[i], vertex.right[i], share));
    }
  }
  glMatrixMode(GL_PROJECTION);
  glLoadIdentity();
  glOrtho(0, target_size.x, target_size.y, 0, -1, 1);
  glMatrixMode(GL_MODELVIEW);
  glLoadIdentity();
  glVertexPointer(2, GL_FLOAT, sizeof(BatchVertex), &vertices[0].position);
  glColorPointer(4, GL_UNSIGNED_BYTE, sizeof(BatchVertex), &vertices[0].left);
  glTexCoordPointer(2, GL_FLOAT, sizeof(BatchVertex), &vertices[0].uv);
  if (is_glyph) {
    // The outline is where the distance field is a half.
    glAlphaFunc(GL_GREATER, 0.5F);
    glEnable(GL_ALPHA_TEST);
    glDisable(GL_BLEND);
  }
  draw_triangles(indices);
  glDisable(GL_ALPHA_TEST);
  glEnable(GL_BLEND);
}

// OpenGL counts from the bottom left.
sf::IntRect gl_area(const Rect& area, Vec2 target_size) {
  const auto whole = [](float pixels) { return static_cast<GLint>(std::lround(pixels)); };
  return {whole(area.corner.x), whole(target_size.y - area.corner.y - area.size.y),
          whole(area.size.x), whole(area.size.y)};
}

}  // namespace

struct Batch::Driver {
  PFNGLGETATTRIBLOCATIONPROC attribute_location = nullptr;
  PFNGLVERTEXATTRIBPOINTERPROC point_attribute = nullptr;
  PFNGLENABLEVERTEXATTRIBARRAYPROC enable_attribute = nullptr;
  PFNGLDISABLEVERTEXATTRIBARRAYPROC disable_attribute = nullptr;
  std::array<Program, kFragmentShaders.size()> programs;
  std::string name;
  bool is_software = false;
  bool has_shaders = false;

  bool load() {
    const sf::Context context;
    const auto* renderer = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    if (renderer == nullptr) return false;
    name = std::string{renderer} + ", OpenGL " +
           reinterpret_cast<const char*>(glGetString(GL_VERSION));
    is_software = std::string_view{renderer}.starts_with("llvmpipe");
    has_shaders =
        sf::Shader::isAvailable() && load_gl_function(attribute_location, "glGetAttribLocation") &&
        load_gl_function(point_attribute, "glVertexAttribPointer") &&
        load_gl_function(enable_attribute, "glEnableVertexAttribArray") &&
        load_gl_function(disable_attribute, "glDisableVertexAttribArray") && compile_all();
    return true;
  }

  bool compile_all() {
    for (std::size_t kind = 0; kind < programs.size(); ++kind) {
      auto& [shader, locations] = programs.at(kind);
      if (!shader.loadFromMemory(kShaderPrelude + kVertexShader,
                                 kFragmentPrelude + kFragmentShaders.at(kind))) {
        return false;
      }
      for (std::size_t i = 0; i < locations.size(); ++i) {
        locations.at(i) =
            attribute_location(shader.getNativeHandle(), kVertexAttributes.at(i).name);
      }
    }
    return true;
  }

  void draw(const Program& program, std::span<const BatchVertex> vertices,
            std::span<const std::uint32_t> indices) const {
    sf::Shader::bind(&program.shader);
    const auto* bytes = reinterpret_cast<const std::byte*>(vertices.data());
    for (std::size_t i = 0; i < kVertexAttributes.size(); ++i) {
      const GLint location = program.locations.at(i);
      if (location < 0) continue;
      const VertexAttribute& attribute = kVertexAttributes.at(i);
      enable_attribute(location);
      point_attribute(location, attribute.count, attribute.type, attribute.is_color,
                      sizeof(BatchVertex), bytes + attribute.offset);
    }
    draw_triangles(indices);
    for (const GLint location : program.locations) {
      if (location >= 0) disable_attribute(location);
    }
  }
};

Result<std::unique_ptr<Batch>> Batch::create() {
  auto driver = std::make_unique<Driver>();
  // The second is what Windows has without a driver, and its pictures are too small for a window.
  if (!driver->load() || driver->name.starts_with("GDI Generic"))
    return Error{"there is no usable OpenGL: install the driver of your graphics card"};
  return std::unique_ptr<Batch>{new Batch{std::move(driver)}};
}

Batch::Batch(std::unique_ptr<Driver> driver)
    : driver_(std::move(driver)), has_shaders_(driver_->has_shaders) {}
Batch::~Batch() = default;

const std::string& Batch::driver_name() const { return driver_->name; }
bool Batch::is_software() const { return driver_->is_software; }

void Batch::begin(sf::RenderTarget& target) {
  assert(target_ == nullptr);
  target_ = &target;
  draw_calls_ = 0;
  const sf::Vector2i size{target.getSize()};
  target_size_ = {static_cast<float>(size.x), static_cast<float>(size.y)};

  target.resetGLStates();  // Makes the target current, with alpha blending.
  glViewport(0, 0, size.x, size.y);
  if (!has_shaders_) return;
  for (const GLenum array : {GL_VERTEX_ARRAY, GL_COLOR_ARRAY, GL_TEXTURE_COORD_ARRAY}) {
    glDisableClientState(array);
  }
  for (Program& program : driver_->programs) {
    program.shader.setUniform("target_size", sf::Vector2f{size});
  }
}

void Batch::end() {
  clip(std::nullopt);
  target_->resetGLStates();
  target_ = nullptr;
}

void Batch::make_room(const Material& material, std::size_t vertices, std::size_t indices) {
  if (material != material_ || vertex_count_ + vertices > kMaxBatchVertices) flush();
  material_ = material;
  const auto grow = [](auto& buffer, std::size_t size) {
    if (size > buffer.size()) buffer.resize(std::bit_ceil(size));
  };
  grow(vertices_, vertex_count_ + vertices);
  grow(indices_, index_count_ + indices);
}

void Batch::clip(const std::optional<Rect>& area) {
  flush();
  if (!area) return glDisable(GL_SCISSOR_TEST);
  const sf::IntRect box = gl_area(*area, target_size_);
  glEnable(GL_SCISSOR_TEST);
  glScissor(box.left, box.top, box.width, box.height);
}

void Batch::clear(Color color) {
  flush();
  glClearColor(color.r, color.g, color.b, 1);
  glClear(GL_COLOR_BUFFER_BIT);
}

void Batch::flush() {
  const std::span vertices{vertices_.data(), std::exchange(vertex_count_, 0)};
  const std::span indices{indices_.data(), std::exchange(index_count_, 0)};
  if (indices.empty()) return;
  bind_texture(material_);
  if (has_shaders_) {
    driver_->draw(driver_->programs.at(static_cast<std::size_t>(material_.kind)), vertices,
                  indices);
  } else {
    draw_without_shaders(material_.kind, target_size_, vertices, indices);
  }
  ++draw_calls_;
}

void Batch::copy(const Rect& area, sf::Texture& into) {
  flush();
  const sf::IntRect box = gl_area(area, target_size_);
  const sf::Vector2u size{sf::Vector2i{box.width, box.height}};
  if (into.getSize() != size && !into.create(size.x, size.y)) return;
  sf::Texture::bind(&into);
  glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, box.left, box.top, box.width, box.height);
}

void Batch::cover(const Rect& area, const sf::Shader& shader, Covering covering) {
  flush();
  const sf::IntRect box = gl_area(area, target_size_);
  sf::Shader::bind(&shader);
  glPushAttrib(GL_COLOR_BUFFER_BIT | GL_VIEWPORT_BIT);
  glViewport(box.left, box.top, box.width, box.height);
  glBlendFunc(GL_DST_COLOR, GL_ZERO);
  if (covering == Covering::replaces) glDisable(GL_BLEND);
  glRectf(-1, -1, 1, 1);
  glPopAttrib();
  ++draw_calls_;
}

float Batch::mean_brightness(const Rect& area) {
  flush();
  const sf::IntRect box = gl_area(area, target_size_);
  row_.resize(box.width);
  std::int64_t sum = 0;
  for (int row = 0; row < kBrightnessRows; ++row) {
    const int y = box.top + box.height * (2 * row + 1) / (2 * kBrightnessRows);
    glReadPixels(box.left, y, box.width, 1, GL_RGBA, GL_UNSIGNED_BYTE, row_.data());
    // By the strongest channel, since a red flash is as harmful as a white one.
    for (const PackedColor& pixel : row_) sum += std::max({pixel[0], pixel[1], pixel[2]});
  }
  return static_cast<float>(sum) / static_cast<float>(255 * kBrightnessRows * box.width);
}

}  // namespace tutti
