#include <algorithm>
#include <span>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "shared/core/size_limit.hpp"
#include "shared/core/text.hpp"
#include "shared/level/limits.hpp"
#include "shared/level_json/json_document.hpp"
#include "shared/level_json/text/strict_text.hpp"

namespace tutti {
namespace {

// Shows us how far the parser has read, which it does not tell its handler.
struct WatchedCursor {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  const char** place;

  reference operator*() const { return **place; }
  WatchedCursor& operator++() {
    ++*place;
    return *this;
  }
  bool operator==(const WatchedCursor& other) const { return *place == *other.place; }
};

// The parser's own words, without its error number, its position and its echo of the input.
std::string syntax_cause(std::string_view what) {
  what = what.substr(0, what.find("; last read"));
  if (what.find("number overflow") != std::string_view::npos) return "a number is not finite";
  if (what.find("UTF-8") != std::string_view::npos) return "the text is not UTF-8 or UTF-16";
  if (what.find("U+000A") != std::string_view::npos ||
      what.find("U+000D") != std::string_view::npos) {
    return "a text has no closing quote on its line; write \\n for a line break";
  }
  if (const std::size_t dash = what.find(" - "); dash != std::string_view::npos) {
    what.remove_prefix(dash + 3);
  }

  const bool lacks_comma = (what.ends_with("expected '}'") || what.ends_with("expected ']'")) &&
                           !what.starts_with("unexpected end");
  if (what == "invalid literal") return "a word without double quotes, or a stray character";
  return printable(what, 200) + (lacks_comma ? " or a comma" : "");
}

}  // namespace

// The handler of nlohmann's SAX parser.
class JsonDocument::Builder {
 public:
  Builder(const StrictText& source, JsonDocument& document, Diagnostics& found,
          const OnProgress& on_progress)
      : text_(source.text), document_(document), found_(found), on_progress_(on_progress) {
    document_.nodes_.reserve(source.most_values);
    store("");  // At place 0, as the name of whatever has none.
  }

  bool run() {
    const char* end = text_.data() + text_.size();
    if (!nlohmann::json::sax_parse(WatchedCursor{&read_}, WatchedCursor{&end}, this)) return false;
    document_.nodes_.push_back(pending_.back());
    return true;
  }

  bool null() { return add_scalar(JsonKind::null, 0); }
  bool boolean(bool value) { return add_scalar(JsonKind::boolean, value ? 1 : 0); }
  bool number_integer(std::int64_t value) { return number_float(static_cast<double>(value), {}); }
  bool number_unsigned(std::uint64_t value) { return number_float(static_cast<double>(value), {}); }
  bool number_float(double value, std::string_view) { return add_scalar(JsonKind::number, value); }
  bool string(const std::string& text) {
    add(JsonKind::string).text = store(text);
    return true;
  }
  bool binary(const nlohmann::json::binary_t&) { return false; }
  bool key(const std::string& name) {
    name_ = store(name);
    count_lines();
    return true;
  }
  bool start_array(std::size_t) { return open(JsonKind::array); }
  bool end_array() { return close(); }
  bool start_object(std::size_t) { return open(JsonKind::object); }
  bool end_object() {
    index_members(std::span{pending_}.subspan(open_.back()));
    return close();
  }

  bool parse_error(std::size_t, const std::string&, const std::exception& error) {
    count_lines();
    found_.error({.message = "not valid JSON: " + cause_of(error), .line = line_});
    return false;
  }

 private:
  [[nodiscard]] std::string cause_of(const std::exception& error) const {
    if (trimmed(text_).empty()) return "the file is empty";
    const std::string_view rest = text_.substr(counted_ - text_.data());
    for (const std::string_view word : {"NaN", "Inf", "inf"}) {
      if (rest.starts_with(word)) return "a number is not finite";
    }
    return syntax_cause(error.what());
  }

  // The last character read is left out: after a number it may be the line's end.
  void count_lines() {
    for (; read_ - counted_ > 1; ++counted_) line_ += *counted_ == '\n' ? 1 : 0;
  }

  std::uint32_t store(std::string_view text) {
    const auto place = static_cast<std::uint32_t>(document_.strings_.size());
    const auto size = static_cast<std::uint32_t>(text.size());
    document_.strings_.append(reinterpret_cast<const char*>(&size), sizeof size).append(text);
    return place;
  }

  Node& add(JsonKind kind) {
    if (name_ == 0) count_lines();  // A member is on the line of its name.
    Node& node = pending_.emplace_back();
    node.name = std::exchange(name_, 0);
    node.line = static_cast<std::uint32_t>(line_) & 0x1fff'ffff;
    node.kind = static_cast<std::uint32_t>(kind) & 7;
    return node;
  }

  bool add_scalar(JsonKind kind, double number) {
    add(kind).number = number;
    return true;
  }

  bool open(JsonKind kind) {
    add(kind);
    open_.push_back(pending_.size());
    return true;
  }

  bool close() {
    const std::size_t first = open_.back();
    const std::span children = std::span{pending_}.subspan(first);
    std::vector<Node>& nodes = document_.nodes_;
    pending_[first - 1].children = {static_cast<std::uint32_t>(nodes.size()),
                                    static_cast<std::uint32_t>(children.size())};
    nodes.insert(nodes.end(), children.begin(), children.end());
    pending_.resize(first);
    open_.pop_back();
    report_progress();
    return true;
  }

  void report_progress() {
    constexpr std::ptrdiff_t kBytesPerReport = 1 << 20;
    if (!on_progress_ || read_ - reported_ < kBytesPerReport) return;
    reported_ = read_;
    on_progress_(static_cast<double>(read_ - text_.data()) / static_cast<double>(text_.size()));
  }

  void index_members(std::span<Node> members) {
    const auto name_of = [this](const Node& node) { return document_.string_at(node.name); };
    const bool sorted = members.size() > kMaxUnsortedMembers;
    if (sorted) std::ranges::stable_sort(members, {}, name_of);
    for (std::size_t i = 1; i < members.size(); ++i) {
      const std::span earlier = sorted ? members.subspan(i - 1, 1) : members.first(i);
      const auto twin = std::ranges::find(earlier, name_of(members[i]), name_of);
      if (twin == earlier.end()) continue;
      found_.warn(
          {.message = fmt::format("'{}' is given twice; the one on line {} is ignored",
                                  printable(name_of(*twin), 80), static_cast<int>(twin->line)),
           .line = static_cast<int>(members[i].line)});
    }
  }

  std::string_view text_;
  JsonDocument& document_;
  Diagnostics& found_;
  const OnProgress& on_progress_;
  const char* reported_ = text_.data();
  const char* read_ = text_.data();
  const char* counted_ = text_.data();
  int line_ = 1;
  std::uint32_t name_ = 0;         // The name of the value that comes next.
  std::vector<Node> pending_;      // The open containers, each followed by its children so far.
  std::vector<std::size_t> open_;  // Where those children begin.
};

std::optional<JsonDocument> JsonDocument::parse(std::string_view bytes, Diagnostics& found,
                                                const OnProgress& on_progress) {
  if (bytes.size() > kMaxLevelFileBytes) {
    found.error({.message = "the text is " + size_over_limit(bytes.size(), kMaxLevelFileBytes)});
    return std::nullopt;
  }
  const std::optional<StrictText> source = make_strict(bytes, found);
  JsonDocument document;
  if (!source || !Builder{*source, document, found, on_progress}.run()) return std::nullopt;
  return document;
}

}  // namespace tutti
