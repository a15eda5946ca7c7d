#include "shared/system/utf16.hpp"

#include <iconv.h>

#include "shared/core/c_library.hpp"

namespace tutti {

std::string utf8_from_utf16(std::string bytes, std::endian order) {
  const Owned<std::remove_pointer_t<iconv_t>, iconv_close> converter{
      ::iconv_open("UTF-8", order == std::endian::big ? "UTF-16BE" : "UTF-16LE")};
  std::string text(bytes.size() / 2 * 3, '\0');
  char* from = bytes.data();
  char* to = text.data();
  std::size_t unread = bytes.size() / 2 * 2;
  std::size_t room = text.size();
  ::iconv(converter.get(), &from, &unread, &to, &room);
  text.resize(text.size() - room);
  if (unread > 0) text += '\xff';
  return text;
}

}  // namespace tutti
