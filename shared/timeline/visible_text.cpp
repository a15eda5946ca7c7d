#include "shared/timeline/visible_text.hpp"

#include <numeric>

#include "shared/core/random.hpp"
#include "shared/core/text.hpp"

namespace tutti {
namespace {

std::size_t characters_in_share(float share, std::size_t count) {
  const float bounded = share > 0 ? min_of(share, 1) : 0;
  return static_cast<std::size_t>(std::floor(bounded * static_cast<float>(count) + 0.5F));
}

bool is_written(std::size_t place, std::size_t count, const Fill& fill) {
  const std::size_t written = characters_in_share(fill.share, count);
  const std::size_t left_out = count - written;
  switch (fill.direction) {
    case FillDirection::forward: break;
    case FillDirection::backward: return place >= left_out;
    case FillDirection::from_center: return place >= left_out / 2 && place < left_out / 2 + written;
    case FillDirection::to_center: return place < (written + 1) / 2 || place >= count - written / 2;
  }
  return place < written;
}

// No two places have the same, so an order by it has no ties.
std::uint64_t scatter_of(std::size_t place) { return scramble(place + 1); }

// Characters are hidden in a fixed order, so a larger share hides all that a smaller one does.
std::vector<bool> hidden_places(std::size_t count, const Appearing& appearing) {
  std::vector<bool> hidden(count);
  const std::size_t wanted = characters_in_share(appearing.share, count);
  if (wanted == 0) return hidden;

  std::vector<std::size_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  if (appearing.mode == AppearingMode::forward) std::ranges::reverse(order);
  if (appearing.mode == AppearingMode::random) std::ranges::sort(order, {}, scatter_of);
  for (std::size_t i = 0; i < wanted; ++i) hidden[order[i]] = true;
  return hidden;
}

}  // namespace

std::string visible_text(const Text& text, const Fill& fill, const Appearing& appearing) {
  const std::vector<std::string_view> characters = graphemes(text.content);
  std::vector<std::string_view> mask = graphemes(text.mask);
  if (mask.empty()) mask.emplace_back(" ");
  const std::vector<bool> hidden = hidden_places(characters.size(), appearing);

  std::string visible;
  for (std::size_t place = 0; place < characters.size(); ++place) {
    if (!is_written(place, characters.size(), fill)) continue;
    // Masking a line break would move every character after it.
    const bool masked = hidden[place] && !characters[place].ends_with('\n');
    visible += masked ? mask[scatter_of(place) % mask.size()] : characters[place];
  }
  return visible;
}

}  // namespace tutti
