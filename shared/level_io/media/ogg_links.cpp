#include "shared/level_io/media/ogg_links.hpp"

#include <algorithm>
#include <new>

#include <fmt/format.h>
#include <ogg/ogg.h>

#include "shared/core/c_library.hpp"

namespace tutti {
namespace {

// Gives a file's whole pages, and skips whatever lies between them.
class OggPages {
 public:
  explicit OggPages(ByteView file) : unread_(file) { ogg_sync_init(&sync_); }

  // The page holds until the next call.
  bool next(ogg_page& page) {
    for (;;) {
      const int status = ogg_sync_pageout(&sync_, &page);
      if (status > 0) return true;
      if (status == 0 && !feed()) return false;
    }
  }

 private:
  bool feed() {
    constexpr std::size_t kBlockBytes = 65'536;
    const ByteView block = unread_.first(std::min(unread_.size(), kBlockBytes));
    if (block.empty()) return false;
    const auto size = static_cast<long>(block.size());
    char* const buffer = ogg_sync_buffer(&sync_, size);
    if (buffer == nullptr) throw std::bad_alloc{};
    std::ranges::copy(text_of(block), buffer);
    ogg_sync_wrote(&sync_, size);
    unread_ = unread_.subspan(block.size());
    return true;
  }

  ByteView unread_;
  ogg_sync_state sync_{};
  Owned<ogg_sync_state, ogg_sync_clear> owner_{&sync_};
};

ByteView body_of(const ogg_page& page) {
  return {page.body, static_cast<std::size_t>(page.body_len)};
}

bool opens_sound(const ogg_page& page) {
  const std::string_view body = text_of(body_of(page));
  return body.starts_with("\x01vorbis") || body.starts_with("OpusHead");
}

}  // namespace

Result<std::vector<Bytes>> sound_of_ogg_links(ByteView file) {
  constexpr std::int64_t kNoStream = std::int64_t{1} << 32;  // Serial numbers have 32 bits.
  std::vector<Bytes> links;
  std::int64_t chosen_stream = kNoStream;
  bool previous_opened_a_stream = false;
  OggPages pages{file};
  for (ogg_page page{}; pages.next(page);) {
    // A link starts with the opening pages of all its streams.
    const bool opens_a_stream = ogg_page_bos(&page) != 0;
    if (opens_a_stream && !previous_opened_a_stream) chosen_stream = kNoStream;
    previous_opened_a_stream = opens_a_stream;
    if (opens_a_stream && chosen_stream == kNoStream && opens_sound(page)) {
      if (links.size() == kMaxOggLinks) {
        return Error{fmt::format("it joins more Ogg streams than the limit of {}", kMaxOggLinks)};
      }
      chosen_stream = ogg_page_serialno(&page);
      links.emplace_back();
    }
    if (chosen_stream != ogg_page_serialno(&page)) continue;
    append(links.back(), {page.header, static_cast<std::size_t>(page.header_len)});
    append(links.back(), body_of(page));
  }
  if (links.empty()) return Error{"it is an Ogg file that holds no Vorbis or Opus sound"};
  return links;
}

bool lacks_ogg_pages(ByteView link) {
  OggPages pages{link};
  long expected = 0;
  bool has_ended = false;
  for (ogg_page page{}; pages.next(page);) {
    if (ogg_page_pageno(&page) != expected++) return true;
    has_ended = ogg_page_eos(&page) != 0;
  }
  return !has_ended;
}

}  // namespace tutti
