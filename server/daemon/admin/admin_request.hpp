#pragma once

#include <nlohmann/json.hpp>

#include "server/daemon/admin/admin_commands.hpp"

namespace tutti {

using AdminJson = nlohmann::ordered_json;

// One call, which can be copied and answered later.
class AdminCommands::Request {
 public:
  Request(AdminJson fields, AdminSocket::Answer answer)
      : fields_(std::move(fields)), answer_(std::move(answer)) {}

  // Empty if it is missing or no text.
  [[nodiscard]] std::string text(const char* name) const {
    const auto found = fields_.find(name);
    return found != fields_.end() && found->is_string() ? found->get<std::string>() : "";
  }

  void answer(const AdminJson& result) const { send({{"result", result}}); }
  void refuse(const Error& error) const { send({{"error", error.message}}); }

  // For a command that changed something: `message` is for the log and the operator both.
  void confirm(const std::string& message, AdminJson details = AdminJson::object()) const {
    log_info("admin " + text("who") + ": " + message);
    details["message"] = message;
    answer(details);
  }

 private:
  void send(const AdminJson& reply) const {
    answer_(reply.dump(-1, ' ', false, AdminJson::error_handler_t::replace));
  }

  AdminJson fields_;
  AdminSocket::Answer answer_;
};

}  // namespace tutti
