#pragma once

#include "shared/core/byte_io.hpp"

namespace tutti {

// The start of a WAV file of one 16-bit channel.
inline Bytes wav_header(std::uint32_t data_bytes, std::uint32_t sample_rate) {
  Bytes header;
  append(header, bytes_of("RIFF"));
  write_fixed<std::uint32_t>(36 + data_bytes, header);
  append(header, bytes_of("WAVEfmt "));
  write_fixed<std::uint32_t>(16, header);  // The size of what follows, up to "data".
  write_fixed<std::uint16_t>(1, header);   // Plain samples.
  write_fixed<std::uint16_t>(1, header);   // Channels.
  write_fixed<std::uint32_t>(sample_rate, header);
  write_fixed<std::uint32_t>(2 * sample_rate, header);  // Bytes a second.
  write_fixed<std::uint16_t>(2, header);                // Bytes a sample.
  write_fixed<std::uint16_t>(16, header);               // Bits a sample.
  append(header, bytes_of("data"));
  write_fixed(data_bytes, header);
  return header;
}

}  // namespace tutti
