#include "tests/fuzz/driver/mutations.hpp"

#include <nlohmann/json.hpp>

#include "tests/support/netsim/exchange.hpp"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

namespace tutti {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::string_view kEdgeValues = R"([0, -0.0, 1, -1, 2, 3, 4, 5, 7, 0.5, -0.5, 33, 64, 255,
  1000, 14400, 65536, 1e9, -1e9, 2147483647, -2147483648, 4294967296, 9223372036854775807, 1e19,
  1e30, -1e30, 3.4e38, 1e39, 1e308, 1e-7, 1e-38, 1e-45, null, true, false, "", "NaN", "@player",
  "@camera", "#0", "\u0000", [], {}, [[]], [0, 0], [1e38, -1e38]])";

template <class List>
auto& any_of(List& list, Random& random) {
  return list[random.bits() % list.size()];
}

void list_values(Json& value, std::vector<Json*>& found) {
  found.push_back(&value);
  if (!value.is_structured()) return;
  for (Json& part : value) list_values(part, found);
}

void change_value(Json& value, const Json& other, Random& random) {
  static const Json edges = Json::parse(kEdgeValues);
  if (!value.is_structured() || value.empty() || random.chance(0.1F)) {
    const Json edge = any_of(edges, random);
    // Legacy levels write their numbers as strings.
    const bool quotes = value.is_string() && edge.is_number() && random.chance(0.8F);
    value = random.chance(0.3F) ? other : quotes ? Json(edge.dump()) : edge;
  } else if (random.chance(0.4F)) {
    value.erase(std::next(value.begin(), random.whole(1, static_cast<int>(value.size())) - 1));
  } else if (value.is_array()) {
    value.push_back(Json(any_of(value, random)));
  } else if (other.is_object()) {
    value.update(other);
  }
}

}  // namespace

Bytes mutate_bytes(ByteView input) {
  Bytes changed{input.begin(), input.end()};
  changed.resize(input.size() + 64);
  changed.resize(LLVMFuzzerMutate(changed.data(), input.size(), changed.size()));
  return changed;
}

Bytes mutate_json(ByteView input, Random& random) {
  if (random.chance(0.25F)) return mutate_bytes(input);
  Json root = Json::parse(input, nullptr, false);
  if (root.is_discarded()) return mutate_bytes(input);
  std::vector<Json*> values;
  list_values(root, values);
  const Json other = *any_of(values, random);
  change_value(*any_of(values, random), other, random);
  const std::string text = root.dump();
  return {text.begin(), text.end()};
}

Bytes mutate_exchange(ByteView input, Random& random) {
  Exchange exchange = decode_exchange(input);
  // Datagrams outnumber messages by far, so the two kinds take turns.
  const bool is_message = random.chance(0.6F);
  std::vector<std::ptrdiff_t> places;
  for (std::ptrdiff_t i = 0; i < std::ssize(exchange); ++i) {
    if (exchange[i].is_message() == is_message && !exchange[i].bytes.empty()) places.push_back(i);
  }
  if (places.empty()) return mutate_bytes(input);
  const auto chosen = exchange.begin() + any_of(places, random);
  if (random.chance(0.7F)) {
    chosen->bytes = mutate_bytes(chosen->bytes);
  } else if (random.chance(0.6F)) {
    exchange.insert(exchange.begin() + random.whole(0, static_cast<int>(exchange.size())),
                    Passage{*chosen});
  } else if (random.chance(0.5F)) {
    chosen->wait = std::chrono::milliseconds{random.whole(0, 255)};
  } else {
    exchange.erase(chosen);
  }
  return encode_exchange(exchange);
}

}  // namespace tutti
