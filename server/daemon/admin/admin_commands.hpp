#pragma once

#include "protocol/link/admin_socket.hpp"
#include "server/daemon/admin/admin_target.hpp"
#include "server/daemon/settings/reloader.hpp"

namespace tutti {

// Carries out what `tuttictl admin` asks. It lives on the server's loop.
class AdminCommands {
 public:
  // If the socket cannot be made, it says so and the server goes without.
  AdminCommands(EventLoop& loop, Server& server, Reloader& reloader);

  // Where a browser on this machine finds the web page.
  void set_page(std::string url) { page_ = std::move(url); }

 private:
  class Request;

  void take(std::string_view line, const AdminSocket::Answer& answer);

  void show_status(const Request& request);
  void show_rooms(const Request& request);
  void show_players(const Request& request);
  void say(const Request& request);
  void kick(const Request& request);
  void give_order(const Request& request);
  void reload(const Request& request);
  void drain(const Request& request);
  void resume(const Request& request);

  void show_bans(const Request& request);
  void add_ban(const Request& request);
  void lift_ban(const Request& request);
  void show_keys(const Request& request);
  void trust(const Request& request);
  void withdraw(const Request& request);
  void rotate_key(const Request& request);
  // `work` makes a Decision on a key in the database.
  template <class Work>
  void decide_trust(const Request& request, std::string_view verb, Work work);

  void watch_names();
  Result<TargetQuery> target_query(const Request& request);
  // Calls `act` if the request names just one key or range, and refuses it otherwise.
  void with_ban_target(const Request& request, std::function<void(const BanTarget&)> act);

  Server& server_;
  Reloader& reloader_;
  std::string page_;
  StoreThread decisions_;
  LookalikeNames lookalikes_;
  Timer names_timer_;
  std::unique_ptr<AdminSocket> socket_;
};

}  // namespace tutti
