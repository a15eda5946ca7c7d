#include "client/render/batch.hpp"

#include <SFML/Graphics/RenderTarget.hpp>
#include <SFML/Graphics/Shader.hpp>
#include <SFML/Graphics/Texture.hpp>
#include <SFML/OpenGL.hpp>
#include <SFML/Window/Context.hpp>

namespace tutti {
namespace {

// Bounds the memory of a frame, however much it holds.
constexpr std::size_t kMaxBatchVertices = 1 << 18;

const std::string kShaderPrelude = R"(#version 120
  varying vec4 v_left, v_right;
  varying vec3 v_ramp;
  varying vec2 v_uv;
)";

constexpr const char* kVertexShader = R"(
  uniform vec2 target_size;
  attribute vec2 position, uv;
  attribute vec4 left, right;
  attribute vec3 ramp;
  void main() {
    gl_Position = vec4((position / target_size - 0.5) * vec2(2.0, -2.0), 0.0, 1.0);
    v_left = left;
    v_right = right;
    v_ramp = ramp;
    v_uv = uv;
  })";

const std::string kFragmentPrelude = kShaderPrelude + R"(
  uniform sampler2D image;
  vec4 paint() { return mix(v_left, v_right, clamp(v_ramp.x + length(v_ramp.yz), 0.0, 1.0)); }
)";

// By Material::Kind.
constexpr std::array kFragmentShaders{
    "void main() { gl_FragColor = paint(); }",
    "void main() { gl_FragColor = paint() * texture2D(image, v_uv); }",
    R"(void main() {
      float depth = texture2D(image, v_uv).a - 0.5 + v_ramp.x;
      float pixel = clamp(length(vec2(dFdx(depth), dFdy(depth))), 0.001, 0.9 - 2.0 * v_ramp.x);
      gl_FragColor = vec4(v_left.rgb, v_left.a * clamp(depth / pixel + 0.5, 0.0, 1.0));
    })"};

struct VertexAttribute {
  const char* name;
  GLint count;
  GLenum type;
  std::size_t offset;
};

constexpr std::array<VertexAttribute, 5> kVertexAttributes{{
    {"position", 2, GL_FLOAT, offsetof(BatchVertex, position)},
    {"left", 4, GL_UNSIGNED_BYTE, offsetof(BatchVertex, left)},
    {"right", 4, GL_UNSIGNED_BYTE, offsetof(BatchVertex, right)},
    {"ramp", 3, GL_FLOAT, offsetof(BatchVertex, ramp)},  // With `radial`, which follows it.
    {"uv", 2, GL_FLOAT, offsetof(BatchVertex, uv)},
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

}  // namespace

struct Batch::Driver {
  PFNGLGETATTRIBLOCATIONPROC attribute_location = nullptr;
  PFNGLVERTEXATTRIBPOINTERPROC point_attribute = nullptr;
  PFNGLENABLEVERTEXATTRIBARRAYPROC enable_attribute = nullptr;
  PFNGLDISABLEVERTEXATTRIBARRAYPROC disable_attribute = nullptr;
  std::array<Program, kFragmentShaders.size()> programs;
  bool is_software = false;

  bool load() {
    const sf::Context context;
    const auto* renderer = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    if (renderer == nullptr) return false;
    is_software = std::string_view{renderer}.starts_with("llvmpipe");
    return sf::Shader::isAvailable() &&
           load_gl_function(attribute_location, "glGetAttribLocation") &&
           load_gl_function(point_attribute, "glVertexAttribPointer") &&
           load_gl_function(enable_attribute, "glEnableVertexAttribArray") &&
           load_gl_function(disable_attribute, "glDisableVertexAttribArray") && compile_all();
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

  void draw(const Program& program, const Batch& batch) const {
    sf::Shader::bind(&program.shader);
    const auto* bytes = reinterpret_cast<const std::byte*>(batch.vertices.data());
    for (std::size_t i = 0; i < kVertexAttributes.size(); ++i) {
      const GLint location = program.locations.at(i);
      if (location < 0) continue;
      const VertexAttribute& attribute = kVertexAttributes.at(i);
      enable_attribute(location);
      point_attribute(location, attribute.count, attribute.type, attribute.type != GL_FLOAT,
                      sizeof(BatchVertex), bytes + attribute.offset);
    }
    glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(batch.indices.size()), GL_UNSIGNED_INT,
                   batch.indices.data());
    for (const GLint location : program.locations) {
      if (location >= 0) disable_attribute(location);
    }
  }
};

Result<std::unique_ptr<Batch>> Batch::create() {
  auto driver = std::make_unique<Driver>();
  if (!driver->load()) return Error{"the graphics driver lacks OpenGL 2.1 with shaders"};
  return std::unique_ptr<Batch>{new Batch{std::move(driver)}};
}

Batch::Batch(std::unique_ptr<Driver> driver) : driver_(std::move(driver)) {}
Batch::~Batch() = default;

bool Batch::is_software() const { return driver_->is_software; }

void Batch::begin(sf::RenderTarget& target) {
  assert(target_ == nullptr);
  target_ = &target;
  draw_calls_ = 0;
  const sf::Vector2i size{target.getSize()};
  target_size_ = {static_cast<float>(size.x), static_cast<float>(size.y)};

  target.resetGLStates();  // Makes the target current, with alpha blending.
  for (const GLenum array : {GL_VERTEX_ARRAY, GL_COLOR_ARRAY, GL_TEXTURE_COORD_ARRAY}) {
    glDisableClientState(array);
  }
  glViewport(0, 0, size.x, size.y);
  for (Program& program : driver_->programs) {
    program.shader.setUniform("target_size", sf::Vector2f{size});
  }
}

void Batch::end() {
  clip(std::nullopt);
  target_->resetGLStates();
  target_ = nullptr;
}

void Batch::use(const Material& material) {
  if (material != material_ || vertices.size() > kMaxBatchVertices) flush();
  material_ = material;
}

void Batch::clip(const std::optional<Rect>& area) {
  flush();
  if (!area) return glDisable(GL_SCISSOR_TEST);
  const auto whole = [](float pixels) { return static_cast<GLint>(std::lround(pixels)); };
  glEnable(GL_SCISSOR_TEST);
  glScissor(whole(area->corner.x), whole(target_size_.y - area->corner.y - area->size.y),
            whole(area->size.x), whole(area->size.y));
}

void Batch::clear(Color color) {
  flush();
  glClearColor(color.r, color.g, color.b, 1);
  glClear(GL_COLOR_BUFFER_BIT);
}

void Batch::flush() {
  if (!indices.empty()) {
    bind_texture(material_);
    driver_->draw(driver_->programs.at(static_cast<std::size_t>(material_.kind)), *this);
    ++draw_calls_;
  }
  vertices.clear();
  indices.clear();
}

}  // namespace tutti
