// What a centre says to games and to the web: its list, and the rooms that codes stand for.
#include <fmt/format.h>

#include "protocol/link/server_list.hpp"
#include "server/community/centre/centre.hpp"

namespace tutti {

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
  HostPort own = terms_.self.address;
  terms_lock.unlock();
  if (own.host.empty()) own.host = host;

  const std::scoped_lock lock{json_mutex_};
  if (!json_host_.empty() && json_host_ != own.host) json_ = {};
  if (std::optional<std::vector<ListedServer>> servers = list_unless_cached(json_)) {
    json_host_.clear();
    for (ListedServer& server : *servers) {
      if (server.address.host.empty()) json_host_ = own.host;
      server.complete_from(own);
    }
    json_.form = std::make_shared<const std::string>(servers_json(*servers));
  }
  return json_.form;
}

}  // namespace tutti
