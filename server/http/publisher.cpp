#include "server/http/publisher.hpp"

#include <condition_variable>
#include <thread>

#include <fmt/format.h>

#include "server/host/log.hpp"
#include "server/http/transport/json_reply.hpp"
#include "server/http/web_client.hpp"
#include "server/records/ingest.hpp"
#include "server/records/publish_queue.hpp"
#include "server/records/queries.hpp"
#include "shared/replay/replay_reader.hpp"
#include "shared/system/files.hpp"

namespace tutti {
namespace {

constexpr std::chrono::milliseconds kPublishPollInterval{250};
constexpr std::chrono::seconds kShortestPublishPause{1};
constexpr std::chrono::seconds kLongestPublishPause{30};
constexpr std::chrono::seconds kPublishPatience{120};

struct Delivery {
  enum class Outcome : std::uint8_t { taken, later, never };

  Outcome outcome = Outcome::later;
  std::string why;
};

// Only a Tutti server's own words settle a match. A proxy's or a stranger's 200 or 413 must not
// make us forget it.
Delivery judge_delivery(const MatchId& match, const Result<WebAnswer>& answer) {
  if (!answer) return {Delivery::Outcome::later, answer.error().message};
  const WebJson said = WebJson::parse(answer->body, nullptr, false);
  const auto text_at = [&](const char* key) {
    return said.contains(key) && said[key].is_string() ? said[key].get<std::string>() : "";
  };
  const auto status = static_cast<HttpStatus>(answer->status);
  if ((status == HttpStatus::ok || status == HttpStatus::created) &&
      text_at("match") == match.hex()) {
    return {Delivery::Outcome::taken};
  }
  const std::string error = text_at("error");
  if (error.empty()) {
    return {Delivery::Outcome::later,
            fmt::format("it answered {}, but not as a Tutti server does", answer->status)};
  }
  const bool is_final = status == HttpStatus::unprocessable || status == HttpStatus::too_large;
  return {is_final ? Delivery::Outcome::never : Delivery::Outcome::later,
          fmt::format("it answered {}: {}", answer->status, error)};
}

class QueuePublisher final : public Publisher {
 public:
  QueuePublisher(std::filesystem::path data_dir, WebClient centre)
      : data_dir_(std::move(data_dir)),
        centre_(std::move(centre)),
        thread_([this](const std::stop_token& stop) { work_until(stop); }) {}

  bool flush(Duration limit) override {
    const Instant deadline = std::chrono::steady_clock::now() + limit;
    Result<Store> store = Store::open(data_dir_, Store::IfMissing::refuse);
    if (!store) return false;
    const auto is_empty = [&] {
      const Result<int> size = publish_queue_size(*store);
      return size && *size == 0;
    };
    bool flushed = is_empty();
    if (limit <= Duration::zero()) return flushed;
    ++flushers_;
    while (!flushed && std::chrono::steady_clock::now() < deadline) {
      std::this_thread::sleep_for(std::chrono::milliseconds{20});
      flushed = is_empty();
    }
    --flushers_;
    return flushed;
  }

  void try_now() override { is_urged_ = true; }

  [[nodiscard]] const PublishCounters& counters() const override { return counters_; }

 private:
  void work_until(const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock{mutex};
    std::condition_variable_any sleeper;
    while (!stop.stop_requested()) {
      const Duration pause =
          flushers_ > 0 ? std::min<Duration>(pause_, kShortestPublishPause) : pause_;
      const bool is_due =
          is_urged_.exchange(false) || std::chrono::steady_clock::now() >= failed_at_ + pause;
      if (is_due && publish_next(stop)) continue;
      sleeper.wait_for(lock, stop, kPublishPollInterval, [] { return false; });
    }
  }

  // Says whether a match left the queue.
  bool publish_next(const std::stop_token& stop) {
    constexpr UnixTime kBeyondAnyPostponement = 86'400;
    if (!store_) {
      Result<Store> opened = Store::open(data_dir_);
      if (!opened) return back_off(opened.error().message);
      store_ = *std::move(opened);
    }
    const auto next =
        next_publication(*store_, unix_now() + (flushers_ > 0 ? kBeyondAnyPostponement : 0));
    if (!next) {
      store_.reset();  // The file may be mended or put back, which only a new connection would see.
      return back_off(next.error().message);
    }
    if (!*next) return false;
    const MatchId match = (*next)->match;
    const Delivery delivery = deliver(**next, stop);
    if (delivery.outcome == Delivery::Outcome::later) {
      if (stop.stop_requested()) return false;
      ++counters_.postponed;
      const Status postponed = postpone_publication(*store_, match, unix_now());
      return back_off(postponed ? delivery.why : postponed.error().message);
    }
    if (delivery.outcome == Delivery::Outcome::never) {
      ++counters_.refused;
      log_warning(fmt::format("the central server will never take match {}: {}", match.hex(),
                              delivery.why));
    } else {
      ++counters_.published;
      log_info(fmt::format("published match {}", match.hex()));
    }
    const Status finished = finish_publication(*store_, match);
    if (!finished) return back_off(finished.error().message);
    pause_ = {};
    last_trouble_.clear();
    return true;
  }

  // The whole queue waits, so that a server that is down is not asked once for each match in it.
  bool back_off(const std::string& trouble) {
    failed_at_ = std::chrono::steady_clock::now();
    pause_ = std::clamp<Duration>(2 * pause_, kShortestPublishPause, kLongestPublishPause);
    if (std::exchange(last_trouble_, trouble) != trouble) {
      log_warning(fmt::format("publishing to the central server is put off: {}", trouble));
    }
    return false;
  }

  Delivery deliver(const Publication& publication, const std::stop_token& stop) {
    const auto post = [&](ByteView body) {
      return judge_delivery(publication.match,
                            centre_.ask({"POST", "/api/v1/replays", body, kPublishPatience, stop}));
    };
    // A level is often far larger than a replay.
    if (const std::optional<Bytes> replay = replay_if_level_is_known(publication.match, stop)) {
      Delivery delivery = post(*replay);
      if (delivery.outcome != Delivery::Outcome::never) return delivery;
    }
    return post(publication.bundle);
  }

  std::optional<Bytes> replay_if_level_is_known(const MatchId& id, const std::stop_token& stop) {
    const auto match = find_match(*store_, id);
    const auto file = replay_file(*store_, id);
    if (!match || !*match || !file || !*file) return std::nullopt;
    const Result<WebAnswer> level = centre_.ask(
        {"HEAD", "/api/v1/levels/" + (*match)->level.hex(), {}, kPublishPatience, stop});
    if (!level || level->status != static_cast<int>(HttpStatus::ok)) return std::nullopt;
    Result<Bytes> replay = read_file(**file, kMaxReplayBytes);
    return replay ? std::optional{*std::move(replay)} : std::nullopt;
  }

  std::filesystem::path data_dir_;
  PublishCounters counters_;
  std::atomic<int> flushers_ = 0;
  std::atomic<bool> is_urged_ = false;

  // Only the thread touches these.
  std::optional<Store> store_;
  WebClient centre_;
  Instant failed_at_;
  Duration pause_{};
  std::string last_trouble_;

  std::jthread thread_;
};

}  // namespace

Result<std::unique_ptr<Publisher>> Publisher::start(const std::filesystem::path& data_dir,
                                                    std::string_view url) {
  if (const Status noted = note_publishing(data_dir, url.empty() ? Publish::no : Publish::yes);
      !noted) {
    log_warning(noted.error().message);
  }
  if (url.empty()) return std::unique_ptr<Publisher>{};
  if (const Status sound = check_url(url); !sound) return sound.error();
  return std::unique_ptr<Publisher>{
      std::make_unique<QueuePublisher>(data_dir, *WebClient::for_url(url))};
}

Status Publisher::check_url(std::string_view url) {
  const Result<WebClient> centre = WebClient::for_url(url);
  if (centre || url.empty()) return Ok{};
  return Error{"publish_url: " + centre.error().message, centre.error().kind};
}

}  // namespace tutti
