#pragma once

#include <cstddef>
#include <utility>
#include <vector>

namespace tutti {

// A map whose keys lie side by side in rising order, so that a search hardly waits for memory.
// Adding or removing an entry moves those after it.
template <class Key, class Value>
class FlatMap {
 public:
  [[nodiscard]] Value* find(Key key) {
    const std::size_t place = place_of(key);
    return place < keys_.size() && keys_[place] == key ? &values_[place] : nullptr;
  }

  // Gives false, and changes nothing, if the key is there already.
  bool add(Key key, Value value) {
    if (find(key) != nullptr) return false;
    const std::size_t place = place_of(key);
    keys_.insert(keys_.begin() + place, key);
    values_.insert(values_.begin() + place, std::move(value));
    return true;
  }

  void erase(Key key) {
    if (find(key) != nullptr) erase_at(place_of(key));
  }

  // `should_go` takes a key and its value.
  void erase_if(const auto& should_go) {
    for (std::size_t place = keys_.size(); place-- > 0;) {
      if (should_go(keys_[place], values_[place])) erase_at(place);
    }
  }

  void for_each(const auto& visit) {
    for (std::size_t place = 0; place < keys_.size(); ++place) visit(keys_[place], values_[place]);
  }

  [[nodiscard]] bool empty() const { return keys_.empty(); }

  [[nodiscard]] std::size_t size() const { return keys_.size(); }

 private:
  // It halves without a branch, since which half it takes cannot be foreseen.
  [[nodiscard]] std::size_t place_of(Key key) const {
    std::size_t first = 0;
    for (std::size_t left = keys_.size(); left > 0; left /= 2) {
      first += keys_[first + left / 2] < key ? left - left / 2 : 0;
    }
    return first;
  }

  void erase_at(std::size_t place) {
    keys_.erase(keys_.begin() + place);
    values_.erase(values_.begin() + place);
  }

  std::vector<Key> keys_;
  std::vector<Value> values_;
};

}  // namespace tutti
