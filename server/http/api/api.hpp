#pragma once

#include <stop_token>

#include "server/http/api/metrics.hpp"
#include "server/http/api/sign_in_gate.hpp"
#include "server/http/community_service.hpp"
#include "server/http/http_settings.hpp"
#include "server/http/transport/quota.hpp"
#include "server/http/transport/route.hpp"

namespace tutti {

inline constexpr std::size_t kMaxPublishedBytes = std::size_t{64} << 20;
inline constexpr std::size_t kMaxDecisionBytes = 4096;
inline constexpr std::size_t kMaxServedBundleBytes = std::size_t{64} << 20;

// Keeps a large text's compressed form for as long as the text stays the same one.
class GzipMemo {
 public:
  [[nodiscard]] std::shared_ptr<const std::string> of(
      const std::shared_ptr<const std::string>& text);

 private:
  std::mutex mutex_;
  std::shared_ptr<const std::string> text_;
  std::shared_ptr<const std::string> gzipped_;
};

// What the routes work with, from many threads at once.
struct ApiContext {
  std::filesystem::path data_dir;
  HttpSettings settings;
  const ServerControl& server;
  const Publisher* publisher = nullptr;
  std::filesystem::path tuttictl;
  CommunityService* community = nullptr;
  GzipMemo server_list;
  SignInGate gate;
  std::stop_source stop;

  HttpCounters counters;
  // Work never waits for a turn. These add up to fewer than the connections, so that some are
  // always left for the health checks.
  Quota queries{32};
  Quota searches{2};
  Quota moderations{8};  // Apart, so that a crowd of visitors keeps no moderator out.
  Quota scrapes{2};
  Quota bundlings{4};
  Quota intakes{4};
  Quota members{48};
  Quota verifications{settings.verify_max_jobs};
};

// `context` must outlive them.
[[nodiscard]] std::vector<Route> api_routes(ApiContext& context);

}  // namespace tutti
