#include "client/render/text/font_folders.hpp"

#include <fontconfig/fontconfig.h>

#include "shared/core/c_library.hpp"
#include "shared/system/environment.hpp"

namespace tutti {

void use_shipped_fonts() {
  const std::filesystem::path file = shipped_folder() / "fonts" / "fonts.conf";
  if (std::error_code ignored; !std::filesystem::exists(file, ignored)) return;
  const Owned<FcConfig, FcConfigDestroy> config{FcConfigCreate()};
  if (FcConfigParseAndLoad(config.get(), reinterpret_cast<const FcChar8*>(file.string().c_str()),
                           FcFalse) == FcTrue)
    FcConfigSetCurrent(config.get());
}

}  // namespace tutti
