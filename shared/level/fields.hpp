#pragma once

#include <tuple>
#include <utility>

#include "shared/level/level.hpp"

// The fields of each struct of the model, for code that treats them all alike. A field's place in
// its list is its number in level ids and packed levels, so new fields go at a list's end.
namespace tutti {

template <class T>
inline constexpr std::nullptr_t kFields = nullptr;

// clang-format off
template <> inline constexpr std::tuple kFields<LevelTime>{&LevelTime::units};
template <> inline constexpr std::tuple kFields<Seed>{&Seed::value};
template <> inline constexpr std::tuple kFields<Digest>{&Digest::bytes};
template <> inline constexpr std::tuple kFields<Vec2>{&Vec2::x, &Vec2::y};
template <> inline constexpr std::tuple kFields<Color>{&Color::r, &Color::g, &Color::b, &Color::a};
template <> inline constexpr std::tuple kFields<Ease>{&Ease::kind, &Ease::handles};
template <> inline constexpr std::tuple kFields<Mesh>{&Mesh::vertices, &Mesh::triangles};

template <class T> inline constexpr std::tuple kFields<Either<T>>{
    &Either<T>::first, &Either<T>::second};
template <> inline constexpr std::tuple kFields<RandomNumber>{
    &RandomNumber::min, &RandomNumber::max, &RandomNumber::step};
template <> inline constexpr std::tuple kFields<RandomRect>{
    &RandomRect::first, &RandomRect::second, &RandomRect::step};
template <> inline constexpr std::tuple kFields<RandomDisc>{
    &RandomDisc::center, &RandomDisc::radius};
template <> inline constexpr std::tuple kFields<RandomLine>{
    &RandomLine::from, &RandomLine::to, &RandomLine::step};
template <> inline constexpr std::tuple kFields<ThemeColor>{&ThemeColor::slot, &ThemeColor::alpha};
template <> inline constexpr std::tuple kFields<RandomChannels>{
    &RandomChannels::min, &RandomChannels::max};
template <> inline constexpr std::tuple kFields<RandomBlend>{&RandomBlend::from, &RandomBlend::to};
template <> inline constexpr std::tuple kFields<Paint>{
    &Paint::layout, &Paint::colors, &Paint::angle, &Paint::length};
template <> inline constexpr std::tuple kFields<Uv>{&Uv::tiling, &Uv::offset};
template <> inline constexpr std::tuple kFields<FontSize>{
    &FontSize::max, &FontSize::min, &FontSize::automatic};
template <> inline constexpr std::tuple kFields<Fill>{&Fill::share, &Fill::direction};
template <> inline constexpr std::tuple kFields<Appearing>{&Appearing::share, &Appearing::mode};
template <> inline constexpr std::tuple kFields<Shake>{
    &Shake::intensity, &Shake::speed, &Shake::x, &Shake::y};
template <> inline constexpr std::tuple kFields<Ratio>{&Ratio::width, &Ratio::height};
template <> inline constexpr std::tuple kFields<ScreenLimit>{
    &ScreenLimit::limited, &ScreenLimit::min, &ScreenLimit::max};
template <> inline constexpr std::tuple kFields<PostValue>{
    &PostValue::enabled, &PostValue::parameters};
template <class T> inline constexpr std::tuple kFields<Key<T>>{
    &Key<T>::time, &Key<T>::value, &Key<T>::ease, &Key<T>::relative};

template <> inline constexpr std::tuple<> kFields<NoShape>{};
template <> inline constexpr std::tuple kFields<CatalogueShape>{
    &CatalogueShape::form, &CatalogueShape::sides, &CatalogueShape::sector,
    &CatalogueShape::sector_start, &CatalogueShape::thickness, &CatalogueShape::inverted};
template <> inline constexpr std::tuple kFields<CustomShape>{&CustomShape::name};
template <> inline constexpr std::tuple kFields<Text>{
    &Text::content, &Text::font, &Text::mask, &Text::horizontal, &Text::vertical, &Text::wrap};
template <class T> inline constexpr std::tuple kFields<PerTransform<T>>{
    &PerTransform<T>::position, &PerTransform<T>::scale, &PerTransform<T>::rotation};
template <> inline constexpr std::tuple kFields<RepeatAxis>{
    &RepeatAxis::count, &RepeatAxis::every, &RepeatAxis::position, &RepeatAxis::rotation,
    &RepeatAxis::scale};
template <> inline constexpr std::tuple kFields<Object>{
    &Object::id, &Object::parent, &Object::prefab, &Object::start, &Object::duration,
    &Object::layer, &Object::salt, &Object::active, &Object::shape, &Object::collider,
    &Object::texture, &Object::texture_wrap, &Object::text, &Object::outlive_parent,
    &Object::hurts_when, &Object::inherit, &Object::delay, &Object::position, &Object::rotation,
    &Object::scale, &Object::size, &Object::anchor_min, &Object::anchor_max, &Object::pivot,
    &Object::color, &Object::uv, &Object::font_size, &Object::fill, &Object::appearing,
    &Object::repeat};

template <> inline constexpr std::tuple kFields<Music>{&Music::file, &Music::offset, &Music::bpm};
template <> inline constexpr std::tuple kFields<Checkpoint>{
    &Checkpoint::time, &Checkpoint::name, &Checkpoint::position, &Checkpoint::heal};
template <> inline constexpr std::tuple kFields<CameraTracks>{
    &CameraTracks::position, &CameraTracks::rotation, &CameraTracks::zoom, &CameraTracks::pivot,
    &CameraTracks::shake};
template <> inline constexpr std::tuple kFields<PlayerTracks>{
    &PlayerTracks::size, &PlayerTracks::speed, &PlayerTracks::visible, &PlayerTracks::control,
    &PlayerTracks::collision};
template <> inline constexpr std::tuple kFields<Prefab>{&Prefab::objects};
template <> inline constexpr std::tuple kFields<Level>{
    &Level::name, &Level::author, &Level::description, &Level::license, &Level::fps,
    &Level::length, &Level::seed, &Level::music, &Level::hierarchy, &Level::themes, &Level::shapes,
    &Level::prefabs, &Level::checkpoints, &Level::background, &Level::theme, &Level::screen_limit,
    &Level::camera, &Level::player, &Level::post, &Level::objects, &Level::media,
    &Level::editor};
// clang-format on

template <class T>
concept HasFields = !std::is_same_v<decltype(kFields<T>), const std::nullptr_t>;

template <HasFields T>
inline constexpr std::size_t kFieldCount = std::tuple_size_v<decltype(kFields<T>)>;

// Stands for a field of any type in an initialiser that is never run.
template <std::size_t>
struct AnyField {
  template <class T>
  operator T() const;
};

template <class T, std::size_t... Number>
constexpr bool has_unlisted_field(std::index_sequence<Number...> /*listed*/) {
  return requires { T{AnyField<Number>{}..., AnyField<0>{}}; };
}

// Calls `visit(number, pointer_to_member)` for each field, counting from 0.
template <HasFields T, class Visit>
constexpr void for_each_field(Visit&& visit) {
  static_assert(!has_unlisted_field<T>(std::make_index_sequence<kFieldCount<T>>{}),
                "add the new field to the end of this type's kFields");
  std::apply(
      [&](auto... member) {
        [[maybe_unused]] std::uint32_t number = 0;
        (visit(number++, member), ...);
      },
      kFields<T>);
}

}  // namespace tutti
