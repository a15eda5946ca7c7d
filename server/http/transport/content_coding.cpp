#include "server/http/transport/content_coding.hpp"

#include <array>

#include <brotli/decode.h>
#include <zlib.h>

#include "shared/core/c_library.hpp"

namespace tutti {
namespace {

using DecodedPiece = std::array<std::uint8_t, std::size_t{16} << 10>;

bool decode_zlib(ByteView body, const std::function<bool(ByteView)>& take) {
  constexpr int kTakesEitherHeader = 32;
  z_stream stream{.next_in = body.data(), .avail_in = static_cast<uInt>(body.size())};
  int status = inflateInit2(&stream, MAX_WBITS + kTakesEitherHeader);
  const Owned<z_stream, inflateEnd> owner{&stream};
  for (DecodedPiece piece; status == Z_OK;) {
    stream.next_out = piece.data();
    stream.avail_out = piece.size();
    status = inflate(&stream, Z_NO_FLUSH);
    if (!take({piece.data(), stream.next_out})) return false;
  }
  return status == Z_STREAM_END;
}

bool decode_brotli(ByteView body, const std::function<bool(ByteView)>& take) {
  const Owned<BrotliDecoderState, BrotliDecoderDestroyInstance> state{
      BrotliDecoderCreateInstance(nullptr, nullptr, nullptr)};
  const std::uint8_t* next = body.data();
  std::size_t unread = body.size();
  BrotliDecoderResult status = BROTLI_DECODER_RESULT_NEEDS_MORE_OUTPUT;
  for (DecodedPiece piece; state && status == BROTLI_DECODER_RESULT_NEEDS_MORE_OUTPUT;) {
    std::uint8_t* end = piece.data();
    std::size_t room = piece.size();
    status = BrotliDecoderDecompressStream(state.get(), &unread, &next, &room, &end, nullptr);
    if (!take({piece.data(), end})) return false;
  }
  return status == BROTLI_DECODER_RESULT_SUCCESS;
}

}  // namespace

bool decode_content(std::string_view coding, ByteView body,
                    const std::function<bool(ByteView)>& take) {
  if (coding == "br") return decode_brotli(body, take);
  return (coding == "gzip" || coding == "deflate") && decode_zlib(body, take);
}

std::string gzipped(std::string_view text) {
  constexpr int kWithGzipHeader = 16;
  z_stream stream{.next_in = bytes_of(text).data(), .avail_in = static_cast<uInt>(text.size())};
  if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, MAX_WBITS + kWithGzipHeader,
                   MAX_MEM_LEVEL, Z_DEFAULT_STRATEGY) != Z_OK) {
    throw std::bad_alloc{};
  }
  const Owned<z_stream, deflateEnd> owner{&stream};
  Bytes packed(deflateBound(&stream, text.size()));
  stream.next_out = packed.data();
  stream.avail_out = static_cast<uInt>(packed.size());
  deflate(&stream, Z_FINISH);
  return std::string{text_of({packed.data(), stream.next_out})};
}

}  // namespace tutti
