#pragma once

#include "shared/level/fields.hpp"

namespace tutti::studio {

// Makes in `other` the change that led from `before` to `after`, and no more: if only the x of a
// vector changed, `other` keeps its y. That is how one form edits all the selected objects.
template <class T>
void carry_over(const T& before, const T& after, T& other) {
  if (before == after) return;
  if constexpr (HasFields<T> && !std::is_same_v<T, Color>) {
    for_each_field<T>([&](std::uint32_t /*number*/, auto member) {
      carry_over(before.*member, after.*member, other.*member);
    });
  } else if constexpr (std::is_same_v<T, std::optional<Text>>) {
    if (before && after && other) carry_over(*before, *after, *other);
  } else if constexpr (requires { std::tuple_size<T>::value; }) {
    for (std::size_t i = 0; i < other.size(); ++i) carry_over(before[i], after[i], other[i]);
  } else if constexpr (requires { other.index(); } && !std::is_same_v<T, Shape>) {
    if (before.index() != after.index() || other.index() != after.index()) {
      other = after;
      return;
    }
    std::visit([&]<class Kind>(
                   Kind& held) { carry_over(std::get<Kind>(before), std::get<Kind>(after), held); },
               other);
  } else {
    other = after;
  }
}

}  // namespace tutti::studio
