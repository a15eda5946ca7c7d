// What a centre says to games and to the web: its list, and the rooms that codes stand for.
#include <fmt/format.h>

#include "protocol/link/server_list.hpp"
#include "server/community/centre/centre.hpp"

namespace tutti {
namespace {

// Askers know this machine by many names, so the JSON is cached with this in place of one. No name
// in the list can hold it, since those are printable.
constexpr std::string_view kOwnHostMark = "\x7f";

std::string with_own_host(std::string json, const std::string& host) {
  const std::string written = host.find(':') != std::string::npos ? "[" + host + "]" : host;
  for (std::size_t at = json.find(kOwnHostMark); at != std::string::npos;
       at = json.find(kOwnHostMark, at)) {
    json.replace(at, kOwnHostMark.size(), written);
  }
  return json;
}

}  // namespace

// Gives nothing while the cache is good, and otherwise what to fill it from.
template <class Form>
std::optional<std::vector<ListedServer>> Centre::list_unless_cached(Cached<Form>& cache) {
  const std::scoped_lock lock{mutex_};
  const Instant now = steady_now();
  if (cache.revision == directory_.revision() || now < cache.good_until) return std::nullopt;
  std::vector<ListedServer> servers = directory_.list();
  cache.revision = directory_.revision();
  cache.good_until = now + kListAgePerServer * servers.size();
  return servers;
}

Result<std::vector<Bytes>> Centre::answer(const CentreQuestion& question, const PeerAddress& from) {
  const auto* find = std::get_if<FindRoom>(&question);
  return find != nullptr ? answer_with_room(find->code, from) : answer_with_list(from);
}

Result<std::vector<Bytes>> Centre::answer_with_list(const PeerAddress& from) {
  if (!from.origin.empty()) {
    if (list_requests_.wait_for(from.origin, loop_.now())) {
      return object(Objection::too_frequent, "your address asks for the list too often");
    }
    list_requests_.count_failure(from.origin, loop_.now());
  }
  if (std::optional<std::vector<ListedServer>> servers = list_unless_cached(list_parts_)) {
    // Only this thread changes the terms, so it may read them without the lock.
    const Bytes list = encode_server_list({terms_.self.name, *std::move(servers)});
    list_parts_.form.clear();
    for (ByteView rest = list; !rest.empty();) {
      const ByteView part = rest.first(std::min(rest.size(), kChunkBytes));
      rest = rest.subspan(part.size());
      list_parts_.form.push_back(
          encode_server_message(ServerListPart{{part.begin(), part.end()}, rest.empty()}));
    }
  }
  return list_parts_.form;
}

Result<std::vector<Bytes>> Centre::answer_with_room(const RoomCode& code, const PeerAddress& from) {
  // Even a right code is refused now, or the answer would still tell a guesser that it is right.
  const std::string address = from.ip.subscriber().text();
  if (const std::optional<Duration> wait = guesses_.wait_for(address, loop_.now())) {
    return object(Objection::too_frequent,
                  "too many wrong codes from your address; try again in " + span_in_words(*wait));
  }
  const std::scoped_lock lock{mutex_};
  if (const std::optional<RoomFound> found = directory_.find(code))
    return std::vector<Bytes>{encode_server_message(*found)};
  guesses_.count_failure(address, loop_.now());
  return objections_.raise(Objection::unknown_code, "no room has the code " + code.text());
}

std::shared_ptr<const std::string> Centre::servers_as_json(const std::string& host) {
  std::unique_lock terms_lock{mutex_};
  const std::string own_host = terms_.self.address.host.empty() ? host : terms_.self.address.host;
  terms_lock.unlock();

  const std::scoped_lock lock{json_mutex_};
  if (std::optional<std::vector<ListedServer>> servers = list_unless_cached(json_)) {
    for (ListedServer& server : *servers) server.complete_from({std::string{kOwnHostMark}});
    json_.form = servers_json(*servers);
    latest_json_.reset();
  }
  if (std::exchange(latest_json_host_, own_host) != own_host || !latest_json_) {
    latest_json_ = std::make_shared<const std::string>(with_own_host(json_.form, own_host));
  }
  return latest_json_;
}

}  // namespace tutti
