#pragma once

#include <nlohmann/json.hpp>

#include "server/http/transport/route.hpp"

namespace tutti {

using WebJson = nlohmann::ordered_json;

[[nodiscard]] WebReply json_reply(const WebJson& content, HttpStatus status = HttpStatus::ok);

}  // namespace tutti
