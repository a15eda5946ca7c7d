// What server/http/page/viewer/worker.js calls. One instance shows one replay.

#include "shared/viewer/viewer.hpp"

namespace tutti {
namespace {

struct Exchange {
  std::array<Bytes, 3> inputs;  // The replay, its level, and the trusted keys end to end.
  std::optional<Viewer> viewer;
  ViewerPicture picture;
} self;

}  // namespace

[[clang::export_name("reserve")]] std::uint8_t* reserve(std::size_t input, std::size_t size) {
  self.inputs.at(input).resize(size);
  return self.inputs[input].data();
}

// Gives whether there is anything to show, and leaves the report as the text.
[[clang::export_name("open")]] bool open_replay() {
  std::vector<PublicKey> trusted;
  for (ByteView keys = self.inputs[2]; keys.size() >= sizeof(PublicKey);
       keys = keys.subspan(sizeof(PublicKey))) {
    trusted.push_back(*PublicKey::from_bytes(keys.first(sizeof(PublicKey))));
  }
  self.viewer.emplace(self.inputs[0], self.inputs[1], trusted);
  self.picture = {.json = self.viewer->report()};
  return self.viewer->can_show();
}

[[clang::export_name("show")]] void show(std::int32_t tick, std::uint16_t followed) {
  self.picture = self.viewer->picture({tick}, {followed});
}

[[clang::export_name("text")]] const char* text() { return self.picture.json.data(); }
[[clang::export_name("textSize")]] std::size_t text_size() { return self.picture.json.size(); }
[[clang::export_name("strokes")]] const Stroke* strokes() { return self.picture.strokes.data(); }
[[clang::export_name("strokeCount")]] std::size_t stroke_count() {
  return self.picture.strokes.size();
}

}  // namespace tutti
